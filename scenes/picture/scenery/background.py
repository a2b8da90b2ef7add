"""Paints what lies behind the cells and in front of them: the sky, the sheets, and the natural back wall."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.pixels import blend, dimmed, share_of
from scenes.picture.scenery.sheets import CLEARED
from scenes.picture.scenery.tables import GROUND, PIXELS, SHEETS, SKY, STYLE, WALL, WALLS
from scenes.picture.terrain import MOTTLE
from sim.base.units import Region
from sim.cells.arena import Scratch, shaped
from sim.cells.grid import KIND_MASK, POWDER, index
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, signed, window
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.world.record import WorldRecord, arena_of, grid_of, table

_CAVE, _DUG = 150, 96  # the least alpha of a block that has a wall: anywhere, and where there was ground
_WALL_LIGHT = 142  # out of 256

_CLEARED = Scratch("scenery.cleared", np.bool_)


class Patch(NamedTuple):
    """The part of the picture that is being painted."""

    left: int
    top: int
    pixels: Array2D[np.uint32]
    cover: Array2D[np.uint8]  # how much of the backdrop the wall and the foreground hide, out of 255


def blank_patch(region: Region) -> Patch:
    shape = region.height, region.width
    return Patch(region.x, region.y, np.empty(shape, np.uint32), np.empty(shape, np.uint8))


@routine
def paint_sky(world: WorldRecord, patch: Patch) -> None:
    sky = table(world, SKY)
    for row in range(patch.pixels.shape[0]):
        patch.pixels[row], patch.cover[row] = sky[patch.top + row], 0


@routine
def paint_sheets(world: WorldRecord, patch: Patch, layer: int, camera: tuple[float, float]) -> None:
    """`camera` is counted from the middle of the world."""
    height, width = patch.pixels.shape
    for sheet in table(world, SHEETS):
        left = sheet.x + math.floor(camera[0] * (1 - sheet.parallax) + 0.5) - patch.left
        top = sheet.y + math.floor(camera[1] * (1 - sheet.parallax) + 0.5) - patch.top
        stop = height if sheet.goes_on else min(top + sheet.height, height)
        for row in range(max(top, 0), stop if sheet.layer == layer else 0):
            line = table(world, PIXELS)[sheet.start + min(row - top, sheet.height - 1) * sheet.width :][: sheet.width]
            start = -(-left % sheet.width) if sheet.repeats else left
            for x in range(start, width if sheet.repeats else min(start + 1, width), sheet.width):
                _lay(line[max(-x, 0) :], patch.pixels[row, max(x, 0) :], patch.cover[row, max(x, 0) :], layer >= WALL)


@routine
def paint_wall(world: WorldRecord, patch: Patch, everywhere: bool) -> None:
    """Unless it is wanted `everywhere`, it is left out behind solid cells, which at most let a little through."""
    grid, (height, width), mottle = grid_of(world), patch.pixels.shape, table(world, MOTTLE)
    walls, cleared = wall_blocks(world), _cleared(world, patch)
    for start in range(0, width if table(world, STYLE)[0].shows_wall else 0, LANES):
        left, walled = patch.left + start, 0
        for row in range(height):
            y = patch.top + row
            if not (row and y % BLOCK):
                walled = between(0, width - start) if _may_have_wall(walls, left, y) else 0
            cells = walled
            if cells and not everywhere:
                cells &= (load(grid.state, index(grid, left, y)) & KIND_MASK) < POWDER
            ground = was_ground(world, left, y) if cells else 0
            while cells:
                lane, cells = first(cells), rest(cells)
                x, column = left + lane, start + lane
                color, grain = _wall_at(walls, x, y), mottle[y & 255, x & 255]
                ragged = (color >> 24) + 30 * mottle[x * 2 & 255, y * 2 & 255]
                if ragged > (_DUG if ground >> lane & 1 else _CAVE) and not cleared[row, column]:
                    light = _WALL_LIGHT + int(13 * grain + 7 * mottle[y * 5 + 90 & 255, x * 3 & 255])
                    patch.pixels[row, column], patch.cover[row, column] = dimmed(color, light), 255


@helper
def wall_blocks(world: WorldRecord) -> Array2D[np.uint32]:
    return shaped(arena_of(world), WALLS, (-(-world.height // BLOCK), -(-world.width // BLOCK)))


@routine
def was_ground(world: WorldRecord, x: int, y: int) -> int:
    """Which of the 64 cells from (x, y) were at tick 0. Until something can have been dug, it may say none."""
    words, across = table(world, GROUND), -(-world.width // LANES)
    if not (len(words) and 0 <= y < world.height):
        return 0
    low = words[y * across + (x >> 6)] if 0 <= x >> 6 < across else 0
    high = words[y * across + (x >> 6) + 1] if 0 <= (x >> 6) + 1 < across else 0
    return window(low, high, x & 63)


@helper
def _lay(line: NDArray[np.uint32], pixels: NDArray[np.uint32], cover: NDArray[np.uint8], covers: bool) -> None:
    for x in range(min(len(line), len(pixels))):
        pixels[x] = blend(pixels[x], line[x], share_of(line[x]))
    for x in range(min(len(line), len(pixels)) * covers):
        cover[x] = max(cover[x], np.uint8(line[x] >> 24))


@helper
def _cleared(world: WorldRecord, patch: Patch) -> Array2D[np.bool_]:
    height, width = patch.pixels.shape
    cleared = shaped(arena_of(world), _CLEARED, (height, width))
    cleared[:] = False
    for sheet in table(world, SHEETS):
        left, top = sheet.x - patch.left, sheet.y - patch.top
        for row in range(max(top, 0), min(top + sheet.height, height) if sheet.layer == WALL else 0):
            for column in range(max(left, 0), min(left + sheet.width, width)):
                at = sheet.start + (row - top) * sheet.width + column - left
                cleared[row, column] |= table(world, PIXELS)[at] == CLEARED
    return cleared


@helper
def _may_have_wall(walls: Array2D[np.uint32], left: int, y: int) -> bool:
    found = 0
    for row in walls[y // BLOCK : y // BLOCK + 2]:
        for block in row[left // BLOCK : (left + LANES) // BLOCK + 2]:
            found = max(found, signed(block))
    return found >> 24 > _DUG - 30


@helper
def _wall_at(walls: Any, x: int, y: int) -> int:
    """Between its four nearest blocks, each of which was sampled at its corner."""
    row, column = y >> 2, x >> 2
    below, beside = min(row + 1, walls.shape[0] - 1), min(column + 1, walls.shape[1] - 1)
    upper = _spread(walls[row, column]) * (BLOCK - (x & 3)) + _spread(walls[row, beside]) * (x & 3)
    lower = _spread(walls[below, column]) * (BLOCK - (x & 3)) + _spread(walls[below, beside]) * (x & 3)
    mean = (upper * (BLOCK - (y & 3)) + lower * (y & 3)) >> 4 & 0xFF00FF00FF00FF
    return (mean | mean >> 24) & 0xFFFFFFFF


@helper
def _spread(pixel: int) -> int:
    """Gives each byte 16 bits."""
    return (signed(pixel) | signed(pixel) << 24) & 0xFF00FF00FF00FF
