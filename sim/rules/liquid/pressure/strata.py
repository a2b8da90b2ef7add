"""Cuts standing liquid into strata: stretches of one liquid in one column.

Strata that lie on each other, lightest on top, are a stack. Liquid that something has just sunk or risen through is
left out, and counts as a wall until it is still: a cloud of sand would otherwise make a stratum of every other cell.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import amount_at, material_at
from sim.cells.grid import (
    AMOUNT_SHIFT,
    BAND,
    FULL,
    KIND_MASK,
    LIQUID,
    MARGIN_X,
    MARGIN_Y,
    MATERIAL_MASK,
    MOVED,
    POWDER,
    Grid,
    index,
)
from sim.compiled.bits import between, count, first, rest, shifted, signed
from sim.compiled.kernel import helper, kernel
from sim.compiled.lanes import LANES, load
from sim.rules.liquid.pressure.drops import Scope
from sim.rules.liquid.standing import standing_lanes

Node = Any
"""A record of `NODE`: a stratum, or a pocket of air."""

NODE = np.dtype(
    [
        *((name, np.int64) for name in ("x", "top", "bottom", "material", "volume")),  # rows from `top` up to `bottom`
        ("rows", np.int64),  # how many it needs for its volume
        ("air", np.int64),  # on top of its stack: OUTSIDE, CLOSED, or the node of a pocket
        ("density", np.float64),
        ("floor", np.float64),  # the heights of its ends, from the volumes and not from whole cells
        ("level", np.float64),
        ("surface", np.float64),  # the level of its stack
        ("surplus", np.float64),  # volume that it must get rid of, in cells
        ("pressure", np.float64),  # as it would be at row 0, in cells of water
        ("gain", np.float64),  # in cells, this tick
        ("inflow", np.float64, 2),  # from the left and from the right
        ("momentum", np.float64, 2),
        ("uneven", np.bool_),  # whether a cell under its top is not exactly full
        ("buried", np.bool_),  # whether the stratum before it lies on it, in the same stack
        ("nozzle", np.bool_),
    ],
    align=True,
)

# What is remembered of each row of 64 cells: those in strata, where a stratum starts or ends, and those not just full.
_WET, _CUT, _ODD = range(3)
_CROWD = 6


class Strata(NamedTuple):
    nodes: NDArray[Any]  # strata by column, from the top down, and then the pockets
    starts: NDArray[np.int32]  # the strata of column x are those from starts[x + 1] up to starts[x + 2]
    total: int


class Survey:
    """Finds the strata, and looks again only at the tiles that are awake."""

    def __init__(self, grid: Grid) -> None:
        self._masks = np.zeros((*grid.marks.shape[1:], 3), np.int64)
        self._eventful = np.zeros(grid.awake.shape, np.bool_)
        self._starts = np.zeros(grid.width + 3, np.int32)
        self._cursors = np.zeros(LANES, np.int64)
        self._nodes = np.zeros(0, NODE)
        self._window: tuple[int, ...] = ()

    def take(self, grid: Grid, scope: Scope, pockets: int) -> Strata:
        afresh, self._window = self._window != scope[:4], scope[:4]
        total = _count(grid, scope, self._masks, self._eventful, self._starts, afresh)
        if self._nodes.size < total + pockets:
            self._nodes = np.zeros(2 * (total + pockets), NODE)
        strata = Strata(self._nodes, self._starts, total)
        _describe(grid, self._masks, self._eventful, strata, self._cursors)
        return strata


@helper
def beside(strata: Strata, nth: int, side: int) -> tuple[int, int]:
    """The strata in the next column that share a row with one: the first, and one past the last."""
    node = strata.nodes[nth]
    low, end = signed(strata.starts[node.x + side + 1]), signed(strata.starts[node.x + side + 2])
    high = end
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if strata.nodes[middle].bottom <= node.top else (low, middle)
    while high < end and strata.nodes[high].top < node.bottom:
        high += 1
    return low, high


@helper
def is_stacked(strata: Strata, nth: int) -> bool:
    """Whether a stratum lies on the next one."""
    return nth + 1 < strata.total and strata.nodes[nth + 1].buried


@kernel
def _count(
    grid: Grid,
    scope: Scope,
    masks: NDArray[np.int64],
    eventful: NDArray[np.bool_],
    starts: NDArray[np.int32],
    afresh: bool,
) -> int:
    starts[:] = 0
    for column in range(MARGIN_X // LANES, (grid.width - 1 + MARGIN_X) // LANES + 1):
        for band in range(MARGIN_Y // BAND, (grid.height + MARGIN_Y) // BAND + 1):
            if afresh or grid.awake[column, band] or grid.awake[column, band - 1]:
                eventful[column, band] = _scan_tile(grid, scope, masks[column], column, band)
            for row in range(band * BAND, (band + eventful[column, band]) * BAND):
                tops = masks[column, row, _CUT] & masks[column, row, _WET]
                while tops:
                    starts[column * LANES - MARGIN_X + first(tops) + 2] += 1
                    tops = rest(tops)
    for x in range(1, starts.size):
        starts[x] += starts[x - 1]
    return signed(starts[-1])


@helper
def _scan_tile(grid: Grid, scope: Scope, masks: NDArray[np.int64], column: int, band: int) -> bool:
    x, events = column * LANES - MARGIN_X, 0
    for row in range(band * BAND, (band + 1) * BAND):
        y, above = row - MARGIN_Y, masks[row - 1, _WET]
        wet = standing_lanes(grid, x, y) if scope.top <= y < scope.bottom else 0
        if wet:
            wet &= between(scope.left - x, scope.right - x) & ~_churned(grid, x, y, grid.marks[MOVED, column, row])
        cut, odd = wet ^ above, 0
        if wet:
            matter = load(grid.matter, index(grid, x, y))
            cut |= wet & (((matter ^ load(grid.matter, index(grid, x, y - 1))) & MATERIAL_MASK) != 0)
            odd = wet & (matter >> AMOUNT_SHIFT != FULL)
        masks[row, _WET], masks[row, _CUT], masks[row, _ODD] = wet, cut, odd
        events |= cut | odd
    return events != 0


@helper
def _churned(grid: Grid, x: int, y: int, moves: int) -> int:
    """The cells that have just moved and, where they are a crowd, those between them."""
    kind = load(grid.state, index(grid, x, y)) & KIND_MASK
    moves &= (kind == LIQUID) | (kind == POWDER)
    if count(moves) < _CROWD:
        return moves
    leftward = rightward = moves
    for lanes in (1, 2, 4, 8):
        leftward, rightward = leftward | shifted(leftward, -lanes), rightward | shifted(rightward, lanes)
    return leftward & rightward


@kernel
def _describe(
    grid: Grid, masks: NDArray[np.int64], eventful: NDArray[np.bool_], strata: Strata, cursors: NDArray[np.int64]
) -> None:
    for left in range(0, grid.width, LANES):
        column, width = (left + MARGIN_X) // LANES, min(LANES, grid.width - left)
        if strata.starts[left + 1] < strata.starts[left + width + 1]:
            for lane in range(width):
                cursors[lane] = strata.starts[left + lane + 1] - 1
            for band in range(eventful.shape[1]):
                for row in range(band * BAND, (band + eventful[column, band]) * BAND):
                    _describe_row(grid, masks[column], strata.nodes, cursors, left, row)


@helper
def _describe_row(
    grid: Grid, masks: NDArray[np.int64], nodes: NDArray[Any], cursors: NDArray[np.int64], left: int, row: int
) -> None:
    y, events = row - MARGIN_Y, masks[row, _CUT] | masks[row, _ODD]
    while events:
        lane, events = first(events), rest(events)
        x, cut = left + lane, masks[row, _CUT] >> lane & 1
        if cut & masks[row - 1, _WET] >> lane:
            ending = nodes[cursors[lane]]
            ending.bottom, ending.volume = y, ending.volume + (y - ending.top) * FULL
        if cut & masks[row, _WET] >> lane:
            cursors[lane] += 1
            new = nodes[cursors[lane]]
            new.x, new.top, new.material = x, y, material_at(grid, x, y)
            new.volume, new.uneven = amount_at(grid, x, y) - FULL, False
        elif not cut:
            nodes[cursors[lane]].volume += amount_at(grid, x, y) - FULL
            nodes[cursors[lane]].uneven = True
