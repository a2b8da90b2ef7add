"""Sets of cells, as boolean arrays or as lists of places."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region

Mask = NDArray[np.bool_]


def bounding(xs: NDArray[Any], ys: NDArray[Any]) -> Region:
    """The smallest rectangle that holds some cells. There is at least one."""
    left, top = int(xs.min()), int(ys.min())
    return Region(left, top, int(xs.max()) + 1 - left, int(ys.max()) + 1 - top)


def cropped(mask: Mask) -> Region:
    """The smallest rectangle that holds a mask's cells. It has at least one."""
    return bounding(np.flatnonzero(mask.any(axis=0)), np.flatnonzero(mask.any(axis=1)))


def with_sides(mask: Mask) -> Mask:
    """With the four neighbours of each cell."""
    return _taller(mask) | _taller(mask.T).T


def with_surroundings(mask: Mask) -> Mask:
    """With the eight neighbours of each cell."""
    return _taller(_taller(mask.T).T)


def _taller(mask: Mask) -> Mask:
    tall = mask.copy(order="K")  # or a turned mask would be laid out anew
    tall[1:] |= mask[:-1]
    tall[:-1] |= mask[1:]
    return tall
