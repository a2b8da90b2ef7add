"""Which cells of the world a body lies over."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.bodies.body import Body
from sim.cells.store import Mask
from sim.units import Region

Points = tuple[NDArray[np.float64], NDArray[np.float64]]


def covered(body: Body, region: Region) -> Mask:
    """The cells of a region whose centres lie in the body."""
    x = np.arange(region.x, region.right) + 0.5 - body.x
    y = np.arange(region.y, region.bottom)[:, None] + 0.5 - body.y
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


def cell_centres(body: Body, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> Points:
    """Where some cells of a body's sprite are in the world, as x and y."""
    left, top, _, _ = body.frame
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    along, across = columns + 0.5 + left, rows + 0.5 + top
    return body.x + along * cos - across * sin, body.y + along * sin + across * cos
