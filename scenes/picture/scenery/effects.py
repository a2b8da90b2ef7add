"""Clouds, foam, sparks, and the light and dust of a blast. Each follows from the world as it is, and from its tick."""

import numpy as np

from scenes.picture.scenery.background import Patch
from scenes.picture.scenery.blocks import (
    ACROSS,
    CLOUD,
    DOWN,
    FLAMES,
    MARGIN,
    RED,
    SHUT,
    SPRAY,
    Blocks,
    add_cloud,
    holds_any,
)
from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.matter import FOAM
from scenes.picture.scenery.pixels import blend
from scenes.picture.terrain import MOTTLE
from sim.actors.blasts.state import Planes
from sim.base.colors import OPAQUE
from sim.cells.arena import Scratch, shaped
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import GAS, LIQUID, Grid, inside
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, routine
from sim.physics.blasts.strength import felt_distance, reached
from sim.world.record import WorldRecord, arena_of, grid_of, table

_FLASH, _DUST = (255, 238, 200), (176, 160, 140)
_SPARK_TICKS, _SPARK, _DYING_SPARK = 48, 0xFF9CF0FF, 0xFF2060F0
_SOFT = Scratch("scenery.soft", np.float32)


@routine
def add_blast(
    blocks: Blocks, left: int, top: int, planes: Planes, arrival: Array2D[np.float32], radius: float, burnt: float
) -> None:
    """`left` and `top` are the corner of a front's planes. Its fireball shines, and dust hangs where it has passed."""
    for row in range(blocks.planes.shape[1] if burnt < 2 else 0):
        for column in range(blocks.planes.shape[2]):
            x, y = blocks.left + column * BLOCK + 2 - left, blocks.top + row * BLOCK + 2 - top
            if reached(planes, x, y) and arrival[y, x] < radius:
                block, out = blocks.planes[:, row, column], felt_distance(planes, x, y) / planes.radius
                for channel in range(3 if out < 1.2 and burnt < 1 else 0):
                    flash = int(_FLASH[channel] * (1 - burnt * burnt * (1 + 0.3 * channel)))
                    block[RED + channel] = max(block[RED + channel], flash)
                ring = 1 - abs(out - 0.8 - 1.1 * burnt) / 1.1
                if ring > 0:
                    add_cloud(block, 260 * ring * burnt * max(1 - burnt / 1.25, 0.0), *_DUST)


@routine
def paint_mists(world: WorldRecord, blocks: Blocks, patch: Patch) -> None:
    """Gas and spray, each spread over the blocks round it, but not through a wall."""
    planes, (height, width) = blocks.planes, patch.pixels.shape
    if not (holds_any(planes[SPRAY]) or holds_any(planes[CLOUD])):
        return
    soft = shaped(arena_of(world), _SOFT, (2, planes.shape[1], planes.shape[2], 5))
    _soften(planes, soft)
    for row in range(MARGIN - 1, planes.shape[1] - MARGIN):
        for column in range(MARGIN - 1, planes.shape[2] - MARGIN):
            corners, any_mist = soft[0, row : row + 2, column : column + 2], np.float32(0)
            for nth in range(4):
                any_mist += corners[nth >> 1, nth & 1, 0] + corners[nth >> 1, nth & 1, 1]
            left, top = blocks.left + column * BLOCK + 2 - patch.left, blocks.top + row * BLOCK + 2 - patch.top
            for y in range(max(top, 0), min(top + BLOCK, height) if any_mist else 0):
                for x in range(max(left, 0), min(left + BLOCK, width)):
                    shares = (x - left + 0.5) / BLOCK, (y - top + 0.5) / BLOCK
                    under = patch.pixels[y, x]
                    patch.pixels[y, x] = _misted(world, corners, shares, patch.left + x, patch.top + y, under)


@routine
def paint_sparks(world: WorldRecord, blocks: Blocks, patch: Patch) -> None:
    """A block with flames sends one up now and then. How far it has got is a matter of the tick alone."""
    grid, flames, (height, width) = grid_of(world), blocks.planes[FLAMES], patch.pixels.shape
    for row in range(len(flames)):
        for column in range(flames.shape[1]):
            if flames[row, column]:
                x, y = blocks.left + column * BLOCK, blocks.top + row * BLOCK
                turn, age = divmod(world.tick + (scramble(y << 20 | x) & 0xFFFF), _SPARK_TICKS)
                luck = scramble(turn << 40 | y << 20 | x)
                if luck & 255 >= 26 + 2 * flames[row, column]:
                    continue
                x, y = _spark_at(grid, x + (luck >> 8 & 3), y, luck, age)
                x, y, color = x - patch.left, y - patch.top, blend(_SPARK, _DYING_SPARK, 256 * age // _SPARK_TICKS)
                if 0 <= x < width and 0 <= y < height:
                    patch.pixels[y, x] = blend(patch.pixels[y, x], color, min(24 * (_SPARK_TICKS - age), 256))


@helper
def _spark_at(grid: Grid, x: int, y: int, luck: int, age: int) -> tuple[int, int]:
    """Outside the world if it has met something."""
    lean, rise = ((luck >> 16 & 255) - 128) / 300, age * (128 + (luck >> 24 & 127)) >> 8
    here = -1, -1
    for step in range(min(rise, 2), rise + 1):
        here = x + int(lean * step) + abs((step + (luck >> 32 & 15)) % 16 - 8) // 3, y - step
        if not inside(grid, *here) or kind_at(grid, *here) >= LIQUID:
            return -1, -1
    return here


@helper
def _soften(planes: Array3D[np.int16], soft: Array3D[np.float32]) -> None:
    """Leaves the result in `soft[0]`, which has the planes from `SPRAY` on as its last axis."""
    height, width = planes.shape[1:]
    for row in range(MARGIN - 3, height - MARGIN + 3):
        for column in range(MARGIN - 3, width - MARGIN + 3):
            for nth in range(5):
                soft[0, row, column, nth] = planes[SPRAY + nth, row, column]
    for step in range(4):
        old, new, dx, dy = soft[step & 1], soft[~step & 1], ~step & 1, step & 1
        wall = ACROSS if dx else DOWN
        for row in range(MARGIN - 3, height - MARGIN + 3):
            for column in range(MARGIN - 3, width - MARGIN + 3):
                own, before, after = old[row, column], old[row - dy, column - dx], old[row + dy, column + dx]
                if not (own[0] + own[1] + before[0] + before[1] + after[0] + after[1]):
                    new[row, column] = 0
                    continue
                before = own if planes[SHUT, row - dy, column - dx] & wall else before
                after = own if planes[SHUT, row + dy, column + dx] & wall else after
                for nth in range(5):
                    new[row, column, nth] = (own[nth] + own[nth] + (before[nth] + after[nth])) * np.float32(0.25)


@helper
def _between(corners: Array3D[np.float32], shares: tuple[float, float], nth: int) -> float:
    upper = corners[0, 0, nth] + (corners[0, 1, nth] - corners[0, 0, nth]) * shares[0]
    return upper + (corners[1, 0, nth] + (corners[1, 1, nth] - corners[1, 0, nth]) * shares[0] - upper) * shares[1]


@helper
def _misted(
    world: WorldRecord, corners: Array3D[np.float32], shares: tuple[float, float], x: int, y: int, pixel: int
) -> int:
    grid, under = grid_of(world), signed(pixel)
    kind, spray, cloud = kind_at(grid, x, y), _between(corners, shares, 0), _between(corners, shares, 1)
    if cloud > 0.5 and kind <= GAS:
        billow = table(world, MOTTLE)[y & 255, x * 2 & 255]
        color, thickness = OPAQUE, cloud * (1 + 0.16 * billow) + 5 * (kind == GAS)
        for channel in range(3):
            level = int(_between(corners, shares, 2 + channel) * 4 / cloud * (1 + 0.04 * billow))
            color |= min(level, 255) << 8 * channel
        under = blend(under, color, int(250 * thickness / (thickness + 38)))
    if spray > 0.02 and kind <= LIQUID:
        bubble = (scramble(world.tick >> 2 << 40 | y << 20 | x) & 255) / 255
        if kind == LIQUID:
            clearness = 1.3 - properties_at(grid, x, y).opacity
            white = min(spray * 1.3, 0.9) * (0.3 + 0.7 * (bubble < 0.15 + spray)) * clearness
        else:
            white = min(spray * 0.3, 0.3) + 0.55 * (bubble < 0.2 * spray)
        under = blend(under, FOAM, int(256 * min(white, 1.0)))
    return under
