"""Ages wisps, and lets them drift up. One that has moved so is left alone by the rule for gas, which is far faster."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import convert
from sim.cells.grid import AIR, FIRE, GAS, MOVED, Grid, index
from sim.cells.layers import NO_SLOT
from sim.cells.marks import mark, moved
from sim.cells.span import kinds, materials, shift, stir, weights
from sim.cells.sweep import TOP_DOWN, Span, Sweep, coins, either_side, spans
from sim.jit.bits import first, rest
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load, store
from sim.physics.burning import BURN, SPENT
from sim.physics.wisps import AGEING, WISPY
from sim.world.record import WorldRecord, find_slot, present, table
from sim.world.stage import run_sweep, stage


@stage
def run(world: WorldRecord) -> None:
    gases, ages = present(world, table(world, WISPY)), find_slot(world, BURN)
    if len(gases) and ages != NO_SLOT:
        run_sweep(world, _age, GAS, TOP_DOWN, gases, ages, world.gravity > 0)


@routine
def _age(grid: Grid, sweep: Sweep, gases: NDArray[np.int64], ages: int, rising: bool) -> None:
    for span in spans(grid, sweep):
        at, cells = index(grid, span.x, span.y), 0
        age = load(grid.narrow[ages], at)
        for gas in gases:
            cells |= span.cells & (age != 0) & (materials(grid, span, 0, 0) == gas)
        if cells:
            store(grid.narrow[ages], at, cells, age + AGEING)
            stir(grid, span, cells)
            gone = cells & (age > SPENT - AGEING)
            cells &= ~gone
            while gone:
                convert(grid, span.x + first(gone), span.y, 0)
                gone = rest(gone)
            if rising:
                _drift(grid, sweep, span, cells & (weights(grid, span, 0, 0) < grid.materials[0].weight))


@helper
def _drift(grid: Grid, sweep: Sweep, span: Span, cells: int) -> None:
    """Half of those with room go up a row, and some go aside. The rest wait, unless they are under a ceiling."""
    side, rises = either_side(sweep, span.x, span.y, 0), coins(sweep, span.x, span.y, 1)
    free = cells & (
        (kinds(grid, span, 0, -1) == AIR) | ((kinds(grid, span, 0, -1) <= FIRE) & moved(grid, span.x, span.y - 1))
    )
    up = cells & rises & (kinds(grid, span, 0, -1) == AIR)
    shift(grid, span, up, 0, -1)
    aside = free & ~up & coins(sweep, span.x, span.y, 2) & (kinds(grid, span, side, 0) == AIR)
    shift(grid, span, aside, side, 0)
    mark(grid, MOVED, span.x, span.y, free)
