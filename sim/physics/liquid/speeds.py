"""How fast each cell of liquid moves, for measures and overlays."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.base.units import TICKS_PER_SECOND, Region
from sim.cells.cell import material_at
from sim.cells.grid import LIQUID, Grid
from sim.cells.layers import NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.physics.liquid.drops import PACE, VELOCITY, LiquidScope, current_at, velocity_at
from sim.physics.liquid.standing import is_falling, is_standing
from sim.world.world import World


def speeds(world: World, region: Region) -> NDArray[np.float64]:
    """In cells a second, and NaN for what is not liquid. Under a version that keeps no velocity, it is still."""
    found, slot = np.where(world.cells.kinds(region) == LIQUID, 0.0, np.nan), world.cells.find(VELOCITY)
    if slot != NO_SLOT and found.size:
        fill_in_speeds(world.cells.grid, slot, region.x, region.y, found)
    return found * TICKS_PER_SECOND


@helper
def is_linked(grid: Grid, x: int, y: int) -> bool:
    """Whether a current can pass through a cell's right side. The lowest such cell of a run keeps that current."""
    alike = material_at(grid, x, y) == material_at(grid, x + 1, y)
    return is_standing(grid, x, y) & is_standing(grid, x + 1, y) & alike


@kernel
def fill_in_speeds(grid: Grid, slot: int, left: int, top: int, found: Array2D[np.float64]) -> None:
    scope = LiquidScope(0, 0, grid.width, grid.height, slot, 0, 0, 0.0)
    for column in range(found.shape[1]):
        x, foot = left + column, -1
        for row in range(found.shape[0]):
            y = top + row
            if is_falling(grid, x, y):
                vx, vy = velocity_at(grid, scope, x, y)
                found[row, column] = math.sqrt(vx * vx + vy * vy) / PACE
            elif is_linked(grid, x, y):
                foot = max(foot, y)
                while is_linked(grid, x, foot + 1) and material_at(grid, x, foot + 1) == material_at(grid, x, y):
                    foot += 1
                found[row, column] = abs(current_at(grid, scope, x, foot))
