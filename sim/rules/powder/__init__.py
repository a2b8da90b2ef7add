"""How grains fall and pile."""

from sim.cells.grid import POWDER
from sim.model.version import Family
from sim.rules.powder import classic, load, margolus, repose, weight

FAMILY = Family(
    name="powder",
    about="How grains fall and pile",
    kind=POWDER,
    versions=(classic.VERSION, margolus.VERSION, repose.VERSION, load.VERSION),
    overlays=(weight.OVERLAY,),
)
