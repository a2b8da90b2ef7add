"""Connected parts of a world, such as pools, air pockets and islands: row runs, joined by union-find.

A run is a stretch of one row whose cells all have one of the chosen kinds. Rows that did not change keep their runs,
and the result depends only on the cells, never on what was kept.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.arena import Arena, Directory, Scratch, room
from sim.cells.grid import (
    BAND,
    KIND_BITS,
    KIND_MASK,
    MARGIN_Y,
    MATERIAL_MASK,
    Box,
    Grid,
    index,
)
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, shifted, signed
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, load

NO_RUN = -1

FLAGGED = 1 << KIND_BITS
"""`kind | FLAGGED` chooses only the cells of a kind whose lowest bit of memory is set."""

_FIRST_CAPACITY = 1024
_UPDATES, _STATE = 4, 5  # a store's state starts with the box of the last update
_COLUMNS = 5


class RunTable(NamedTuple):
    """Runs in reading order, as kernels receive them. A part is named after its first run."""

    rows: NDArray[np.int32]  # the runs of row y are those from rows[y] up to rows[y + 1]
    start: NDArray[np.int32]
    stop: NDArray[np.int32]  # one past the run's last cell
    part: NDArray[np.int32]
    size: NDArray[np.int32]  # by part: how many cells it has
    at_edge: NDArray[np.int32]  # by part: whether it touches the edge of the region


class RunStore(NamedTuple):
    """Where an arena keeps the runs of some kinds of cell."""

    state: Scratch  # `_STATE` numbers, and then for each row whether it is as it was at the last update
    even: Scratch  # two tables, each of which is written from the other
    odd: Scratch
    kinds: int  # a bit for each value of a cell's kind and flag
    by_material: bool  # whether different materials are different parts
    corners: bool  # whether cells that share only a corner join

    @classmethod
    def named(cls, name: str, kinds: Iterable[int], *, by_material: bool = False, corners: bool = False) -> "RunStore":
        state, even, odd = (Scratch(f"{name}.{part}", np.int32) for part in ("state", "even", "odd"))
        bits = sum(1 << each for each in {each for kind in kinds for each in (kind, kind | FLAGGED)})
        return cls(state, even, odd, bits, by_material, corners)


class Runs:
    """Runs for Python. The owner says which rows may have changed, then calls `update`."""

    def __init__(self, height: int, kinds: Iterable[int], *, by_material: bool = False, corners: bool = False) -> None:
        self._store = RunStore.named("runs", kinds, by_material=by_material, corners=corners)
        self._arena, self._height = Arena(), height
        self._arena.provide(self._store.state.key, _STATE + height)

    def __len__(self) -> int:
        return int(self.table.rows[-1])

    def spoil(self, top: int, bottom: int) -> None:
        """The rows from `top` up to `bottom` may have changed."""
        self._arena[self._store.state][_STATE:][max(top, 0) : max(bottom, 0)] = False

    def spoil_awake(self, grid: Grid) -> None:
        for band in (np.flatnonzero(grid.awake[:, 1:].any(axis=0)) + 1).tolist():
            self.spoil(band * BAND - MARGIN_Y, (band + 1) * BAND - MARGIN_Y)

    def update(self, grid: Grid, region: Region) -> RunTable:
        """The runs and parts within a region of the world. The table is good until the next update."""
        _update(self._arena.directory, *self._store[3:], grid, region.box)
        store = self._store
        words = self._arena[store.odd if self._arena[store.state][_UPDATES] & 1 else store.even]
        rows, columns = words[: self._height + 1], words[self._height + 1 :]
        self.table = RunTable(rows, *columns[: len(columns) // _COLUMNS * _COLUMNS].reshape(_COLUMNS, -1))
        return self.table

    def parts(self, region: Region) -> NDArray[np.int32]:
        """The part of each cell in a region of the world as of the last update, or `NO_RUN`."""
        parts = np.full((region.height, region.width), NO_RUN, np.int32)
        _fill_parts(self.table, region.x, region.y, parts)
        return parts


_OF_PYTHON = RunStore.named("runs", ())


@kernel
def _update(arena: Directory, kinds: int, by_material: bool, corners: bool, grid: Grid, box: Box) -> None:
    store = RunStore(_OF_PYTHON.state, _OF_PYTHON.even, _OF_PYTHON.odd, kinds, by_material, corners)
    updated_runs(arena, store, grid, box)


@routine
def spoil_awake(arena: Directory, store: RunStore, grid: Grid) -> None:
    """Spoils the rows that are awake. Called on every tick that the world is not asleep, it misses no change."""
    kept = room(arena, store.state, _STATE + grid.height)[_STATE:]
    for column in range(grid.awake.shape[0]):
        for band in range(1, grid.awake.shape[1] if grid.awake[column, 0] else 0):
            if grid.awake[column, band]:
                kept[max(band * BAND - MARGIN_Y, 0) : max((band + 1) * BAND - MARGIN_Y, 0)] = False


@routine
def updated_runs(arena: Directory, store: RunStore, grid: Grid, box: Box) -> RunTable:
    """The runs and parts within a rectangle of the world. The table is good until the next update."""
    state = room(arena, store.state, _STATE + grid.height)
    kept = state[_STATE:]
    if box != (state[0], state[1], state[2], state[3]):
        state[0], state[1], state[2], state[3] = box
        kept[:] = False
    state[_UPDATES] ^= 1
    latest, spare = (store.even, store.odd) if state[_UPDATES] else (store.odd, store.even)
    old, needed = _table(arena, latest, grid.height, 0), _FIRST_CAPACITY
    while True:
        new = _table(arena, spare, grid.height, needed)
        needed = _rescan(grid, old, new, kept, store.kinds, store.by_material, box)
        if needed <= new.start.size:
            break
    _join(grid, new, store.by_material, store.corners, box)
    kept[:] = True
    return new


@helper
def run_at(table: RunTable, x: int, y: int) -> int:
    """The run that holds a cell, or `NO_RUN`. The cell may lie outside the world."""
    if not 0 <= y < table.rows.size - 1:
        return NO_RUN
    low, high = signed(table.rows[y]), signed(table.rows[y + 1])
    end = high
    while low < high:
        middle = (low + high) >> 1
        if table.stop[middle] <= x:
            low = middle + 1
        else:
            high = middle
    return low if low < end and table.start[low] <= x else NO_RUN


@helper
def find(parents: NDArray[np.int32], member: int) -> int:
    """The lowest member of a set."""
    while parents[member] != member:
        parents[member] = parents[parents[member]]
        member = signed(parents[member])
    return member


@helper
def unite(parents: NDArray[np.int32], one: int, other: int) -> None:
    one, other = find(parents, one), find(parents, other)
    parents[max(one, other)] = min(one, other)


@routine
def _table(arena: Directory, scratch: Scratch, height: int, capacity: int) -> RunTable:
    words = room(arena, scratch, height + 1 + _COLUMNS * capacity)
    rows, runs, size = words[: height + 1], words[height + 1 :], (len(words) - height - 1) // _COLUMNS
    return RunTable(
        rows, runs[:size], runs[size : 2 * size], runs[2 * size : 3 * size], runs[3 * size : 4 * size], runs[4 * size :]
    )


@routine
def _rescan(
    grid: Grid, old: RunTable, new: RunTable, kept: NDArray[np.int32], kinds: int, by_material: bool, box: Box
) -> int:
    """Counts the runs, and writes as many as fit."""
    left, top, right, bottom = box
    total = 0
    for y in range(grid.height):
        if kept[y]:
            for run in range(old.rows[y], old.rows[y + 1]):
                total = _append(new, total, old.start[run], old.stop[run])
        elif top <= y < bottom:
            total = _scan_row(grid, new, total, kinds, by_material, left, right, y)
        new.rows[y + 1] = total
    return total


@helper
def _scan_row(
    grid: Grid, new: RunTable, total: int, kinds: int, by_material: bool, left: int, right: int, y: int
) -> int:
    start, carry = left, 0
    for x in range(left, right + 1, LANES):
        at, cells, wanted = index(grid, x, y), 0, kinds
        found = load(grid.state, at) & (KIND_MASK | FLAGGED)
        while wanted:
            low = first(wanted)
            length = first(~(wanted >> low))  # kinds that follow each other take one comparison
            cells, wanted = cells | (found - low < length), wanted & -1 << low + length
        cells &= between(0, right - x)
        after = shifted(cells, 1) | carry
        cuts = cells ^ after
        if by_material and cells:
            cuts |= cells & (((load(grid.matter, at) ^ load(grid.matter, at - 1)) & MATERIAL_MASK) != 0)
        while cuts:
            lane, cuts = first(cuts), rest(cuts)
            if after >> lane & 1:
                total = _append(new, total, start, x + lane)
            start = x + lane
        carry = shifted(cells, -63)
    return total


@helper
def _append(table: RunTable, total: int, start: int, stop: int) -> int:
    if total < table.start.size:
        table.start[total], table.stop[total] = start, stop
    return total + 1


@routine
def _join(grid: Grid, table: RunTable, by_material: bool, corners: bool, box: Box) -> None:
    left, top, right, bottom = box
    for y in range(top, bottom):
        above, end = signed(table.rows[max(y - 1, 0)]), signed(table.rows[y])
        for run in range(end, table.rows[y + 1]):
            table.part[run], table.size[run], table.at_edge[run] = run, 0, False
            while above < end and table.stop[above] + corners <= table.start[run]:
                above += 1
            for other in range(above, end):
                if table.start[other] >= table.stop[run] + corners:
                    break
                if not by_material or _material(grid, table, other, y - 1) == _material(grid, table, run, y):
                    unite(table.part, other, run)
    for y in range(top, bottom):
        for run in range(table.rows[y], table.rows[y + 1]):
            table.part[run] = part = table.part[table.part[run]]
            table.size[part] += table.stop[run] - table.start[run]
            if y == top or y == bottom - 1 or table.start[run] == left or table.stop[run] == right:
                table.at_edge[part] = True


@helper
def _material(grid: Grid, table: RunTable, run: int, y: int) -> int:
    return signed(grid.matter[index(grid, signed(table.start[run]), y)]) & MATERIAL_MASK


@kernel
def _fill_parts(table: RunTable, left: int, top: int, parts: Array2D[np.int32]) -> None:
    for row in range(parts.shape[0]):
        for run in range(table.rows[top + row], table.rows[top + row + 1]):
            for column in range(max(table.start[run] - left, 0), min(table.stop[run] - left, parts.shape[1])):
                parts[row, column] = table.part[run]
