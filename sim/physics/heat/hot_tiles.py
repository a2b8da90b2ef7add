"""Finds the tiles in which temperature may change, and the cells in them that are too hot or too cold to stay as is.

Heat has a wakefulness of its own, so ground that is cooling wakes no liquid and stops no cement from setting.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, room, shaped
from sim.cells.grid import (
    BAND,
    CHUNK,
    MARGIN_X,
    MARGIN_Y,
    MATERIAL_MASK,
    RECORD,
    REPAINT,
    Grid,
    index,
)
from sim.cells.layers import NO_SLOT, TEMPERATURE, Layer
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load, prefetch, store
from sim.physics.heat.table import THERMALS, Table
from sim.physics.heat.units import VISIBLE
from sim.world.record import (
    WorldRecord,
    arena_of,
    find_slot,
    grid_of,
    is_asleep,
    slot,
    table,
)

Places = Array2D[np.int32]
"""A row of x and y for each cell, or for the corner of each tile."""

_AWAKE_TICKS = 2  # so that fire, which comes later in the tick, sees every change too
_MOST = 0xFFFFFFFF  # that the layer can hold
_REACH = 2  # how far heat can go in a tick


class HeatScope(NamedTuple):
    """What every kernel of heat is given."""

    left: int  # the world's window
    top: int
    right: int
    bottom: int
    slot: int  # of `TEMPERATURE`
    table: Table
    countdown: Array2D[np.uint8]  # like `Grid.awake`, and counts down


# These are only a cache: whatever loses them also wakes the whole world.
_COUNTDOWN = Scratch("heat.countdown", np.uint8)
_CLOCK = Scratch("heat.clock", np.int64)
_TILES = Scratch("heat.tiles", (np.int32, 2))
_CELLS = Scratch("heat.cells", (np.int32, 2))

_COUNTING, _COUNTED_UNTIL = range(2)


@routine
def heat_scope(world: WorldRecord) -> HeatScope:
    """It adds the layer, so read the grid afterwards."""
    temperatures, countdown = (
        slot(world, TEMPERATURE),
        shaped(arena_of(world), _COUNTDOWN, (world.columns, world.bands)),
    )
    return HeatScope(world.left, world.top, world.right, world.bottom, temperatures, table(world, THERMALS), countdown)


@helper
def heat_countdown(world: WorldRecord) -> Array2D[np.uint8]:
    """`HeatScope.countdown`, without adding the layer."""
    return shaped(arena_of(world), _COUNTDOWN, (world.columns, world.bands))


@helper
def no_places(world: WorldRecord) -> Places:
    return room(arena_of(world), _CELLS)[:0]


@routine
def warm_tiles(world: WorldRecord) -> Places:
    """`hot_tiles`, for a stage after heat's and fire's. It adds no layer."""
    if is_quiet(world) or find_slot(world, TEMPERATURE) == NO_SLOT:
        return no_places(world)
    return hot_tiles(world, heat_scope(world), room(arena_of(world), _CLOCK, 2)[:0])


@helper
def is_quiet(world: WorldRecord) -> bool:
    """Whether no temperature in the grid can change by itself."""
    return is_asleep(world) and not room(arena_of(world), _CLOCK, 2)[_COUNTING]


@routine
def count_down(world: WorldRecord, scope: HeatScope) -> None:
    """Called before anything is noted. Only the first call of a tick counts."""
    clock = room(arena_of(world), _CLOCK, 2)
    if clock[_COUNTING] and clock[_COUNTED_UNTIL] <= world.tick:
        for column in range(world.columns):
            ticks = scope.countdown[column]
            for band in range(world.bands if ticks[0] else 0):
                ticks[band] -= ticks[band] > 0
    clock[_COUNTING], clock[_COUNTED_UNTIL] = True, world.tick + 1


@routine
def check_counting(world: WorldRecord, scope: HeatScope) -> None:
    counting = False
    for column in range(world.columns):
        counting |= scope.countdown[column, 0] != 0
    room(arena_of(world), _CLOCK, 2)[_COUNTING] = counting


@routine
def hot_tiles(world: WorldRecord, scope: HeatScope, unstable: NDArray[np.int64]) -> Places:
    """The warm tiles in reach of a change, column by column. It calls `warm_fresh_cells` first."""
    tiles = room(arena_of(world), _TILES, world.columns * world.bands)
    warm_fresh_cells(grid_of(world), scope, unstable)
    return tiles[: _find_tiles(grid_of(world), scope, tiles) if _has_cells(scope) else 0]


@routine
def warm_fresh_cells(grid: Grid, scope: HeatScope, unstable: NDArray[np.int64]) -> None:
    """Gives fresh cells of the `unstable` materials their temperature."""
    if not (len(unstable) and _has_cells(scope)):
        return
    for x in range(scope.left & -LANES, scope.right, LANES):
        column = (x + MARGIN_X) >> 6
        for y in range(scope.top & -BAND, scope.bottom if _is_lively(grid, scope, column, 0, 1) else 0, BAND):
            band = (y + MARGIN_Y) // BAND
            if grid.awake[column, band] or scope.countdown[column, band]:
                _prime(grid, scope, x, y, unstable)


@routine
def hot_cells(
    world: WorldRecord, scope: HeatScope, tiles: Places, bounds: NDArray[np.int64], layer: Layer, bits: int
) -> Places:
    """Those that are outside the low and high `bounds` of their material, or have any of `bits` in the layer."""
    total = 0
    while True:
        found = room(arena_of(world), _CELLS, total)
        total = _find_cells(grid_of(world), scope, tiles, bounds, find_slot(world, layer), bits, found)
        if total <= len(found):
            return found[:total]


@helper
def note(grid: Grid, scope: HeatScope, x: int, y: int, hottest: int) -> None:
    """Notes a change of temperature in a cell's tile. `hottest` is the most that it has been."""
    column = np.uint64((x + MARGIN_X) >> 6)
    scope.countdown[column, 0] = scope.countdown[column, np.uint64(y + MARGIN_Y) // np.uint64(BAND)] = _AWAKE_TICKS
    grid.touched[y // CHUNK, x // CHUNK] |= REPAINT | RECORD if hottest > VISIBLE else RECORD


@helper
def _has_cells(scope: HeatScope) -> bool:
    """An empty window may lie anywhere."""
    return scope.left != scope.right and scope.top != scope.bottom


@routine
def _find_tiles(grid: Grid, scope: HeatScope, tiles: Places) -> int:
    total = 0
    for x in range(scope.left & -LANES, scope.right, LANES):
        column = (x + MARGIN_X) >> 6
        for y in range(scope.top & -BAND, scope.bottom if _is_lively(grid, scope, column, 0, 1) else 0, BAND):
            band = (y + MARGIN_Y) // BAND
            if _is_lively(grid, scope, column, band - 1, band + 2) and _is_warm(grid, scope, x, y):
                tiles[total, 0], tiles[total, 1] = x, y
                total += 1
    return total


@helper
def _is_lively(grid: Grid, scope: HeatScope, column: int, first_band: int, stop_band: int) -> bool:
    found = 0
    for near in range(column - 1, column + 2):
        for band in range(first_band, stop_band):
            found |= signed(grid.awake[near, band] | scope.countdown[near, band])
    return found != 0


@helper
def _is_warm(grid: Grid, scope: HeatScope, x: int, top: int) -> bool:
    plane = grid.wide[scope.slot]
    for y in range(top - _REACH, top + BAND + _REACH):
        at, beside = index(grid, x, y), 0
        prefetch(plane, at + BAND * grid.pitch)
        prefetch(plane, at + BAND * grid.pitch + LANES // 4)  # for the cells on its right
        for step in range(1, _REACH + 1):
            beside |= signed(plane[np.uint64(at - step)] | plane[np.uint64(at + LANES - 1 + step)])
        if beside or load(plane, at) != 0:
            return True
    return False


@helper
def _prime(grid: Grid, scope: HeatScope, x: int, top: int, unstable: NDArray[np.int64]) -> None:
    for y in range(max(top, scope.top), min(top + BAND, scope.bottom)):
        at, inside = index(grid, x, y), between(scope.left - x, scope.right - x)
        prefetch(grid.matter, at + BAND * grid.pitch)
        for material in unstable:
            fresh = inside & ((load(grid.matter, at) & MATERIAL_MASK) == material)
            if fresh:
                fresh &= load(grid.wide[scope.slot], at) == 0
            if fresh:
                store(grid.wide[scope.slot], at, fresh, scope.table[material].fresh)
                note(grid, scope, x, y, scope.table[material].fresh)


@routine
def _find_cells(
    grid: Grid, scope: HeatScope, tiles: Places, bounds: NDArray[np.int64], flags: int, bits: int, found: Places
) -> int:
    """Returns how many there are, even if they do not all fit."""
    total = 0
    for nth in range(len(tiles) * BAND):
        x, y = signed(tiles[nth // BAND, 0]), tiles[nth // BAND, 1] + nth % BAND
        at = index(grid, x, y)
        prefetch(grid.wide[scope.slot], at + BAND * grid.pitch)
        prefetch(grid.matter, at + BAND * grid.pitch)
        flagged = 0 if flags == NO_SLOT else (load(grid.narrow[flags], at) & bits) != 0
        temperatures = load(grid.wide[scope.slot], at)
        cells, warm = flagged, (temperatures != 0) & ~flagged
        while warm:
            material = grid.matter[np.uint64(at + first(warm))] & MATERIAL_MASK
            group = warm & ((load(grid.matter, at) & MATERIAL_MASK) == material)
            low, high = min(max(bounds[material, 0], 0), _MOST), min(max(bounds[material, 1], 0), _MOST)
            cells, warm = cells | group & ((temperatures < low) | (temperatures > high)), warm & ~group
        cells &= between(scope.left - x, scope.right - x)
        while cells and scope.top <= y < scope.bottom:
            if total < len(found):
                found[total, 0], found[total, 1] = x + first(cells), y
            total, cells = total + 1, rest(cells)
    return total
