"""`dig`, and ants that pull at one cell add their strength."""

from sim.rules.ants.common import DIGGING_LAYERS, live
from sim.rules.ants.parameters import DIGGING, TEAM
from sim.rules.turn import Turn
from sim.rules.version import Trait, Version


def run(turn: Turn) -> None:
    live(turn, digs=True, team=turn[TEAM])


VERSION = Version(
    id="colony",
    badge="default",
    summary="Ants also team up, to lift what one cannot, and to wear stone to gravel and gravel to sand.",
    why="A large colony gets through ground that stops a small one.",
    flaws="Once a team has worked a grain free, one ant carries it, however heavy it is.",
    choose_when="You want an ant farm.",
    demo="through-stone",
    parameters=(*DIGGING, TEAM),
    layers=DIGGING_LAYERS,
    traits=(Trait.DIGS,),
    run=run,
)
