"""Every material has one low modulus, and a tick has a fixed number of substeps."""

from sim.rules.stiffness.common import Solver
from sim.rules.stiffness.moduli import DAMPING, Stiffness, uniform
from sim.rules.turn import Turn
from sim.rules.version import Trait, Version
from sim.solids.state import SolidCells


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
    traits=(Trait.UNIFORM,),
    run=Solver(choose),
)
