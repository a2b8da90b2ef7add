"""Porous grains soak up water, hand it on, and stick together while they hold it.

A grain keeps its water in `MOISTURE`, as an amount, so the total is exact. It takes it from the liquid that it touches
(`soaking`) and shares it with drier grains (`wicking`). Damp grains stay where dry ones would roll (`sticking`,
`binding`), and spend any heat on boiling dry (`drying`).
"""

from sim.cells.grid import POWDER, Grid
from sim.cells.layers import MOISTURE, NO_SLOT
from sim.cells.sweep import TOP_DOWN, Span, Sweep, spans
from sim.jit.kernel import helper, routine
from sim.model.version import Trait, Version
from sim.physics.liquid.drops import VELOCITY
from sim.physics.moisture import CAPACITIES
from sim.rules.wetting.drying import dry
from sim.rules.wetting.parameters import RISE, SPAN
from sim.rules.wetting.pores import RETAINED, WATER_ID, Pores, resting
from sim.rules.wetting.soaking import soak
from sim.rules.wetting.sticking import stick
from sim.rules.wetting.wicking import wick
from sim.world.record import WorldRecord, find_slot, grid_of, may_hold, slot, table, value
from sim.world.stage import run_sweep, stage

_DEAD_BAND = 0.4  # rows


@stage
def run(world: WorldRecord) -> None:
    if _may_be_damp(world):
        pores = _pores(world)
        run_sweep(world, _wet, POWDER, TOP_DOWN, pores)
        dry(world, pores)


VERSION = Version(
    id="capillary",
    badge="selectable",
    default_from=2,
    summary="Porous powder soaks up water. Damp, it is darker, stands steeply and will not burn; flooded, it slumps.",
    why="A beach should have a wet edge, and a sand castle should stand until the tide comes.",
    flaws=(
        "Only water soaks in, and it leaves only by boiling: nothing seeps through a dam or dries in the sun. A damp"
        " grain weighs no more than a dry one, and has no hold on a body. `timer` fire ignores moisture, and under"
        " `classic` and `margolus` powder a damp pour builds spires."
    ),
    choose_when="Powder meets water, or you want to build with sand.",
    demo="sand-castle",
    parameters=(RISE, SPAN),
    traits=(Trait.BINDS,),
    run=run,
)


@helper
def _may_be_damp(world: WorldRecord) -> bool:
    water = table(world, WATER_ID)[0]
    wet = grid_of(world).seen[water] != 0 or find_slot(world, MOISTURE) != NO_SLOT
    return water != 0 and wet and may_hold(world, POWDER)


@helper
def _pores(world: WorldRecord) -> Pores:
    """It adds the layer."""
    moisture, currents = slot(world, MOISTURE), find_slot(world, VELOCITY)
    water, lift = table(world, WATER_ID)[0], (1 - RETAINED) / value(world, RISE)
    return Pores(moisture, currents, water, table(world, CAPACITIES), lift if world.gravity else 0.0, _DEAD_BAND * lift)


@routine
def _wet(grid: Grid, sweep: Sweep, pores: Pores) -> None:
    for span in spans(grid, sweep):
        still = Span(span.x, span.y, span.cells & resting(grid, span.x, span.y))
        if still.cells != span.cells:
            stick(grid, pores.slot, Span(span.x, span.y, span.cells & ~still.cells))
        if still.cells:
            soak(grid, sweep, pores, still)
            wick(grid, sweep, pores, still)
