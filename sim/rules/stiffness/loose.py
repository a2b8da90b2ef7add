"""Liquid lifts and slows each cell that is in it, and is itself left alone. Powder weighs on what it lies on."""

import math

from sim.actors.solids.state import UNBONDED, SolidLoads
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.grid import FULL, LIQUID, Grid
from sim.jit.kernel import helper, kernel
from sim.physics.solids.lattice import Lattice
from sim.rules.stiffness.ground import heap_mass, nearest

_DRAG = 0.1  # the share of its speed that a cell as dense as the liquid loses in a tick


@kernel
def float_cells(grid: Grid, lattice: Lattice, gravity: float) -> None:
    """Once a tick. `gravity` is in cells a substep squared."""
    for nth in range(len(lattice.bonds)):
        point = lattice.points[nth]
        x, top = math.floor(point.x), math.floor(point.y - 0.5)
        lower = point.y - 0.5 - top
        displaced = _liquid_mass(grid, x, top) * (1 - lower) + _liquid_mass(grid, x, top + 1) * lower
        kept = 1 / (1 + _DRAG * displaced * point.per_mass)
        point.weight = point.push_y = point.weight - displaced * gravity
        point.vx, point.vy = point.vx * kept, point.vy * kept


@kernel
def bear_loads(lattice: Lattice, loads: SolidLoads, unit: float, gravity: float) -> None:
    """In place of `float_cells`, where liquid keeps out of solids. `unit` is the standard gravity."""
    for nth, load in enumerate(loads):
        point = lattice.points[nth]
        kept = 1 / (1 + _DRAG * load.displaced * point.per_mass)
        point.weight = point.push_y = point.weight + load.y * unit - load.displaced * gravity
        point.thrust = point.push_x = load.x * unit
        point.vx, point.vy = point.vx * kept, point.vy * kept


@kernel
def load_cells(grid: Grid, lattice: Lattice, gravity: float) -> None:
    for nth in range(len(lattice.bonds)):
        point = lattice.points[nth]
        upright = abs(point.cos) > abs(point.sin)
        uppermost = (3 if point.cos > 0 else 1) if upright else (2 if point.sin > 0 else 0)
        if lattice.sides[nth, uppermost] == UNBONDED:
            point.weight = point.push_y = point.weight + heap_mass(grid, point.x, point.y) * gravity


@helper
def _liquid_mass(grid: Grid, x: int, y: int) -> float:
    column, row = nearest(grid, x, y)
    if kind_at(grid, column, row) != LIQUID:
        return 0.0
    return properties_at(grid, column, row).density * min(amount_at(grid, column, row) / FULL, 1.0)
