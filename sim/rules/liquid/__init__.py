"""How liquids flow and level."""

from sim.cells.grid import LIQUID
from sim.rules.liquid import mass, pools, pressure, swap
from sim.rules.liquid.overlays import OVERLAYS
from sim.rules.version import Family

FAMILY = Family(
    name="liquid",
    about="How liquids flow and level",
    kind=LIQUID,
    versions=(swap.VERSION, mass.VERSION, pools.VERSION, pressure.VERSION),
    overlays=OVERLAYS,
)
