"""How husk comes back to life."""

from sim.rules.regrowth import front, timer
from sim.rules.version import Family

FAMILY = Family(name="regrowth", about="How husk comes back to life", versions=(timer.VERSION, front.VERSION))
