"""Connected parts of a world, such as pools, air pockets and islands: row runs, joined by union-find.

A run is a stretch of one row whose cells all have one of the chosen kinds. Rows that did not change keep their runs,
and the result depends only on the cells, never on what was kept.
"""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.grid import BAND, KIND_BITS, KIND_MASK, MARGIN_Y, MATERIAL_MASK, Grid, index
from sim.jit.bits import between, first, rest, shifted, signed
from sim.jit.kernel import helper, kernel
from sim.jit.lanes import LANES, load

NO_RUN = -1

FLAGGED = 1 << KIND_BITS
"""`kind | FLAGGED` chooses only the cells of a kind whose lowest bit of memory is set."""

_FIRST_CAPACITY = 1024


class RunTable(NamedTuple):
    """Runs in reading order, as kernels receive them. A part is named after its first run."""

    rows: NDArray[np.int32]  # the runs of row y are those from rows[y] up to rows[y + 1]
    start: NDArray[np.int32]
    stop: NDArray[np.int32]  # one past the run's last cell
    part: NDArray[np.int32]
    size: NDArray[np.int32]  # by part: how many cells it has
    at_edge: NDArray[np.bool_]  # by part: whether it touches the edge of the region


class Runs:
    """The runs of some kinds of cell. The owner says which rows may have changed, then calls `update`.

    With `by_material`, different materials are different parts. With `corners`, cells that share only a corner join.
    """

    def __init__(self, height: int, kinds: Iterable[int], *, by_material: bool = False, corners: bool = False) -> None:
        self.table, self._spare = _table(height, _FIRST_CAPACITY), _table(height, _FIRST_CAPACITY)
        self._kinds = sum(1 << state for state in {each for kind in kinds for each in (kind, kind | FLAGGED)})
        self._by_material, self._corners = by_material, corners
        self._stale = np.ones(height, np.bool_)
        self._region: Region | None = None

    def __len__(self) -> int:
        return int(self.table.rows[-1])

    def spoil(self, top: int, bottom: int) -> None:
        """The rows from `top` up to `bottom` may have changed."""
        self._stale[max(top, 0) : max(bottom, 0)] = True

    def spoil_awake(self, grid: Grid) -> None:
        """Spoils the rows that are awake. Called on every tick that the world is not asleep, it misses no change."""
        _spoil_awake(grid.awake, self._stale)

    def update(self, grid: Grid, region: Region) -> RunTable:
        """The runs and parts within a region of the world. The table is good until the next update."""
        if region != self._region:
            self._region, self._stale[:] = region, True
        box = region.box
        while True:
            needed = _rescan(grid, self.table, self._spare, self._stale, self._kinds, self._by_material, box)
            if needed <= self._spare.start.size:
                break
            self._spare = _table(grid.height, 2 * needed)
        self.table, self._spare = self._spare, self.table
        _join(grid, self.table, self._by_material, self._corners, box)
        self._stale[:] = False
        return self.table

    def parts(self, region: Region) -> NDArray[np.int32]:
        """The part of each cell in a region of the world as of the last update, or `NO_RUN`."""
        parts = np.full((region.height, region.width), NO_RUN, np.int32)
        _fill_parts(self.table, region.x, region.y, parts)
        return parts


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


def _table(height: int, capacity: int) -> RunTable:
    start, stop, part, size = np.zeros((4, capacity), np.int32)
    return RunTable(np.zeros(height + 1, np.int32), start, stop, part, size, np.zeros(capacity, np.bool_))


@kernel
def _spoil_awake(awake: NDArray[np.uint8], stale: NDArray[np.bool_]) -> None:
    for column in range(awake.shape[0]):
        for band in range(1, awake.shape[1] if awake[column, 0] else 0):
            if awake[column, band]:
                for y in range(max(band * BAND - MARGIN_Y, 0), min((band + 1) * BAND - MARGIN_Y, stale.size)):
                    stale[y] = True


@kernel
def _rescan(
    grid: Grid,
    old: RunTable,
    new: RunTable,
    stale: NDArray[np.bool_],
    kinds: int,
    by_material: bool,
    box: tuple[int, int, int, int],
) -> int:
    """Counts the runs, and writes as many as fit."""
    left, top, right, bottom = box
    total = 0
    for y in range(grid.height):
        if not stale[y]:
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
            cells, wanted = cells | (found == first(wanted)), rest(wanted)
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


@kernel
def _join(grid: Grid, table: RunTable, by_material: bool, corners: bool, box: tuple[int, int, int, int]) -> None:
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
def _fill_parts(table: RunTable, left: int, top: int, parts: NDArray[np.int32]) -> None:
    for row in range(parts.shape[0]):
        for run in range(table.rows[top + row], table.rows[top + row + 1]):
            for column in range(max(table.start[run] - left, 0), min(table.stop[run] - left, parts.shape[1])):
                parts[row, column] = table.part[run]
