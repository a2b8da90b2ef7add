"""How terrain is shaped for rigid bodies."""

from sim.rules.collider import triangles
from sim.rules.version import Family

FAMILY = Family(name="collider", about="How terrain is shaped for rigid bodies", versions=(triangles.VERSION,))
