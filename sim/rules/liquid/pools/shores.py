"""Where pools meet pockets of air."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, shaped
from sim.cells.cell import kind_at
from sim.cells.grid import KIND_MASK, LIQUID, Box, Grid, index, inside
from sim.cells.runs import NO_RUN, RunTable, run_at
from sim.jit.bits import between, first, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.jit.sorting import sorted_order
from sim.physics.liquid.standing import falling_lanes, is_falling
from sim.rules.liquid.pools.falling import Roofs

ON_TOP = 0

_OUTSIDE = (1 << 31) - 1


class Shores(NamedTuple):
    """Stretches of one row of a pool that have air on top, or at one side."""

    pair: NDArray[np.int64]  # which pool and which pocket
    place: NDArray[np.int32]  # start, stop, y and side (-1, 1 or ON_TOP)


_PAIRS = Scratch("pools.shores.pairs", np.int64)
_PLACES = Scratch("pools.shores.places", (np.int32, 4))
_ORDER = Scratch("pools.shores.order", np.int64)
_RISING_IN = Scratch("pools.rising in", np.int32)


@routine
def find_shores(
    arena: Directory, grid: Grid, box: Box, pools: RunTable, pockets: RunTable, roofs: Roofs, mirrored: bool
) -> Shores:
    """The shores, with those of each pair together. A bubble has none with the pool that it is rising through."""
    most = 3 * signed(pools.rows[-1]) + signed(pockets.rows[-1])
    pairs, places = shaped(arena, _PAIRS, (2, most)), shaped(arena, _PLACES, (2, most))
    rising_in = shaped(arena, _RISING_IN, (signed(pockets.rows[-1]),))
    rising_in[:] = NO_RUN
    total = _list_shores(grid, box, pools, pockets, roofs, rising_in, Shores(pairs[0], places[0]))
    order = sorted_order(pairs[0][:total], shaped(arena, _ORDER, (2, total)))
    for nth in range(total):
        shore = order[total - 1 - nth if mirrored else nth]
        pairs[1, nth] = pairs[0, shore]
        for field in range(4):
            places[1, nth, field] = places[0, shore, field]
    return Shores(pairs[1][:total], places[1][:total])


@routine
def _list_shores(
    grid: Grid, box: Box, pools: RunTable, pockets: RunTable, roofs: Roofs, rising_in: NDArray[np.int32], found: Shores
) -> int:
    for nth in range(len(roofs)):
        if roofs[nth, 2] != NO_RUN:
            rising_in[roofs[nth, 2]] = pools.part[run_at(pools, signed(roofs[nth, 0]), signed(roofs[nth, 1]))]
    count = 0
    for y in range(box[1], box[3]):
        for run in range(pools.rows[y], pools.rows[y + 1]):
            pool, start, stop = signed(pools.part[run]), signed(pools.start[run]), signed(pools.stop[run])
            x = _next_open(grid, start, stop, y - 1)
            while x < stop:
                air = run_at(pockets, x, y - 1)
                end = stop if air == NO_RUN else min(stop, signed(pockets.stop[air]))
                count = _add(
                    found, count, pool, _pocket(grid, pockets, rising_in, pool, x, y - 1), (x, end, y, signed(ON_TOP))
                )
                x = _next_open(grid, end, stop, y - 1)
            for side in range(-1, 2, 2):
                x = start - 1 if side < 0 else stop
                if kind_at(grid, x, y) < LIQUID or is_falling(grid, x, y):
                    pocket = _pocket(grid, pockets, rising_in, pool, x, y)
                    count = _add(found, count, pool, pocket, (start, stop, y, side))
    return count


@helper
def _next_open(grid: Grid, start: int, stop: int, y: int) -> int:
    """The first cell that is air or falling liquid, or `stop`. Even a closed top edge lets the outside air in."""
    if y < 0:
        return start
    for x in range(start, stop, LANES):
        cells = ((load(grid.state, index(grid, x, y)) & KIND_MASK) < LIQUID) | falling_lanes(grid, x, y)
        if cells & between(0, stop - x):
            return x + first(cells)
    return stop


@helper
def _pocket(grid: Grid, pockets: RunTable, rising_in: NDArray[np.int32], pool: int, x: int, y: int) -> int:
    """The air that a pool may trade places with at a cell, or `NO_RUN`."""
    run = run_at(pockets, x, y)
    if run == NO_RUN:
        return NO_RUN if inside(grid, x, y) else _OUTSIDE
    pocket = signed(pockets.part[run])
    if rising_in[pocket] == pool:
        return NO_RUN
    return _OUTSIDE if pockets.at_edge[pocket] else pocket


@helper
def _add(found: Shores, count: int, pool: int, pocket: int, place: tuple[int, int, int, int]) -> int:
    if pocket == NO_RUN:
        return count
    found.pair[count] = pool << 31 | pocket
    for nth in range(4):
        found.place[count, nth] = place[nth]
    return count + 1
