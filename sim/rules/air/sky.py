"""Which blocks lie under the open sky.

A column of blocks is open down to the first that holds a wall, or two closed cells on top of each other, so rain and
snow cast no shade. A shaft narrower than three blocks is indoors.
"""

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK
from sim.cells.arena import Scratch, room, shaped
from sim.cells.grid import KIND_MASK, LIQUID, MARGIN_X, MARGIN_Y, STATIC, Grid, index
from sim.jit.arrays import Array2D
from sim.jit.bits import between, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.air.blocks import Atmosphere, block_at
from sim.world.record import WorldRecord, arena_of, grid_of

_SHADES = Scratch("air.shades", np.uint8)  # for each tile of 64×8 cells, a bit for each block that casts one
_DEPTHS, _SKYLINE = Scratch("air.depths", np.int64), Scratch("air.skyline", np.int64)
_BESIDE = 2


@helper
def skyline_of(world: WorldRecord, air: Atmosphere) -> NDArray[np.int64]:
    """For each column of blocks, the last row that the sky reaches into."""
    return room(arena_of(world), _SKYLINE, air.columns)


@routine
def follow_sky(world: WorldRecord, air: Atmosphere, changed: NDArray[np.uint8], afresh: bool) -> None:
    """Looks again at the tiles that are awake, and notes each block that comes out of the shade or into it."""
    grid, arena, strips = grid_of(world), arena_of(world), -(-world.width // LANES)
    shades, depths = shaped(arena, _SHADES, (strips, air.rows)), room(arena, _DEPTHS, strips * BLOCK + 2 * _BESIDE)
    moved = afresh
    for strip in range(strips):
        if _reshade(grid, shades, strip, afresh):
            moved = True
            for nth in range(BLOCK):
                depth = 0
                while depth < air.rows and not shades[strip, depth] >> nth & 1:
                    depth += 1
                depths[_BESIDE + strip * BLOCK + nth] = depth
    if moved:
        depths[:_BESIDE], depths[_BESIDE + air.columns :] = depths[_BESIDE], depths[_BESIDE + air.columns - 1]
        skyline = skyline_of(world, air)
        for column in range(air.columns):
            old, new = skyline[column], _widest(depths, column)
            for row in range(min(old, new), 0 if afresh or old == new else min(max(old, new) + 1, air.rows)):
                changed[block_at(air, column * BLOCK, row * BLOCK)] = 1
            skyline[column] = new


@helper
def _widest(depths: NDArray[np.int64], column: int) -> int:
    """How far down three columns side by side, with this one among them, are all open."""
    depth = 0
    for start in range(column, column + _BESIDE + 1):
        depth = max(depth, min(depths[start], depths[start + 1], depths[start + 2]))
    return depth


@helper
def _reshade(grid: Grid, shades: Array2D[np.uint8], strip: int, afresh: bool) -> bool:
    column, differs = strip + MARGIN_X // LANES, afresh
    for row in range(shades.shape[1] if afresh or grid.awake[column, 0] else 0):
        if afresh or grid.awake[column, row + MARGIN_Y // BLOCK]:
            shade = _shade(grid, strip * LANES, row * BLOCK)
            differs, shades[strip, row] = differs or shade != signed(shades[strip, row]), shade
    return differs


@helper
def _shade(grid: Grid, x: int, top: int) -> int:
    casting = over = 0
    for y in range(top, min(top + BLOCK, grid.height)):
        kinds = load(grid.state, index(grid, x, y)) & KIND_MASK
        closed = kinds >= LIQUID
        casting, over = casting | (kinds == STATIC) | (closed & over), closed
    casting, blocks = casting & between(0, grid.width - x), 0
    for nth in range(BLOCK):
        blocks |= (casting >> BLOCK * nth & 0xFF != 0) << nth
    return blocks
