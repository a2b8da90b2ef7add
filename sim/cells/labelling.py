"""The connected parts of an array of cells that is not a world's grid, such as a body's or one chunk's."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.runs import unite
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel

Labels = Array2D[np.int32]


def label(values: NDArray[np.uint8] | NDArray[np.bool_], corners: bool) -> tuple[Labels, int]:
    """Numbers the parts of equal value from 1, in reading order, and counts them. Cells of 0 stay 0.

    With `corners`, cells that meet only at a corner are connected too.
    """
    cells = np.require(values, np.uint8, ("C", "W"))
    labels = np.zeros(cells.shape, np.int32)
    return labels, label_cells(cells, int(corners), labels, np.empty(cells.size + 1, np.int32))


@kernel
def label_cells(cells: Array2D[np.uint8], slack: int, labels: Labels, parents: NDArray[np.int32]) -> int:
    """Joins each run of a row to the runs above it, by union-find. `labels` is zeroed."""
    height, width = cells.shape
    runs = parents[0] = signed(0)
    for y in range(height):
        start = 0
        while start < width:
            value, stop = cells[y, start], start + 1
            while stop < width and cells[y, stop] == value:
                stop += 1
            if value:
                runs += 1
                parents[runs], joined = runs, 0
                for x in range(start, stop):
                    labels[y, x] = runs
                for x in range(max(start - slack, 0), min(stop + slack, width) if y else 0):
                    if labels[y - 1, x] != joined and cells[y - 1, x] == value:
                        joined = signed(labels[y - 1, x])
                        unite(parents, runs, joined)
            start = stop
    count = _renumber(parents, runs)
    for y in range(height):
        for x in range(width):
            labels[y, x] = parents[np.uint32(labels[y, x])]
    return count


@helper
def _renumber(parents: Labels, runs: int) -> int:
    """Replaces each run's parent, which always comes before it, with the number of its part."""
    count = 0
    for run in range(1, runs + 1):
        if parents[run] == run:
            count += 1
            parents[run] = count
        else:
            parents[run] = parents[parents[run]]
    return count
