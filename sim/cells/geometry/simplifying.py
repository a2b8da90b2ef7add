"""Douglas-Peucker simplification that keeps rings apart."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.geometry.tracing import (
    ACROSS,
    END,
    KEPT,
    START,
    TURN,
    Table,
    X,
    Y,
    cross,
    twice_area,
)
from sim.cells.labelling import Labels
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine

_FLAT_CELLS = 24  # a straight edge this long is a floor or a wall, not one stair of a slope


@routine
def simplify(steps: Table, rings: Table, tolerance: float, pinned: Array2D[np.bool_], owners: Labels) -> None:
    """Chooses each ring's vertices. `pinned` and `owners` have an entry for each corner.

    Pins are shared between rings, so two parts simplify their common border alike.
    """
    owners[:] = 0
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
    if 0.75 <= twice_area(steps, start, end, KEPT) / twice_area(steps, start, end, TURN) <= 1.25:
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
                offset = float(cross(steps, a, b, x, y))
                squared = offset * offset / length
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
    side = cross(steps, a, b, x, y)
    if side == 0:
        return (x - steps[a, X]) * (x - steps[b, X]) + (y - steps[a, Y]) * (y - steps[b, Y]) < 0
    inside = (steps[a, Y] <= y) != (steps[b, Y] <= y) and (side > 0) == (steps[b, Y] > steps[a, Y])
    for at in range(a, b):
        inside ^= (steps[at, Y] <= y) != (steps[at + 1, Y] <= y) and steps[at, X] > x
    return inside


@routine
def pin_kept(steps: Table, keep: Array2D[np.float64], turns: Array2D[np.bool_], pinned: Array2D[np.bool_]) -> None:
    turns[:] = False
    for at in range(len(steps)):
        turns[steps[at, Y], steps[at, X]] |= steps[at, TURN] != 0
    for nth in range(len(keep)):
        x, y = int(keep[nth, 0]), int(keep[nth, 1])
        if x == keep[nth, 0] and y == keep[nth, 1] and 0 <= x < turns.shape[1] and 0 <= y < turns.shape[0]:
            pinned[y, x] = turns[y, x]


@routine
def pin_crossings(steps: Table, pinned: Array2D[np.bool_], owners: Labels) -> bool:
    """Pins the corners where two rings of one part touched, and cross now that they are simplified.

    Each ring counts such a corner as its own, so may cut it off. Pinning them all beforehand would also change rings
    that do not cross, and with them the results of released versions.
    """
    owners[:], found = 0, False
    for at in range(len(steps)):
        x, y = steps[at, X], steps[at, Y]
        if steps[at, TURN] < 0 and not pinned[y, x]:
            if owners[y, x] and _edges_cross(steps, signed(owners[y, x]) - 1, at):
                pinned[y, x] = found = True
            owners[y, x] = at + 1
    return found


@routine
def _edges_cross(steps: Table, ours: int, theirs: int) -> bool:
    """Whether a simplified edge at one step crosses one at another."""
    a = _vertex(steps, ours, -1)
    while a <= ours:
        b, c = _vertex(steps, a, 1), _vertex(steps, theirs, -1)
        while c <= theirs:
            d = _vertex(steps, c, 1)
            if _straddles(steps, a, b, c, d) and _straddles(steps, c, d, a, b):
                return True
            c = d
        a = b
    return False


@helper
def _vertex(steps: Table, at: int, way: int) -> int:
    """The next one that is kept, either way."""
    at += way
    while not steps[at, KEPT]:
        at += way
    return at


@helper
def _straddles(steps: Table, a: int, b: int, c: int, d: int) -> bool:
    one, other = cross(steps, c, d, steps[a, X], steps[a, Y]), cross(steps, c, d, steps[b, X], steps[b, Y])
    return min(one, other) < 0 < max(one, other)
