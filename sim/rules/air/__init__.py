"""How air moves."""

from sim.model.version import Family
from sim.rules.air import still

FAMILY = Family(name="air", about="How air moves", versions=(still.VERSION,))
