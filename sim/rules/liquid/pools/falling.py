"""Liquid with air beneath it, in `pools`: it is either the roof of a bubble, or about to fall."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room
from sim.cells.cell import kind_at, swap, weight_at
from sim.cells.grid import AIR, LIQUID, POWDER, RESTLESS, Box, Grid
from sim.cells.marks import mark_cell, moved
from sim.cells.runs import NO_RUN, RunTable
from sim.cells.span import kinds, weights
from sim.cells.sweep import Span
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.liquid.standing import (
    awake_near,
    band_above,
    falling_lanes,
    is_clear,
    is_falling,
    is_standing,
    land,
    set_falling,
    sink,
    standing_lanes,
)

Roofs = NDArray[np.int32]
"""For each standing cell with air beneath it, in reading order: x, y and the pocket (`NO_RUN` under the world)."""

_ROOFS = Scratch("pools.roofs", (np.int32, 3))

_TALLEST_BUBBLE = 32  # from higher than this, liquid is seen to fall
_LARGEST_BUBBLE_AT_EDGE = 256  # in cells. Anything larger there is the open air


@routine
def find_roofs(arena: Directory, grid: Grid, box: Box, pockets: RunTable) -> Roofs:
    total = grid.width
    while True:
        roofs = room(arena, _ROOFS, total)
        total = _list_roofs(grid, box, pockets, roofs)
        if total <= len(roofs):
            return roofs[:total]


@routine
def _list_roofs(grid: Grid, box: Box, pockets: RunTable, roofs: Roofs) -> int:
    """Counts the roofs, and writes as many as fit."""
    left, top, right, bottom = box
    count = 0
    for y in range(top + 1, bottom):
        for run in range(pockets.rows[y], pockets.rows[y + 1]):
            start, stop = signed(pockets.start[run]), signed(pockets.stop[run])
            count = _add_roofs(grid, roofs, count, start, stop, y - 1, signed(pockets.part[run]))
    if bottom == grid.height and kind_at(grid, left, bottom) == AIR:
        count = _add_roofs(grid, roofs, count, left, right, bottom - 1, signed(NO_RUN))
    return count


@helper
def _add_roofs(grid: Grid, roofs: Roofs, count: int, start: int, stop: int, y: int, pocket: int) -> int:
    for x in range(start, stop, LANES):
        cells = standing_lanes(grid, x, y) & between(0, stop - x)
        while cells:
            if count < len(roofs):
                roofs[count, 0], roofs[count, 1], roofs[count, 2] = x + first(cells), y, pocket
            count, cells = count + 1, rest(cells)
    return count


@routine
def release(grid: Grid, box: Box, pockets: RunTable, roofs: Roofs) -> bool:
    """Sets each column falling that is not the roof of a bubble. Returns whether there was one."""
    released = False
    for nth in range(len(roofs)):
        x, y, pocket = signed(roofs[nth, 0]), signed(roofs[nth, 1]), signed(roofs[nth, 2])
        gives = is_falling(grid, x, y + 1) or is_clear(grid, x, y + 1, weight_at(grid, x, y))
        if gives and not _caps_bubble(grid, pockets, pocket, x, y):
            while y >= box[1] and is_standing(grid, x, y):
                set_falling(grid, x, y, True)
                mark_cell(grid, RESTLESS, x, y)
                y -= 1
            released = True
    return released


@helper
def _caps_bubble(grid: Grid, pockets: RunTable, pocket: int, x: int, y: int) -> bool:
    """Whether the air under a cell is a bubble: not very tall, and under a column that reaches above it."""
    if pocket == NO_RUN or (pockets.at_edge[pocket] and pockets.size[pocket] > _LARGEST_BUBBLE_AT_EDGE):
        return False
    if not 0 < _air_beneath(grid, x, y) <= _TALLEST_BUBBLE:
        return False
    while is_standing(grid, x, y) and pocket < pockets.rows[y + 1]:  # a pocket is named after its highest run
        y -= 1
    return is_standing(grid, x, y)


@helper
def _air_beneath(grid: Grid, x: int, y: int) -> int:
    weight, rows = weight_at(grid, x, y), 0
    while rows <= _TALLEST_BUBBLE and y + rows < grid.height and is_clear(grid, x, y + rows + 1, weight):
        rows += 1
    return rows


@routine
def lift_bubbles(grid: Grid, box: Box, roofs: Roofs) -> None:
    """Moves each roof to the floor of its bubble, which rises a row and keeps its shape."""
    for nth in range(len(roofs)):
        x, y = signed(roofs[nth, 0]), signed(roofs[nth, 1])
        floor = min(y + _air_beneath(grid, x, y), box[3] - 1)
        if floor > y and is_standing(grid, x, y):
            swap(grid, x, y, x, floor)


@routine
def fall(grid: Grid, box: Box) -> None:
    """Moves falling liquid down a row, and any liquid down through lighter powder.

    This is no sweep, because one would leave out the cells that have just been spilt, and tear the stream.
    """
    left, top, right, bottom = box
    for x in range(left & -LANES, right, LANES):
        y, stream = bottom - 1, 0
        while y >= top:
            if awake_near(grid, x, x + LANES, y):
                y, stream = y - 1, _fall_span(grid, Span(x, y, between(left - x, right - x)), stream)
            else:
                y, stream = band_above(y), 0


@helper
def _fall_span(grid: Grid, span: Span, stream: int) -> int:
    """`stream` is what was falling in the row beneath, and the same is returned for this one.

    Only the head of a stream lands, or the whole stream would join the pool at once.
    """
    x, y, cells = span
    falling = cells & falling_lanes(grid, x, y)
    on_powder = cells & standing_lanes(grid, x, y) & (kinds(grid, span, 0, 1) == POWDER) & ~moved(grid, x, y)
    if falling | on_powder:
        afloat = falling & (kinds(grid, span, 0, 1) == LIQUID)
        stopped = afloat | sink(grid, span, (falling | on_powder) & ~afloat)
        for dy in range(2):
            _touch_down(grid, Span(x, y + dy, falling & ~stream & (~stopped if dy else stopped)))
    return falling


@helper
def _touch_down(grid: Grid, span: Span) -> None:
    clear = (kinds(grid, span, 0, 1) < LIQUID) & (weights(grid, span, 0, 1) < weights(grid, span, 0, 0))
    land(grid, span, span.cells & ~clear & ~falling_lanes(grid, span.x, span.y + 1))
