"""The stress in terrain, cell by cell."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import STATIC
from sim.model.version import Overlay
from sim.rules.debris.structural.analysis import analyse
from sim.rules.debris.structural.runs import FALLING, FLOATING, Runs
from sim.world.world import World


def stress(world: World, region: Region) -> NDArray[np.float64]:
    """As a share of the strength, and at least 1 in what would break off. It is NaN in floating islands."""
    runs, values = world.cached(_Seen).runs(), np.full((region.height, region.width), np.nan)
    runs = runs[slice(*np.searchsorted(runs["x"], (region.x, region.right)))]
    runs = runs[(runs["fate"] != FLOATING) & (runs["top"] < region.bottom) & (runs["bottom"] > region.y)]
    for x, top, bottom, fate, share in runs[["x", "top", "bottom", "fate", "stress"]].tolist():
        values[max(top - region.y, 0) : bottom - region.y, x - region.x] = max(share, fate == FALLING)
    return np.where(world.cells.kinds(region) == STATIC, values, np.nan)


class _Seen:
    """One analysis serves all the tiles of a picture."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._moment: tuple[int, int] | None = None
        self._runs: Runs = np.zeros(0)

    def runs(self) -> Runs:
        if (moment := (self._world.tick, self._world.woken)) != self._moment:  # each painting wakes more cells
            self._moment, self._runs = moment, analyse(self._world).copy()
        return self._runs


OVERLAYS = (
    Overlay(
        name="terrain stress",
        about="The stress in terrain, as a share of its strength",
        values=stress,
        scale=(0.0, 1.0),
    ),
)
