"""What a grain can move into, for a span and for one cell."""

from sim.cells.cell import kind_at, weight_at
from sim.cells.grid import AIR, POWDER, Grid
from sim.cells.marks import has_moved
from sim.cells.span import busy, kinds, weights
from sim.cells.sweep import Span
from sim.jit.kernel import helper
from sim.jit.lanes import Lanes


@helper
def gives_way(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    """Where the cell at the offset is a fluid that is lighter than the grain."""
    return (weights(grid, span, dx, dy) < weight) & (kinds(grid, span, dx, dy) < POWDER)


@helper
def free(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    """Where a grain can move to the offset now."""
    return gives_way(grid, span, weight, dx, dy) & ~busy(grid, span, dx, dy)


@helper
def exposed(grid: Grid, span: Span, weight: Lanes) -> int:
    """Where the cell on either side gives way."""
    return gives_way(grid, span, weight, -1, 0) | gives_way(grid, span, weight, 1, 0)


@helper
def gives_way_at(grid: Grid, x: int, y: int, weight: int) -> bool:
    return (weight_at(grid, x, y) < weight) & (kind_at(grid, x, y) < POWDER)


@helper
def free_at(grid: Grid, x: int, y: int, weight: int) -> bool:
    return gives_way_at(grid, x, y, weight) and (kind_at(grid, x, y) == AIR or not has_moved(grid, x, y))
