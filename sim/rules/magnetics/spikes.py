"""Liquid flows through itself: the worst-placed cells of a clump's surface go to the best places beside it.

Its dipoles repel side by side, so a surface that the field crosses splits into spikes, as far as its weight allows.
"""

from sim.cells.cell import amount_at, kind_at, material_at, properties_at
from sim.cells.grid import AIR, FULL, Grid, within
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import copy_cell, set_amount
from sim.rules.magnetics.energy import PAD, Landscape, dipole_at, energy_at, friction_at, gain, gives_way, radiate
from sim.rules.magnetics.moves import AROUND, NOTE, Cells, cell_of, clump_at, move, trade_rows

_MOST_MOVES = 128  # a clump a tick
_SURFACE_A_MOVE = 24  # cells, over the liquid's flow distance
_TIES = 256


@routine
def flow(grid: Grid, landscape: Landscape, clump: Cells, places: Cells, seed: int) -> None:
    """`seed` settles ties. It is the same in every tick, so a clump that has once stayed still can sleep."""
    surface, free = _find_surface(grid, landscape, clump, places, seed)
    if surface:
        runniness = properties_at(grid, clump[0, 0], clump[0, 1]).flow_distance
        for nth in range(min(surface, free, 2 + surface * runniness // _SURFACE_A_MOVE, _MOST_MOVES)):
            _bring_forward(clump, nth, surface)
            _bring_forward(places, nth, free)
            (x, y), (to_x, to_y) = cell_of(clump, nth), cell_of(places, nth)
            gained = gain(grid, landscape, dipole_at(grid, landscape, x, y, x, y), x, y, to_x, to_y)
            if gives_way(grid, landscape, to_x, to_y) and gained > friction_at(grid, landscape, x, y):
                move(grid, landscape, x, y, to_x, to_y)
                clump[nth, 0], clump[nth, 1] = to_x, to_y
    _even_out(grid, landscape, clump, places[:free])


@helper
def _find_surface(grid: Grid, landscape: Landscape, clump: Cells, places: Cells, seed: int) -> tuple[int, int]:
    """Puts the cells of the surface first, lists the places beside them, and notes how fit each is for a move."""
    surface = free = 0
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        number, exposed = clump_at(landscape, x, y), False
        for way in range(4 if within(landscape, x, y) else 0):
            to_x, to_y = x + AROUND[way][0], y + AROUND[way][1]
            if gives_way(grid, landscape, to_x, to_y):
                exposed = True
                if _first_beside(landscape, to_x, to_y, number) == way:
                    places[free, 0], places[free, 1] = to_x, to_y
                    places[free, NOTE], free = -_ranked(grid, landscape, x, y, to_x, to_y, seed), free + 1
        if exposed:
            clump[nth, NOTE] = _ranked(grid, landscape, x, y, x, y, seed)
            trade_rows(clump, nth, surface)
            surface += 1
    return surface, free


@helper
def _first_beside(landscape: Landscape, x: int, y: int, number: int) -> int:
    for way in range(4):
        if clump_at(landscape, x - AROUND[way][0], y - AROUND[way][1]) == number:
            return way
    return -1


@routine
def _ranked(grid: Grid, landscape: Landscape, x: int, y: int, to_x: int, to_y: int, seed: int) -> int:
    energy = energy_at(landscape, dipole_at(grid, landscape, x, y, to_x, to_y), to_x, to_y)
    return energy * _TIES + scramble(seed ^ (to_y + PAD << 20 | to_x + PAD)) % _TIES


@routine
def _bring_forward(cells: Cells, start: int, stop: int) -> None:
    best = start
    for nth in range(start + 1, stop):
        if cells[nth, NOTE] > cells[best, NOTE]:
            best = nth
    trade_rows(cells, start, best)


@helper
def _even_out(grid: Grid, landscape: Landscape, clump: Cells, places: Cells) -> None:
    """Other rules leave cells part full or crammed. They are poured together, toward the better placed."""
    spare_x = spare_y = -1
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        if amount_at(grid, x, y) > FULL and within(landscape, x, y):
            _spill(grid, landscape, x, y, places)
        elif amount_at(grid, x, y) < FULL and within(landscape, x, y):
            if spare_x >= 0 and material_at(grid, x, y) == material_at(grid, spare_x, spare_y):
                x, y = _pour_together(grid, landscape, x, y, spare_x, spare_y)
            spare_x, spare_y = x, y


@helper
def _spill(grid: Grid, landscape: Landscape, x: int, y: int, places: Cells) -> None:
    for nth in range(len(places)):
        to_x, to_y = cell_of(places, nth)
        if kind_at(grid, to_x, to_y) == AIR and within(landscape, to_x, to_y):
            copy_cell(grid, x, y, to_x, to_y)
            set_amount(grid, to_x, to_y, amount_at(grid, x, y) - FULL)
            set_amount(grid, x, y, FULL)
            landscape.clumps[to_y + PAD, to_x + PAD] = clump_at(landscape, x, y)
            radiate(grid, landscape, to_x, to_y, 1)
            return


@helper
def _pour_together(grid: Grid, landscape: Landscape, x: int, y: int, to_x: int, to_y: int) -> tuple[int, int]:
    """Returns the cell that is still part full, or -1 twice."""
    if _ranked(grid, landscape, x, y, x, y, 0) < _ranked(grid, landscape, to_x, to_y, to_x, to_y, 0):
        x, y, to_x, to_y = to_x, to_y, x, y
    total = amount_at(grid, x, y) + amount_at(grid, to_x, to_y)
    if total <= FULL:
        radiate(grid, landscape, x, y, -1)
        landscape.clumps[y + PAD, x + PAD] = 0
    set_amount(grid, to_x, to_y, min(total, FULL))
    set_amount(grid, x, y, max(total - FULL, 0))
    return (x, y) if total > FULL else (to_x, to_y) if total < FULL else (-1, -1)
