"""`repose`, with weight and cohesion.

A grain at rest is packed, and stays until it is loosened. Each tick, weight is handed down (`weight`), grains that
cannot hold are loosened from the bottom up (`cohesion`), and loose grains move as under `repose` (`motion`). A loose
grain packs again only where a grain with no cohesion could lie, so poured heaps keep their angle.

A change at the surface changes the weight on the ground beneath, and so wakes it.
"""

from sim.base.units import STANDARD_GRAVITY
from sim.cells.grid import POWDER, Grid
from sim.cells.span import stir, weights
from sim.cells.sweep import BOTTOM_UP, TOP_DOWN, Span, Sweep, spans
from sim.jit.bits import first, rest
from sim.jit.kernel import routine
from sim.model.version import Parameter, Version
from sim.physics.powder.clearance import exposed, gives_way
from sim.physics.powder.slopes import TREADS, Treads
from sim.rules.powder.cohesion import Strength, roof_holds, wall_holds
from sim.rules.powder.motion import move
from sim.rules.powder.speed import LOOSE, packed, set_speeds, speeds
from sim.rules.powder.weight import LOAD, PER_CELL_OF_WATER, SHELTERED, find_shelter, weigh
from sim.world.record import WorldRecord, slot, table, value
from sim.world.stage import run_sweep, stage

SPAN = Parameter(
    name="span",
    about="The widest opening that a cohesion of 1 bridges with nothing on it. No powder bridges more than 23 cells.",
    default=24,
    minimum=0,
    maximum=100,
    unit="cells",
)
CRUSHING_LOAD = Parameter(
    name="crushing_load",
    about="The weight on one grain that closes any opening, at a cohesion of 1 and standard gravity.",
    default=3000,
    minimum=10,
    maximum=1_000_000,
    unit="cells of water",
)


@stage
def run(world: WorldRecord) -> None:
    if world.gravity:
        shelters, loads = slot(world, SHELTERED), slot(world, LOAD)
        crushing_load = value(world, CRUSHING_LOAD) * PER_CELL_OF_WATER * STANDARD_GRAVITY / world.gravity
        strength = Strength(value(world, SPAN), crushing_load)
        run_sweep(world, _hand_weight_down, POWDER, TOP_DOWN, shelters, loads)
        run_sweep(world, _loosen, POWDER, BOTTOM_UP, shelters, loads, table(world, TREADS), strength)
        move(world, LOOSE)


VERSION = Version(
    id="load",
    badge="selectable",
    summary="Weight travels down and arches round openings. Cohesive powder holds narrow tunnels, until overloaded.",
    why="Digging needs ground that stands when it is tunnelled with care, and caves in when it is not.",
    flaws="Only powder has weight: liquid or rock on top crushes nothing. An opening 3 cells low stands at any length.",
    choose_when="Something digs through dirt or wet sand.",
    demo="cave-in",
    parameters=(SPAN, CRUSHING_LOAD),
    layers=(LOAD, SHELTERED),
    run=run,
)


@routine
def _hand_weight_down(grid: Grid, sweep: Sweep, shelters: int, loads: int) -> None:
    for span in spans(grid, sweep):
        grains = span.cells & packed(grid, span, 0, 0)
        if grains:
            stir(grid, span, weigh(grid, Span(span.x, span.y, grains), grid.narrow[shelters], grid.wide[loads]))


@routine
def _loosen(grid: Grid, sweep: Sweep, shelters: int, loads: int, treads: Treads, strength: Strength) -> None:
    for span in spans(grid, sweep):
        weight, grains = weights(grid, span, 0, 0), span.cells & packed(grid, span, 0, 0)
        hanging = gives_way(grid, span, weight, 0, 1) | (speeds(grid, span, 0, 1) > 0)
        pending, failed = grains & (hanging | exposed(grid, span, weight)), 0
        while pending:
            x, grain, pending = span.x + first(pending), 1 << first(pending), rest(pending)
            if hanging & grain:
                holds = roof_holds(grid, grid.wide[loads], strength, x, span.y)
            else:
                holds = wall_holds(grid, treads, grid.wide[loads], strength, x, span.y)
            if not holds:
                failed |= grain
        set_speeds(grid, span, failed, LOOSE)
        stir(grid, span, failed | find_shelter(grid, Span(span.x, span.y, grains), grid.narrow[shelters]))
