"""The pieces that bonds join cells into."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED, SolidCells
from sim.cells.runs import unite
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import kernel


class Pieces(NamedTuple):
    of: NDArray[np.int32]  # each cell's piece, counted from 0
    sizes: NDArray[np.int64]
    boxes: NDArray[np.float64]  # left, top, right and bottom, of the cells' centres

    def add_up(self, values: NDArray[np.generic]) -> NDArray[np.float64]:
        """The sum over each piece, of a value a cell."""
        return np.bincount(self.of, values.astype(np.float64), len(self.sizes))  # type: ignore[return-value]

    def near(self, box: Sequence[float], cells: float) -> NDArray[np.bool_]:
        """Which of them have boxes within so many cells of another."""
        left, top, right, bottom = self.boxes.T
        return (left < box[2] + cells) & (top < box[3] + cells) & (right > box[0] - cells) & (bottom > box[1] - cells)


def pieces_of(cells: SolidCells) -> Pieces:
    labels, boxes = np.arange(len(cells), dtype=np.int32), np.empty((len(cells), 4))
    count = _label(cells, labels, boxes)
    return Pieces(labels, np.bincount(labels, minlength=count), boxes[:count])


def neighbours(cells: SolidCells) -> NDArray[np.int32]:
    """The cell that is bonded to each of a cell's `SIDES`."""
    found = np.full((len(cells) + 1, 4), UNBONDED, np.int32)  # what is written for `UNBONDED` lands in the spare row
    found[:-1, :2] = cells["bonded"]
    for axis in range(2):
        found[cells["bonded"][:, axis], axis + 2] = np.arange(len(cells))
    return found[:-1]


def selected(cells: SolidCells, kept: NDArray[np.bool_]) -> SolidCells:
    """A copy of some cells, with their bonds to each other."""
    if kept.all():
        return cells.view(f"V{cells.itemsize}").copy().view(cells.dtype)  # many times faster as bytes
    numbers = np.append(np.where(kept, np.cumsum(kept) - 1, UNBONDED), UNBONDED)
    chosen = cells.compress(kept)
    chosen["bonded"] = numbers[chosen["bonded"]]
    return chosen


@kernel
def _label(cells: SolidCells, labels: NDArray[np.int32], boxes: Array2D[np.float64]) -> int:
    """`labels` starts as a union-find forest, in which a parent always comes before its child."""
    for nth in range(len(cells)):
        for axis in range(2):
            if cells[nth].bonded[axis] != UNBONDED:
                unite(labels, nth, signed(cells[nth].bonded[axis]))
    count = 0
    for nth in range(len(cells)):
        x, y = cells[nth].x, cells[nth].y
        if labels[nth] == nth:
            labels[nth], boxes[count, 0], boxes[count, 1], boxes[count, 2], boxes[count, 3] = count, x, y, x, y
            count += 1
        else:
            piece = labels[nth] = labels[labels[nth]]
            boxes[piece, 0], boxes[piece, 1] = min(boxes[piece, 0], x), min(boxes[piece, 1], y)
            boxes[piece, 2], boxes[piece, 3] = max(boxes[piece, 2], x), max(boxes[piece, 3], y)
    return count
