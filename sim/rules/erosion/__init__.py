"""How currents move powder."""

from sim.model.version import Family
from sim.rules.erosion import off

FAMILY = Family(name="erosion", about="How currents move powder", versions=(off.VERSION,))
