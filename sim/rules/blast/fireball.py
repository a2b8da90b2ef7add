"""The heat that a front gives to the cells that it passes, and to the walls beside them."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.state import Planes
from sim.cells.cell import kind_at, material_at, place, properties_at
from sim.cells.grid import AIR, STATIC, Grid, inside
from sim.cells.layers import PER_KELVIN, TEMPERATURE
from sim.cells.marks import announce
from sim.jit.kernel import helper, routine
from sim.model.version import Parameter
from sim.physics.blasts.strength import felt_distance, reached
from sim.physics.heat.contact import decoded
from sim.physics.heat.table import THERMALS, Table
from sim.physics.heat.units import PER_CAPACITY
from sim.world.record import WorldRecord, grid_of, slot, table

HEAT = Parameter(
    name="heat",
    about="The heat that a blast gives to a cell at its centre. Fuel takes up to five times that.",
    default=150.0,
    minimum=0,
    maximum=100_000,
    unit="J",
)

_RADII = 2.5  # of the crater, beyond which it gives none
_LEAST_CAPACITY = 4  # or air and gas would be made hotter than any flame
_FLASH = 4  # how much more the most flammable matter takes, since the fireball is also a flame
_SIDES = ((0, 0), (1, 0), (-1, 0), (0, 1), (0, -1))


@routine
def scorch(
    world: WorldRecord, corner: tuple[int, int], planes: Planes, ring: NDArray[np.int64], radius: float, joules: float
) -> None:
    """`ring` is the cells that a front passes as it goes on from `radius`, as flat indices into its planes."""
    if not (joules and world.heat_spreads and radius < _RADII * planes.radius):
        return
    heat = slot(world, TEMPERATURE)
    grid, thermals = grid_of(world), table(world, THERMALS)
    for cell in ring:
        row, column = divmod(cell, planes.detour.shape[1])
        left = 1 - felt_distance(planes, column, row) / (_RADII * planes.radius)
        for dx, dy in _SIDES:
            x, y = corner[0] + column + dx, corner[1] + row + dy
            wall = kind_at(grid, x, y) == STATIC and not reached(planes, column + dx, row + dy)
            if left > 0 and inside(grid, x, y) and (wall or not (dx or dy)):
                _heat(grid, x, y, heat, thermals, joules * left * left)


@helper
def _heat(grid: Grid, x: int, y: int, slot: int, table: Table, joules: float) -> None:
    """It counts from a fresh cell's temperature, so a wall that is passed on two sides is still heated once.

    The flash is too brief to melt or boil anything.
    """
    at, thermal, is_air = place(grid, x, y), table[material_at(grid, x, y)], kind_at(grid, x, y) == AIR
    joules *= 1 + _FLASH * properties_at(grid, x, y).flammability
    rise = joules * PER_KELVIN * PER_CAPACITY / max(thermal.capacity, _LEAST_CAPACITY)
    after = min(thermal.fresh + int(rise), thermal.high)
    if after > decoded(grid.wide[slot, at], thermal) and (is_air or (thermal.root > 0 and not thermal.held)):
        grid.wide[slot, at] = after
        announce(grid, x, y)
