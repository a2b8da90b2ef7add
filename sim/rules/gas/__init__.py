"""How gases rise and spread."""

from sim.cells.grid import GAS
from sim.rules.gas import lift, swap
from sim.rules.version import Family

FAMILY = Family(name="gas", about="How gases rise and spread", kind=GAS, versions=(swap.VERSION, lift.VERSION))
