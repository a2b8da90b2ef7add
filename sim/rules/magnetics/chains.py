"""Grains step to whichever neighbouring cell suits them best, and so join end to end along the field."""

from sim.cells.cell import kind_at
from sim.cells.grid import STATIC, Grid, within
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.rules.magnetics.energy import Landscape, dipole_at, friction_at, gain, gives_way
from sim.rules.magnetics.moves import AROUND, Cells, cell_of, move

_STEPS = 2  # a tick


@routine
def creep(grid: Grid, landscape: Landscape, clump: Cells, dice: int) -> None:
    for nth in range(len(clump)):
        x, y = cell_of(clump, nth)
        for _ in range(_STEPS):
            dx, dy = _best_step(grid, landscape, x, y, scramble(dice ^ (y << 20 | x)))
            if not (dx or dy):
                break
            move(grid, landscape, x, y, x + dx, y + dy)
            x, y = x + dx, y + dy


@helper
def _best_step(grid: Grid, landscape: Landscape, x: int, y: int, luck: int) -> tuple[int, int]:
    best, most, here = (0, 0), 0, dipole_at(grid, landscape, x, y, x, y)
    for turn in range(8 if within(landscape, x, y) else 0):
        dx, dy = AROUND[turn ^ (luck & 7)]
        walled = kind_at(grid, x + dx, y) == STATIC and kind_at(grid, x, y + dy) == STATIC
        if not walled and gives_way(grid, landscape, x + dx, y + dy):
            friction = friction_at(grid, landscape, x, y) * (10 if dx and dy else 7) // 7
            gained = gain(grid, landscape, here, x, y, x + dx, y + dy) - friction
            if gained > most:
                best, most = (dx, dy), gained
    return best
