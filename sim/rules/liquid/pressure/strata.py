"""Cuts standing liquid into strata: stretches of one liquid in one column.

Strata that lie on each other, lightest on top, are a stack.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.cell import amount_at, material_at
from sim.cells.grid import BAND, FULL, MARGIN_X, MARGIN_Y, Grid
from sim.cells.runs import RunTable
from sim.jit.bits import first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.liquid.drops import LiquidScope
from sim.rules.liquid.pressure.tiles import CUT, EVENTFUL, FIRST_SCAN, ODD, WET, Tiles, scan_tiles, tiles_in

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


class Strata(NamedTuple):
    nodes: NDArray[Any]  # strata by column, from the top down, and then the pockets
    starts: NDArray[np.int32]  # the strata of column x are those from starts[x + 1] up to starts[x + 2]
    total: int


_NODES = Scratch("liquid.nodes", NODE)
_STARTS = Scratch("liquid.starts", np.int32)
_CURSORS = Scratch("liquid.cursors", np.int64)
_LAST = Scratch("liquid.last scan", np.int64)  # its window, and its number


@routine
def find_strata(arena: Directory, grid: Grid, scope: LiquidScope, air: RunTable, pockets: int) -> Strata:
    """The strata that may move, with room after them for the pockets."""
    last, window = room(arena, _LAST, 5), (scope.left, scope.top, scope.right, scope.bottom)
    afresh, scan = window != (last[0], last[1], last[2], last[3]), max(last[4] + 1, FIRST_SCAN)
    (last[0], last[1], last[2], last[3]), last[4] = window, scan
    starts, cursors = shaped(arena, _STARTS, (grid.width + 3,)), shaped(arena, _CURSORS, (LANES,))
    total = 0
    while True:
        nodes = room(arena, _NODES, total + pockets)
        spare = Strata(nodes, starts, nodes.size - pockets)
        total = _take(grid, scope, tiles_in(arena, grid), air, spare, cursors, scan, afresh)
        if total <= spare.total:
            return Strata(nodes, starts, total)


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


@routine
def _take(
    grid: Grid,
    scope: LiquidScope,
    tiles: Tiles,
    air: RunTable,
    spare: Strata,
    cursors: NDArray[np.int64],
    scan: int,
    afresh: bool,
) -> int:
    """Counts the strata, and describes them if there is room."""
    scan_tiles(grid, scope, tiles, air, scan, afresh)
    total = 0
    for left in range(0, grid.width, LANES):
        column, start = (left + MARGIN_X) // LANES, total
        cursors[:] = 0
        for band in range(1, tiles.holds.shape[1] if tiles.reached[column, 0] == scan else 0):
            for row in range(band * BAND, _stop_row(tiles, scan, column, band)):
                tops = tiles.masks[column, row, CUT] & tiles.masks[column, row, WET]
                while tops:
                    cursors[first(tops)] += 1
                    tops = rest(tops)
        for lane in range(min(LANES, grid.width - left)):
            cursors[lane], total = total - 1, total + cursors[lane]
            spare.starts[left + lane + 2] = total
        for band in range(1, tiles.holds.shape[1] if start < total <= spare.total else 0):
            for row in range(band * BAND, _stop_row(tiles, scan, column, band)):
                _describe_row(grid, tiles.masks[column], spare.nodes, cursors, left, row)
    spare.starts[-1] = total
    return total


@helper
def _stop_row(tiles: Tiles, scan: int, column: int, band: int) -> int:
    """One past the last row of a tile, or 0 if it can be skipped."""
    return (band + 1) * BAND if tiles.holds[column, band] & EVENTFUL and tiles.reached[column, band] == scan else 0


@helper
def _describe_row(
    grid: Grid, masks: NDArray[np.int64], nodes: NDArray[Any], cursors: NDArray[np.int64], left: int, row: int
) -> None:
    y, events = row - MARGIN_Y, masks[row, CUT] | masks[row, ODD]
    while events:
        lane, events = first(events), rest(events)
        x, cut = left + lane, masks[row, CUT] >> lane & 1
        if cut & masks[row - 1, WET] >> lane:
            ending = nodes[cursors[lane]]
            ending.bottom, ending.volume = y, ending.volume + (y - ending.top) * FULL
        if cut & masks[row, WET] >> lane:
            cursors[lane] += 1
            new = nodes[cursors[lane]]
            new.x, new.top, new.material = x, y, material_at(grid, x, y)
            new.volume, new.uneven = amount_at(grid, x, y) - FULL, False
        elif not cut:
            nodes[cursors[lane]].volume += amount_at(grid, x, y) - FULL
            nodes[cursors[lane]].uneven = True
