"""The two fronts of a pool that is levelling: the air that it may fill, and the cells that it may give up.

They are mirror images. Air is filled lowest first, and a cell over a drop is half a row lower than its neighbours.
Liquid is given up highest first, and a cell under more liquid is half a row higher. Such a cell is a *brink*: a front
takes it, but goes no further that way.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, shaped
from sim.cells.cell import kind_at
from sim.cells.grid import LIQUID, MARGIN_X, Box, Grid, inside
from sim.jit import heap
from sim.jit.kernel import helper, routine
from sim.physics.liquid.standing import is_falling, is_frozen, is_standing

FILLING, DRAINING = 1, -1

# Within a row, a front finishes the patch that it is on before it starts another, so a surface is not left speckled.
BESIDE, FRESH, LAST = range(3)

NOTHING = -1 << 20
"""The depth of an empty front."""

# An entry sorts by depth, then precedence, then age, and also carries x and the side.
_X_SHIFT, _AGE_SHIFT, _PRECEDENCE_SHIFT, _DEPTH_SHIFT = 2, 18, 41, 43


class Front(NamedTuple):
    entries: heap.Heap
    offers: NDArray[np.int64]  # how many there have been
    down: int  # FILLING or DRAINING


class Spot(NamedTuple):
    x: int
    y: int
    side: int  # the way that the front was going, or 0
    depth: int  # in half rows, down for FILLING and up for DRAINING. It is odd at a brink


_ENTRIES = Scratch("pools.fronts", np.int64)


@helper
def new_fronts(arena: Directory, capacity: int) -> tuple[Front, Front]:
    """One that fills and one that drains. A row has a front's count of offers, and then its heap."""
    rows = shaped(arena, _ENTRIES, (2, capacity + 2))
    rows[:, :2] = 0
    return Front(rows[0][1:], rows[0][:1], FILLING), Front(rows[1][1:], rows[1][:1], DRAINING)


@helper
def clear(front: Front) -> None:
    front.entries[0] = front.offers[0] = 0


@helper
def is_crowded(front: Front) -> bool:
    """Whether one more step might overflow the heap."""
    return front.entries[0] + 4 >= front.entries.size


@helper
def is_brink(grid: Grid, down: int, x: int, y: int) -> bool:
    if down == DRAINING:
        return is_standing(grid, x, y - 1)
    return kind_at(grid, x, y + 1) < LIQUID or is_falling(grid, x, y + 1) or not inside(grid, x, y)


@helper
def _can_take(grid: Grid, down: int, x: int, y: int) -> bool:
    return is_standing(grid, x, y) and inside(grid, x, y) if down == DRAINING else kind_at(grid, x, y) < LIQUID


@routine
def offer(grid: Grid, box: Box, front: Front, x: int, y: int, side: int, precedence: int) -> None:
    if _can_take(grid, front.down, x, y) and not is_frozen(grid, box, x, y):
        age = front.offers[0] & ((1 << _PRECEDENCE_SHIFT - _AGE_SHIFT) - 1)
        front.offers[0] += 1
        depth = 2 * front.down * y + is_brink(grid, front.down, x, y)
        place = (x + MARGIN_X) << _X_SHIFT | side + 1
        heap.push(front.entries, -depth << _DEPTH_SHIFT | precedence << _PRECEDENCE_SHIFT | age << _AGE_SHIFT | place)


@routine
def best(grid: Grid, front: Front) -> Spot:
    """The next cell. It stays on the front until it has changed, or is dropped."""
    while front.entries[0]:
        entry = front.entries[1]
        depth, details = -(entry >> _DEPTH_SHIFT), entry & ((1 << _DEPTH_SHIFT) - 1)
        x, y = ((entry & ((1 << _AGE_SHIFT) - 1)) >> _X_SHIFT) - MARGIN_X, front.down * (depth >> 1)
        usable, now = _can_take(grid, front.down, x, y), (depth & -2) + is_brink(grid, front.down, x, y)
        if usable and now == depth:
            return Spot(x, y, (entry & 3) - 1, depth)
        drop(front)
        if usable:
            heap.push(front.entries, -now << _DEPTH_SHIFT | details)
    return Spot(0, 0, 0, NOTHING)


@helper
def drop(front: Front) -> None:
    """Removes the best cell."""
    heap.pop(front.entries)
