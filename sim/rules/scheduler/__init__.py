"""Which cells a tick visits."""

from sim.rules.scheduler import active, full
from sim.rules.version import Family

FAMILY = Family(name="scheduler", about="Which cells a tick visits", versions=(full.VERSION, active.VERSION))
