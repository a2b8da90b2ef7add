"""How a cell of a solid meets cells that are in a grid: the world's, or a rigid body's."""

import math

from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import POWDER, STATIC, Grid
from sim.jit.kernel import helper, routine

Touch = tuple[float, float, float]
"""How deep something lies, and the unit normal that leads out. If it is buried, the normal is 0."""

_DEEPEST_BED = 24
_WIDEST_GAP = 3


@helper
def nearest(grid: Grid, x: int, y: int) -> tuple[int, int]:
    """A solid can reach far beyond the world, where the first cell of the margin stands for all."""
    return min(max(x, -1), grid.width), min(max(y, -1), grid.height)


@helper
def kind_near(grid: Grid, x: int, y: int) -> int:
    column, row = nearest(grid, x, y)
    return kind_at(grid, column, row)


@helper
def firm(grid: Grid, x: int, y: int) -> bool:
    return kind_near(grid, x, y) == STATIC


@routine
def overlap(corners: tuple[bool, bool, bool, bool], across: float, down: float) -> Touch:
    """For a unit square that lies over four cells, in reading order, and so far across and down from the first.

    The normal is the slope of the area that it shares with those that are filled. That area is 0 only outside a wall,
    even a diagonal one.
    """
    a, b, c, d = 1.0 * corners[0], 1.0 * corners[1], 1.0 * corners[2], 1.0 * corners[3]
    upper, lower = a + (b - a) * across, c + (d - c) * across
    area, out_x, out_y = upper + (lower - upper) * down, (a - b) * (1 - down) + (c - d) * down, upper - lower
    slope = math.sqrt(out_x * out_x + out_y * out_y)
    if area <= 0 or slope == 0:
        return area, 0.0, 0.0
    return min(area / slope, 1.0), out_x / slope, out_y / slope


@routine
def terrain_touch(grid: Grid, x: float, y: float) -> Touch:
    """For a cell whose centre is at a point."""
    left, top = math.floor(x - 0.5), math.floor(y - 0.5)
    corners = firm(grid, left, top), firm(grid, left + 1, top), firm(grid, left, top + 1), firm(grid, left + 1, top + 1)
    return overlap(corners, x - 0.5 - left, y - 0.5 - top)


@routine
def heap_mass(grid: Grid, x: float, y: float) -> float:
    """That of the column of powder which stands on a cell whose centre is at a point.

    It reaches across small gaps. A load that vanished whenever a beam dipped would keep the beam bouncing for ever.
    """
    column, row, gap, mass = math.floor(x), min(math.floor(y), grid.height) - 1, 0, 0.0
    while row >= 0 and gap <= _WIDEST_GAP and not firm(grid, column, row):
        if kind_near(grid, column, row) == POWDER:
            gap, mass = 0, mass + properties_at(grid, column, row).density
        else:
            gap += 1
        row -= 1
    return mass


@routine
def is_bed(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell is powder that lies on the ground, rather than falling."""
    depth = 0
    while depth < _DEEPEST_BED and kind_near(grid, x, y + depth) == POWDER:
        depth += 1
    return depth > 0 and kind_near(grid, x, y + depth) >= POWDER
