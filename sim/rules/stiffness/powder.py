"""Powder piles up on solids, under the `coupling` that lets it pile up on rigid bodies.

The cells under the solids are walls while powder moves. A grain that a solid has moved onto is put on top of it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, swap
from sim.cells.grid import MARGIN_X, MARGIN_Y, POWDER, STATIC, WALL_WEIGHT, Grid, index
from sim.jit.kernel import helper, kernel
from sim.model.version import Trait
from sim.world.turn import Turn
from sim.world.world import World

Places = NDArray[np.int64]


class _CoveredCells:
    """What the walls have replaced."""

    def __init__(self, _: World) -> None:
        self.places: Places = np.zeros(0, np.int64)
        self.planes: list[tuple[NDArray[Any], NDArray[Any]]] = []


def bears_powder(world: World) -> bool:
    return world.settings.has("coupling", Trait.DISPLACES) and world.cells.may_hold(POWDER)


def wall_off_solids(turn: Turn) -> None:
    world = turn.world
    if not world.cells.asleep and bears_powder(world):
        grid, shoring, places = turn.grid, turn.scratch(_CoveredCells), world.solids.footprint
        _evict(grid, places)
        shoring.places = places
        shoring.planes = [(plane, plane[places]) for plane in (grid.state, grid.weight, grid.matter)]
        grid.state[places], grid.weight[places], grid.matter[places] = STATIC, WALL_WEIGHT, 0


def restore_under_solids(turn: Turn) -> None:
    if shoring := turn.world.scratch.get(_CoveredCells):
        while shoring.planes:
            plane, values = shoring.planes.pop()
            plane[shoring.places] = values


@kernel
def _evict(grid: Grid, places: Places) -> None:
    """A grain with no way up stays where it is."""
    for at in places:
        y, x = at // grid.pitch - MARGIN_Y, at % grid.pitch - MARGIN_X
        if kind_at(grid, x, y) == POWDER:
            top = y
            while top >= 0 and kind_at(grid, x, top) != STATIC and _taken(grid, places, x, top):
                top -= 1
            if top >= 0 and kind_at(grid, x, top) != STATIC:
                swap(grid, x, y, x, top)


@helper
def _taken(grid: Grid, places: Places, x: int, y: int) -> bool:
    """`places` is in order."""
    at, low, high = index(grid, x, y), 0, len(places) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if places[middle] < at else (low, middle)
    return places[low] == at or kind_at(grid, x, y) == POWDER
