"""Pressure breaks through a wall that is too thin and too soft for it."""

from sim.actors.air.state import BLOCK, PARTS
from sim.cells.cell import convert, kind_at, material_at, properties_at
from sim.cells.grid import LIQUID, SIDES, STATIC, Grid, inside
from sim.jit.bits import first, rest
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import Atmosphere, sample
from sim.rules.air.visit import Visit
from sim.world.record import WorldRecord, grid_of

_GENTLEST = 0.75  # atmospheres, which is more than a gale or a fan makes
_THICKEST = BLOCK - 2  # so the air beyond is in the next block, and a change in it wakes this one


@routine
def burst(world: WorldRecord, air: Atmosphere, visit: Visit, strength: float) -> None:
    grid = grid_of(world)
    for each in visit.blocks:
        for part in range(PARTS if each.moves else 0):
            node = air.nodes[part, each.block]
            cells = node.cells if node.pressure > _GENTLEST else 0
            while cells:
                x, y, cells = each.x + (first(cells) & 7), each.y + (first(cells) >> 3), rest(cells)
                for dx, dy in SIDES:
                    if kind_at(grid, x + dx, y + dy) == STATIC:
                        _press(grid, air, x, y, dx, dy, node.pressure / strength, strength)


@helper
def _press(grid: Grid, air: Atmosphere, x: int, y: int, dx: int, dy: int, load: float, strength: float) -> None:
    """`load` is the hardness that the pressure would break, with calm air beyond."""
    hardness = 0.0
    for depth in range(1, _THICKEST + 2):
        to_x, to_y = x + depth * dx, y + depth * dy
        if not inside(grid, to_x, to_y) or hardness >= load:
            return
        if kind_at(grid, to_x, to_y) < LIQUID:
            beyond = sample(air, to_x, to_y)
            if beyond.found and load - beyond.pressure / strength > max(hardness, _GENTLEST / strength):
                for step in range(1, depth):
                    convert(grid, x + step * dx, y + step * dy, 0)
            return
        if kind_at(grid, to_x, to_y) != STATIC or not material_at(grid, to_x, to_y):
            return
        hardness += properties_at(grid, to_x, to_y).hardness
