"""Which cells of the world a solid lies over."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED, SolidCells
from sim.base.units import Region
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine

NO_OWNER = -1

REACH = 4
"""How far from its centre a cell is drawn, however it is stretched."""

_SEAM = 0.3  # how far a cell is drawn past the middle of a bond, so that shear opens no hole


def owners(cells: SolidCells, sides: NDArray[np.int32], region: Region) -> NDArray[np.int32]:
    """The solid's cell that covers each cell of a region. `sides` is the cells' `neighbours`."""
    found = np.full((region.height, region.width), NO_OWNER, np.int32)
    _claim(cells, sides, region.x, region.y, found)
    return found


@kernel
def _claim(cells: SolidCells, sides: Array2D[np.int32], left: int, top: int, found: Array2D[np.int32]) -> None:
    height, width = found.shape
    for nth, cell in enumerate(cells):
        if left - REACH < cell.x < left + width + REACH and top - REACH < cell.y < top + height + REACH:
            claim(cells, sides, nth, left, top, found)


@routine
def claim(cells: SolidCells, sides: Array2D[np.int32], nth: int, left: int, top: int, found: Array2D[np.int32]) -> None:
    """A cell is a square, drawn out toward those that it is bonded to. Where two overlap, the nearer shows."""
    cell, (height, width) = cells[nth], found.shape
    ahead, below = _extent(cells, cell, sides[nth, 0]), _extent(cells, cell, sides[nth, 1])
    behind, above = _extent(cells, cell, sides[nth, 2]), _extent(cells, cell, sides[nth, 3])
    reach = math.sqrt(max(ahead, behind) ** 2 + max(below, above) ** 2)
    for y in range(max(math.ceil(cell.y - 0.5 - reach), top), min(math.ceil(cell.y - 0.5 + reach), top + height)):
        for x in range(max(math.ceil(cell.x - 0.5 - reach), left), min(math.ceil(cell.x - 0.5 + reach), left + width)):
            dx, dy = x + 0.5 - cell.x, y + 0.5 - cell.y
            along, across = dx * cell.cos + dy * cell.sin, dy * cell.cos - dx * cell.sin
            if -behind <= along < ahead and -above <= across < below:
                rival = found[y - top, x - left]
                if rival == NO_OWNER or _squared(cell, x + 0.5, y + 0.5) < _squared(cells[rival], x + 0.5, y + 0.5):
                    found[y - top, x - left] = nth


@helper
def _extent(cells: SolidCells, cell: Any, other: int) -> float:
    if other == UNBONDED:
        return 0.5
    return min(0.5 * math.sqrt(_squared(cells[other], cell.x, cell.y)) + _SEAM, 0.7 * REACH)


@helper
def _squared(cell: Any, x: float, y: float) -> float:
    return (cell.x - x) * (cell.x - x) + (cell.y - y) * (cell.y - y)
