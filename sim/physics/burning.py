"""The state of burning matter, which travels with it and is drawn."""

from sim.cells.layers import Layer
from sim.model.settings import Settings
from sim.model.version import Trait

BURN = Layer("burn", 16)
"""How much of a fuel or a flame is used up, out of `SPENT`, and whether it is `LIT`."""

LIT, SPENT = 0x8000, 0x7FFF
EMBER, CHOKED = 1, 2
"""The lowest bits of fuel that is not lit, under a fire that breathes: it smoulders, and does so in a sealed room."""


def works_from_temperature(settings: Settings) -> bool:
    return settings.has("fire", Trait.THERMAL)
