"""Lists the living cells and the husk round them, without reading the parts of the world that sleep.

Life keeps its own tiles awake, and whatever makes new life wakes them too. So only what is near an awake tile needs a
look, and nothing has to be remembered from one tick to the next.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import BAND, MARGIN_X, MARGIN_Y, MATERIAL_MASK, Grid, index
from sim.cells.presence import PresenceCache
from sim.jit.arrays import Array2D
from sim.jit.bits import between, count, first, last
from sim.jit.kernel import helper, kernel
from sim.jit.lanes import LANES, load
from sim.model.roles import LIVING, roles_of
from sim.world.turn import Turn
from sim.world.world import World

Places = Array2D[np.int32]
"""The x and y of each of some cells."""

_BANDS_IN_REACH = 2  # of the ring kernel, which husk can be part of without being awake


class TissueFinder:
    def __init__(self, world: World) -> None:
        self.roles = roles = roles_of(world.settings.materials)
        self._present = PresenceCache(lambda grid: int(np.bitwise_or.reduce(roles[grid.seen > 0])))
        self._places = np.zeros((0, 2), np.int32)

    def may_find(self, grid: Grid, roles: int) -> bool:
        """False only if no cell has any of these roles."""
        return bool(self._present.of(grid) & roles)

    def take(self, turn: Turn, roles: int) -> Places:
        """Row by row, from a corner that changes with the tick. The list is good until the next is taken."""
        grid, window, dice = turn.grid, turn.world.window.box, turn.dice()
        materials = np.flatnonzero(self.roles * grid.seen & roles)
        while (total := _list(grid, materials, window, dice, self._places)) > len(self._places):
            self._places = np.zeros((2 * total, 2), np.int32)
        return self._places[:total]


def has_life(world: World) -> bool:
    """False only if no cell is alive."""
    return world.cached(TissueFinder).may_find(world.cells.grid, LIVING)


def has_work(turn: Turn, roles: int) -> bool:
    """Whether a pass over cells of these roles could have anything to do."""
    world = turn.world
    return turn.scratch(TissueFinder).may_find(world.cells.grid, roles) and not (
        world.cells.asleep or world.window.empty
    )


@kernel
def _list(grid: Grid, materials: NDArray[np.intp], window: tuple[int, int, int, int], dice: int, places: Places) -> int:
    """Returns how many there are, even if `places` has no room for them all."""
    left, top, right, bottom = window
    upward, leftward, total = dice & 1, dice & 2, 0
    first_column, last_column = left // LANES, (right - 1) // LANES
    while first_column <= last_column and not _column_near_awake(grid, first_column):
        first_column += 1
    while first_column <= last_column and not _column_near_awake(grid, last_column):
        last_column -= 1
    for row in range(bottom - top):
        y = bottom - 1 - row if upward else top + row
        for column in range(last_column + 1 - first_column):
            x = LANES * (last_column - column if leftward else first_column + column)
            cells = _holding(grid, x, y, materials) & between(left - x, right - x) if _near_awake(grid, x, y) else 0
            if total + count(cells) > len(places):
                total, cells = total + count(cells), 0
            while cells:
                lane = last(cells) if leftward else first(cells)
                places[total, 0], places[total, 1] = x + lane, y
                total, cells = total + 1, cells & ~(1 << lane)
    return total


@helper
def _column_near_awake(grid: Grid, column: int) -> bool:
    middle = column + MARGIN_X // LANES
    return (grid.awake[middle - 1, 0] | grid.awake[middle, 0] | grid.awake[middle + 1, 0]) != 0


@helper
def _near_awake(grid: Grid, x: int, y: int) -> bool:
    middle, band = (x + MARGIN_X) // LANES, (y + MARGIN_Y) // BAND
    for column in range(middle - 1, middle + 2):
        if grid.awake[column, 0]:
            for near in range(max(band - _BANDS_IN_REACH, 1), min(band + _BANDS_IN_REACH + 1, grid.awake.shape[1])):
                if grid.awake[column, near]:
                    return True
    return False


@helper
def _holding(grid: Grid, x: int, y: int, materials: NDArray[np.intp]) -> int:
    held, cells = load(grid.matter, index(grid, x, y)) & MATERIAL_MASK, 0
    for material in materials:
        cells |= held == material
    return cells
