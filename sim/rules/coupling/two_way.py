"""Bodies and loose matter keep out of each other.

While powder and liquid move, the cells under each body are walls (`body_walls`), so every version of those rules flows
round it unawares. What a body has moved onto is put in the nearest free cells (`eviction`). In return, liquid lifts and
slows the body (`liquid`), and grains bear it or weigh on it (`grains`).
"""

from sim.model.version import Trait, Version
from sim.rules.coupling.body_table import BodyTable
from sim.rules.coupling.body_walls import wall_off
from sim.rules.coupling.eviction import Evictor
from sim.rules.coupling.forces import DRAG, apply_forces
from sim.rules.coupling.wakes import close_wakes
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    if (body_table := turn.scratch(BodyTable)).find_awake(wakes=True):
        walls = wall_off(turn, body_table)
        turn.scratch(Evictor).evict(turn, body_table, walls)
        close_wakes(turn, body_table)
        apply_forces(turn, body_table, solid=True)


VERSION = Version(
    id="two-way",
    badge="default",
    summary="Bodies displace liquid and powder, float, rest on sand and carry loads.",
    why="A crate that is dropped in a pond should splash, bob and raise the level, and none of the pond should go.",
    flaws=(
        "Gas and flame pass through bodies. A moving vessel leaks, and a piston builds no pressure. Liquid and the"
        " player pass through solids, reactions leave bodies alone, and tightly packed crates stay sunk."
    ),
    choose_when="Only rigid bodies need to meet liquid and powder.",
    demo="rafts-and-sinkers",
    parameters=(DRAG,),
    traits=(Trait.DISPLACES,),
    run=run,
)
