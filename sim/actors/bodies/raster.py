"""Which cells of the world a body lies over."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.sprite import Sprite
from sim.base.units import Point, Region
from sim.cells.masks import Mask

Indices = NDArray[np.intp]


def covered(body: Body, region: Region, step: int = 1) -> Mask:
    """The cells of a region whose centres lie in the body. With a `step`, only every so many rows and columns."""
    x = np.arange(region.x, region.right, step) + 0.5 - body.x
    y = np.arange(region.y, region.bottom, step)[:, None] + 0.5 - body.y
    if body.radius:
        return x * x + y * y <= body.radius**2
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    left, top, right, bottom = body.frame
    along, across = x * cos + y * sin - left, y * cos - x * sin - top
    inside = (along >= 0) & (along < right - left) & (across >= 0) & (across < bottom - top)
    if body.sprite:
        (width, height), cells = body.sprite.size, body.sprite.planes.ids
        inside &= cells[across.astype(np.intp).clip(0, height - 1), along.astype(np.intp).clip(0, width - 1)] > 0
    return inside


def holds(body: Body, point: Point) -> bool:
    """Whether a point is on the body, or within a cell of it."""
    return bool(covered(body, Region(math.floor(point[0]), math.floor(point[1]), 1, 1).grown(1)).any())


def places(body: Body, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
    """The world's cells, as x and y, under the centres of some cells of a body's sprite."""
    left, top, _, _ = body.frame
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    along, across = columns + 0.5 + left, rows + 0.5 + top
    return _floor(body.x + along * cos - across * sin), _floor(body.y + along * sin + across * cos)


def sheared_places(body: Body, rows: Indices, columns: Indices) -> tuple[Indices, Indices]:
    """Nearly `places`, but with no two alike and no gaps: quarter turns, then three shears (Paeth, 1986)."""
    left, top, _, _ = body.frame
    column, row = math.floor(-left), math.floor(-top)
    xs, ys, quarters = columns - column, rows - row, round(body.angle / (math.pi / 2))
    for _ in range(quarters % 4):
        xs, ys = -ys, xs
    rest = body.angle - quarters * math.pi / 2
    xs = xs + _floor(0.5 - ys * math.tan(rest / 2))
    ys = ys + _floor(0.5 + xs * math.sin(rest))
    xs = xs + _floor(0.5 - ys * math.tan(rest / 2))
    x, y = body.to_world((left + column + 0.5, top + row + 0.5))
    return xs + math.floor(x), ys + math.floor(y)


def cells_over(body: Body, sprite: Sprite, region: Region, where: Mask) -> tuple[Indices, Indices]:
    """The cells of a body's sprite, as rows and columns, whose centres lie over some cells of a region."""
    (left, top, _, _), cos, sin = body.frame, math.cos(body.angle), math.sin(body.angle)
    x, y = region.x + region.width / 2 - body.x, region.y + region.height / 2 - body.y
    middle = Region(math.floor(x * cos + y * sin - left), math.floor(y * cos - x * sin - top), 1, 1)
    near = middle.grown(math.ceil(math.hypot(region.width, region.height) / 2)).clipped(Region(0, 0, *sprite.size))
    rows, columns = np.nonzero(sprite.planes.ids[near.slices])
    rows, columns = rows + near.y, columns + near.x
    xs, ys = places(body, rows, columns)
    over = (xs >= region.x) & (xs < region.right) & (ys >= region.y) & (ys < region.bottom)
    over[over] = where[ys[over] - region.y, xs[over] - region.x]
    return rows[over], columns[over]


def _floor(values: NDArray[np.float64]) -> Indices:
    return np.floor(values).astype(np.intp)
