"""Every material has one modulus: a multiple of that of `soft`, with as many more substeps as its waves need."""

from sim.actors.solids.state import SolidCells
from sim.model.version import Parameter, Trait, Version
from sim.rules.stiffness.moduli import DAMPING, Stiffness, uniform
from sim.rules.stiffness.step import Solver
from sim.world.turn import Turn

MULTIPLIER = Parameter(
    name="multiplier",
    about="How many times stiffer than under `soft` every solid is. The cost goes as its square root.",
    default=16.0,
    minimum=0.1,
    maximum=225,
)


def choose(turn: Turn, _: SolidCells) -> Stiffness:
    return uniform(turn, turn[MULTIPLIER])


VERSION = Version(
    id="scaled",
    badge="selectable",
    summary="One multiplier stiffens every solid alike.",
    why="A single number trades stiffness for speed.",
    flaws="It ignores how stiff each material is, so bread no longer squashes.",
    choose_when="A scene has one material, and you want to tune it by eye.",
    demo="column-and-loaf",
    parameters=(DAMPING, MULTIPLIER),
    traits=(Trait.UNIFORM,),
    run=Solver(choose),
)
