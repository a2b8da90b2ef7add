"""No load breaks a bond. The eraser, a blast's crater and fire still take cells away."""

from sim.rules.fracture.rubble import RUBBLE
from sim.rules.stiffness.common import Strained
from sim.rules.version import Version


def run(_: Strained) -> None:
    pass


VERSION = Version(
    id="off",
    badge="selectable",
    summary="Solids bend, and never crack.",
    why="It shows stiffness alone, and costs nothing.",
    flaws="Glass stretches like rubber.",
    choose_when="You are measuring a deflection, or a soft body must survive anything.",
    demo="notched-glass",
    parameters=(RUBBLE,),
    run=run,
)
