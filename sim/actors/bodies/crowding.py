"""Bounds the contacts among bodies that are put inside each other, which grow as the square of their number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.broad_phase import Boxes
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel

MAX_OVERLAPS = 50_000
"""Pairs of shapes, of which one has its body's centre inside the other's box. A pile has hardly any."""

_CROWD = 8  # a body that is inside fewer than this many adds little, and is never kept out


def admitted(bodies: Sequence[Body], boxes: Boxes, members: int) -> NDArray[np.bool_]:
    """Which of the bodies the space has room for. The first `members` are in it already."""
    shapes = np.array([len(body.sprite.pieces) if body.sprite else 1 for body in bodies], np.int64)
    chosen = np.ones(len(bodies), np.bool_)
    if shapes.sum() * (len(bodies) - 1) // 2 > MAX_OVERLAPS:
        _admit(np.array([(body.x, body.y) for body in bodies], np.float64), boxes, shapes, members, chosen)
    return chosen


@kernel
def _admit(
    centres: Array2D[np.float64], boxes: Boxes, shapes: NDArray[np.int64], members: int, chosen: NDArray[np.bool_]
) -> None:
    total = 0
    for nth in range(len(boxes)):
        x, y, around, overlaps = centres[nth, 0], centres[nth, 1], 0, 0
        for other in range(nth):
            if chosen[other] and boxes[other, 0] < x < boxes[other, 2] and boxes[other, 1] < y < boxes[other, 3]:
                around, overlaps = around + 1, overlaps + min(shapes[nth], shapes[other])
        chosen[nth] = nth < members or around < _CROWD or total + overlaps <= MAX_OVERLAPS
        total += overlaps * chosen[nth]
