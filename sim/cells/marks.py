"""What changed this tick, and so what is awake.

A tile is awake from the moment one of its cells is marked until the end of the next tick. Sweeps visit every cell
in reach of an awake tile, so sleep is exact as long as a rule marks each cell that it changes, or might by chance.
"""

import numpy as np

from sim.cells.grid import BAND, CHUNK, MARGIN_X, MARGIN_Y, MOVED, RECORD, REPAINT, Grid
from sim.jit.bits import window
from sim.jit.kernel import helper


@helper
def mark(grid: Grid, which: int, x: int, y: int, cells: int) -> None:
    """Marks `cells`, a mask whose first lane is at (x, y), as MOVED or RESTLESS."""
    column, lane, row = np.uint64((x + MARGIN_X) >> 6), (x + MARGIN_X) & 63, np.uint64(y + MARGIN_Y)
    _mark_word(grid, which, column, row, cells << lane)
    _mark_word(grid, which, column + np.uint64(1), row, window(window(cells, 0, 1), 0, 63 - lane))


@helper
def mark_cell(grid: Grid, which: int, x: int, y: int) -> None:
    _mark_word(grid, which, np.uint64((x + MARGIN_X) >> 6), np.uint64(y + MARGIN_Y), 1 << ((x + MARGIN_X) & 63))


@helper
def moved(grid: Grid, x: int, y: int) -> int:
    """Which of the 64 cells from (x, y) are marked MOVED."""
    column, row = np.uint64((x + MARGIN_X) >> 6), np.uint64(y + MARGIN_Y)
    return window(grid.marks[MOVED, column, row], grid.marks[MOVED, column + np.uint64(1), row], (x + MARGIN_X) & 63)


@helper
def has_moved(grid: Grid, x: int, y: int) -> bool:
    word = grid.marks[MOVED, np.uint64((x + MARGIN_X) >> 6), np.uint64(y + MARGIN_Y)]
    return (word >> ((x + MARGIN_X) & 63)) & 1 != 0


@helper
def wake(grid: Grid, x: int, y: int) -> None:
    """Has the next sweeps visit a cell, though nothing is marked there."""
    column = (x + MARGIN_X) >> 6
    grid.awake[column, 0] = grid.awake[column, (y + MARGIN_Y) // BAND] = 1


@helper
def wake_box(grid: Grid, left: int, top: int, right: int, bottom: int) -> None:
    """`wake`, for a rectangle that lies in the world and is not empty."""
    for column in range((left + MARGIN_X) >> 6, ((right - 1 + MARGIN_X) >> 6) + 1):
        grid.awake[column, (top + MARGIN_Y) // BAND : (bottom - 1 + MARGIN_Y) // BAND + 1] = 1
        grid.awake[column, 0] = 1


@helper
def announce(grid: Grid, x: int, y: int) -> None:
    """`Cells.wake` and `Cells.touch`, for a cell that changes after the tick's marks have been read."""
    wake(grid, x, y)
    grid.touched[y // CHUNK, x // CHUNK] |= REPAINT | RECORD


@helper
def _mark_word(grid: Grid, which: int, column: np.uint64, row: np.uint64, cells: int) -> None:
    # Writing nothing for an empty mask keeps a thread out of words that another may own.
    if cells:
        grid.marks[which, column, row] |= cells
        grid.awake[column, row // np.uint64(BAND)] = 1
        grid.awake[column, 0] = 1
