"""`forage`, and ants also dig, each by its own strength."""

from sim.model.version import Trait, Version
from sim.rules.ants.parameters import DIGGING
from sim.rules.ants.step import DIGGING_LAYERS, step_ants
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    step_ants(turn, digs=True)


VERSION = Version(
    id="dig",
    badge="selectable",
    summary="Ants also dig soft powder and carry it up to a mound, leaving branching tunnels and chambers.",
    why="No material changes into another, and whatever is harder than one ant's strength is a sure barrier.",
    flaws="One layer of gravel stops a whole colony.",
    choose_when="Stone and gravel must keep ants out.",
    demo="flooded-nest",
    parameters=DIGGING,
    layers=DIGGING_LAYERS,
    traits=(Trait.DIGS,),
    run=run,
)
