"""Damp grains that hold together are walls while powder moves, so every version of powder leaves them be.

Which they are follows from the cells alone (`cohesion`). It is kept a bit a cell, and worked out again only near a
change and above ground that has become more or less firm. The walls go up everywhere, since powder may wake anywhere.
"""

from typing import NamedTuple

import numpy as np

from sim.cells.arena import Directory, Scratch, is_made, shaped
from sim.cells.bounds import ONE, Bounds
from sim.cells.grid import BAND, MARGIN_X, MARGIN_Y, Grid
from sim.cells.layers import MOISTURE, NO_SLOT
from sim.cells.marks import wake
from sim.cells.sweep import Span
from sim.jit.arrays import Array2D
from sim.jit.bits import count, first, rest
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.moisture import CAPACITIES
from sim.physics.walls import Walls, raise_wall, walls_with_room
from sim.rules.wetting.cohesion import TALLEST_FACE, Ground, is_drowned, judge, terrain
from sim.rules.wetting.parameters import SPAN
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, is_asleep, table
from sim.world.stage import stage

_FIRST_COLUMN, _FIRST_BAND = MARGIN_X // LANES, MARGIN_Y // BAND
_BANDS_IN_SIGHT = TALLEST_FACE // BAND  # under a grain


class _Bonds(NamedTuple):
    held: Array2D[np.int64]  # [column, row]: a bit a cell
    totals: Array2D[np.int32]  # [column, band]: how many those are. Band 0 has the column's
    stale: Array2D[np.uint8]  # [column, band]


# These are only a cache: whatever loses them also wakes the whole world.
_FIRM, _HELD = Scratch("wetting.firm", np.int64), Scratch("wetting.held", np.int64)
_TOTALS, _STALE = Scratch("wetting.totals", np.int32), Scratch("wetting.stale", np.uint8)
_SPAN = Scratch(
    "wetting.span",
    np.int64,
    lambda world: [world.settings.value("wetting", SPAN)],
    Bounds(ONE, (SPAN.minimum, SPAN.maximum)),
)


@stage
def run(world: WorldRecord) -> None:
    moisture = find_slot(world, MOISTURE)
    if moisture == NO_SLOT or not world.gravity:
        return
    grid, arena, rows, tiles = (
        grid_of(world),
        arena_of(world),
        (world.columns, world.rows),
        (world.columns, world.bands),
    )
    afresh, stirring = not is_made(arena, _FIRM), not is_asleep(world)
    ground = Ground(moisture, table(world, CAPACITIES), table(world, _SPAN)[0], shaped(arena, _FIRM, rows))
    bonds = _Bonds(shaped(arena, _HELD, rows), shaped(arena, _TOTALS, tiles), shaped(arena, _STALE, tiles))
    if afresh:
        _lay_margin(grid, ground)
    if afresh or stirring:
        _find_stale(grid, bonds, afresh)
        _update(grid, ground, bonds)
    _raise_walls(grid, arena, ground, bonds, stirring)


@helper
def _stop_column(grid: Grid) -> int:
    return (grid.width - 1 + MARGIN_X) // LANES + 1


@helper
def _stop_band(grid: Grid) -> int:
    return (grid.height - 1 + MARGIN_Y) // BAND + 1


@routine
def _lay_margin(grid: Grid, ground: Ground) -> None:
    """A closed edge is firm."""
    for column in range(grid.pitch // LANES):
        for row in range(ground.firm.shape[1]):
            ground.firm[column, row] = terrain(grid, column * LANES - MARGIN_X, row - MARGIN_Y)


@helper
def _find_stale(grid: Grid, bonds: _Bonds, afresh: bool) -> None:
    for column in range(_FIRST_COLUMN, _stop_column(grid)):
        for band in range(_FIRST_BAND, _stop_band(grid) if afresh or grid.awake[column, 0] else 0):
            if afresh or grid.awake[column, band]:
                _spoil(bonds, column, max(band - _BANDS_IN_SIGHT, 0), band + 2)


@helper
def _spoil(bonds: _Bonds, column: int, first_band: int, stop_band: int) -> None:
    for near in range(column - 1, column + 2):
        for band in range(first_band, stop_band):
            bonds.stale[np.uint64(near), np.uint64(band)] = 1


@routine
def _update(grid: Grid, ground: Ground, bonds: _Bonds) -> None:
    """Goes up a row at a time across all columns, since a roof may have its abutment in the next one."""
    for band in range(_stop_band(grid) - 1, _FIRST_BAND - 1, -1):
        top = band * BAND - MARGIN_Y
        for y in range(min(top + BAND, grid.height) - 1, top - 1, -1):
            for column in range(_FIRST_COLUMN, _stop_column(grid)):
                if bonds.stale[np.uint64(column), np.uint64(band)]:
                    _update_row(grid, ground, bonds, column, band, y)
        bonds.stale[:, band] = 0


@helper
def _update_row(grid: Grid, ground: Ground, bonds: _Bonds, column: int, band: int, y: int) -> None:
    x, at = column * LANES - MARGIN_X, (np.uint64(column), np.uint64(y + MARGIN_Y))
    firm, held = judge(grid, ground, x, y)
    if firm != ground.firm[at]:
        ground.firm[at] = firm
        _spoil(bonds, column, band - 2, band + 1)
    if held != bonds.held[at]:
        gain, bonds.held[at] = count(held) - count(bonds.held[at]), held
        bonds.totals[column, band] += gain
        bonds.totals[column, 0] += gain
        wake(grid, x, y)


@helper
def _raise_walls(grid: Grid, arena: Directory, ground: Ground, bonds: _Bonds, stirring: bool) -> None:
    """From the bottom up, so that each grain sees the ground over it as it is."""
    for column in range(_FIRST_COLUMN, _stop_column(grid)):
        if bonds.totals[column, 0]:
            walls = walls_with_room(arena, bonds.totals[column, 0])
            for band in range(_stop_band(grid) - 1, _FIRST_BAND - 1, -1):
                for step in range(BAND if bonds.totals[column, band] else 0):
                    row = (band + 1) * BAND - 1 - step
                    held = Span(column * LANES - MARGIN_X, row - MARGIN_Y, bonds.held[column, row])
                    _raise_row(grid, ground, walls, held, stirring)


@helper
def _raise_row(grid: Grid, ground: Ground, walls: Walls, held: Span, stirring: bool) -> None:
    """What drowns a grain can be any distance over it, so that is not cached, and has to wake it."""
    grains = held.cells
    while grains:
        x, grains = held.x + first(grains), rest(grains)
        if not is_drowned(grid, ground, x, held.y):
            raise_wall(grid, walls, x, held.y)
        elif stirring:
            wake(grid, x, held.y)
