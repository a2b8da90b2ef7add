"""How liquids flow and level."""

from sim.cells.grid import LIQUID
from sim.model.version import Family
from sim.rules.liquid import margolus, mass, pools, pressure, swap
from sim.rules.liquid.overlays import OVERLAYS

FAMILY = Family(
    name="liquid",
    about="How liquids flow and level",
    kind=LIQUID,
    versions=(swap.VERSION, mass.VERSION, pools.VERSION, pressure.VERSION, margolus.VERSION),
    overlays=OVERLAYS,
)
