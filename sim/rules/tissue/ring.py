"""Crowding: the density of tissue, averaged over a ring round each cell, as in Lenia (Chan, 2019).

The convolution is in whole numbers, so it is the same on every machine. It is worked out 64 cells at a time, and only
for the spans that a rule asks about. So empty space costs nothing, and nor does the inside of a solid body.

The weight at the fraction r of the radius is (4r(1 − r))⁴. The field passes through walls, though cells do not.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, load, store

RADIUS = 13
SOLID = 256
"""The density of a cell that counts in full."""

_PEAK_WEIGHT = 320
_SHIFT = 12
_WIDE_ZEROS = np.zeros(LANES, np.uint32)  # adding these widens 16-bit lanes, whose products would wrap

Curve = NDArray[np.float64]
"""A version's response to each level of crowding."""


def _quadrant() -> NDArray[np.int64]:
    """The dx, dy and weight of a quarter of the ring. Three quarter turns give the rest."""
    taps = []
    for dx in range(1, RADIUS):
        for dy in range(RADIUS):
            distance = min(math.sqrt(dx * dx + dy * dy) / RADIUS, 1)
            shell = 4 * distance * (1 - distance)
            if weight := round(_PEAK_WEIGHT * shell * shell * shell * shell):
                taps.append((dx, dy, weight))
    return np.array(taps, np.int64)


_TAPS = _quadrant()
_FULL_SUM = 4 * SOLID * int(_TAPS[:, 2].sum())

CROWDING = np.arange((_FULL_SUM >> _SHIFT) + 1) * (1 << _SHIFT) / _FULL_SUM
"""What each level stands for, from 0 in empty space to 1 deep in solid tissue."""


class Ring(NamedTuple):
    """Flat planes of rows, which need a border of `RADIUS` round the cells that are asked about."""

    density: NDArray[np.uint16]
    levels: NDArray[np.uint16]
    known: NDArray[np.int64]  # for each span of `levels`, the `edition` that it was worked out for
    edition: int  # rises whenever `density` changes
    taps: Array2D[np.int64]  # two offsets in a plane, at a right angle, and their weight


def blank(rows: int, pitch: int) -> Ring:
    """`pitch` is a multiple of 64. The system gives zeroed memory only as it is touched, so a large one is cheap."""
    dx, dy, weights = _TAPS.T
    taps = np.stack([dy * pitch + dx, dx * pitch - dy, weights], axis=1)
    density, levels = np.zeros((2, rows * pitch), np.uint16)
    return Ring(density, levels, np.zeros(rows * pitch // LANES, np.int64), 1, taps)


def levels_within(density: NDArray[np.uint16]) -> NDArray[np.uint16]:
    """The level of crowding of every cell of an array, with nothing beyond its edges."""
    height, width = density.shape
    rows, pitch = height + 2 * RADIUS, (width // LANES + 3) * LANES
    ring, inner = blank(rows, pitch), np.s_[RADIUS : RADIUS + height, LANES : LANES + width]
    ring.density.reshape(rows, pitch)[inner] = density
    _convolve_rows(ring, RADIUS * pitch + LANES, height, width, pitch)
    return ring.levels.reshape(rows, pitch)[inner]


def bump(middle: float, reach: float) -> Curve:
    """1 at `middle`, falling smoothly to 0 at `reach` to each side. Unlike `exp`, products round alike everywhere."""
    offset = (CROWDING - middle) / reach
    parabola = np.maximum(1 - offset * offset, 0)
    return parabola * parabola * parabola * parabola


@helper
def level_at(ring: Ring, at: int) -> int:
    span = np.uint64(at >> 6)
    if ring.known[span] != ring.edition:
        ring.known[span] = ring.edition
        _convolve(ring, at & -LANES)
    return signed(ring.levels[np.uint64(at)])


@routine
def _convolve(ring: Ring, start: int) -> None:
    density, wide = ring.density, load(_WIDE_ZEROS, 0)
    total = wide
    for nth in range(len(ring.taps)):
        one, other = ring.taps[nth, 0], ring.taps[nth, 1]
        four = load(density, start + one) + load(density, start - one)
        four = four + load(density, start + other) + load(density, start - other)
        total = total + (wide + four) * ring.taps[nth, 2]
    store(ring.levels, start, -1, total >> _SHIFT)


@kernel
def _convolve_rows(ring: Ring, corner: int, height: int, width: int, pitch: int) -> None:
    for y in range(height):
        for x in range(0, width, LANES):
            _convolve(ring, corner + y * pitch + x)
