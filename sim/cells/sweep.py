"""The order in which rules visit cells: `for span in spans(grid, sweep)`.

The world is cut into full-height strips. Every other strip is swept row by row, then those between. Strips swept
together lie too far apart to touch the same cell or mark, so any number of threads gives the same result. The cuts move
at random each tick, so no seam can form.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import BAND, KIND_MASK, MARGIN_X, MARGIN_Y, REACH_X, Grid, index
from sim.cells.marks import moved
from sim.jit.atomic import add, current
from sim.jit.bits import between, scramble
from sim.jit.iterators import iterator
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load, prefetch

STRIP = 2 * LANES
BOTTOM_UP, TOP_DOWN = -1, 1
CLAIMED, FINISHED, SPINS = range(3)

_SPANS_IN_ROW = STRIP // LANES
_ROWS_AHEAD = 3
_NO_STRIP = -1 << 30


class Sweep(NamedTuple):
    """One pass over the cells of one kind."""

    strips: NDArray[np.int64]  # how many strips all threads have CLAIMED and FINISHED, and the leader's idle SPINS
    leads: bool  # whether this thread waits for the others at the end
    dice: int  # a hash of seed, tick and family
    kind: int
    direction: int
    left: int
    top: int
    right: int
    bottom: int


class Span(NamedTuple):
    """Sixty-four cells of one row."""

    x: int
    y: int
    cells: int  # those of the sweep's kind that have not moved yet this tick


class _Cursor(NamedTuple):
    span: Span
    strip: int  # its left edge
    nth: int  # which span of the strip's row
    last_row: int  # of the band being swept


@helper
def coins(sweep: Any, x: int, y: int, draw: int) -> int:
    """Sixty-four random bits, from any record with `dice`. `draw` (0 to 65,535) tells apart uses at one place."""
    return scramble(sweep.dice ^ ((draw << 44) | ((y + MARGIN_Y) << 22) | (x + MARGIN_X)))


@helper
def chance(sweep: Sweep, x: int, y: int, draw: int, probability: float) -> bool:
    return (coins(sweep, x, y, draw) & 0xFFFFFF) < probability * 0x1000000


@helper
def either_side(sweep: Sweep, x: int, y: int, draw: int) -> int:
    """-1 or 1, at random."""
    return (coins(sweep, x, y, draw) & 2) - 1


@helper
def _advance(grid: Grid, sweep: Sweep, cursor: _Cursor) -> _Cursor:
    """The next span that has cells to move; one with none ends the sweep."""
    y, strip, nth, last_row = cursor.span.y, cursor.strip, cursor.nth, cursor.last_row
    while True:
        nth += 1
        if nth == _SPANS_IN_ROW or strip == _NO_STRIP:
            nth = 0
            if y == last_row:
                strip, y, last_row = _next_band(grid, sweep, strip, y + sweep.direction)
                if strip == _NO_STRIP:
                    return _Cursor(Span(0, 0, 0), strip, 0, 0)
            else:
                y += sweep.direction
        x = strip + LANES * (nth if (y ^ (sweep.dice >> 16)) & 1 else _SPANS_IN_ROW - 1 - nth)
        if sweep.left - LANES < x < sweep.right:
            cells = (load(grid.state, index(grid, x, y)) & KIND_MASK) == sweep.kind
            if cells:
                cells &= between(sweep.left - x, sweep.right - x) & ~moved(grid, x, y)
                if cells:
                    _fetch(grid, index(grid, x, y + _ROWS_AHEAD * sweep.direction))
                    return _Cursor(Span(x, y, cells), strip, nth, last_row)


@helper
def _fetch(grid: Grid, at: int) -> None:
    """The rows of a strip lie too far apart for the processor to see the next one coming."""
    prefetch(grid.weight, at)
    prefetch(grid.matter, at)
    for layer in range(grid.narrow.shape[0]):
        prefetch(grid.narrow[layer], at)
    for layer in range(grid.wide.shape[0]):
        prefetch(grid.wide[layer], at)


@routine
def _next_band(grid: Grid, sweep: Sweep, strip: int, y: int) -> tuple[int, int, int]:
    """The strip, first row and last row of the next band that holds the kind, with something awake in reach."""
    while True:
        if strip != _NO_STRIP:
            first = max(strip - REACH_X + MARGIN_X, 0) >> 6
            stop = min(((strip + STRIP - 1 + REACH_X + MARGIN_X) >> 6) + 1, grid.awake.shape[0])
            while _any_awake(grid, first, stop, 0, 0) and sweep.top <= y < sweep.bottom:
                band = (y + MARGIN_Y) // BAND
                top = band * BAND - MARGIN_Y
                last_row = max(top, sweep.top) if sweep.direction == BOTTOM_UP else min(top + BAND, sweep.bottom) - 1
                if _any_awake(grid, first, stop, band - 1, band + 1) and _holds(grid, sweep.kind, strip, top):
                    return strip, y, last_row
                y = last_row + sweep.direction
            add(sweep.strips, FINISHED, 1)
        strip = _claim_strip(grid, sweep)
        if strip == _NO_STRIP:
            return strip, 0, 0
        y = sweep.bottom - 1 if sweep.direction == BOTTOM_UP else sweep.top


@helper
def _any_awake(grid: Grid, first_column: int, stop_column: int, first_band: int, last_band: int) -> bool:
    found = 0
    for column in range(first_column, stop_column):
        for band in range(first_band, last_band + 1):
            found |= grid.awake[np.uint64(column), np.uint64(band)]
    return found != 0


@helper
def _holds(grid: Grid, kind: int, strip: int, top: int) -> bool:
    """Whether a band of a strip has a cell of a kind. With no branch between them, its rows are fetched together."""
    found = 0
    for nth in range(BAND * _SPANS_IN_ROW):
        at = index(grid, strip + LANES * (nth % _SPANS_IN_ROW), top + nth // _SPANS_IN_ROW)
        found |= (load(grid.state, at) & KIND_MASK) == kind
    return found != 0


@helper
def _claim_strip(grid: Grid, sweep: Sweep) -> int:
    """Takes the next strip that no thread has, once it is safe to sweep."""
    offset, parity = sweep.dice & (STRIP - 1), (sweep.dice >> 17) & 1
    total = (grid.width + offset + STRIP - 1) // STRIP
    early = (total + 1 - parity) // 2
    claim = add(sweep.strips, CLAIMED, 1)
    if claim >= total:
        _await_strips(sweep, total if sweep.leads else 0)
        return _NO_STRIP
    if claim < early:
        return (2 * claim + parity) * STRIP - offset
    _await_strips(sweep, early)
    return (2 * (claim - early) + 1 - parity) * STRIP - offset


@helper
def _await_strips(sweep: Sweep, finished: int) -> None:
    spins = 0
    while current(sweep.strips, FINISHED) < finished:
        spins += 1
    if sweep.leads:
        sweep.strips[SPINS] += spins


spans: Callable[[Grid, Sweep], Iterator[Span]] = iterator(_advance, _Cursor(Span(0, 0, 0), _NO_STRIP, 0, 0))
"""The awake spans of this thread's strips. A kernel loops over it once and to the end, or other threads would wait."""
