"""Marching squares along cell edges.

Arrays of cells have a border of one cell, and corner (x, y) is the top-left of their cell [y + 1, x + 1]. A ring is a
run of rows in `steps`, one for each cell edge and a last that repeats the first. It has its part on its right.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.labelling import Labels
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine

Table = Array2D[np.int64]

X, Y, ACROSS, TURN, KEPT = STEP_COLUMNS = range(5)
"""A step's corner, the value across the edge that leaves it, its turn (1 is right), and whether it is a vertex."""

START, END, PART, VALUE, IS_HOLE = RING_COLUMNS = range(5)


@routine
def trace(parts: Labels, values: Array2D[np.uint8], seen: Array2D[np.bool_], steps: Table, rings: Table) -> int:
    """Follows every ring, and counts them. `parts` is 0 in the border, where `values` says what lies beyond."""
    count = used = signed(0)  # as a literal, it would have every routine compiled twice
    for y in range(parts.shape[0] - 2):
        for x in range(parts.shape[1] - 2):
            part = parts[y + 1, x + 1]
            if part and parts[y, x + 1] != part and not seen[y, x]:
                ring, end = rings[count], _follow(parts, values, seen, steps, used, x, y)
                ring[START], ring[END], ring[PART], ring[VALUE] = used, end, part, values[y + 1, x + 1]
                ring[IS_HOLE] = twice_area(steps, used, end, TURN) < 0
                count, used = count + 1, end + 1
    return count


@routine
def _follow(
    parts: Labels, values: NDArray[np.uint8], seen: NDArray[np.bool_], steps: Table, start: int, left: int, top: int
) -> int:
    """Where two cells of one part meet at a corner, it crosses between them. So no ring visits a corner twice."""
    part, at, turn = parts[top + 1, left + 1], start, 1
    x, y, dx, dy = left, top, signed(1), signed(0)
    while True:
        step = steps[at]
        step[X], step[Y], step[ACROSS], step[TURN] = x, y, values[_ahead(x, y, dx, dy, -1)], turn
        if at > start and x == left and y == top:
            steps[start, TURN] = turn
            return at
        if dx == 1:
            seen[y, x] = True
        x, y, at = x + dx, y + dy, at + 1
        turn = -1 if parts[_ahead(x, y, dx, dy, -1)] == part else 0 if parts[_ahead(x, y, dx, dy, 1)] == part else 1
        if turn:
            dx, dy = -dy * turn, dx * turn


@helper
def _ahead(x: int, y: int, dx: int, dy: int, side: int) -> tuple[int, int]:
    """The index of the cell to the right (1) or left (-1) of the edge that leaves a corner."""
    return y + (dy + side * dx > 0), x + (dx - side * dy > 0)


@routine
def twice_area(steps: Table, start: int, end: int, vertices: int) -> int:
    """`vertices` is the column that marks them: TURN for the exact ring, KEPT for the simplified one."""
    total, last = 0, start
    for at in range(start + 1, end + 1):
        if steps[at, vertices]:
            total += cross(steps, start, last, steps[at, X], steps[at, Y])
            last = at
    return total


@helper
def cross(steps: Table, a: int, b: int, x: int, y: int) -> int:
    """Positive if (x, y) lies to the right of the line from step `a` to step `b`."""
    return (steps[b, X] - steps[a, X]) * (y - steps[a, Y]) - (steps[b, Y] - steps[a, Y]) * (x - steps[a, X])
