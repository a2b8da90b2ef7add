"""Closes the wake of a sinking body, under a liquid that has cells in flight.

Liquid that pours into a wake is in flight until it lands, which it never does on a body that keeps sinking. It counts
as air all that time, so more and more would be pressed into it, and at last burst out.
"""

from sim.cells.cell import material_at, properties_at
from sim.cells.grid import REACH_Y, Grid
from sim.jit.bits import between, first, rest
from sim.jit.kernel import helper, kernel
from sim.jit.lanes import LANES
from sim.physics.liquid.currents import in_flight, scope_of
from sim.physics.liquid.drops import LiquidScope, stand
from sim.physics.liquid.standing import falling_lanes, is_standing
from sim.rules.coupling.hull import Hulls, HullTable
from sim.world.turn import Turn

_TRAIL = 64  # rows over a body


def close_wakes(turn: Turn, table: HullTable) -> None:
    scope = scope_of(turn)  # it may add a layer, which replaces the grid
    _close(turn.grid, scope, table.hulls)


@kernel
def _close(grid: Grid, scope: LiquidScope, hulls: Hulls) -> None:
    for hull in hulls:
        left, right = max(hull.left - REACH_Y, scope.left), min(hull.right + REACH_Y, scope.right)
        for y in range(max(hull.top - _TRAIL, scope.top), min(hull.bottom, scope.bottom) if hull.near else 0):
            for start in range(left, right, LANES):
                drops = falling_lanes(grid, start, y) & between(0, right - start)
                while drops:
                    x, drops = start + first(drops), rest(drops)
                    if in_flight(grid, scope, x, y) and _drowned(grid, x, y):
                        stand(grid, scope, x, y, 0.0)


@helper
def _drowned(grid: Grid, x: int, y: int) -> bool:
    """Whether it has standing liquid beside it, and lies under that liquid's surface."""
    drop = material_at(grid, x, y)
    return _under_surface(grid, x - 1, y, drop) or _under_surface(grid, x + 1, y, drop)


@helper
def _under_surface(grid: Grid, x: int, y: int, drop: int) -> bool:
    """Liquid that a magnet may be holding does not count: it is a wall to the drop, which would set off again."""
    free = material_at(grid, x, y) == drop or not properties_at(grid, x, y).susceptibility
    return free and is_standing(grid, x, y) and is_standing(grid, x, y - 2)
