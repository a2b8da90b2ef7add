"""Which cells a shape covers."""

import math
from collections.abc import Sequence

import numpy as np

from sim.base.units import Point, Region
from sim.cells.filling import Where
from sim.cells.masks import Mask
from sim.cells.shades import fresh_shade
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel

Points = Array2D[np.float64]

_THINNEST = 0.5


def around(points: Sequence[Point], border: int) -> Region:
    """A rectangle that holds the points, with a border."""
    xs, ys = zip(*points, strict=True)
    x, y = math.floor(min(xs)), math.floor(min(ys))
    return Region(x, y, math.ceil(max(xs)) - x + 1, math.ceil(max(ys)) - y + 1).grown(border)


def disc(tile: Region, at: Point, radius: float) -> Mask:
    cover_disc(tile.x, tile.y, where := _blank(tile), at[0], at[1], radius)
    return where


def ellipse(tile: Region, box: Region) -> Mask:
    _cover_ellipse(tile.x - box.x, tile.y - box.y, where := _blank(tile), box.width, box.height)
    return where


def stroke(tile: Region, points: Sequence[Point], radius: float, square: bool = False) -> Mask:
    """The cells that a brush passes over. Each touches the next, at least at a corner."""
    cover_stroke(tile.x, tile.y, where := _blank(tile), np.array(points, np.float64), radius, square)
    return where


def sprayed(where: Mask, tile: Region, near: Point, tick: int) -> Mask:
    """Leaves one cell in sixteen, and others for another point or tick."""
    thin_out(tile.x, tile.y, where, tick + spray_phase(near))
    return where


def spray_phase(near: Point) -> int:
    return 7 * math.floor(near[0]) + 1_003 * math.floor(near[1]) + 1


def polygon(tile: Region, points: Sequence[Point]) -> Mask:
    """The cells whose centres are inside, by the even-odd rule."""
    cover_polygon(tile.x, tile.y, where := _blank(tile), np.array(points, np.float64))
    return where


def _blank(tile: Region) -> Mask:
    return np.zeros((tile.height, tile.width), np.bool_)


@kernel
def cover_disc(left: int, top: int, where: Where, x: float, y: float, radius: float) -> None:
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            where[row, column] = _in_capsule(left + column - x, top + row - y, 0.0, 0.0, radius)


@kernel
def _cover_ellipse(left: int, top: int, where: Where, width: int, height: int) -> None:
    area = float(width * height)
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            x, y = (2.0 * (left + column) + 1 - width) * height, (2.0 * (top + row) + 1 - height) * width
            where[row, column] = x * x + y * y <= area * area


@kernel
def cover_stroke(left: int, top: int, where: Where, points: Points, radius: float, square: bool) -> None:
    (height, width), border, radius = where.shape, math.ceil(radius) + 1, max(radius, _THINNEST)
    for nth in range(len(points)):
        x0, y0, x1, y1 = points[max(nth - 1, 0), 0], points[max(nth - 1, 0), 1], points[nth, 0], points[nth, 1]
        for y in _reach(y0, y1, border, top, height):
            for x in _reach(x0, x1, border, left, width):
                if square:
                    where[y - top, x - left] |= _in_smear(
                        x - (x0 + x1) / 2, y - (y0 + y1) / 2, x1 - x0, y1 - y0, radius
                    )
                else:
                    where[y - top, x - left] |= _in_capsule(x - x0, y - y0, x1 - x0, y1 - y0, radius)
        column, row = math.floor(x1 + 0.5) - left, math.floor(y1 + 0.5) - top
        if 0 <= column < width and 0 <= row < height:
            where[row, column] = True


@helper
def _reach(start: float, end: float, border: int, first: int, length: int) -> range:
    """The rows or columns of a tile that lie near a segment."""
    low, high = math.floor(min(start, end)) - border, math.ceil(max(start, end)) + 1 + border
    return range(max(low, first), min(high, first + length))


@helper
def _in_capsule(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether a point is within `radius` of the segment from the origin to (dx, dy)."""
    squared, length_squared, along, across = radius * radius, dx * dx + dy * dy, x * dx + y * dy, x * dy - y * dx
    at_an_end = (x * x + y * y <= squared) | ((x - dx) * (x - dx) + (y - dy) * (y - dy) <= squared)
    beside = (along >= 0) & (along <= length_squared) & (across * across <= squared * length_squared)
    return at_an_end | (beside & (length_squared != 0))


@helper
def _in_smear(x: float, y: float, dx: float, dy: float, radius: float) -> bool:
    """Whether an upright square passes over a point, as its centre goes along a segment whose middle is the origin."""
    boxed = (abs(x) <= abs(dx) / 2 + radius) & (abs(y) <= abs(dy) / 2 + radius)
    return boxed & (abs(x * dy - y * dx) <= radius * (abs(dx) + abs(dy)))


@kernel
def thin_out(left: int, top: int, where: Where, phase: int) -> None:
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            where[row, column] &= fresh_shade(left + column, top + row, phase) == 0


@kernel
def cover_polygon(left: int, top: int, where: Where, points: Points) -> None:
    """Marks where each edge crosses each row, and then fills between the marks."""
    height, width = where.shape
    for nth in range(len(points)):
        x0, y0, x1, y1 = points[nth - 1, 0], points[nth - 1, 1], points[nth, 0], points[nth, 1]
        for y in _reach(y0, y1, 0, top, height):
            if (y0 <= y + 0.5) != (y1 <= y + 0.5):
                column = max(math.ceil(x0 + (y + 0.5 - y0) * (x1 - x0) / (y1 - y0) - 0.5) - left, 0)
                if column < width:
                    where[y - top, column] ^= True
    for row in range(height):
        for column in range(1, width):
            where[row, column] ^= where[row, column - 1]
