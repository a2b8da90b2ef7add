"""How terrain is shaped for rigid bodies."""

from sim.model.version import Family
from sim.rules.collider import chains, hybrid, triangles
from sim.rules.collider.overlays import OVERLAYS

FAMILY = Family(
    name="collider",
    about="How terrain is shaped for rigid bodies",
    versions=(triangles.VERSION, chains.VERSION, hybrid.VERSION),
    overlays=OVERLAYS,
)
