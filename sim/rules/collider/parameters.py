"""What every collider shares."""

from sim.actors.bodies.bodies import SUPPORT_CELLS
from sim.model.version import Parameter

TOLERANCE = Parameter(
    name="tolerance",
    about="How far an outline may stray from the cells. At 0 it follows every stair; at 1, slopes are smooth.",
    default=1.0,
    minimum=0,
    maximum=SUPPORT_CELLS,
    unit="cells",
)
