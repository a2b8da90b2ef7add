"""The grain that fresh matter is given. Saved scenes store their shades relative to it, so it never changes."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import SHADE_SHIFT
from sim.jit.bits import signed
from sim.jit.kernel import helper

PERIOD = 256

_FACTORS = (0x9E3779B1, 0x85EBCA6B, 0xC2B2AE35)


def _noise() -> NDArray[np.uint32]:
    value = np.arange(PERIOD * PERIOD, dtype=np.uint32).reshape(PERIOD, PERIOD)
    for factor in _FACTORS:
        value = (value ^ (value >> np.uint32(15))) * np.uint32(factor)
    return np.tile(value >> np.uint32(28) << np.uint32(SHADE_SHIFT), (2, 2))


_NOISE = _noise()


def fresh_shades(region: Region) -> NDArray[np.uint32]:
    """The shade bits for a region at most `PERIOD` a side, at tick 0."""
    x, y = region.x % PERIOD, region.y % PERIOD
    return _NOISE[y : y + region.height, x : x + region.width]


@helper
def fresh_shade(x: int, y: int, tick: int) -> int:
    """One cell of `fresh_shades`. They move with the tick, or pours would stripe."""
    value = np.uint32((y + tick * 151) % PERIOD * PERIOD + (x + tick * 89) % PERIOD)
    for factor in _FACTORS:
        value = np.uint32((value ^ (value >> np.uint32(15))) * np.uint32(factor))
    return signed(value) >> 28 << SHADE_SHIFT
