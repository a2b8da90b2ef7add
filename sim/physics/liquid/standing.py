"""Standing and falling liquid, as `mass` and `pools` tell them apart.

Only standing liquid spreads, and only over something that carries it. That keeps a stream from fraying or heaping.
"""

from sim.cells.cell import kind_at, place, weight_at
from sim.cells.grid import BAND, KIND_MASK, LIQUID, MARGIN_X, MARGIN_Y, Box, Grid, index, inside
from sim.cells.span import busy, kinds, memories, remember, shift, stir, weights
from sim.cells.sweep import Span
from sim.jit.bits import signed
from sim.jit.kernel import helper
from sim.jit.lanes import load

FALLING = 8
"""The one bit of memory that a cell of liquid has."""

_STATE = KIND_MASK | FALLING


@helper
def is_falling(grid: Grid, x: int, y: int) -> bool:
    return signed(grid.state[place(grid, x, y)]) & _STATE == LIQUID | FALLING


@helper
def is_standing(grid: Grid, x: int, y: int) -> bool:
    return signed(grid.state[place(grid, x, y)]) & _STATE == LIQUID


@helper
def falling_lanes(grid: Grid, x: int, y: int) -> int:
    """`is_falling`, for the 64 cells from (x, y)."""
    return (load(grid.state, index(grid, x, y)) & _STATE) == (LIQUID | FALLING)


@helper
def standing_lanes(grid: Grid, x: int, y: int) -> int:
    """`is_standing`, for the 64 cells from (x, y)."""
    return (load(grid.state, index(grid, x, y)) & _STATE) == LIQUID


@helper
def set_falling(grid: Grid, x: int, y: int, falling: bool) -> None:
    """The caller marks the cell, which is liquid."""
    grid.state[place(grid, x, y)] = LIQUID | FALLING * falling


@helper
def is_clear(grid: Grid, x: int, y: int, weight: int) -> bool:
    """Whether the cell is air, gas or flame that gives way to liquid of this weight."""
    return kind_at(grid, x, y) < LIQUID and weight_at(grid, x, y) < weight


@helper
def is_drop(grid: Grid, x: int, y: int, weight: int) -> bool:
    """Whether liquid of this weight would fall from the cell, or leave the world there."""
    return is_clear(grid, x, y + 1, weight) or is_falling(grid, x, y + 1) or not inside(grid, x, y)


@helper
def is_frozen(grid: Grid, box: Box, x: int, y: int) -> bool:
    """Whether the cell is in the world, but outside its window."""
    return not (box[0] <= x < box[2] and box[1] <= y < box[3]) and inside(grid, x, y)


@helper
def awake_near(grid: Grid, left: int, right: int, y: int) -> bool:
    """Whether anything is awake within a tile of the cells from `left` up to `right`."""
    band, found = (y + MARGIN_Y) // BAND, 0
    for column in range(((left + MARGIN_X) >> 6) - 1, ((right - 1 + MARGIN_X) >> 6) + 2):
        found |= grid.awake[column, band - 1] | grid.awake[column, band] | grid.awake[column, band + 1]
    return found != 0


@helper
def band_above(y: int) -> int:
    """The lowest row of the next band up."""
    return y - 1 - (y + MARGIN_Y) % BAND


@helper
def sink(grid: Grid, span: Span, cells: int) -> int:
    """Moves cells down a row through anything lighter. Those that meet no resistance are falling. Returns the rest."""
    sinking = cells & (weights(grid, span, 0, 1) < weights(grid, span, 0, 0)) & ~busy(grid, span, 0, 1)
    if sinking:
        remember(grid, span, sinking, 0)
        remember(grid, span, sinking & (kinds(grid, span, 0, 1) < LIQUID), FALLING)
        shift(grid, span, sinking, 0, 1)
    return cells & ~sinking


@helper
def land(grid: Grid, span: Span, cells: int) -> None:
    """Makes cells stand."""
    cells &= (memories(grid, span) & FALLING) != 0
    remember(grid, span, cells, 0)
    stir(grid, span, cells)
