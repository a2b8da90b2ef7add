"""Which cells make up each pool and each pocket of air."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Edges
from sim.cells.grid import AIR, BAND, FIRE, GAS, LIQUID, MARGIN_X, MARGIN_Y, Grid, index
from sim.cells.runs import Runs, RunTable
from sim.jit.kernel import kernel
from sim.jit.lanes import LANES, choose, load, store
from sim.physics.liquid.standing import Box, falling_lanes
from sim.world.world import World


class PoolFinder:
    """Finds parts in a copy of the world's kinds in which falling liquid is air.

    So a stream neither joins the pools at its two ends nor cuts a pocket in two.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._kinds = world.cells.grid.state.copy()
        self._pools, self._pockets = Runs(world.size[1], [LIQUID]), Runs(world.size[1], [AIR, GAS, FIRE])
        _copy_kinds(world.cells.grid, np.ones_like(world.cells.grid.awake), self._kinds)

    @property
    def box(self) -> Box:
        return self._world.window.box

    @property
    def has_open_edge(self) -> bool:
        return self._world.settings.edges != Edges()

    def pools(self) -> RunTable:
        return self._update(self._pools)

    def pockets(self) -> RunTable:
        return self._update(self._pockets)

    def _update(self, runs: Runs) -> RunTable:
        grid = self._world.cells.grid
        _copy_kinds(grid, grid.awake, self._kinds)
        self._pools.spoil_awake(grid)
        self._pockets.spoil_awake(grid)
        return runs.update(grid._replace(state=self._kinds), self._world.window)


@kernel
def _copy_kinds(grid: Grid, awake: NDArray[np.uint8], kinds: NDArray[np.uint8]) -> None:
    for x in range(0, grid.width, LANES):
        column = (x + MARGIN_X) // LANES
        for y in range(grid.height if awake[column, 0] else 0):
            if awake[column, (y + MARGIN_Y) // BAND]:
                at = index(grid, x, y)
                store(kinds, at, -1, choose(falling_lanes(grid, x, y), AIR, load(grid.state, at)))
