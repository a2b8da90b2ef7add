"""Outlines with convex parts that engines take whole."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.cells.geometry.mesh import SLIVER, shortfall
from sim.cells.geometry.monotone import convex_cover
from sim.cells.geometry.outlines import Outline, Ring, Vertex, edges_of, outlines, signed_area

BOX2D_SCALE = 32
"""The most pixels a metre that the parts are cut for."""

_WELD = 0.0205  # metres: Box2D 3 joins points within 0.02, and works in single precision
_REACHES = (1, 2, 3, 5, 8, 16)  # how far from a sliver corners are kept, at each attempt


def covered_outlines(
    values: NDArray[np.uint8] | NDArray[np.bool_], tolerance: float
) -> list[tuple[Outline, list[Ring]]]:
    """Each outline with its convex parts.

    Simplifying can leave a neck so narrow that no cut avoids a sliver. The outline then keeps more corners there.
    """
    covers: dict[tuple[Ring, ...], list[Ring]] = {}
    keep: set[Vertex] = set()
    for reach in _REACHES:
        found, slivers = outlines(values, tolerance, keep=keep), list[Ring]()
        for outline in found:
            if outline.rings not in covers:
                covers[outline.rings] = _checked_cover(outline)
            slivers += (part for part in covers[outline.rings] if shortfall(part))
        if not slivers or not tolerance:
            break
        nearby = list(product(range(-reach, reach + 1), repeat=2))
        keep.update((x + dx, y + dy) for part in slivers for x, y in part for dx, dy in nearby)
    return [(outline, covers[outline.rings]) for outline in found]


def box2d_scale(part: Ring) -> float:
    """The most pixels a metre, up to `BOX2D_SCALE`, at which Box2D 3 is sure to accept it."""
    apart = min(math.dist(*edge) for edge in edges_of(part))
    return min(BOX2D_SCALE * (1 - shortfall(part) / SLIVER), apart / _WELD)


def _checked_cover(outline: Outline) -> list[Ring]:
    parts = convex_cover(outline)
    areas = [*map(signed_area, parts)]
    if min(areas, default=0) <= 0 or not math.isclose(sum(areas), outline.area, rel_tol=1e-12, abs_tol=1e-3):
        raise InputError(
            f"the piece at {list(outline.outer[0])} has an area of {outline.area:,}, but its convex parts have "
            f"{sum(areas):,}. This is a fault in Siltworks; another tolerance may avoid it"
        )
    return parts
