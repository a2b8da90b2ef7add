"""Where a body puts the new cells that it can afford. Favouring what is close and shunning the ring makes branches."""

from typing import NamedTuple

import numpy as np

from sim.base.units import STANDARD_GRAVITY
from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import POWDER, SIDES, Grid, index
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.tissue.finder import Places
from sim.physics.tissue.habitat import fraction, role_at
from sim.rules.tissue.ring import CROWDING, Curve, level_at
from sim.rules.tissue.room import can_sprout, sprout
from sim.rules.tissue.step import GrowthContext

_CLOSE = tuple((dx, dy) for dx in range(-2, 3) for dy in range(-2, 3) if 0 < dx * dx + dy * dy <= 5)
_RISE = 0.3


class GrowthPattern(NamedTuple):
    shyness: Curve
    rise: float  # how much more a bud that points up appeals, and how much less one that points down


def pattern_of(branching: int, gravity: float) -> GrowthPattern:
    """Shyness halves `branching` times from no crowding to full, along straight lines that round alike everywhere."""
    halvings = CROWDING * branching
    shyness = np.ldexp(1 - halvings % 1 / 2, -halvings.astype(np.int32))
    return GrowthPattern(shyness, _RISE * min(gravity / STANDARD_GRAVITY, 1.0))


@routine
def bud(grid: Grid, context: GrowthContext, pattern: GrowthPattern, body: Places, expected: float, most: int) -> None:
    """Shares an `expected` number of new cells among the bare sides of a body, by their appeal."""
    total = 0.0
    for nth in range(len(body)):
        for side in range(4):
            x, y = _beside(body, nth, side)
            if not context.ring.density[place(grid, x, y)]:
                total += _appeal(grid, context, pattern, x, y, side)
    for nth in range(len(body) if total else 0):
        parent = material_at(grid, signed(body[nth, 0]), signed(body[nth, 1]))
        for side in range(4):
            x, y = _beside(body, nth, side)
            bare = most > 0 and not context.ring.density[place(grid, x, y)]
            if bare and fraction(context.habitat, x, y, side) * total < expected * _appeal(
                grid, context, pattern, x, y, side
            ):
                most -= sprout(grid, context.habitat, context.room, x, y, grid.materials[parent].grows or parent)


@helper
def _beside(body: Places, nth: int, side: int) -> tuple[int, int]:
    return body[nth, 0] + SIDES[side][0], body[nth, 1] + SIDES[side][1]


@routine
def _appeal(grid: Grid, context: GrowthContext, pattern: GrowthPattern, x: int, y: int, side: int) -> float:
    """It doubles with each living cell close by, and halves with each other solid, or limbs would hug the ground."""
    if not can_sprout(grid, context.habitat, context.room, x, y):
        return 0.0
    doublings = len(_CLOSE)
    for dx, dy in _CLOSE:
        if context.ring.density[place(grid, x + dx, y + dy)]:
            doublings += 1
        elif kind_at(grid, x + dx, y + dy) >= POWDER and not role_at(grid, context.habitat, x + dx, y + dy):
            doublings -= 1
    shyness = pattern.shyness[level_at(context.ring, index(grid, x, y))]
    return (1 << doublings) * shyness * (1 - pattern.rise * SIDES[side][1])
