"""Finds the tiles in which temperature may change, and the cells in them that are too hot or too cold to stay as is.

Heat has a wakefulness of its own, so ground that is cooling wakes no liquid and stops no cement from setting.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import BAND, CHUNK, MARGIN_X, MARGIN_Y, MATERIAL_MASK, RECORD, REPAINT, Grid, index
from sim.cells.layers import NO_SLOT, TEMPERATURE, Layer
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, kernel
from sim.jit.lanes import LANES, load, store
from sim.physics.heat.table import Table, table_of
from sim.physics.heat.units import VISIBLE
from sim.world.world import World

Places = NDArray[np.int32]
"""A row of x and y for each cell, or for the corner of each tile."""

_AWAKE_TICKS = 2  # so that fire, which comes later in the tick, sees every change too
_REACH = 2  # how far heat can go in a tick


class HeatScope(NamedTuple):
    """What every kernel of heat is given."""

    left: int  # the world's window
    top: int
    right: int
    bottom: int
    slot: int  # of `TEMPERATURE`
    table: Table
    countdown: NDArray[np.uint8]  # like `Grid.awake`, and counts down


class HotTiles:
    """It is only a cache: whatever loses it also wakes the whole world."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.table = table_of(world)
        self.counting = False
        self._countdown = np.zeros_like(world.cells.grid.awake)
        self._tiles: Places = np.empty((self._countdown.size, 2), np.int32)
        self._found: Places = np.empty((1_024, 2), np.int32)

    def scope(self) -> HeatScope:
        """It allocates the layer, so read `grid` afterwards."""
        window, slot = self._world.window, self._world.cells.slot(TEMPERATURE)
        return HeatScope(*window.box, slot, self.table, self._countdown)

    def count_down(self) -> None:
        """Called once a tick, before anything is noted."""
        if self.counting:
            np.subtract(self._countdown, 1, out=self._countdown, where=self._countdown > 0)
        self.counting = True

    def check_counting(self) -> None:
        self.counting = bool(self._countdown[:, 0].any())

    def tiles(self, scope: HeatScope, unstable: NDArray[np.int64]) -> Places:
        """The warm tiles in reach of a change. Fresh cells of the `unstable` materials get their temperature first."""
        if self._world.window.empty:  # and then it may lie anywhere
            return self._tiles[:0]
        return self._tiles[: _find_tiles(self._world.cells.grid, scope, unstable, self._tiles)]

    def cells(
        self, scope: HeatScope, tiles: Places, bounds: NDArray[np.int64], layer: Layer, bits: int = 0xFFFF
    ) -> Places:
        """Those that are outside the low and high `bounds` of their material, or have any of `bits` in the layer."""
        cells = self._world.cells
        slot = cells.find(layer)
        while (total := _find_cells(cells.grid, scope, tiles, bounds, slot, bits, self._found)) > len(self._found):
            self._found = np.empty((2 * total, 2), np.int32)
        return self._found[:total]


@helper
def note(grid: Grid, scope: HeatScope, x: int, y: int, hottest: int) -> None:
    """Notes a change of temperature in a cell's tile. `hottest` is the most that it has been."""
    column = np.uint64((x + MARGIN_X) >> 6)
    scope.countdown[column, 0] = scope.countdown[column, np.uint64(y + MARGIN_Y) // np.uint64(BAND)] = _AWAKE_TICKS
    grid.touched[y // CHUNK, x // CHUNK] |= REPAINT | RECORD if hottest > VISIBLE else RECORD


@kernel
def _find_tiles(grid: Grid, scope: HeatScope, unstable: NDArray[np.int64], tiles: Places) -> int:
    total = 0
    for priming in range(1 if len(unstable) else 0, -1, -1):
        for x in range(scope.left & -LANES, scope.right, LANES):
            column = (x + MARGIN_X) >> 6
            for y in range(scope.top & -BAND, scope.bottom if _is_lively(grid, scope, column, 0, 1) else 0, BAND):
                band = (y + MARGIN_Y) // BAND
                if priming:
                    if grid.awake[column, band] or scope.countdown[column, band]:
                        _prime(grid, scope, x, y, unstable)
                elif _is_lively(grid, scope, column, band - 1, band + 2) and _is_warm(grid, scope, x, y):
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
    for nth in range(2 * (BAND + 2 * _REACH)):
        if load(grid.wide[scope.slot], index(grid, x - _REACH + 2 * _REACH * (nth & 1), top - _REACH + nth // 2)) != 0:
            return True
    return False


@helper
def _prime(grid: Grid, scope: HeatScope, x: int, top: int, unstable: NDArray[np.int64]) -> None:
    for y in range(max(top, scope.top), min(top + BAND, scope.bottom)):
        at, inside = index(grid, x, y), between(scope.left - x, scope.right - x)
        for material in unstable:
            fresh = inside & ((load(grid.matter, at) & MATERIAL_MASK) == material)
            fresh &= load(grid.wide[scope.slot], at) == 0
            if fresh:
                store(grid.wide[scope.slot], at, fresh, scope.table[material].fresh)
                note(grid, scope, x, y, scope.table[material].fresh)


@kernel
def _find_cells(
    grid: Grid, scope: HeatScope, tiles: Places, bounds: NDArray[np.int64], slot: int, bits: int, found: Places
) -> int:
    """Returns how many there are, even if they do not all fit."""
    total = 0
    for nth in range(len(tiles) * BAND):
        x, y = signed(tiles[nth // BAND, 0]), tiles[nth // BAND, 1] + nth % BAND
        at = index(grid, x, y)
        flagged = 0 if slot == NO_SLOT else (load(grid.narrow[slot], at) & bits) != 0
        cells = (flagged | (load(grid.wide[scope.slot], at) != 0)) & between(scope.left - x, scope.right - x)
        while cells and scope.top <= y < scope.bottom:
            lane, cells = first(cells), rest(cells)
            temperature, material = grid.wide[scope.slot, np.uint64(at + lane)], grid.matter[np.uint64(at + lane)] & 255
            if flagged >> lane & 1 or not bounds[material, 0] <= temperature <= bounds[material, 1]:
                if total < len(found):
                    found[total, 0], found[total, 1] = x + lane, y
                total += 1
    return total
