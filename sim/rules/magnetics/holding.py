"""Which loose cells the field holds, and their turn to move."""

import math
from typing import NamedTuple

from sim.cells.cell import kind_at, place
from sim.cells.grid import RESTLESS, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.remanence import LEVELS, TURN
from sim.physics.walls import Walls, raise_wall
from sim.rules.magnetics.chains import creep
from sim.rules.magnetics.energy import FULL_MOMENT, PAD, PARTS, Landscape, dipole_at, radiate
from sim.rules.magnetics.field.field import TILE, Tiles
from sim.rules.magnetics.field.pieces import Ids
from sim.rules.magnetics.moves import UNNUMBERED, Cells, cell_of, clump_at, fly, gather, trade_rows
from sim.rules.magnetics.spikes import flow

_FLIGHT = 4  # cells a tick


class Lists(NamedTuple):
    """Each has room for every cell of the tiles that hold loose magnetic matter, and `places` for their surface."""

    held: Cells
    clump: Cells
    places: Cells


@kernel
def find_held(grid: Grid, landscape: Landscape, ids: Ids, tiles: Tiles, kind: int, held: Cells) -> int:
    """Lists the cells of one kind that the field holds, and counts them."""
    total = 0
    for tile in range(len(tiles)):
        for y in range(tiles[tile, 0] * TILE, min((tiles[tile, 0] + 1) * TILE, grid.height)):
            for x in range(tiles[tile, 1] * TILE, min((tiles[tile, 1] + 1) * TILE, grid.width)):
                if ids[y, x] and kind_at(grid, x, y) == kind and dipole_at(grid, landscape, x, y, x, y).size:
                    held[total, 0], held[total, 1], total = x, y, total + 1
    return total


@kernel
def take_hold(grid: Grid, landscape: Landscape, held: Cells, around: Tiles, velocity: int, dice: int) -> None:
    """Stops the held cells, sums their dipoles and shuffles them. `around` is counted in the padded planes."""
    for tile in range(len(around)):
        for row in range(around[tile, 0] * TILE, (around[tile, 0] + 1) * TILE):
            for column in range(around[tile, 1] * TILE, (around[tile, 1] + 1) * TILE):
                for part in range(PARTS):
                    landscape.near[row, PARTS * column + part] = 0
                landscape.clumps[row, column] = 0
    for nth in range(len(held)):
        x, y = cell_of(held, nth)
        _stop(grid, x, y, velocity)
        if landscape.remanence != NO_SLOT:
            _remember(grid, landscape, x, y)
        radiate(grid, landscape, x, y, 1)
        landscape.clumps[y + PAD, x + PAD] = UNNUMBERED
        trade_rows(held, nth, (scramble(dice ^ nth) & 0xFFFFFFFF) * (nth + 1) >> 32)


@kernel
def move_grains(grid: Grid, landscape: Landscape, lists: Lists, dice: int, seed: int) -> None:
    for nth in range(len(lists.held)):
        creep(grid, landscape, lists.clump[: _fly_clump(grid, landscape, lists, nth, dice)], dice)


@kernel
def move_liquid(grid: Grid, landscape: Landscape, lists: Lists, dice: int, seed: int) -> None:
    for nth in range(len(lists.held)):
        flow(grid, landscape, lists.clump[: _fly_clump(grid, landscape, lists, nth, dice)], lists.places, seed)


@kernel
def wall_in(grid: Grid, held: Cells, walls: Walls) -> None:
    """The rules for powder and liquid then leave the held cells alone, and go round them."""
    for nth in range(len(held)):
        raise_wall(grid, walls, held[nth, 0], held[nth, 1])


@routine
def _fly_clump(grid: Grid, landscape: Landscape, lists: Lists, nth: int, dice: int) -> int:
    """Lists the clump of one held cell, unless it has had its turn, and lets it fly. Returns its size."""
    x, y = cell_of(lists.held, nth)
    if clump_at(landscape, x, y) != UNNUMBERED:
        return 0
    size = gather(grid, landscape, x, y, nth + 1, lists.clump)
    for step in range(_FLIGHT):
        if not fly(grid, landscape, lists.clump[:size], scramble(dice ^ (nth << 2 | step))):
            break
    return size


@helper
def _stop(grid: Grid, x: int, y: int, velocity: int) -> None:
    """Or a cell that is let go would set off at the speed it arrived with."""
    at, kind = place(grid, x, y), kind_at(grid, x, y)
    if grid.state[at] != kind or (velocity != NO_SLOT and grid.narrow[velocity, at]):
        grid.state[at] = kind
        if velocity != NO_SLOT:
            grid.narrow[velocity, at] = 0
        mark_cell(grid, RESTLESS, x, y)


@helper
def _remember(grid: Grid, landscape: Landscape, x: int, y: int) -> None:
    """A grain keeps a share of the strongest magnetisation that it has had."""
    at, dipole = place(grid, x, y), dipole_at(grid, landscape, x, y, x, y)
    level = int(dipole.size * landscape.retention * (LEVELS / FULL_MOMENT))
    if level > signed(grid.narrow[landscape.remanence, at]) // TURN + LEVELS // FULL_MOMENT:  # more than rounding
        hx, hy = float(landscape.field[0, y + PAD, x + PAD]), float(landscape.field[1, y + PAD, x + PAD])
        grid.narrow[landscape.remanence, at] = level * TURN + round(math.atan2(hy, hx) * (TURN / math.tau)) % TURN
        mark_cell(grid, RESTLESS, x, y)
