"""The air that liquid meets: outside, sealed in a pocket, or loose as a bubble.

Gas, flame and liquid in flight count as air, so a waterfall seals nothing behind it.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room
from sim.cells.cell import kind_at, swap
from sim.cells.grid import AIR, FIRE, GAS, KIND_MASK, LIQUID, POWDER, Grid, index, within
from sim.cells.runs import NO_RUN, RunStore, RunTable, run_at, spoil_awake, updated_runs
from sim.cells.span import kinds, shift
from sim.cells.sweep import Span
from sim.jit.bits import between, count, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import LiquidScope
from sim.physics.liquid.standing import FALLING, is_standing, standing_lanes

OUTSIDE = -1
"""Air that touches an edge of the window."""

CLOSED = -2
"""No air, or air that the network takes for a wall: a bubble, or a pocket too flat to have a surface."""


class Pockets(NamedTuple):
    runs: RunTable
    number: NDArray[np.int32]  # by part: OUTSIDE, CLOSED, or which pocket it is
    total: int


_AIR = RunStore.named("liquid.air", (AIR, GAS, FIRE, LIQUID | FALLING))
_NUMBERS = Scratch("liquid.air.numbers", np.int32)


@routine
def lift_bubbles(arena: Directory, grid: Grid, scope: LiquidScope) -> Pockets:
    """Raises every bubble a row, and returns the pockets that stay."""
    spoil_awake(arena, _AIR, grid)
    runs = updated_runs(arena, _AIR, grid, (scope.left, scope.top, scope.right, scope.bottom))
    numbers = room(arena, _NUMBERS, runs.part.size)
    return Pockets(runs, numbers, _lift_bubbles(grid, scope, runs, numbers))


@routine
def air_at(pockets: Pockets, scope: LiquidScope, x: int, y: int) -> int:
    """The air in a cell that liquid can fly through."""
    if not within(scope, x, y):
        return OUTSIDE
    run = run_at(pockets.runs, x, y)
    return CLOSED if run == NO_RUN else signed(pockets.number[pockets.runs.part[run]])


@routine
def _lift_bubbles(grid: Grid, scope: LiquidScope, runs: RunTable, numbers: NDArray[np.int32]) -> int:
    _weigh_ceilings(grid, scope, runs, numbers)
    pockets = 0
    for y in range(scope.top, scope.bottom):
        for run in range(runs.rows[y], runs.rows[y + 1]):
            part, start, stop = signed(runs.part[run]), signed(runs.start[run]), signed(runs.stop[run])
            if part == run:
                if runs.at_edge[part]:
                    numbers[part] = OUTSIDE
                elif numbers[part] > 0 or runs.size[part] == stop - start:
                    numbers[part] = CLOSED
                else:
                    numbers[part], pockets = pockets, pockets + 1
            if numbers[part] != OUTSIDE and not (numbers[part] == CLOSED and _rise(grid, start, stop, y)):
                _slide_out(grid, scope, start, stop, y)
    return pockets


@helper
def _weigh_ceilings(grid: Grid, scope: LiquidScope, runs: RunTable, balance: NDArray[np.int32]) -> None:
    """For each sealed part, how much more of its ceiling is liquid than solid. A bubble's is mostly liquid."""
    for y in range(scope.top, scope.bottom):
        for run in range(runs.rows[y], runs.rows[y + 1]):
            part, stop = runs.part[run], signed(runs.stop[run])
            balance[run] = 0
            for x in range(runs.start[run], 0 if runs.at_edge[part] else stop, LANES):
                cells, solid = between(0, stop - x), (load(grid.state, index(grid, x, y - 1)) & KIND_MASK) >= POWDER
                balance[part] += count(cells & standing_lanes(grid, x, y - 1)) - count(cells & solid)


@helper
def _rise(grid: Grid, start: int, stop: int, y: int) -> bool:
    """Swaps air with the liquid over it. The rows below hand that liquid on, so a bubble keeps its shape."""
    risen = 0
    for x in range(start, stop, LANES):
        span = Span(x, y, between(0, stop - x))
        rising = span.cells & (kinds(grid, span, 0, 0) == AIR) & standing_lanes(grid, x, y - 1)
        shift(grid, span, rising, 0, -1)
        risen |= rising
    return risen != 0


@helper
def _slide_out(grid: Grid, scope: LiquidScope, start: int, stop: int, y: int) -> None:
    """Moves air a cell along a ceiling, toward the nearest way up."""
    left, right = _way_up(grid, scope, start, y, -1), _way_up(grid, scope, stop - 1, y, 1)
    if left or right:
        leftward = not right or 0 < 2 * left < 2 * right + (scope.dice & 1)
        tail, ahead = (stop - 1, start - 1) if leftward else (start, stop)
        if kind_at(grid, tail, y) == AIR and kind_at(grid, tail, y - 1) >= POWDER:
            swap(grid, tail, y, ahead, y)


@routine
def _way_up(grid: Grid, scope: LiquidScope, x: int, y: int, side: int) -> int:
    """How far the ceiling goes on over the liquid beside a cell, or 0 if a wall comes first.

    It is also 0 if it ends in air. That liquid is a surface, which the network would draw back as fast as it slid in.
    """
    distance = 0
    if not is_standing(grid, x + side, y):
        return 0
    while kind_at(grid, x, y - 1) >= POWDER:
        x, distance = x + side, distance + 1
        if kind_at(grid, x, y) >= POWDER or not within(scope, x, y):
            return 0
    return distance if kind_at(grid, x, y - 1) == LIQUID else 0
