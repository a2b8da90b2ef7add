"""Which bodies lie near which, judged by their boxes."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel

Boxes = Array2D[np.float64]

_TOUCHING = 1.0  # cells


def boxes_of(bodies: Iterable[Body], border: float = 0.0) -> Boxes:
    boxes = np.array([body.box for body in bodies], np.float64).reshape(-1, 4)
    return boxes + np.array([-border, -border, border, border])


def reached(sources: Boxes, others: Boxes) -> list[int]:
    """The positions of the `others` that touch a source, directly or through one another, in order."""
    if not (len(sources) and len(others)):
        return []
    order = np.arange(len(others))
    return sorted(order[: _spread(sources, others, order)].tolist())


@kernel
def _spread(sources: Boxes, others: Boxes, order: NDArray[np.int64]) -> int:
    """Moves those that are reached to the front of `order`, and counts them."""
    count = done = 0
    while done < len(sources) + count:
        box = sources[done] if done < len(sources) else others[order[done - len(sources)]]
        left, top, right, bottom = box[0] - _TOUCHING, box[1] - _TOUCHING, box[2] + _TOUCHING, box[3] + _TOUCHING
        for at in range(count, len(order)):
            other = others[order[at]]
            if (other[0] < right) & (other[2] > left) & (other[1] < bottom) & (other[3] > top):
                order[count], order[at] = order[at], order[count]
                count += 1
        done += 1
    return count
