"""How husk comes back to life."""

from sim.model.version import Family
from sim.rules.regrowth import front, timer

FAMILY = Family(name="regrowth", about="How husk comes back to life", versions=(timer.VERSION, front.VERSION))
