"""How gases rise and spread."""

from sim.cells.grid import GAS
from sim.model.version import Family
from sim.rules.gas import lift, margolus, swap

FAMILY = Family(
    name="gas", about="How gases rise and spread", kind=GAS, versions=(swap.VERSION, lift.VERSION, margolus.VERSION)
)
