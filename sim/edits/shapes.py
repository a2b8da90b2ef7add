"""Which cells a shape covers."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from sim.base.units import Point, Region
from sim.cells.masks import Mask
from sim.cells.shades import fresh_shades

_THINNEST = 0.5


def around(points: Sequence[Point], border: int) -> Region:
    """A rectangle that holds the points, with a border."""
    xs, ys = zip(*points, strict=True)
    x, y = math.floor(min(xs)), math.floor(min(ys))
    return Region(x, y, math.ceil(max(xs)) - x + 1, math.ceil(max(ys)) - y + 1).grown(border)


def capsule(tile: Region, start: Point, end: Point, radius: float) -> Mask:
    """The cells within `radius` of a segment."""
    x = np.arange(tile.x, tile.right, dtype=np.float64) - start[0]
    y = np.arange(tile.y, tile.bottom, dtype=np.float64)[:, None] - start[1]
    dx, dy = float(end[0] - start[0]), float(end[1] - start[1])
    squared, length_squared = radius * radius, dx * dx + dy * dy
    covered = x * x + y * y <= squared
    if length_squared:
        along, across = x * dx + y * dy, x * dy - y * dx
        covered |= (x - dx) ** 2 + (y - dy) ** 2 <= squared
        covered |= (along >= 0) & (along <= length_squared) & (across * across <= squared * length_squared)
    return covered


def smear(tile: Region, start: Point, end: Point, radius: float) -> Mask:
    """The cells that an upright square passes over, as its centre goes along a segment."""
    x = np.arange(tile.x, tile.right, dtype=np.float64) - (start[0] + end[0]) / 2
    y = np.arange(tile.y, tile.bottom, dtype=np.float64)[:, None] - (start[1] + end[1]) / 2
    dx, dy = float(end[0] - start[0]), float(end[1] - start[1])
    boxed = (abs(x) <= abs(dx) / 2 + radius) & (abs(y) <= abs(dy) / 2 + radius)
    return boxed & (abs(x * dy - y * dx) <= radius * (abs(dx) + abs(dy)))


def ellipse(tile: Region, box: Region) -> Mask:
    x = (2.0 * (np.arange(tile.x, tile.right) - box.x) + 1 - box.width) * box.height
    y = (2.0 * (np.arange(tile.y, tile.bottom)[:, None] - box.y) + 1 - box.height) * box.width
    return x * x + y * y <= float(box.width * box.height) ** 2


def speckles(tile: Region, near: Point, tick: int) -> Mask:
    """One cell in sixteen, and others for another point or tick. The tile is at most `PERIOD` a side."""
    return fresh_shades(tile, tick + 7 * math.floor(near[0]) + 1_003 * math.floor(near[1]) + 1) == 0


def stroke(tile: Region, points: Sequence[Point], radius: float, sweep: Callable[..., Mask] = capsule) -> Mask:
    """The cells that a brush passes over. Each touches the next, at least at a corner."""
    covered = np.zeros((tile.height, tile.width), np.bool_)
    for start, end in pairwise([points[0], *points]):
        if not (part := around([start, end], math.ceil(radius) + 1).clipped(tile)).empty:
            covered[part.slices_in(tile)] |= sweep(part, start, end, max(radius, _THINNEST))
    for x, y in points:
        if (
            0 <= (column := math.floor(x + 0.5) - tile.x) < tile.width
            and 0 <= (row := math.floor(y + 0.5) - tile.y) < tile.height
        ):
            covered[row, column] = True
    return covered


def polygon(tile: Region, points: Sequence[Point]) -> Mask:
    """The cells whose centres are inside, by the even-odd rule."""
    x0, y0 = np.array(points, np.float64).T
    x1, y1 = np.roll(x0, -1), np.roll(y0, -1)
    crossings = np.zeros((tile.height, tile.width + 1), np.int64)
    for row in range(tile.height):
        y = tile.y + row + 0.5
        cut = (y0 <= y) != (y1 <= y)
        x = x0[cut] + (y - y0[cut]) * (x1[cut] - x0[cut]) / (y1[cut] - y0[cut])
        np.add.at(crossings[row], np.clip(np.ceil(x - 0.5) - tile.x, 0, tile.width).astype(np.int64), 1)
    return crossings.cumsum(axis=1)[:, :-1] % 2 == 1
