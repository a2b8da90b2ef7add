"""Ages the smoke that fires and blasts have made."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import convert
from sim.cells.grid import GAS, Grid, index
from sim.cells.layers import NO_SLOT
from sim.cells.span import materials, stir
from sim.cells.sweep import BOTTOM_UP, Sweep, spans
from sim.jit.bits import first, rest
from sim.jit.kernel import routine
from sim.jit.lanes import load, store
from sim.physics.burning import BURN, SPENT
from sim.physics.smoke import AGEING, SMOKES
from sim.world.record import WorldRecord, find_slot, present, table
from sim.world.stage import run_sweep, stage


@stage
def run(world: WorldRecord) -> None:
    smokes, ages = present(world, table(world, SMOKES)), find_slot(world, BURN)
    if len(smokes) and ages != NO_SLOT:
        run_sweep(world, _age, GAS, BOTTOM_UP, smokes, ages)


@routine
def _age(grid: Grid, sweep: Sweep, smokes: NDArray[np.int64], ages: int) -> None:
    for span in spans(grid, sweep):
        at, cells = index(grid, span.x, span.y), 0
        age = load(grid.narrow[ages], at)
        for smoke in smokes:
            cells |= span.cells & (age != 0) & (materials(grid, span, 0, 0) == smoke)
        if cells:
            store(grid.narrow[ages], at, cells, age + AGEING)
            stir(grid, span, cells)
            gone = cells & (age > SPENT - AGEING)
            while gone:
                convert(grid, span.x + first(gone), span.y, 0)
                gone = rest(gone)
