"""What becomes of terrain that is cut loose. A version runs at the end of each tick, and after each later edit."""

from sim.model.version import Family
from sim.rules.debris import off, pixel, rigid, structural
from sim.rules.debris.structural.overlays import OVERLAYS

FAMILY = Family(
    name="debris",
    about="What becomes of terrain that is cut loose",
    versions=(off.VERSION, rigid.VERSION, pixel.VERSION, structural.VERSION),
    overlays=OVERLAYS,
)
