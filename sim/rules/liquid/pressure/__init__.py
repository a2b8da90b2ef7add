"""Liquid that pressure drives, with inertia.

Liquid is either in flight or standing. In flight, each cell has a velocity and follows it (`flight`). Standing liquid
is cut into strata: stretches of one liquid in one column (`strata`). Strata and sealed pockets of air (`air`) are the
nodes of a network of pipes (`network`), and one linear system gives the pressure in all of them (`solver`). This is
the semi-implicit shallow-water scheme of Casulli (1990), with layers and ceilings. Only the ends of a stratum then
change (`transfer`), so a tick costs as much as the surface is long, however deep the lake.
"""

from sim.base.units import TICKS_PER_SECOND
from sim.cells.grid import LIQUID
from sim.cells.sweep import BOTTOM_UP
from sim.model.version import Parameter, Version
from sim.physics.heat.units import shared_slot
from sim.physics.liquid.drops import VELOCITY, LiquidScope
from sim.rules.liquid.pressure.air import lift_bubbles
from sim.rules.liquid.pressure.flight import fly
from sim.rules.liquid.pressure.network import find_flows
from sim.rules.liquid.pressure.sinking import sink
from sim.rules.liquid.pressure.strata import find_strata
from sim.rules.liquid.pressure.transfer import transfer
from sim.world.record import (
    WorldRecord,
    arena_of,
    dice,
    grid_of,
    is_asleep,
    slot,
    value,
    window_of,
)
from sim.world.stage import run_sweep, stage

DAMPING = Parameter(
    name="damping",
    about="How fast waves die down. At 1, a lake settles without sloshing.",
    default=0.3,
    minimum=0.05,
    maximum=1.0,
)


@stage
def run(world: WorldRecord) -> None:
    if not world.gravity or is_asleep(world):
        return
    velocities, arena, (left, top, right, bottom) = slot(world, VELOCITY), arena_of(world), window_of(world)
    grid, gravity, heat = grid_of(world), world.gravity / TICKS_PER_SECOND**2, shared_slot(world)
    scope = LiquidScope(left, top, right, bottom, velocities, world.tick, dice(world), gravity, heat, world.ambient)
    pockets = lift_bubbles(arena, grid, scope)
    run_sweep(world, sink, LIQUID, BOTTOM_UP, scope)
    fly(arena, grid, scope)
    strata = find_strata(arena, grid, scope, pockets.runs, pockets.total)
    if strata.total:
        transfer(grid, scope, strata, find_flows(arena, grid, scope, strata, pockets, value(world, DAMPING)))


VERSION = Version(
    id="pressure",
    badge="default",
    summary="Flows from high head to low, with inertia: it makes waves, jets and siphons, and traps air.",
    why="Water should look like water, level through a pipe, and then lie still.",
    flaws=(
        "Waves never curl over, and a current carries what floats in it only with erosion. Air is not squeezed by"
        " depth, and suction has no limit. One liquid cannot push another along a pipe that is one cell high."
    ),
    choose_when="Nearly always.",
    demo="dam-break",
    parameters=(DAMPING,),
    layers=(VELOCITY,),
    run=run,
)
