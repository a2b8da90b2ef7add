"""A film of liquid on a shelf slides toward the nearest edge. Its own head is too small ever to drain it."""

import numpy as np
from numpy.typing import NDArray

from sim.base.units import WATER_FLOW_DISTANCE
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.grid import AMOUNT_SHIFT, FULL, KIND_MASK, LIQUID, POWDER, Grid, index, within
from sim.jit.bits import first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import PACE, LiquidScope, is_open, launch, nearest
from sim.physics.liquid.standing import is_standing, standing_lanes
from sim.rules.liquid.pressure.strata import Node, Strata


@helper
def run_off(grid: Grid, scope: LiquidScope, strata: Strata, node: Node, basins: NDArray[np.int32]) -> None:
    """Sets a stratum sliding if it is such a film. Row y is known to have no edge in sight before `basins[y]`."""
    x, y = node.x, node.bottom - 1
    if node.top != y or x < basins[y] or kind_at(grid, x, y + 1) < POWDER or is_standing(grid, x, y - 1):
        return
    if not (is_standing(grid, x, y) and amount_at(grid, x, y) <= FULL and runoff_pace(grid, x, y)):
        return
    (left, left_edge), (right, right_edge) = shelf_end(grid, scope, x, y, -1), shelf_end(grid, scope, x, y, 1)
    if not (left_edge or right_edge):
        basins[y] = x + right
        return
    left_edge = left_edge and not _is_drowned(grid, strata, x, x - left, y)
    right_edge = right_edge and not _is_drowned(grid, strata, x, x + right, y)
    if left_edge or right_edge:
        leftward = int(left_edge and (not right_edge or 2 * left < 2 * right + (scope.dice & 1)))
        current = nearest(PACE * node.momentum[leftward] / (node.inflow[leftward] + 1e-9))
        launch(grid, scope, x, y, (1 - 2 * leftward) * max(runoff_pace(grid, x, y), current), 0)


@helper
def _is_drowned(grid: Grid, strata: Strata, x: int, edge: int, y: int) -> bool:
    """Whether a film reaches an edge that is none: whole cells draw the layers beyond it lower than they stand."""
    for nth in range(strata.starts[edge + 1], strata.starts[edge + 2]):
        if strata.nodes[nth].top == y + 1 and strata.nodes[nth].level < y + 1:
            while x != edge and is_standing(grid, x, y):
                x += np.sign(edge - x)
            return x == edge
    return False


@helper
def runoff_pace(grid: Grid, x: int, y: int) -> int:
    return PACE * min(properties_at(grid, x, y).flow_distance, WATER_FLOW_DISTANCE) // (2 * WATER_FLOW_DISTANCE)


@routine
def shelf_end(grid: Grid, scope: LiquidScope, x: int, y: int, side: int) -> tuple[int, bool]:
    """How far it is to the first wall, deeper liquid or edge on one side of a cell, and whether that is an edge."""
    start = x + 1 if side > 0 else x - LANES
    while True:
        kind = load(grid.state, index(grid, start, y)) & KIND_MASK
        bare = (load(grid.state, index(grid, start, y + 1)) & KIND_MASK) < POWDER
        standing, crammed = (
            standing_lanes(grid, start, y),
            load(grid.matter, index(grid, start, y)) >> AMOUNT_SHIFT > FULL,
        )
        deeper = standing & (standing_lanes(grid, start, y - 1) | crammed)
        ends = (kind >= POWDER) | deeper | bare
        end = start + (first(ends) if side > 0 else last(ends))
        if not within(scope, end, y):
            end = scope.right if side > 0 else scope.left - 1
            return abs(end - x), kind_at(grid, end, y) < LIQUID
        if ends:
            return abs(end - x), is_open(grid, scope, end, y)
        start += side * LANES
