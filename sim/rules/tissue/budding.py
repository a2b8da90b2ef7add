"""Where a body puts the new cells that it can afford. Favouring what is close and shunning the ring makes branches."""

from typing import NamedTuple

import numpy as np

from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import POWDER, SIDES, Grid, index
from sim.compiled.bits import signed
from sim.compiled.kernel import helper, routine
from sim.rules.tissue.common import Dish
from sim.rules.tissue.ring import CROWDING, Curve, level_at
from sim.rules.tissue.room import can_sprout, sprout
from sim.tissue.census import Places
from sim.tissue.habitat import fraction, role_at
from sim.units import STANDARD_GRAVITY

_CLOSE = tuple((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 0 < dx * dx + dy * dy <= 5)
_RISE = 0.3


class Habit(NamedTuple):
    shyness: Curve
    rise: float  # how much more a bud that points up appeals, and how much less one that points down


def habit_of(branching: int, gravity: float) -> Habit:
    """Shyness halves `branching` times from no crowding to full, along straight lines that round alike everywhere."""
    halvings = CROWDING * branching
    shyness = np.ldexp(1 - halvings % 1 / 2, -halvings.astype(np.int32))
    return Habit(shyness, _RISE * min(gravity / STANDARD_GRAVITY, 1.0))


@routine
def bud(grid: Grid, dish: Dish, habit: Habit, body: Places, expected: float, most: int) -> None:
    """Shares an `expected` number of new cells among the bare sides of a body, by their appeal."""
    total = 0.0
    for nth in range(len(body)):
        for side in range(4):
            x, y = _beside(body, nth, side)
            if not dish.ring.density[place(grid, x, y)]:
                total += _appeal(grid, dish, habit, x, y, side)
    for nth in range(len(body) if total else 0):
        parent = material_at(grid, signed(body[nth, 0]), signed(body[nth, 1]))
        for side in range(4):
            x, y = _beside(body, nth, side)
            bare = most > 0 and not dish.ring.density[place(grid, x, y)]
            if bare and fraction(dish.habitat, x, y, side) * total < expected * _appeal(grid, dish, habit, x, y, side):
                most -= sprout(grid, dish.habitat, dish.room, x, y, grid.materials[parent].grows or parent)


@helper
def _beside(body: Places, nth: int, side: int) -> tuple[int, int]:
    return body[nth, 0] + SIDES[side][0], body[nth, 1] + SIDES[side][1]


@routine
def _appeal(grid: Grid, dish: Dish, habit: Habit, x: int, y: int, side: int) -> float:
    """It doubles with each living cell close by, and halves with each other solid, or limbs would hug the ground."""
    if not can_sprout(grid, dish.habitat, dish.room, x, y):
        return 0.0
    doublings = len(_CLOSE)
    for dx, dy in _CLOSE:
        if dish.ring.density[place(grid, x + dx, y + dy)]:
            doublings += 1
        elif kind_at(grid, x + dx, y + dy) >= POWDER and not role_at(grid, dish.habitat, x + dx, y + dy):
            doublings -= 1
    shyness = habit.shyness[level_at(dish.ring, index(grid, x, y))]
    return (1 << doublings) * shyness * (1 - habit.rise * SIDES[side][1])
