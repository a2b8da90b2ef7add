"""The sea beyond the open sides of a world.

Under the sea level the margin is a wall, which stands in for the sea's pressure in a way that every liquid version
understands. The shore, the line of cells along that wall, is kept full of water: other loose matter that reaches it has
left the world. So has liquid that reaches the same line above the sea level, which drains a high tide far sooner than
spilling over the wall would.
"""

import numpy as np

from sim.cells.arena import Scratch, room
from sim.cells.cell import amount_at, kind_at, material_at, write
from sim.cells.grid import (
    FULL,
    LIQUID,
    MARGIN_X,
    MARGIN_Y,
    RESTLESS,
    STATIC,
    WALL_WEIGHT,
    Box,
    Grid,
    index,
)
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.world.record import (
    WorldRecord,
    arena_of,
    dice,
    grid_of,
    is_asleep,
)
from sim.world.stage import stage

_WALLED = Scratch("sea.walled", np.bool_)


@stage
def build_wall(world: WorldRecord) -> None:
    """A rewind loses the wall, so this comes before any stage that moves cells."""
    grid, width, height, walled = grid_of(world), world.width, world.height, room(arena_of(world), _WALLED, 1)
    if _reaches(world) and not walled[0]:
        walled[0], level = True, max(world.sea_level, 0)
        _wall(grid, -MARGIN_X, level, 0, height)
        _wall(grid, width, level, width + MARGIN_X, height)
        _wall(grid, -MARGIN_X, height, width + MARGIN_X, height + MARGIN_Y)


@stage
def run(world: WorldRecord) -> None:
    if not _reaches(world):
        return
    grid, width, height = grid_of(world), world.width, world.height
    for is_open, left, top, right in (
        (world.open_left, 0, 0, 1),
        (world.open_right, width - 1, 0, width),
        (world.open_bottom, 0, height - 1, width),
    ):
        if is_open and not is_asleep(world):
            box = max(left, world.left), max(top, world.top), min(right, world.right), world.bottom
            _level(grid, box, world.sea_level, world.sea_material, dice(world))


@helper
def _reaches(world: WorldRecord) -> bool:
    return bool(world.has_sea and world.sea_level < world.height and (world.open_left or world.open_right))


@routine
def _wall(grid: Grid, left: int, top: int, right: int, bottom: int) -> None:
    for y in range(top, bottom):
        grid.state[index(grid, left, y) : index(grid, right, y)] = STATIC
        grid.weight[index(grid, left, y) : index(grid, right, y)] = WALL_WEIGHT


@routine
def _level(grid: Grid, box: Box, level: int, water: int, dice: int) -> None:
    left, top, right, bottom = box
    for y in range(top, bottom):
        for x in range(left, right):
            kind, full = kind_at(grid, x, y), material_at(grid, x, y) == water and amount_at(grid, x, y) >= FULL
            if (kind == LIQUID) if y < level else (kind != STATIC and not full):
                write(grid, x, y, 0 if y < level else water, scramble(dice ^ (y << 20 | x)))
                mark_cell(grid, RESTLESS, x, y)
