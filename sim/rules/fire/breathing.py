"""How fuel gets its oxygen, in the grid, in a body or in a solid."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import SolidCells
from sim.cells.cell import kind_at
from sim.cells.grid import FIRE, SIDES, Grid, inside
from sim.jit.kernel import helper, kernel, routine
from sim.physics.air.blocks import Atmosphere, air_of, sample
from sim.physics.air.puffs import puff
from sim.physics.burning import SPENT
from sim.rules.fire.combustion import FUELS, ash_depth
from sim.world.record import WorldRecord, grid_of, table

STARVED, THRIVING = 0.4, 0.65
"""The oxygen at which fuel goes out, and from which it burns freely and an ember lights again."""
_FEEBLEST = 0.15


class Breath(NamedTuple):
    """The best air that a cell has."""

    oxygen: float  # 0 if it has none
    x: int
    y: int
    wind: float  # across, in cells a tick


@routine
def breath_at(air: Atmosphere, x: int, y: int) -> Breath:
    """Of an open cell. One that has only just opened neither lights anything nor puts it out."""
    found = sample(air, x, y)
    return Breath(1 - found.lack if found.found else (STARVED + THRIVING) / 2, x, y, found.vx)


@routine
def breath_round(grid: Grid, air: Atmosphere, x: int, y: int) -> Breath:
    best = Breath(0.0, x, y, 0.0)
    for dx, dy in SIDES:
        steps = 1 + ash_depth(grid, x, y, dx, dy)
        if kind_at(grid, x + steps * dx, y + steps * dy) <= FIRE:
            breath = breath_at(air, x + steps * dx, y + steps * dy)
            best = breath if breath.oxygen > best.oxygen else best
    return best


@helper
def vigour_in(breath: Breath) -> float:
    """How fast fuel burns, as a share of its pace in the open."""
    return min(max((breath.oxygen - STARVED) / (THRIVING - STARVED), _FEEBLEST), 1.0)


@helper
def inhale(world: WorldRecord, breath: Breath, demand: float, spent: float) -> None:
    if demand:
        puff(world, breath.x, breath.y, 0.0, demand * spent / SPENT, 0.0, 0.0)


@kernel
def feed_solids(world: WorldRecord, cells: SolidCells, burning: NDArray[np.intp]) -> None:
    """Takes the oxygen for the cells of solids that are alight, and puts out those that have none."""
    grid, air, fuels = grid_of(world), air_of(world), table(world, FUELS)
    for nth in burning:
        cell = cells[nth]
        x, y, fuel = int(cell.x), int(cell.y), fuels[cell.material]
        if fuel.needs_air and inside(grid, x, y):
            breath = breath_round(grid, air, x, y)
            inhale(world, breath, fuel.demand, fuel.pace)
            cell.burning = cell.burning if breath.oxygen > STARVED else 0
