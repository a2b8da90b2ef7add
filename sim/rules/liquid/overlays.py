"""What can be drawn over liquid. Each is worked out from the cells alone, so it serves every version."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import AIR, FIRE, FULL, GAS, KIND_MASK, LIQUID, Grid, index
from sim.cells.runs import NO_RUN, Runs, RunTable, run_at
from sim.jit.bits import between, first, rest
from sim.jit.kernel import kernel
from sim.jit.lanes import LANES, load
from sim.model.version import Overlay
from sim.world.world import World


def _amounts(world: World, region: Region) -> NDArray[np.float64]:
    return np.where(world.cells.kinds(region) == LIQUID, world.cells.amounts(region) / FULL, np.nan)


def _pools(world: World, region: Region) -> NDArray[np.float64]:
    """Numbered from the bottom of the world up, so that drops in the air do not change the colours of lakes."""
    runs = _runs(world, LIQUID, by_material=True)
    names, from_the_end = np.unique(runs.table.part[: len(runs)][::-1], return_index=True)
    numbers = np.full(len(runs) + 1, np.nan)
    numbers[names] = from_the_end.argsort().argsort()
    return numbers[runs.parts(region)]


def _heads(world: World, region: Region) -> NDArray[np.float64]:
    liquid, air = _runs(world, LIQUID), _runs(world, AIR, GAS, FIRE)
    levels = np.full(len(liquid) + 1, np.nan)
    _find_levels(world.cells.grid, liquid.table, air.table, levels)
    return np.arange(region.y, region.bottom)[:, None] + 0.5 - levels[liquid.parts(region)]


OVERLAYS = (
    Overlay(name="amount", about="How full each cell of liquid is", values=_amounts, scale=(0.0, 2.0), unit="cells"),
    Overlay(name="pools", about="Each connected body of one liquid", values=_pools),
    Overlay(
        name="head",
        about="How far liquid is under the highest surface that it has open to the outside. Suction is negative",
        values=_heads,
        scale=(-50.0, 150.0),
        unit="cells",
    ),
)


def _runs(world: World, *kinds: int, by_material: bool = False) -> Runs:
    runs = Runs(world.size[1], kinds, by_material=by_material)
    runs.update(world.cells.grid, world.cells.region)
    return runs


@kernel
def _find_levels(grid: Grid, liquid: RunTable, air: RunTable, levels: NDArray[np.float64]) -> None:
    """Sets the level of each body of liquid: its highest open surface, or its top if it has none."""
    for y in range(grid.height - 1, -1, -1):
        for run in range(liquid.rows[y], liquid.rows[y + 1]):
            part = liquid.part[run]
            if run == part and np.isnan(levels[part]):
                levels[part] = y
            for x in range(liquid.start[run], liquid.stop[run], LANES):
                bare = (load(grid.state, index(grid, x, y - 1)) & KIND_MASK) < LIQUID
                bare &= between(0, liquid.stop[run] - x)
                while bare:
                    over, bare = run_at(air, x + first(bare), y - 1), rest(bare)
                    if over == NO_RUN or air.at_edge[air.part[over]]:
                        levels[part] = y
