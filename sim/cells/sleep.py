"""The end of a tick: what stayed still goes to sleep, and what crossed an open edge is gone."""

import numpy as np

from sim.cells.cell import write
from sim.cells.grid import BAND, CHUNK, MARGIN_X, MARGIN_Y, MOVED, RECORD, REPAINT, RESTLESS, Grid
from sim.jit.bits import between, count, first, rest
from sim.jit.kernel import helper, routine


@routine
def close_tick(grid: Grid) -> int:
    """Puts unmarked tiles to sleep, flags the chunks of the others, and clears the marks. Returns the cells marked."""
    active = 0
    for column in range(grid.awake.shape[0]):
        if grid.awake[column, 0]:
            grid.awake[column, 0] = 0
            for band in range(1, grid.marks.shape[2] // BAND):
                if grid.awake[column, band]:
                    active += _close_tile(grid, column, band)
    return active


@helper
def _close_tile(grid: Grid, column: int, band: int) -> int:
    left, top = column * 64 - MARGIN_X, band * BAND - MARGIN_Y
    if left < 0 or left + 64 > grid.width or top < 0 or top + BAND > grid.height:
        _empty_margin(grid, column, left, top)
    active = 0
    moves, stirs = grid.marks[MOVED, column], grid.marks[RESTLESS, column]
    for step in range(BAND):
        row = np.uint64(band * BAND + step)
        active += count(moves[row] | stirs[row])
        moves[row] = stirs[row] = 0
    if active == 0:
        grid.awake[column, band] = 0
        return 0
    grid.awake[column, 0] = 1
    if 0 <= top < grid.height and 0 <= left < grid.width:
        grid.touched[top // CHUNK, left // CHUNK] |= REPAINT | RECORD
    return active


@helper
def _empty_margin(grid: Grid, column: int, left: int, top: int) -> None:
    for y in range(top, top + BAND):
        leavers = grid.marks[MOVED, column, y + MARGIN_Y]
        if 0 <= y < grid.height:
            leavers &= ~between(-left, grid.width - left)
        while leavers:
            write(grid, left + first(leavers), y, 0, 0)
            leavers = rest(leavers)
