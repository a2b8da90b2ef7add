"""Steps that the versions of powder share."""

from sim.cells.grid import POWDER, Grid
from sim.cells.span import busy, kinds, weights
from sim.cells.sweep import Span
from sim.compiled.kernel import helper
from sim.compiled.lanes import Lanes


@helper
def gives_way(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    """Where the cell at the offset is a fluid that is lighter than the grain."""
    return (weights(grid, span, dx, dy) < weight) & (kinds(grid, span, dx, dy) < POWDER)


@helper
def free(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    """Where a grain can move to the offset now."""
    return gives_way(grid, span, weight, dx, dy) & ~busy(grid, span, dx, dy)
