"""Which cells a tick visits."""

from sim.model.version import Family
from sim.rules.scheduler import active, full, overlays, window

FAMILY = Family(
    name="scheduler",
    about="Which cells a tick visits",
    versions=(full.VERSION, window.VERSION, active.VERSION),
    overlays=(overlays.AWAKE,),
)
