"""Every material has one low modulus, and a tick has a fixed number of substeps."""

from sim.actors.solids.state import SolidCells
from sim.model.version import Trait, Version
from sim.rules.stiffness.moduli import DAMPING, Stiffness, uniform
from sim.rules.stiffness.step import Solver
from sim.world.turn import Turn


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
