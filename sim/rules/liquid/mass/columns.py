"""The vertical steps of `mass`: falling, and compression."""

from sim.cells.cell import amount_at, weight_at
from sim.cells.grid import AMOUNT_SHIFT, FULL, MAX_AMOUNT, RESTLESS, Grid, index
from sim.cells.marks import mark
from sim.cells.span import materials, stir
from sim.cells.sweep import Span, Sweep, spans
from sim.jit.bits import first, rest, shifted
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.liquid.standing import falling_lanes, land, set_falling, sink, standing_lanes
from sim.rules.liquid.mass.amounts import STIFFNESS, SURPLUS, has_room, set_amount, store_amount, wet


@routine
def fall(grid: Grid, sweep: Sweep) -> None:
    for span in spans(grid, sweep):
        stopped = sink(grid, span, span.cells) & falling_lanes(grid, span.x, span.y)
        if stopped:
            land(grid, span, stopped)
            _plunge(grid, span, stopped)


@helper
def _plunge(grid: Grid, span: Span, stopped: int) -> None:
    """Merges the head of a stream into the liquid that it hits, so that the rest of the stream keeps falling."""
    flanks = standing_lanes(grid, span.x - 1, span.y) & ~shifted(stopped, 1)
    flanks |= standing_lanes(grid, span.x + 1, span.y) & ~shifted(stopped, -1)
    cells, y = stopped & ~flanks & (materials(grid, span, 0, 1) == materials(grid, span, 0, 0)), span.y
    while cells:
        x, cells = span.x + first(cells), rest(cells)
        total = amount_at(grid, x, y) + amount_at(grid, x, y + 1)
        if total <= MAX_AMOUNT:
            set_amount(grid, x, y + 1, total)
            set_amount(grid, x, y, 0)


@routine
def press(grid: Grid, sweep: Sweep) -> None:
    for span in spans(grid, sweep):
        cells = span.cells & standing_lanes(grid, span.x, span.y)
        covered = cells & (materials(grid, span, 0, -1) == materials(grid, span, 0, 0))
        if covered:
            _share(grid, span, covered)
        if cells & ~covered:
            _rise(grid, span, cells & ~covered)


@helper
def _lower_share(total: int) -> int:
    """How much of the liquid in two cells, one on the other, belongs in the lower.

    This is the split of least energy, to the unit. Any other rounding can trade a unit with the rows for ever.
    """
    return min(total, max((total + 1 + STIFFNESS * FULL) // (STIFFNESS + 1), (total + SURPLUS) >> 1), MAX_AMOUNT)


@helper
def _share(grid: Grid, span: Span, cells: int) -> None:
    """Balances cells with the same liquid above them. Falling liquid is not drawn down, but it is stopped by a rise."""
    falling, changed, y = falling_lanes(grid, span.x, span.y - 1), 0, span.y
    while cells:
        lane, cells = first(cells), rest(cells)
        x = span.x + lane
        lower, upper = amount_at(grid, x, y), amount_at(grid, x, y - 1)
        share = _lower_share(lower + upper)
        if falling >> lane & 1:
            if share >= lower:
                continue
            set_falling(grid, x, y - 1, False)
        store_amount(grid, x, y, share)
        store_amount(grid, x, y - 1, lower + upper - share)
        changed |= (share != lower) << lane
    stir(grid, span, changed)
    mark(grid, RESTLESS, span.x, y - 1, changed)


@helper
def _rise(grid: Grid, span: Span, cells: int) -> None:
    """Lets over-full cells overflow upward."""
    cells &= (load(grid.matter, index(grid, span.x, span.y)) >> AMOUNT_SHIFT) > FULL
    while cells:
        x, y, cells = span.x + first(cells), span.y, rest(cells)
        if has_room(grid, x, y - 1, weight_at(grid, x, y)):
            amount = amount_at(grid, x, y)
            share = _lower_share(amount)
            wet(grid, x, y - 1, x, y)
            set_amount(grid, x, y - 1, amount - share)
            set_amount(grid, x, y, share)
