"""Currents move the grains that they pass over, and those that they hold up.

A grain on the bed has a threshold, as in Shields's criterion (`thresholds`). Faster liquid takes it a hop downstream,
by a chance that grows with the excess (`bed_load`). Grains that float or are sinking go with the current (`drift`).
Every move is a trade of two cells, so nothing is lost.
"""

from sim.cells.grid import LIQUID, POWDER, Grid, index
from sim.cells.layers import NO_SLOT
from sim.cells.sweep import BOTTOM_UP, Span, Sweep, spans
from sim.jit.kernel import routine
from sim.jit.lanes import load
from sim.model.version import Parameter, Version
from sim.physics.liquid.drops import VELOCITY, LiquidScope
from sim.physics.liquid.standing import falling_lanes
from sim.rules.erosion.bed_load import scour, strike
from sim.rules.erosion.drift import carry, carry_over_brink
from sim.rules.erosion.thresholds import Bed, bed_of
from sim.world.record import WorldRecord, find_slot, may_hold, value
from sim.world.stage import run_sweep, stage

RATE = Parameter(
    name="rate",
    about="Multiplies the chance that a current picks up a grain.",
    default=1.0,
    minimum=0.0,
    maximum=10.0,
)


@stage
def run(world: WorldRecord) -> None:
    velocities = find_slot(world, VELOCITY)
    if velocities != NO_SLOT and world.gravity and may_hold(world, POWDER):
        scope = LiquidScope(world.left, world.top, world.right, world.bottom, velocities, world.tick, 0, 0.0)
        run_sweep(world, _erode, LIQUID, BOTTOM_UP, scope, bed_of(world, value(world, RATE)))


VERSION = Version(
    id="shear",
    badge="selectable",
    default_from=2,
    summary="A fast current picks grains up, and drops them where it slows. Floating grains drift.",
    why="A stream should cut its own channel, and a dam of sand should not outlast the flood that tops it.",
    flaws=(
        "Only `pressure` liquid has currents, so under the others nothing erodes. Grains hop along the bed and never"
        " cloud the water. A current is as fast at the bed as at the surface, and wears no static terrain."
    ),
    choose_when="Water should shape the level.",
    demo="river-delta",
    parameters=(RATE,),
    run=run,
)


@routine
def _erode(grid: Grid, sweep: Sweep, scope: LiquidScope, bed: Bed) -> None:
    for span in spans(grid, sweep):
        moving = span.cells & (load(grid.narrow[scope.slot], index(grid, span.x, span.y)) != 0)
        if moving:
            flying = Span(span.x, span.y, moving & falling_lanes(grid, span.x, span.y))
            flowing = Span(span.x, span.y, moving & ~flying.cells)
            if flowing.cells:
                carry(grid, sweep, scope, bed, flowing)
                scour(grid, sweep, scope, bed, flowing)
            if flying.cells:
                carry_over_brink(grid, sweep, scope, flying)
                strike(grid, sweep, scope, bed, flying)
