"""Min-heaps that merge cheaply (Sleator and Tarjan, 1986). They share one array, and each is known by its root."""

from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from sim.jit.kernel import routine

NODE = np.dtype([(name, np.int64) for name in ("key", "left", "right")])
EMPTY = -1


@routine
def merged(nodes: Annotated[NDArray[Any], NODE], one: int, other: int) -> int:
    if one == EMPTY or other == EMPTY:
        return max(one, other)
    if nodes[other].key < nodes[one].key:
        one, other = other, one
    root = one
    while nodes[one].right != EMPTY:
        right = nodes[one].right
        if nodes[other].key < nodes[right].key:
            right, other = other, right
        nodes[one].left, nodes[one].right = right, nodes[one].left
        one = right
    nodes[one].left, nodes[one].right = other, nodes[one].left
    return root
