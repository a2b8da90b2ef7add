"""Which cells hold standing liquid, a bit each, and which tiles of them this tick has to look at.

Only tiles that are awake are scanned again. Pressure carries a change through any amount of liquid and sealed air, so
a flood from the awake tiles finds the rest that may move. Whatever it does not reach is at rest, and costs nothing.

Liquid that something has just sunk or risen through is left out, and counts as a wall until it is still. A cloud of
sand would otherwise make a stratum of every other cell.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.grid import (
    AIR,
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
    STATIC,
    Grid,
    index,
)
from sim.cells.marks import moved
from sim.cells.runs import RunTable
from sim.jit.bits import between, count, first, rest, shifted, signed
from sim.jit.kernel import helper
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import PACE, LiquidScope, launch
from sim.physics.liquid.standing import is_standing, standing_lanes

# The masks of a row: cells in strata, cells where one starts or has ended, and cells that are not exactly full.
WET, CUT, ODD = range(3)

# What a tile holds: any of the first, any of the other two, and a stratum one cell deep on a floor.
_SOAKED, EVENTFUL, _FILM = 1, 2, 4

_CROWD = 12
_SPILL_PACE = PACE
_BANDS_IN_SIGHT = 2  # how far over itself a surface looks for air


class Tiles(NamedTuple):
    masks: NDArray[np.int64]  # [column, row, mask]
    holds: NDArray[np.uint8]  # [column, band]
    sealed: NDArray[np.int32]  # [column, band]: the last scan that found sealed air there
    reached: NDArray[np.int32]  # [column, band]: the last scan that reached it. Band 0 stands for any of the column
    queue: NDArray[np.int32]  # columns and bands, in turn


_MASKS = Scratch("liquid.tiles.masks", (np.int64, 3))
_HOLDS = Scratch("liquid.tiles.holds", np.uint8)
_SEALED, _REACHED, _QUEUE = (Scratch(f"liquid.tiles.{name}", np.int32) for name in ("sealed", "reached", "queue"))

FIRST_SCAN = 2
"""The number of the first, so that a tile that was never marked seems to have been before the one before."""


@helper
def tiles_in(arena: Directory, grid: Grid) -> Tiles:
    shape = grid.awake.shape
    masks, holds = shaped(arena, _MASKS, grid.marks.shape[1:]), shaped(arena, _HOLDS, shape)
    sealed, reached = shaped(arena, _SEALED, shape), shaped(arena, _REACHED, shape)
    return Tiles(masks, holds, sealed, reached, room(arena, _QUEUE, 2 * grid.awake.size))


@helper
def scan_tiles(grid: Grid, scope: LiquidScope, tiles: Tiles, air: RunTable, scan: int, afresh: bool) -> None:
    """Scans, and then floods. `scan` is one more than it was the last time."""
    first_column, stop_column = MARGIN_X // LANES - 1, (grid.width - 1 + MARGIN_X) // LANES + 2
    stop_band = (grid.height + MARGIN_Y) // BAND + 1
    _find_sealed(scope, tiles, air, scan)
    for column in range(first_column + 1, stop_column - 1):
        for band in range(MARGIN_Y // BAND, stop_band if afresh or grid.awake[column, 0] else 0):
            if afresh or grid.awake[column, band] or grid.awake[column, band - 1]:
                tiles.holds[column, band] = _scan(grid, scope, tiles.masks[column], column, band)
    queued = signed(0)
    for band in range(1, stop_band):
        stirred = False
        for column in range(first_column, stop_column):
            if afresh or grid.awake[column, band]:
                queued, stirred = _reach(tiles, scan, queued, column, band, _BANDS_IN_SIGHT), True
        for column in range(first_column, stop_column if stirred else 0):  # a film sees an edge at any distance
            if (tiles.holds[column, band - 1] | tiles.holds[column, band] | tiles.holds[column, band + 1]) & _FILM:
                queued = _reach(tiles, scan, queued, column, band, 1)
    while queued:
        queued = _reach(tiles, scan, queued - 2, signed(tiles.queue[queued - 2]), signed(tiles.queue[queued - 1]), 1)


@helper
def _find_sealed(scope: LiquidScope, tiles: Tiles, air: RunTable, scan: int) -> None:
    for y in range(scope.top, scope.bottom):
        for run in range(air.rows[y], air.rows[y + 1]):
            if not air.at_edge[air.part[run]]:
                for column in range((air.start[run] + MARGIN_X) // LANES, (air.stop[run] - 1 + MARGIN_X) // LANES + 1):
                    tiles.sealed[column, (y + MARGIN_Y) // BAND] = scan


@helper
def _reach(tiles: Tiles, scan: int, queued: int, column: int, band: int, below: int) -> int:
    """Queues the tiles round one that pass pressure on. Air that has just been let out still does."""
    for across in range(column - 1, column + 2):
        for down in range(band - 1, min(band + below + 1, tiles.holds.shape[1])):
            at = np.uint64(across), np.uint64(down)
            if tiles.reached[at] != scan and (tiles.holds[at] or tiles.sealed[at] >= scan - 1):
                tiles.reached[at] = tiles.reached[across, 0] = scan
                tiles.queue[queued], tiles.queue[queued + 1] = across, down
                queued += 2
    return queued


@helper
def _scan(grid: Grid, scope: LiquidScope, masks: NDArray[np.int64], column: int, band: int) -> int:
    x, holds = column * LANES - MARGIN_X, 0
    crowded = _crowded(grid, column, band)
    for row in range(band * BAND, (band + 1) * BAND):
        y = row - MARGIN_Y
        wet = (
            standing_lanes(grid, x, y) & between(scope.left - x, scope.right - x)
            if scope.top <= y < scope.bottom
            else 0
        )
        if wet & grid.marks[MOVED, column, row]:
            _spill(grid, scope, x, y, wet & grid.marks[MOVED, column, row])
        wet &= ~(crowded | grid.marks[MOVED, column, row])
        cut, odd = wet ^ masks[row - 1, WET], 0
        if wet:
            matter = load(grid.matter, index(grid, x, y))
            cut |= wet & (((matter ^ load(grid.matter, index(grid, x, y - 1))) & MATERIAL_MASK) != 0)
            odd = wet & (matter >> AMOUNT_SHIFT != FULL)
            holds |= _SOAKED
        if cut & wet and cut & wet & ((load(grid.state, index(grid, x, y + 1)) & KIND_MASK) >= POWDER):
            holds |= _FILM
        masks[row, WET], masks[row, CUT], masks[row, ODD] = wet, cut, odd
        holds |= EVENTFUL if cut | odd else 0
    return holds


@helper
def _spill(grid: Grid, scope: LiquidScope, x: int, y: int, cells: int) -> None:
    """Throws liquid that has just moved into still air beside it, or it would climb a stream of sand."""
    for side in range(-1, 2, 2):
        spilling = cells & ((load(grid.state, index(grid, x + side, y)) & KIND_MASK) == AIR) & ~moved(grid, x + side, y)
        roofed = (load(grid.state, index(grid, x + side, y - 1)) & KIND_MASK) == STATIC
        spilling &= ~roofed  # that air may be a bubble, sliding out
        while spilling:
            lane, spilling = first(spilling), rest(spilling)
            way = side if is_standing(grid, x + lane, y) else (scope.dice >> lane & 2) - 1
            launch(grid, scope, x + lane, y, way * _SPILL_PACE, 0)


@helper
def _crowded(grid: Grid, column: int, band: int) -> int:
    """If many grains or cells of liquid have just moved in a tile, their lanes and those between them."""
    lanes = total = 0
    for row in range(band * BAND, (band + 1) * BAND):
        moves = grid.marks[MOVED, column, row]
        if moves:
            kind = load(grid.state, index(grid, column * LANES - MARGIN_X, row - MARGIN_Y)) & KIND_MASK
            moves &= (kind == LIQUID) | (kind == POWDER)
            lanes, total = lanes | moves, total + count(moves)
    leftward = rightward = lanes if total >= _CROWD else 0
    for step in (1, 2, 4):
        leftward, rightward = leftward | shifted(leftward, -step), rightward | shifted(rightward, step)
    return leftward & rightward
