"""What a front can do at each cell of its course.

In the open, the wind falls as (1 − d / 5r)² at a distance d from a blast of radius r. A front that has swept less than
a half disc counts as that much nearer, so a tunnel channels it.
"""

import math

from sim.actors.blasts.state import PER_CELL, SPENT, UNREACHED, Planes
from sim.jit.kernel import helper
from sim.model.material import INDESTRUCTIBLE

REACH = 5
"""How far a blast is felt in the open, in crater radii."""

_SHADOW = 3  # a cell of detour weakens a front as much as this many cells of straight travel
_COHESION = 0.25  # added to every hardness, so that the softest matter has a finite crater


@helper
def crater_radii(hardness: float) -> float:
    """How far a blast breaks a material. Pressure falls as the square of distance, and stone's hardness is 1."""
    return math.sqrt((1 + _COHESION) / (hardness + _COHESION)) if hardness < INDESTRUCTIBLE else -1.0


@helper
def straight(planes: Planes, column: int, row: int) -> float:
    across, down = float(column - planes.x), float(row - planes.y)
    return math.sqrt(across * across + down * down)


@helper
def felt_distance(planes: Planes, column: int, row: int) -> float:
    """How far from the charge, in plain sight of it, the front is as strong as it is at this cell."""
    return straight(planes, column, row) + planes.detour[row, column] * (_SHADOW / PER_CELL)


@helper
def breaks(planes: Planes, column: int, row: int, hardness: float) -> bool:
    return felt_distance(planes, column, row) <= planes.radius * crater_radii(hardness)


@helper
def throws(planes: Planes, column: int, row: int, hardness: float) -> bool:
    return planes.spent[row, column] * (REACH / SPENT) <= crater_radii(hardness)


@helper
def wind_share(planes: Planes, column: int, row: int) -> float:
    """The wind here, as a share of that at the charge."""
    left = 1 - planes.spent[row, column] / SPENT
    return left * left


@helper
def reached(planes: Planes, column: int, row: int) -> bool:
    height, width = planes.detour.shape
    return 0 <= column < width and 0 <= row < height and planes.detour[row, column] != UNREACHED


@helper
def heading(planes: Planes, column: int, row: int) -> tuple[float, float]:
    """The way that the front is going at a cell that it reaches, as a unit vector. At the charge it has none."""
    distance = max(straight(planes, column, row), 1.0)
    x = (column - planes.x) / distance + _detour_slope(planes, column, row, 1, 0)
    y = (row - planes.y) / distance + _detour_slope(planes, column, row, 0, 1)
    length = max(math.sqrt(x * x + y * y), 1e-9)
    return x / length, y / length


@helper
def _detour_slope(planes: Planes, column: int, row: int, dx: int, dy: int) -> float:
    ahead, behind = int(reached(planes, column + dx, row + dy)), int(reached(planes, column - dx, row - dy))
    rise = float(planes.detour[row + ahead * dy, column + ahead * dx])
    rise -= planes.detour[row - behind * dy, column - behind * dx]
    return rise / (PER_CELL * max(ahead + behind, 1))
