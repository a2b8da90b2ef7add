"""Layers by their keys, for those that a level or the host names."""

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.layers import NO_SLOT
from sim.jit.kernel import routine
from sim.world.record import LAYERS, WorldRecord, table

KNOWN_LAYERS = Scratch(
    "layers.known", np.dtype([(name, np.int64) for name in ("key", "bits", "cosmetic")]), lasting=True
)
"""All that the host can add."""


@routine
def bits_of(world: WorldRecord, key: int) -> int:
    """0 for a key that is no layer's."""
    for each in table(world, KNOWN_LAYERS):
        if each.key == key:
            return each.bits
    return 0


@routine
def slot_with(world: WorldRecord, key: int) -> int:
    for each in table(world, LAYERS):
        if each.key == key:
            return each.slot
    return NO_SLOT
