"""Bodies and loose matter keep out of each other.

While powder and liquid move, the cells under each body are walls (`stamps`), so every version of those rules flows
round it unawares. What a body has moved onto is put in the nearest free cells (`eviction`). In return, liquid lifts and
slows the body (`liquid`), and grains bear it or weigh on it (`grains`).
"""

from typing import TYPE_CHECKING

from sim.rules.coupling.eviction import Evictor
from sim.rules.coupling.fleet import Fleet
from sim.rules.coupling.forces import DRAG, exert
from sim.rules.coupling.stamps import Stamper
from sim.rules.coupling.wakes import close_wakes
from sim.rules.version import Trait, Version

if TYPE_CHECKING:
    from sim.rules.turn import Turn


def run(turn: "Turn") -> None:
    if (fleet := turn.scratch(Fleet)).muster(wakes=True):
        stamps = turn.scratch(Stamper).press(turn.grid, fleet)
        turn.scratch(Evictor).evict(turn, fleet, stamps)
        close_wakes(turn, fleet)
        exert(turn, fleet, solid=True)


VERSION = Version(
    id="two-way",
    badge="default",
    summary="Bodies displace liquid and powder, float, rest on sand and carry loads.",
    why="A crate that is dropped in a pond should splash, bob and raise the level, and none of the pond should go.",
    flaws="Gas and flame pass through bodies. A moving vessel leaks, and a piston builds no pressure.",
    choose_when="Nearly always.",
    demo="rafts-and-sinkers",
    parameters=(DRAG,),
    traits=(Trait.DISPLACES,),
    run=run,
)
