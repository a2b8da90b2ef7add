"""No load breaks a bond. The eraser, a blast's crater and fire still take cells away."""

from sim.model.version import Version, idle
from sim.rules.fracture.rubble import RUBBLE

VERSION = Version(
    id="off",
    badge="selectable",
    summary="Solids bend, and never crack.",
    why="It shows stiffness alone, and costs nothing.",
    flaws="Glass stretches like rubber.",
    choose_when="You are measuring a deflection, or a soft body must survive anything.",
    demo="notched-glass",
    parameters=(RUBBLE,),
    run=idle,
)
