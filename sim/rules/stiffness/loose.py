"""Liquid lifts and slows each cell that is in it, and is itself left alone. Powder weighs on what it lies on."""

import math

from sim.actors.solids.state import UNBONDED, SolidLoads
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.grid import FULL, LIQUID, Grid
from sim.jit.kernel import helper, kernel
from sim.physics.solids.lattice import Lattice, Points, pose
from sim.rules.stiffness.ground import heap_mass, nearest

_DRAG = 0.1  # the share of its speed that a cell as dense as the liquid loses in a tick


@kernel
def float_cells(grid: Grid, lattice: Lattice, gravity: float) -> None:
    """Once a tick. `gravity` is in cells a substep squared."""
    points = lattice.points
    for nth in range(len(lattice.sides)):
        x, top = math.floor(points.x[nth]), math.floor(points.y[nth] - 0.5)
        lower = points.y[nth] - 0.5 - top
        displaced = _liquid_mass(grid, x, top) * (1 - lower) + _liquid_mass(grid, x, top + 1) * lower
        _immerse(points, nth, displaced, gravity)


@kernel
def bear_loads(points: Points, loads: SolidLoads, unit: float, gravity: float) -> None:
    """In place of `float_cells`, where liquid keeps out of solids. `unit` is the standard gravity."""
    for nth, load in enumerate(loads):
        points.weight[nth] += load.y * unit
        points.thrust[nth] = points.push_x[nth] = load.x * unit
        _immerse(points, nth, load.displaced, gravity)


@kernel
def load_cells(grid: Grid, lattice: Lattice, gravity: float) -> None:
    points = lattice.points
    for nth in range(len(lattice.sides)):
        point = pose(points, nth)
        upright = abs(point.cos) > abs(point.sin)
        uppermost = (3 if point.cos > 0 else 1) if upright else (2 if point.sin > 0 else 0)
        if lattice.sides[nth, uppermost] == UNBONDED:
            points.weight[nth] = points.push_y[nth] = points.weight[nth] + heap_mass(grid, point.x, point.y) * gravity


@helper
def _immerse(points: Points, nth: int, displaced: float, gravity: float) -> None:
    kept = 1 / (1 + _DRAG * displaced * points.per_mass[nth])
    points.weight[nth] = points.push_y[nth] = points.weight[nth] - displaced * gravity
    points.vx[nth], points.vy[nth] = points.vx[nth] * kept, points.vy[nth] * kept


@helper
def _liquid_mass(grid: Grid, x: int, y: int) -> float:
    column, row = nearest(grid, x, y)
    if kind_at(grid, column, row) != LIQUID:
        return 0.0
    return properties_at(grid, column, row).density * min(amount_at(grid, column, row) / FULL, 1.0)
