"""How things burn."""

from sim.cells.grid import FIRE
from sim.rules.fire import timer
from sim.rules.version import Family

FAMILY = Family(name="fire", about="How things burn", kind=FIRE, versions=(timer.VERSION,))
