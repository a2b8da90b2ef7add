"""Grains that liquid takes from the bed: each hops downstream over the ground, as far as the current lasts."""

import math

import numpy as np

from sim.cells.cell import amount_at, kind_at, material_at, place, weight_at
from sim.cells.grid import FULL, LIQUID, POWDER, REACH_X, REACH_Y, RESTLESS, Grid, index, within
from sim.cells.marks import has_moved, mark_cell, moved
from sim.cells.span import kinds
from sim.cells.sweep import Span, Sweep, chance, coins, either_side
from sim.jit.bits import first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.liquid.drops import PACE, LiquidScope, current_at, velocity_at
from sim.physics.liquid.speeds import is_linked
from sim.physics.liquid.standing import is_falling, is_standing
from sim.physics.powder.clearance import gives_way_at
from sim.rules.erosion.displacing import displace
from sim.rules.erosion.thresholds import Bed

_PICK_UP = 0.6  # the chance in a tick, for each cell a tick by which the threshold is passed
_HOP_TICKS = 40  # a hop is at most as long as the way that the liquid goes in this time
_LONGEST_HOP = REACH_X - 4
_COASTS = 4  # columns, through slack water
_NOOK_REACH = 6
_SHELTER = 0.25  # the share of its chance that a grain has in a level bed
_CLIMB, _DROP = 2, 3  # rows, for each column of a hop
_ORDER_DRAW, _PICK_DRAW, _HOP_DRAW, _SIDE_DRAW = range(4)


@helper
def scour(grid: Grid, sweep: Sweep, scope: LiquidScope, bed: Bed, span: Span) -> None:
    """The span's cells are standing, and keep a current. Each works on the sill that its current passes over."""
    cells = span.cells & (_settled(grid, span.x, span.y + 1) | _settled(grid, span.x + 1, span.y + 1))
    y, backward = span.y, cells and coins(sweep, span.x, span.y, _ORDER_DRAW) & 1
    while cells:
        lane = last(cells) if backward else first(cells)
        x, cells = span.x + lane, cells & ~(1 << lane)
        if is_linked(grid, x, y):
            current = current_at(grid, scope, x, y)
            side, upstream = (1, x) if current > 0 else (-1, x + 1)
            sill = upstream if kind_at(grid, upstream, y + 1) >= POWDER else upstream + side
            _pick_up(grid, sweep, scope, bed, sill, y + 1, side, abs(current), 1.0)


@routine
def strike(grid: Grid, sweep: Sweep, scope: LiquidScope, bed: Bed, span: Span) -> None:
    """The span's cells are in flight. Each works on the grain that it skims over or is about to hit."""
    cells, near = span.cells, 0
    for dy in range(1, REACH_Y + 1):
        near |= kinds(grid, span, 0, dy) == POWDER
    cells &= near
    y, backward = span.y, coins(sweep, span.x, span.y, _ORDER_DRAW) & 2
    while cells:
        lane = last(cells) if backward else first(cells)
        x, cells = span.x + lane, cells & ~(1 << lane)
        if is_falling(grid, x, y):
            vx, vy = velocity_at(grid, scope, x, y)
            ground = y + 1
            while ground <= y + min(vy // PACE, REACH_Y - 1) and kind_at(grid, x, ground) < POWDER:
                ground += 1
            side = np.sign(vx) if vx else either_side(sweep, x, y, _SIDE_DRAW)
            speed, fill = math.sqrt(vx * vx + vy * vy) / PACE, min(amount_at(grid, x, y) / FULL, 1.0)
            _pick_up(grid, sweep, scope, bed, x, ground, side, speed, fill)


@helper
def _settled(grid: Grid, x: int, y: int) -> int:
    """Which of the 64 cells from (x, y) are grains at rest."""
    return (load(grid.state, index(grid, x, y)) == POWDER) & ~moved(grid, x, y)


@helper
def _pick_up(
    grid: Grid, sweep: Sweep, scope: LiquidScope, bed: Bed, x: int, y: int, side: int, speed: float, fill: float
) -> None:
    if grid.state[place(grid, x, y)] == POWDER and not has_moved(grid, x, y) and within(scope, x, y):
        threshold = bed.thresholds[material_at(grid, x, y)]
        if speed > threshold and bed.rate:
            mark_cell(grid, RESTLESS, x, y)
            exposure = _SHELTER if min(kind_at(grid, x - 1, y), kind_at(grid, x + 1, y)) >= POWDER else 1.0
            if chance(sweep, x, y, _PICK_DRAW, _PICK_UP * bed.rate * fill * exposure * (speed - threshold)):
                length = 1 + (coins(sweep, x, y, _HOP_DRAW) & 0xFFFF) % min(int(speed * _HOP_TICKS) + 1, _LONGEST_HOP)
                _hop(grid, scope, x, y, side, length, threshold)


@routine
def _hop(grid: Grid, scope: LiquidScope, x: int, y: int, side: int, length: int, threshold: float) -> None:
    """It goes from side to side of open cells, and so never through a diagonal wall.

    It ends in the last nook that it has passed, if any, which keeps the bed smooth and the current fast.
    """
    at_x, at_y, nook_x, nook_y, slack, weight = x, y - 1, x, y, 0, weight_at(grid, x, y)
    for _ in range(length if _is_open(grid, scope, at_x, at_y) else 0):
        over = _way_over(grid, scope, at_x, at_y, side)
        if over < 0 or slack == _COASTS:
            break
        at_x, at_y = at_x + side, over
        while at_y < over + _DROP and _sinks_into(grid, scope, weight, at_x, at_y + 1):
            at_y += 1
        if _is_nook(grid, at_x, at_y):
            nook_x, nook_y = at_x, at_y
        slack = 0 if _is_swept(grid, scope, at_x, at_y, side, threshold) else slack + 1
    if nook_x != x and abs(at_x - nook_x) <= _NOOK_REACH:
        at_x, at_y = nook_x, nook_y
    if at_x != x:
        displace(grid, scope, x, y, at_x, at_y)


@helper
def _is_nook(grid: Grid, x: int, y: int) -> bool:
    """Whether a cell has level ground under it, and a step beside it."""
    level = min(kind_at(grid, x - 1, y + 1), kind_at(grid, x, y + 1), kind_at(grid, x + 1, y + 1)) >= POWDER
    return level and max(kind_at(grid, x - 1, y), kind_at(grid, x + 1, y)) >= POWDER


@helper
def _is_open(grid: Grid, scope: LiquidScope, x: int, y: int) -> bool:
    return kind_at(grid, x, y) < POWDER and within(scope, x, y)


@helper
def _sinks_into(grid: Grid, scope: LiquidScope, weight: int, x: int, y: int) -> bool:
    return gives_way_at(grid, x, y, weight) and within(scope, x, y)


@helper
def _way_over(grid: Grid, scope: LiquidScope, x: int, y: int, side: int) -> int:
    """The row in which a grain can go on to the next column, or -1. Only liquid lifts it over a step."""
    for row in range(y, y - _CLIMB - 1, -1):
        if not _is_open(grid, scope, x, row) or (row < y and kind_at(grid, x, row) != LIQUID):
            break
        if _is_open(grid, scope, x + side, row):
            return row
    return -1


@helper
def _is_swept(grid: Grid, scope: LiquidScope, x: int, y: int, side: int, threshold: float) -> bool:
    """Whether a grain that has come to a cell is carried on from it."""
    if not is_standing(grid, x, y):
        return is_falling(grid, x, y)
    link = min(x, x + side)
    for row in range(y, y - _CLIMB - 1, -1):
        if is_linked(grid, link, row):
            return side * current_at(grid, scope, link, row) > threshold
    return False
