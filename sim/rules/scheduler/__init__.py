"""Which cells a tick visits."""

from sim.rules.scheduler import active, full, overlays, window
from sim.rules.version import Family

FAMILY = Family(
    name="scheduler",
    about="Which cells a tick visits",
    versions=(full.VERSION, window.VERSION, active.VERSION),
    overlays=(overlays.AWAKE,),
)
