"""As `mean`, and heat also travels by sight (`radiation`) and with liquid that rises (`convection`).

Liquid keeps its energy as it flows (`merging`). Solids hold heat (`solids`), and they and bodies conduct to each other
(`contacts`).
"""

from sim.cells.grid import Grid
from sim.jit.kernel import routine
from sim.model.version import Trait, Version
from sim.physics.heat.hot_tiles import HeatScope, Places
from sim.rules.heat import bodies, contacts, mean, solids
from sim.rules.heat.convection import turn_over
from sim.rules.heat.radiation import RADIANCE
from sim.rules.heat.step import step
from sim.world.record import WorldRecord
from sim.world.stage import Entry, stage
from sim.world.turn import Turn


@stage
def run(world: WorldRecord) -> None:
    step(world, _spread)


def _host(turn: Turn, entry: Entry) -> None:
    if turn.world.solids.cells.size:
        solids.conduct(turn)
    if turn.world.bodies.all():
        contacts.conduct(turn)
    bodies.trade_heat(turn, entry)


VERSION = Version(
    id="radiant",
    badge="selectable",
    default_from=2,
    summary="As mean, and hot matter heats what it can see, hot liquid rises, and bodies and solids conduct.",
    why="Lava lights a bridge over it, a kettle boils all through, and water flashes to steam on a hot surface.",
    flaws=(
        "Only glowing cells of the grid radiate, for 32 cells, and glass is opaque. Thick liquids do not turn over."
        " While anything glows in the open, heat never sleeps there. A body within 20 K of ambient gives none"
        " to another."
    ),
    choose_when="Nearly always.",
    demo="steam-cannon",
    parameters=(*mean.VERSION.parameters, RADIANCE),
    layers=mean.VERSION.layers,
    traits=(Trait.RADIATES,),
    run=run.hosted_by(_host),
)


@routine
def _spread(grid: Grid, scope: HeatScope, tiles: Places, gravity: bool) -> int:
    return mean.conduct(grid, scope, tiles, gravity) + (turn_over(grid, scope, tiles) if gravity else 0)
