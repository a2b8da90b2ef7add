"""The marks that diggers leave on grains, which are all the plan that a nest has.

Grains that are marked `DIG` are taken away. The one at a tunnel's tip is its `LEAD`, and says where it is going.
"""

import math
from typing import NamedTuple

import numpy as np

from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import CHUNK, POWDER, RECORD, STATIC, Grid, inside
from sim.cells.layers import Layer
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.model.material import INDESTRUCTIBLE

MARKS = Layer("ant_marks", 32)

UNMARKED, SPOIL, DIG, LEAD = range(4)
"""The low bits of a mark. `SPOIL` is on a grain that has been dug out before."""

# A bearing is in 64ths of a circle, clockwise from the right. Places along a tunnel are in 16ths of a cell.
BEARINGS = 64
DOWNWARD = BEARINGS // 4
FINE = 16
COS = np.array([round(FINE * math.cos(math.tau * nth / BEARINGS)) for nth in range(BEARINGS)])
SIN = np.roll(COS, DOWNWARD)


class DigRules(NamedTuple):
    """What the diggers can do."""

    marks: int  # the row of `grid.wide`
    strength: float  # of one ant
    team: int  # the most that pull together, or 0 if they never do
    branching: float


class Tip(NamedTuple):
    x: int  # in `FINE` to the cell
    y: int
    bearing: int
    aim: int  # the bearing that it wanders about
    length: int  # the cells still to go, up to 255
    shaft: bool  # whether it began in the open


@helper
def mark_at(grid: Grid, dig_rules: DigRules, x: int, y: int) -> int:
    return signed(grid.wide[dig_rules.marks, place(grid, x, y)]) & 3


@helper
def set_mark(grid: Grid, dig_rules: DigRules, x: int, y: int, mark: int) -> None:
    grid.wide[dig_rules.marks, place(grid, x, y)] = mark
    grid.touched[y // CHUNK, x // CHUNK] |= RECORD


@helper
def set_lead(grid: Grid, dig_rules: DigRules, tip: Tip) -> None:
    fields = tip.x % FINE | tip.y % FINE << 4 | tip.bearing << 8 | tip.aim << 14 | tip.length << 20 | tip.shaft << 28
    set_mark(grid, dig_rules, tip.x // FINE, tip.y // FINE, LEAD | fields << 2)


@helper
def tip_at(grid: Grid, dig_rules: DigRules, x: int, y: int) -> Tip:
    """Any bits make a tip that is safe to use."""
    bits = signed(grid.wide[dig_rules.marks, place(grid, x, y)]) >> 2
    fine_x, fine_y = x * FINE + (bits & 15), y * FINE + (bits >> 4 & 15)
    return Tip(fine_x, fine_y, bits >> 8 & 63, bits >> 14 & 63, bits >> 20 & 255, bits >> 28 & 1 != 0)


@helper
def can_lift(grid: Grid, dig_rules: DigRules, x: int, y: int) -> bool:
    """Whether one ant can pick a cell up."""
    hardness = properties_at(grid, x, y).hardness
    return kind_at(grid, x, y) == POWDER and hardness <= dig_rules.strength and not properties_at(grid, x, y).nest


@routine
def can_remove(grid: Grid, dig_rules: DigRules, x: int, y: int) -> bool:
    """Whether one ant or a full team can pick a cell up, or wear it down."""
    if not inside(grid, x, y):
        return False
    material, kind = properties_at(grid, x, y), kind_at(grid, x, y)
    yields = kind == POWDER or (kind == STATIC and material.wears_to != 0)
    by_team = (
        dig_rules.team > 0
        and material.hardness <= dig_rules.strength * dig_rules.team
        and material.hardness < INDESTRUCTIBLE
    )
    return can_lift(grid, dig_rules, x, y) or (yields and by_team and not material.nest)
