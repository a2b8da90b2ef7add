"""Sorting each pool by density, with as few swaps as will do it."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, shaped
from sim.cells.cell import swap
from sim.cells.grid import LIQUID, WALL_WEIGHT, Grid, index
from sim.cells.runs import NO_RUN, RunTable
from sim.jit.bits import between, first, last, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.rules.liquid.pools.parts import POOLS, find_parts
from sim.world.record import (
    WorldRecord,
    arena_of,
    grid_of,
)

_DOWN, _UP = range(2)


class _Chains(NamedTuple):
    """The runs of each pool, linked in order of height."""

    row: NDArray[np.int32]  # by run
    following: NDArray[np.int32]  # [_DOWN or _UP, run]
    ends: NDArray[np.int32]  # [_DOWN or _UP, pool]: where a walk in that direction starts


class _Cursor(NamedTuple):
    run: int
    x: int


_CHAINS = Scratch("pools.chains", np.int32)
_WEIGHTS = Scratch("pools.weights", np.int64)


@routine
def sort_layers(world: WorldRecord, mirrored: bool) -> None:
    weights = _liquid_weights(arena_of(world), grid_of(world))
    if len(weights) > 1:
        pools = find_parts(world, POOLS)
        space = shaped(arena_of(world), _CHAINS, (5, signed(pools.rows[-1])))
        _sort(grid_of(world), pools, _Chains(space[0], space[1:3], space[3:]), weights[1:], -1 if mirrored else 1)


@helper
def _liquid_weights(arena: Directory, grid: Grid) -> NDArray[np.int64]:
    """Those that the world may hold, lightest first."""
    weights, total = shaped(arena, _WEIGHTS, (WALL_WEIGHT,)), 0
    weights[:] = 0
    for material in range(len(grid.seen)):
        if grid.seen[material] and grid.materials[material].kind == LIQUID:
            weights[grid.materials[material].weight] = 1
    for weight in range(WALL_WEIGHT):
        if weights[weight]:
            weights[total], total = weight, total + 1
    return weights[:total]


@routine
def _sort(grid: Grid, pools: RunTable, chains: _Chains, weights: NDArray[np.int64], step: int) -> None:
    _link(pools, chains, step)
    for pool in range(len(chains.row)):
        if pools.part[pool] == pool and chains.ends[_DOWN, pool] != chains.ends[_UP, pool]:
            for weight in weights:
                _partition(grid, pools, chains, pool, weight, step)


@helper
def _link(pools: RunTable, chains: _Chains, step: int) -> None:
    for run in range(len(chains.row)):
        chains.ends[_UP, run] = chains.following[_DOWN, run] = NO_RUN
    for y in range(len(pools.rows) - 1):
        low, high = signed(pools.rows[y]), signed(pools.rows[y + 1])
        for nth in range(high - low):
            run = low + nth if step > 0 else high - 1 - nth
            pool = pools.part[run]
            before = chains.ends[_UP, pool]
            chains.row[run], chains.following[_UP, run], chains.ends[_UP, pool] = y, before, run
            if before == NO_RUN:
                chains.ends[_DOWN, pool] = run
            else:
                chains.following[_DOWN, before] = run


@helper
def _partition(grid: Grid, pools: RunTable, chains: _Chains, pool: int, weight: int, step: int) -> None:
    """Swaps the highest cell of at least `weight` with the lowest lighter one, until the two meet."""
    heavy = _enter(pools, signed(chains.ends[_DOWN, pool]), step)
    light = _enter(pools, signed(chains.ends[_UP, pool]), step)
    while True:
        heavy = _seek(grid, pools, chains, heavy, _DOWN, weight, step)
        if heavy.run == NO_RUN:
            return
        light = _seek(grid, pools, chains, light, _UP, weight, step)
        if light.run == NO_RUN or chains.row[light.run] <= chains.row[heavy.run]:
            return
        swap(grid, heavy.x, signed(chains.row[heavy.run]), light.x, signed(chains.row[light.run]))


@helper
def _enter(pools: RunTable, run: int, step: int) -> _Cursor:
    return _Cursor(run, 0 if run == NO_RUN else signed(pools.start[run]) if step > 0 else signed(pools.stop[run]) - 1)


@helper
def _seek(grid: Grid, pools: RunTable, chains: _Chains, at: _Cursor, way: int, weight: int, step: int) -> _Cursor:
    """The next heavy cell on the way down, or the next light one on the way up."""
    run, x = at
    while run != NO_RUN:
        start, stop = signed(pools.start[run]), signed(pools.stop[run])
        while start <= x < stop:
            base = x if step > 0 else x - LANES + 1
            heavy = load(grid.weight, index(grid, base, signed(chains.row[run]))) >= weight
            cells = (heavy if way == _DOWN else ~heavy) & between(start - base, stop - base)
            if cells:
                return _Cursor(run, base + (first(cells) if step > 0 else last(cells)))
            x += step * LANES
        run, x = _enter(pools, signed(chains.following[way, run]), step)
    return _Cursor(run, x)
