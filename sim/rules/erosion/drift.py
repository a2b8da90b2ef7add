"""Grains that liquid holds up go where it goes: those that float, and those that sink through a fast current."""

import math

from sim.cells.cell import kind_at, material_at, place, weight_at
from sim.cells.grid import LIQUID, POWDER, Grid, index, within
from sim.cells.marks import has_moved
from sim.cells.span import kinds, weights
from sim.cells.sweep import Span, Sweep, coins
from sim.jit.bits import first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.liquid.drops import PACE, TOP_SPEED, LiquidScope, current_at, velocity_at
from sim.physics.liquid.speeds import is_linked
from sim.physics.liquid.standing import is_falling, is_standing
from sim.rules.erosion.displacing import displace
from sim.rules.erosion.thresholds import Bed

_BACKWARD = 0x8000  # the sign of a current's code, which is otherwise the root of its share of `TOP_SPEED`
_SLOWEST = 0.01  # cells a tick
_SWELL = 3  # the rows that a floating grain rides up, from one column to the next
_DRIFT_DRAW = 4


@helper
def carry(grid: Grid, sweep: Sweep, scope: LiquidScope, bed: Bed, span: Span) -> None:
    """The span's cells are standing, and keep a current.

    They share their luck, and the foremost go first, so a raft moves as one.
    """
    codes = load(grid.narrow[scope.slot], index(grid, span.x, span.y))
    least = int(_BACKWARD * math.sqrt(max(_luck(sweep, span), _SLOWEST, bed.harmless) / TOP_SPEED))
    rightward = span.cells & (codes > least) & (codes < _BACKWARD)
    leftward = span.cells & (codes > _BACKWARD) & (codes < 2 * _BACKWARD - least)
    while rightward:
        lane = last(rightward)
        rightward &= ~(1 << lane)
        _carry_column(grid, scope, bed, span.x + lane, span.y, 1)
    while leftward:
        lane = first(leftward)
        leftward &= ~(1 << lane)
        _carry_column(grid, scope, bed, span.x + lane + 1, span.y, -1)


@helper
def carry_over_brink(grid: Grid, sweep: Sweep, scope: LiquidScope, span: Span) -> None:
    """The span's cells are in flight."""
    cells = span.cells & (kinds(grid, span, 0, -1) == POWDER) & (weights(grid, span, 0, -1) < weights(grid, span, 0, 0))
    backward = cells and coins(sweep, span.x, span.y, _DRIFT_DRAW) < 0
    while cells:
        lane = last(cells) if backward else first(cells)
        x, cells = span.x + lane, cells & ~(1 << lane)
        vx = velocity_at(grid, scope, x, span.y)[0]
        if is_falling(grid, x, span.y) and abs(vx) > PACE * _luck(sweep, span):
            _push(grid, scope, x, span.y - 1, 1 if vx > 0 else -1)


@helper
def _luck(sweep: Sweep, span: Span) -> float:
    """From 0 to 1. A current that is faster, in cells a tick, moves its grains a cell."""
    return (coins(sweep, span.x, span.y, _DRIFT_DRAW) & 0xFFFF) / 0x10000


@helper
def _carry_column(grid: Grid, scope: LiquidScope, bed: Bed, x: int, y: int, side: int) -> None:
    """Moves the grain, if any, that lies on the liquid over (x, y)."""
    if is_linked(grid, min(x, x + side), y):
        liquid, speed = material_at(grid, x, y), abs(current_at(grid, scope, min(x, x + side), y))
        while material_at(grid, x, y) == liquid:
            y -= 1
        if kind_at(grid, x, y) == POWDER:
            sinks = has_moved(grid, x, y) or grid.state[place(grid, x, y)] != POWDER
            swept = sinks and speed > bed.thresholds[material_at(grid, x, y)]
            if swept or weight_at(grid, x, y) < grid.materials[liquid].weight:
                _push(grid, scope, x, y, side)


@routine
def _push(grid: Grid, scope: LiquidScope, x: int, y: int, side: int) -> None:
    """Moves a grain to the next column. If it floats, it goes to the surface there, and never onto dry land."""
    to_x, to_y = x + side, y
    if not (kind_at(grid, x, y) == POWDER and within(scope, x, y)):
        return
    while to_y > y - _SWELL and is_standing(grid, to_x, to_y) and weight_at(grid, x, y) < weight_at(grid, to_x, to_y):
        to_y -= 1
    afloat = kind_at(grid, to_x, to_y) == LIQUID or kind_at(grid, to_x, to_y + 1) < POWDER
    if afloat and kind_at(grid, to_x, to_y) < POWDER and within(scope, to_x, to_y):
        displace(grid, scope, x, y, to_x, to_y)
