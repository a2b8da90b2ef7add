"""What an explosion does. A version runs in each tick, and after each `blast` edit past tick 0."""

from sim.model.version import Family
from sim.rules.blast import overlays, radial, sedov, vented

FAMILY = Family(
    name="blast",
    about="What an explosion does",
    versions=(radial.VERSION, sedov.VERSION, vented.VERSION),
    overlays=(overlays.FRONT,),
)
