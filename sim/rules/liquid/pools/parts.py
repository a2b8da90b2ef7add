"""Which cells make up each pool and each pocket of air.

Parts are found in a copy of the world's kinds in which falling liquid is air. So a stream neither joins the pools at
its two ends nor cuts a pocket in two.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, is_made, shaped
from sim.cells.grid import AIR, BAND, FIRE, GAS, LIQUID, MARGIN_X, MARGIN_Y, Grid, index
from sim.cells.runs import RunStore, RunTable, spoil_awake, updated_runs
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, choose, load, store
from sim.physics.liquid.standing import falling_lanes
from sim.world.record import (
    WorldRecord,
    arena_of,
    grid_of,
    window_of,
)

POOLS = RunStore.named("pools.liquid", [LIQUID])
POCKETS = RunStore.named("pools.air", [AIR, GAS, FIRE])

_KINDS = Scratch("pools.kinds", np.uint8)


@routine
def find_parts(world: WorldRecord, parts: RunStore) -> RunTable:
    grid, arena = grid_of(world), arena_of(world)
    afresh = not is_made(arena, _KINDS)
    kinds = shaped(arena, _KINDS, grid.state.shape)
    _copy_kinds(grid, kinds, afresh)
    spoil_awake(arena, POOLS, grid)
    spoil_awake(arena, POCKETS, grid)
    return updated_runs(arena, parts, Grid(grid.weight, kinds, *grid[2:]), window_of(world))


@helper
def _copy_kinds(grid: Grid, kinds: NDArray[np.uint8], afresh: bool) -> None:
    for x in range(0, grid.width, LANES):
        column = (x + MARGIN_X) // LANES
        for y in range(grid.height if afresh or grid.awake[column, 0] else 0):
            if afresh or grid.awake[column, (y + MARGIN_Y) // BAND]:
                at = index(grid, x, y)
                store(kinds, at, -1, choose(falling_lanes(grid, x, y), AIR, load(grid.state, at)))
