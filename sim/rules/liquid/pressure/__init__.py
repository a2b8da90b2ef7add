"""Liquid that pressure drives, with inertia.

Liquid is either in flight or standing. In flight, each cell has a velocity and follows it (`flight`). Standing liquid
is cut into strata: stretches of one liquid in one column (`strata`). Strata and sealed pockets of air (`air`) are the
nodes of a network of pipes (`network`), and one linear system gives the pressure in all of them (`solver`). This is
the semi-implicit shallow-water scheme of Casulli (1990), with layers and ceilings. Only the ends of a stratum then
change (`transfer`), so a tick costs as much as the surface is long, however deep the lake.
"""

from sim.base.units import TICKS_PER_SECOND
from sim.model.version import Parameter, Version
from sim.physics.heat.units import coded, shared_slot
from sim.physics.liquid.drops import VELOCITY, LiquidScope
from sim.rules.liquid.pressure.air import Air
from sim.rules.liquid.pressure.flight import Flight
from sim.rules.liquid.pressure.network import Network
from sim.rules.liquid.pressure.sinking import sink
from sim.rules.liquid.pressure.strata import StrataFinder
from sim.rules.liquid.pressure.transfer import transfer
from sim.world.turn import Turn
from sim.world.world import World

DAMPING = Parameter(
    name="damping",
    about="How fast waves die down. At 1, a lake settles without sloshing.",
    default=0.3,
    minimum=0.05,
    maximum=1.0,
)


def run(turn: Turn) -> None:
    world = turn.world
    if not turn.gravity or world.cells.asleep:
        return
    slot, window = turn.slot(VELOCITY), world.window
    gravity = turn.gravity / TICKS_PER_SECOND**2
    box, ambient = window.box, coded(world.settings.ambient)
    scope = LiquidScope(*box, slot, world.tick, turn.dice(), gravity, shared_slot(world), ambient)
    grid, (air, flight, finder, network) = turn.grid, turn.scratch(_workspace)
    pockets = air.lift_bubbles(grid, scope, window)
    turn.sweep(sink, scope)
    flight.move(grid, scope)
    strata = finder.take(grid, scope, pockets.runs, pockets.total)
    if strata.total:
        transfer(grid, scope, strata, network.solve(grid, scope, strata, pockets, turn[DAMPING]))


VERSION = Version(
    id="pressure",
    badge="default",
    summary="Flows from high head to low, with inertia: it makes waves, jets and siphons, and traps air.",
    why="Water should look like water, level through a pipe, and then lie still.",
    flaws=(
        "Waves never curl over, and a current does not carry what floats in it. Air is not squeezed by depth, and"
        " suction has no limit. One liquid cannot push another along a pipe that is one cell high."
    ),
    choose_when="Nearly always.",
    demo="dam-break",
    parameters=(DAMPING,),
    layers=(VELOCITY,),
    run=run,
)


def _workspace(world: World) -> tuple[Air, Flight, StrataFinder, Network]:
    grid = world.cells.grid
    return Air(grid), Flight(), StrataFinder(grid), Network(grid)
