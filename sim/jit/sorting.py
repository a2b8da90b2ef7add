"""Sorting for kernels, where NumPy's would allocate."""

import numpy as np
from numpy.typing import NDArray

from sim.jit.kernel import routine


@routine
def sorted_order(keys: NDArray[np.int64], spare: NDArray[np.int64]) -> NDArray[np.int64]:
    """A stable `argsort`, by merging. `spare` has two rows as long as `keys`, and one of them is returned."""
    total, width, old, new = len(keys), 1, spare[0], spare[1]
    for nth in range(total):
        old[nth] = nth
    while width < total:
        for start in range(0, total, 2 * width):
            middle, stop = min(start + width, total), min(start + 2 * width, total)
            left, right = start, middle
            for nth in range(start, stop):
                if right == stop or (left < middle and keys[old[left]] <= keys[old[right]]):
                    new[nth], left = old[left], left + 1
                else:
                    new[nth], right = old[right], right + 1
        old, new, width = new, old, 2 * width
    return old
