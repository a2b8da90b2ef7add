"""What an explosion does. A version runs in each tick, and after each `blast` edit past tick 0."""

from sim.rules.blast import overlays, radial, sedov
from sim.rules.version import Family

FAMILY = Family(
    name="blast",
    about="What an explosion does",
    versions=(radial.VERSION, sedov.VERSION),
    overlays=(overlays.FRONT,),
)
