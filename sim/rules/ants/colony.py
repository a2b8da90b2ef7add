"""`dig`, and ants that pull at one cell add their strength."""

from sim.model.version import Trait, Version
from sim.rules.ants.parameters import DIGGING, TEAM
from sim.rules.ants.step import DIGGING_LAYERS, step_ants
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    step_ants(turn, digs=True, team=turn[TEAM])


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
