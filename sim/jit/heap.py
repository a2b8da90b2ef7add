"""A binary min-heap of integers, for kernels. Element 0 of its array holds how many it has, and element 1 the least."""

import numpy as np
from numpy.typing import NDArray

from sim.jit.kernel import helper

Heap = NDArray[np.int64]


@helper
def push(heap: Heap, key: int) -> None:
    heap[0] += 1
    at = heap[0]
    while at > 1 and heap[at >> 1] > key:
        heap[at] = heap[at >> 1]
        at >>= 1
    heap[at] = key


@helper
def pop(heap: Heap) -> int:
    least, key, count, at = heap[1], heap[heap[0]], heap[0] - 1, 1
    heap[0] = count
    while 2 * at <= count:
        child = 2 * at + (heap[2 * at + 1] < heap[2 * at])  # past the end lies `key`, which stops the descent
        if heap[child] >= key:
            break
        heap[at], at = heap[child], child
    heap[at] = key
    return least
