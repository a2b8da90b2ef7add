"""Emitters and drains."""

from sim.cells.cell import kind_at, material_at, write
from sim.cells.grid import AIR, RESTLESS, STATIC, Grid
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble
from sim.jit.kernel import kernel
from sim.model.fixtures import ANY_LOOSE
from sim.world.turn import Turn


def run(turn: Turn) -> None:
    world = turn.world
    for source in world.settings.sources:
        if source.until is None or world.tick < source.until:
            x, y, width, height = source.region.clipped(world.window)
            taken, left = source.exchange(world.settings.materials)
            if taken != left:
                _exchange(turn.grid, x, y, x + width, y + height, taken, left, turn.dice())


@kernel
def _exchange(grid: Grid, left: int, top: int, right: int, bottom: int, old: int, new: int, dice: int) -> None:
    for y in range(top, bottom):
        for x in range(left, right):
            if (AIR < kind_at(grid, x, y) < STATIC) if old == ANY_LOOSE else material_at(grid, x, y) == old:
                write(grid, x, y, new, scramble(dice ^ (y << 20 | x)))
                mark_cell(grid, RESTLESS, x, y)
