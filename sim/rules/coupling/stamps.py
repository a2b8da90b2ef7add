"""Makes walls of the cells under bodies, and gives them back before anything but powder and liquid has seen them.

A cell at a body's very edge stays as it is: a wall if it was empty, and loose if it was full. Otherwise a float whose
edge lay on a row of cells would take that row and give it back for ever.
"""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, place
from sim.cells.grid import LIQUID, STATIC, WALL_WEIGHT, Grid
from sim.compiled.kernel import helper, kernel, routine
from sim.rules.coupling.fleet import Fleet
from sim.rules.coupling.hull import CLEAR, CORE, SPRITE, Hull, Hulls, Plans, cover, covers, in_hold

if TYPE_CHECKING:
    from sim.rules.turn import Turn
    from sim.world import World

_COVERED_CELL = np.dtype([("place", np.uint32), ("matter", np.uint32), ("state", np.uint8), ("weight", np.uint8)])


class Stamps(NamedTuple):
    cells: NDArray[np.void]  # as they were
    total: NDArray[np.int64]


class Stamper:
    def __init__(self, _: "World") -> None:
        self._stamps = Stamps(np.zeros(0, _COVERED_CELL), np.zeros(1, np.int64))

    def press(self, grid: Grid, fleet: Fleet) -> Stamps:
        """Also counts each body's `intruders`."""
        while needed := _press(grid, fleet.hulls, fleet.plans, self._stamps):
            self._stamps = self._stamps._replace(cells=np.zeros(2 * needed, _COVERED_CELL))
        return self._stamps

    def reserve(self, cells: int) -> Stamps:
        """Makes room to `stamp` so many more, which are lifted with those under bodies."""
        if (needed := int(self._stamps.total[0]) + cells) > len(self._stamps.cells):
            self._stamps = self._stamps._replace(cells=np.append(self._stamps.cells, np.zeros(needed, _COVERED_CELL)))
        return self._stamps

    def lift(self, grid: Grid) -> None:
        if self._stamps.total[0]:
            _lift(grid, self._stamps)


def lift(turn: "Turn") -> None:
    if stamper := turn.world.scratch.get(Stamper):
        stamper.lift(turn.grid)


@helper
def stamp(grid: Grid, stamps: Stamps, x: int, y: int) -> None:
    at, cell = place(grid, x, y), stamps.cells[stamps.total[0]]
    cell.place, cell.matter, cell.state, cell.weight = at, grid.matter[at], grid.state[at], grid.weight[at]
    grid.matter[at], grid.state[at], grid.weight[at] = 0, STATIC, WALL_WEIGHT
    stamps.total[0] += 1


@routine
def intrudes(grid: Grid, hull: Hull, plans: Plans, x: int, y: int) -> bool:
    """Whether a loose cell is in a body, or is liquid that the side of a fast boat has just passed over."""
    if cover(hull, plans, x, y) == CORE:
        return True
    steps = int(max(abs(hull.vx), abs(hull.vy)) + 0.5)
    if hull.shape == SPRITE and steps and kind_at(grid, x, y) == LIQUID and in_hold(hull, plans, x, y):
        for step in range(1, steps + 1):
            if covers(hull, plans, x + round(hull.vx * step / steps), y + round(hull.vy * step / steps)):
                return True
    return False


@kernel
def _press(grid: Grid, hulls: Hulls, plans: Plans, stamps: Stamps) -> int:
    """Returns 0, or how many cells `stamps` must have room for before it can start."""
    needed = 0
    for hull in hulls:
        needed += hull.near * (hull.right - hull.left) * (hull.bottom - hull.top)
    needed = min(needed, grid.width * grid.height)
    if needed > len(stamps.cells):
        return needed
    for hull in hulls:
        hull.intruders = 0
        for y in range(hull.top, hull.bottom if hull.near else 0):
            for x in range(hull.left, hull.right):
                kind = kind_at(grid, x, y)
                if kind < LIQUID:
                    if cover(hull, plans, x, y) != CLEAR:
                        stamp(grid, stamps, x, y)
                elif kind != STATIC:
                    hull.intruders += intrudes(grid, hull, plans, x, y)
    return 0


@kernel
def _lift(grid: Grid, stamps: Stamps) -> None:
    for nth in range(stamps.total[0]):
        cell = stamps.cells[nth]
        grid.matter[cell.place], grid.state[cell.place], grid.weight[cell.place] = cell.matter, cell.state, cell.weight
    stamps.total[0] = 0
