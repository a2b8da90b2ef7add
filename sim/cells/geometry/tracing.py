"""Marching squares along cell edges, and Douglas-Peucker simplification that keeps rings apart.

Arrays of cells have a border of one cell, and corner (x, y) is the top-left of their cell [y + 1, x + 1]. A ring is a
run of rows in `steps`, one for each cell edge and a last that repeats the first. It has its part on its right.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.labelling import Labels
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine

Table = Array2D[np.int64]

X, Y, ACROSS, TURN, KEPT = STEP_COLUMNS = range(5)
"""A step's corner, the value across the edge that leaves it, its turn (1 is right), and whether it is a vertex."""

START, END, PART, VALUE, IS_HOLE = RING_COLUMNS = range(5)

_FLAT_CELLS = 24  # a straight edge this long is a floor or a wall, not one stair of a slope


@kernel
def trace(parts: Labels, values: Array2D[np.uint8], seen: Array2D[np.bool_], steps: Table, rings: Table) -> int:
    """Follows every ring, and counts them. `parts` is 0 in the border, where `values` says what lies beyond."""
    count = used = signed(0)  # as a literal, it would have every routine compiled twice
    for y in range(parts.shape[0] - 2):
        for x in range(parts.shape[1] - 2):
            part = parts[y + 1, x + 1]
            if part and parts[y, x + 1] != part and not seen[y, x]:
                ring, end = rings[count], _follow(parts, values, seen, steps, used, x, y)
                ring[START], ring[END], ring[PART], ring[VALUE] = used, end, part, values[y + 1, x + 1]
                ring[IS_HOLE] = _twice_area(steps, used, end, TURN) < 0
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
def _twice_area(steps: Table, start: int, end: int, vertices: int) -> int:
    """`vertices` is the column that marks them: TURN for the exact ring, KEPT for the simplified one."""
    total, last = 0, start
    for at in range(start + 1, end + 1):
        if steps[at, vertices]:
            total += _cross(steps, start, last, steps[at, X], steps[at, Y])
            last = at
    return total


@helper
def _cross(steps: Table, a: int, b: int, x: int, y: int) -> int:
    """Positive if (x, y) lies to the right of the line from step `a` to step `b`."""
    return (steps[b, X] - steps[a, X]) * (y - steps[a, Y]) - (steps[b, Y] - steps[a, Y]) * (x - steps[a, X])


@kernel
def simplify(steps: Table, rings: Table, tolerance: float, pinned: Array2D[np.bool_], owners: Labels) -> None:
    """Chooses each ring's vertices. `pinned` and `owners` are zeroed, with an entry for each corner.

    Pins are shared between rings, so two parts simplify their common border alike.
    """
    for nth in range(len(rings)):
        _pin(steps, rings[nth, START], rings[nth, END], tolerance, pinned, owners)
    settled = False
    while not settled:
        settled = True
        for nth in range(len(rings)):
            settled &= _simplify_ring(steps, rings[nth, START], rings[nth, END], tolerance, pinned, owners)


@routine
def _simplify_ring(
    steps: Table, start: int, end: int, tolerance: float, pinned: NDArray[np.bool_], owners: Labels
) -> bool:
    """If that changes its area by over a quarter, it fails, and pins all its corners for the next attempt."""
    for at in range(start, end + 1):
        owners[steps[at, Y], steps[at, X]] = at + 1
        steps[at, KEPT] = pinned[steps[at, Y], steps[at, X]]
    _split(steps, start, end, tolerance, owners)
    if 0.75 <= _twice_area(steps, start, end, KEPT) / _twice_area(steps, start, end, TURN) <= 1.25:
        return True
    for at in range(start, end):
        pinned[steps[at, Y], steps[at, X]] |= steps[at, TURN] != 0
    return False


@routine
def _pin(steps: Table, start: int, end: int, tolerance: float, pinned: NDArray[np.bool_], owners: Labels) -> None:
    """Pins corners on the frame, where neighbours change, and where a shape is square rather than a stair."""
    small, corner, before = 2 * tolerance + (tolerance >= 0.5), start, _run(steps, start, end, end, -1)
    pinned[steps[start, Y], steps[start, X]] = True
    for at in range(start + 1, end + 1):
        x, y = steps[at, X], steps[at, Y]
        touches = 0 < owners[y, x] <= start and _both_turn(steps, at, owners[y, x] - 1)
        pinned[y, x] |= touches or steps[at, ACROSS] != steps[at - 1, ACROSS]
        owners[y, x] = at + 1
        if steps[at, TURN]:
            length, after = at - corner, _run(steps, start, end, at, 1)
            cap = steps[at, TURN] == steps[corner, TURN] and max(length, min(before, after)) > small
            if cap or length >= _FLAT_CELLS * tolerance:
                pinned[y, x] = pinned[steps[corner, Y], steps[corner, X]] = True
            framed = x == 0 or y == 0 or x == pinned.shape[1] - 1 or y == pinned.shape[0] - 1
            pinned[y, x] |= framed or min(length, after) > small
            corner, before = at, length


@helper
def _both_turn(steps: Table, ours: int, theirs: int) -> bool:
    """Whether two rings only touch at a corner. Along a common border, one turns left where the other turns right."""
    return steps[ours, TURN] * steps[theirs, TURN] > 0


@routine
def _run(steps: Table, start: int, end: int, at: int, way: int) -> int:
    """How far it is to the next turn."""
    length = 1
    while not steps[start + (at - start + way * length) % (end - start), TURN]:
        length += 1
    return length


@routine
def _split(steps: Table, start: int, end: int, tolerance: float, owners: Labels) -> None:
    a = start
    while a < end:
        b = a + 1
        while not steps[b, KEPT]:
            b += 1
        far, distance = _farthest(steps, a, b)
        if far != a and (distance >= tolerance or b - a == end - start or _sweeps(steps, a, b, distance, owners)):
            steps[far, KEPT] = 1
        else:
            a = b


@routine
def _farthest(steps: Table, a: int, b: int) -> tuple[int, float]:
    """The turn between two steps that lies farthest from their chord, whichever way round the ring runs."""
    dx, dy = steps[b, X] - steps[a, X], steps[b, Y] - steps[a, Y]
    length, far, worst = float(dx * dx + dy * dy), a, 0.0
    for at in range(a + 1, b):
        if steps[at, TURN]:
            x, y = steps[at, X], steps[at, Y]
            along = (x - steps[a, X]) * dx + (y - steps[a, Y]) * dy
            if 0 < along < length:
                cross = float(_cross(steps, a, b, x, y))
                squared = cross * cross / length
            else:
                near = a if along <= 0 else b
                squared = float(
                    (x - steps[near, X]) * (x - steps[near, X]) + (y - steps[near, Y]) * (y - steps[near, Y])
                )
            if squared > worst or (squared == worst and (y << 20) + x < (steps[far, Y] << 20) + steps[far, X]):
                far, worst = at, squared
    return far, np.sqrt(worst)


@routine
def _sweeps(steps: Table, a: int, b: int, distance: float, owners: Labels) -> bool:
    """Whether straightening the steps from `a` to `b` would pass over a corner of any ring. If not, none can cross."""
    reach = int(distance) + 1
    for at in range(a, b + 1):
        for y in range(max(steps[at, Y] - reach, 0), min(steps[at, Y] + reach + 1, owners.shape[0])):
            for x in range(max(steps[at, X] - reach, 0), min(steps[at, X] + reach + 1, owners.shape[1])):
                foreign = owners[y, x] and not a <= owners[y, x] - 1 <= b and (x != steps[a, X] or y != steps[a, Y])
                if foreign and _encloses(steps, a, b, x, y):
                    return True
    return False


@routine
def _encloses(steps: Table, a: int, b: int, x: int, y: int) -> bool:
    """Whether a corner lies on the chord from `a` to `b`, or between it and the steps."""
    side = _cross(steps, a, b, x, y)
    if side == 0:
        return (x - steps[a, X]) * (x - steps[b, X]) + (y - steps[a, Y]) * (y - steps[b, Y]) < 0
    inside = (steps[a, Y] <= y) != (steps[b, Y] <= y) and (side > 0) == (steps[b, Y] > steps[a, Y])
    for at in range(a, b):
        inside ^= (steps[at, Y] <= y) != (steps[at + 1, Y] <= y) and steps[at, X] > x
    return inside
