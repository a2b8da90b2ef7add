"""Cells that are walls only while loose matter moves: those under bodies, held filings and damp grains."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room
from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import STATIC, WALL_WEIGHT, Grid, inside
from sim.jit.kernel import helper
from sim.world.record import WorldRecord, arena_of, grid_of
from sim.world.stage import stage
from sim.world.world import World

_COVERED_CELL = np.dtype([("place", np.uint32), ("matter", np.uint32), ("state", np.uint8), ("weight", np.uint8)])
_CELLS, _TOTAL = Scratch("walls.cells", _COVERED_CELL), Scratch("walls.total", np.int64, least=1)


class Walls(NamedTuple):
    cells: Annotated[NDArray[Any], _COVERED_CELL]  # as they were
    total: NDArray[np.int64]


def reserve(world: World, cells: int) -> Walls:
    """`walls_with_room`, for Python."""
    if (needed := int(world.core[_TOTAL][0]) + cells) > len(world.core[_CELLS]):
        world.core.provide(_CELLS.key, needed)
    return Walls(world.core[_CELLS], world.core[_TOTAL])


def are_up(world: World) -> bool:
    return bool(world.core[_TOTAL][0])


@helper
def walls_with_room(arena: Directory, cells: int) -> Walls:
    """With room to `raise_wall` so many more, beside those that there are."""
    total = room(arena, _TOTAL)
    return Walls(room(arena, _CELLS, total[0] + cells), total)


@helper
def raise_wall(grid: Grid, walls: Walls, x: int, y: int) -> None:
    at, cell = place(grid, x, y), walls.cells[walls.total[0]]
    cell.place, cell.matter, cell.state, cell.weight = at, grid.matter[at], grid.state[at], grid.weight[at]
    grid.matter[at], grid.state[at], grid.weight[at] = 0, STATIC, WALL_WEIGHT
    walls.total[0] += 1


@helper
def is_walled(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell is one of these walls, and no terrain."""
    return kind_at(grid, x, y) == STATIC and material_at(grid, x, y) == 0 and inside(grid, x, y)


@stage
def lift(world: WorldRecord) -> None:
    grid, walls = grid_of(world), walls_with_room(arena_of(world), 0)
    for nth in range(walls.total[0]):
        cell = walls.cells[nth]
        grid.matter[cell.place], grid.state[cell.place], grid.weight[cell.place] = cell.matter, cell.state, cell.weight
    walls.total[0] = 0
