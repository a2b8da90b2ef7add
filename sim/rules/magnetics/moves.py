"""Lists of held cells, and the moves that both grains and liquid make: of one cell, and of a whole clump."""

import numpy as np

from sim.cells.cell import exchange, kind_at
from sim.cells.grid import POWDER, Grid, within
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import touch
from sim.rules.magnetics.energy import (
    PAD,
    Landscape,
    buoyancy,
    dipole_at,
    energy_at,
    friction_at,
    gives_way,
    radiate,
    spread,
)

Cells = Array2D[np.int64]
"""Rows of x, y and a `NOTE`, which is for whichever step is using the list."""

NOTE = 2

AROUND = ((1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, -1), (1, -1), (-1, 1))
"""The four sides first."""

UNNUMBERED = -1


@helper
def cell_of(cells: Cells, nth: int) -> tuple[int, int]:
    return cells[nth, 0], cells[nth, 1]


@helper
def clump_at(landscape: Landscape, x: int, y: int) -> int:
    return signed(landscape.clumps[y + PAD, x + PAD])


@routine
def gather(grid: Grid, landscape: Landscape, x: int, y: int, number: int, clump: Cells) -> int:
    """Numbers and lists the held cells that are joined to one, and counts them. Grains join at corners too."""
    landscape.clumps[y + PAD, x + PAD], clump[0, 0], clump[0, 1] = number, x, y
    done, total, ways = 0, 1, 8 if kind_at(grid, x, y) == POWDER else 4
    while done < total:
        (x, y), done = cell_of(clump, done), done + 1
        for way in range(ways):
            to_x, to_y = x + AROUND[way][0], y + AROUND[way][1]
            if clump_at(landscape, to_x, to_y) == UNNUMBERED:
                landscape.clumps[to_y + PAD, to_x + PAD], clump[total, 0], clump[total, 1] = number, to_x, to_y
                total += 1
    return total


@routine
def move(grid: Grid, landscape: Landscape, x: int, y: int, to_x: int, to_y: int) -> None:
    radiate(grid, landscape, x, y, -1)
    _carry(grid, landscape, x, y, to_x, to_y)
    radiate(grid, landscape, to_x, to_y, 1)


@routine
def fly(grid: Grid, landscape: Landscape, clump: Cells, dice: int) -> bool:
    """Moves a clump one cell, if it is free to and gains by that. Cell by cell, a chain would hang in the air."""
    best, most = -1, 0
    for turn in range(4):
        way = turn ^ (dice & 3)
        dx, dy = AROUND[way]
        drawn = _drawn(grid, landscape, clump, dx, dy)
        if drawn > most:
            best, most = way, drawn
    if best < 0:
        return False
    dx, dy = AROUND[best]
    going = most + _bonds_gained(grid, landscape, clump, dx, dy) > 0
    if going:
        _shift(grid, landscape, clump, dx, dy)
    for nth in range(len(clump)):
        radiate(grid, landscape, clump[nth, 0], clump[nth, 1], 1)
    return going


@helper
def _drawn(grid: Grid, landscape: Landscape, clump: Cells, dx: int, dy: int) -> int:
    """What a clump gains from the field and its weight by a step, less friction. It is 0 if the way is blocked."""
    number, total = clump_at(landscape, clump[0, 0], clump[0, 1]), 0
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        leads = clump_at(landscape, x + dx, y + dy) != number
        if not within(landscape, x, y) or (leads and not gives_way(grid, landscape, x + dx, y + dy)):
            return 0
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        total += dipole_at(grid, landscape, x, y, x, y).energy - dipole_at(grid, landscape, x, y, x + dx, y + dy).energy
        total -= friction_at(grid, landscape, x, y)
        if dy and clump_at(landscape, x, y + dy) != number:
            total += buoyancy(grid, landscape, x, y + dy, _tail(landscape, x, y, 0, dy)[1])
    return total


@helper
def _bonds_gained(grid: Grid, landscape: Landscape, clump: Cells, dx: int, dy: int) -> int:
    """With its neighbours, and within itself as its dipoles turn. It leaves the clump's dipoles out of `near`."""
    total = 0
    for stage in range(3):
        for nth in range(len(clump)):
            x, y = cell_of(clump, nth)
            to_x, to_y = (x + dx, y + dy) if stage else (x, y)
            dipole = dipole_at(grid, landscape, x, y, to_x, to_y)
            total += (energy_at(landscape, dipole, to_x, to_y) - dipole.energy) * (1, -1, 0)[stage]
            spread(landscape, dipole, to_x, to_y, 1 if stage == 1 else -1)
    return total


@helper
def _tail(landscape: Landscape, x: int, y: int, dx: int, dy: int) -> tuple[int, int]:
    """The last cell of the clump in a line back from one."""
    while clump_at(landscape, x - dx, y - dy) == clump_at(landscape, x, y):
        x, y = x - dx, y - dy
    return x, y


@helper
def _shift(grid: Grid, landscape: Landscape, clump: Cells, dx: int, dy: int) -> None:
    """Each line moves from its head back. Heads and tails are found first, because a line that has moved blurs them."""
    heads = 0
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        clump[nth, 0], clump[nth, 1] = x + dx, y + dy
        if clump_at(landscape, x + dx, y + dy) != clump_at(landscape, x, y):
            tail_x, tail_y = _tail(landscape, x, y, dx, dy)
            clump[nth, NOTE] = abs(x - tail_x) + abs(y - tail_y) + 1
            trade_rows(clump, nth, heads)
            heads += 1
    for nth in range(heads):
        x, y = cell_of(clump, nth)
        for _ in range(clump[nth, NOTE]):
            _carry(grid, landscape, x - dx, y - dy, x, y)
            x, y = x - dx, y - dy


@helper
def trade_rows(cells: Cells, one: int, other: int) -> None:
    for column in range(cells.shape[1]):
        cells[one, column], cells[other, column] = cells[other, column], cells[one, column]


@routine
def _carry(grid: Grid, landscape: Landscape, x: int, y: int, to_x: int, to_y: int) -> None:
    exchange(grid, x, y, to_x, to_y)
    touch(grid, x, y)
    touch(grid, to_x, to_y)
    landscape.clumps[to_y + PAD, to_x + PAD], landscape.clumps[y + PAD, x + PAD] = landscape.clumps[y + PAD, x + PAD], 0
