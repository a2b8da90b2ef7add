"""The grain that fresh matter is given. Saved scenes store their shades relative to it, so it never changes."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import SHADE_SHIFT

PERIOD = 256


def _noise() -> NDArray[np.uint32]:
    value = np.arange(PERIOD * PERIOD, dtype=np.uint32).reshape(PERIOD, PERIOD)
    for factor in (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35):
        value = (value ^ (value >> np.uint32(15))) * np.uint32(factor)
    return np.tile(value >> np.uint32(28) << np.uint32(SHADE_SHIFT), (2, 2))


_NOISE = _noise()


def fresh_shades(region: Region, tick: int = 0) -> NDArray[np.uint32]:
    """The shade bits for a region at most `PERIOD` a side. They move with the tick, or pours would stripe."""
    x, y = (region.x + tick * 89) % PERIOD, (region.y + tick * 151) % PERIOD
    return _NOISE[y : y + region.height, x : x + region.width]
