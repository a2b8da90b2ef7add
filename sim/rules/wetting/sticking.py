"""A damp grain that comes down on the ground stays there, unless it is at a brink. So a damp heap is steep."""

from sim.cells.grid import STATIC, Grid
from sim.cells.span import kinds, remember, stir
from sim.cells.sweep import Span
from sim.jit.kernel import helper
from sim.rules.wetting.pores import damp, flooded, resting

_STEP = 2  # the rows that a damp heap rises for each column


@helper
def stick(grid: Grid, slot: int, span: Span) -> None:
    """The span's cells are moving grains."""
    x, y = span.x, span.y
    grains = span.cells & _ground(grid, span, 0, 1)
    if grains:
        grains &= damp(grid, slot, x, y) & ~flooded(grid, x, y)
        for side in range(-1, 2, 2):
            shelf = 0
            for dy in range(_STEP + 1):
                shelf |= _ground(grid, span, side, dy)
            grains &= shelf
        remember(grid, span, grains, 0)
        stir(grid, span, grains)


@helper
def _ground(grid: Grid, span: Span, dx: int, dy: int) -> int:
    return resting(grid, span.x + dx, span.y + dy) | (kinds(grid, span, dx, dy) == STATIC)
