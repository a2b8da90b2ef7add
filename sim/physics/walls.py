"""Cells that are walls only while powder and liquid move: those under bodies, and filings that a magnet holds."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import place
from sim.cells.grid import STATIC, WALL_WEIGHT, Grid
from sim.jit.kernel import helper, kernel
from sim.world.turn import Turn
from sim.world.world import World

_COVERED_CELL = np.dtype([("place", np.uint32), ("matter", np.uint32), ("state", np.uint8), ("weight", np.uint8)])


class Walls(NamedTuple):
    cells: Annotated[NDArray[Any], _COVERED_CELL]  # as they were
    total: NDArray[np.int64]


class WallStore:
    def __init__(self, _: World) -> None:
        self.walls = Walls(np.zeros(0, _COVERED_CELL), np.zeros(1, np.int64))

    def reserve(self, cells: int) -> Walls:
        """Makes room to `raise_wall` so many more, beside those that there are."""
        if (needed := int(self.walls.total[0]) + cells) > len(self.walls.cells):
            self.walls = self.walls._replace(cells=np.append(self.walls.cells, np.zeros(needed, _COVERED_CELL)))
        return self.walls

    def lift(self, grid: Grid) -> None:
        if self.walls.total[0]:
            _lift(grid, self.walls)


def lift(turn: Turn) -> None:
    if store := turn.world.scratch.get(WallStore):
        store.lift(turn.grid)


@helper
def raise_wall(grid: Grid, walls: Walls, x: int, y: int) -> None:
    at, cell = place(grid, x, y), walls.cells[walls.total[0]]
    cell.place, cell.matter, cell.state, cell.weight = at, grid.matter[at], grid.state[at], grid.weight[at]
    grid.matter[at], grid.state[at], grid.weight[at] = 0, STATIC, WALL_WEIGHT
    walls.total[0] += 1


@kernel
def _lift(grid: Grid, walls: Walls) -> None:
    for nth in range(walls.total[0]):
        cell = walls.cells[nth]
        grid.matter[cell.place], grid.state[cell.place], grid.weight[cell.place] = cell.matter, cell.state, cell.weight
    walls.total[0] = 0
