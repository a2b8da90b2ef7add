"""Every material has one low modulus, and a tick has a fixed number of substeps."""

from sim.rules.stiffness.common import step
from sim.rules.stiffness.moduli import DAMPING, Stiffness, uniform
from sim.rules.turn import Turn
from sim.rules.version import Version
from sim.solids.state import SolidCells


def run(turn: Turn) -> None:
    step(turn, choose)


def choose(turn: Turn, _: SolidCells) -> Stiffness:
    return uniform(turn, 1)


VERSION = Version(
    id="soft",
    badge="selectable",
    summary="Everything is about as stiff as jelly.",
    why="Slow waves need few substeps, so it is the cheapest.",
    flaws="A stone column sags under its own weight.",
    choose_when="You want large, wobbling bodies, and nothing has to hold its shape.",
    demo="column-and-loaf",
    parameters=(DAMPING,),
    run=run,
)
