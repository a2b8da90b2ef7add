"""Emitters and drains."""

from sim.cells.cell import kind_at, material_at, write
from sim.cells.grid import AIR, RESTLESS, STATIC, Grid
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble
from sim.jit.kernel import routine
from sim.model.fixtures import ANY_LOOSE
from sim.physics.sources import SOURCES
from sim.world.record import (
    WorldRecord,
    dice,
    grid_of,
    table,
)
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    for each in table(world, SOURCES):
        if world.tick < each.until and each.taken != each.given:
            left, top = max(each.left, world.left), max(each.top, world.top)
            right, bottom = min(each.right, world.right), min(each.bottom, world.bottom)
            _exchange(grid_of(world), left, top, right, bottom, each.taken, each.given, dice(world))


@routine
def _exchange(grid: Grid, left: int, top: int, right: int, bottom: int, old: int, new: int, dice: int) -> None:
    for y in range(top, bottom):
        for x in range(left, right):
            if (AIR < kind_at(grid, x, y) < STATIC) if old == ANY_LOOSE else material_at(grid, x, y) == old:
                write(grid, x, y, new, scramble(dice ^ (y << 20 | x)))
                mark_cell(grid, RESTLESS, x, y)
