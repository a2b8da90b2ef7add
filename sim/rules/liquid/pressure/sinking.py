"""Standing liquid that has nothing firm under it: over air it takes flight, and through a lighter fluid it sinks."""

from sim.cells.cell import properties_at
from sim.cells.grid import AIR, AMOUNT_SHIFT, FULL, LIQUID, REACH_X, Grid, index
from sim.cells.marks import moved
from sim.cells.span import busy, kinds, remember, shift, stir, weights
from sim.cells.sweep import Span, Sweep, coins, either_side, spans
from sim.jit.bits import between, count, first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, Lanes, load, store
from sim.physics.liquid.drops import LiquidScope
from sim.physics.liquid.standing import FALLING, falling_lanes, standing_lanes

_WIDEST_HOLE = 24
_CROWD = 4  # while this many cells of a span sink, the rest wait: it sorts as fast, for less


@routine
def sink(grid: Grid, sweep: Sweep, scope: LiquidScope) -> None:
    for span in spans(grid, sweep):
        cells = span.cells & standing_lanes(grid, span.x, span.y)
        hanging = cells & _over_air(grid, span.x, span.y)
        if hanging:
            _let_go(grid, scope, span, hanging)
        weight = weights(grid, span, 0, 0)
        cells &= ~hanging
        sinking = cells & _gives_way(grid, span, weight, 0, 1)
        sinking &= ~busy(grid, span, 0, 1)
        shift(grid, span, sinking, 0, 1)
        if count(sinking) < _CROWD:
            cells &= ~sinking & (_gives_way(grid, span, weight, -1, 0) | _gives_way(grid, span, weight, 1, 0))
            if cells:
                _slide(grid, sweep, span, weight, cells & ~_mostly_empty_tops(grid, span))


@helper
def _over_air(grid: Grid, x: int, y: int) -> int:
    """Air that has just moved is a bubble on its way up, and the liquid over it stays."""
    air = (kinds(grid, Span(x, y, 0), 0, 1) == AIR) & ~moved(grid, x, y + 1)
    return air | falling_lanes(grid, x, y + 1)


@routine
def _let_go(grid: Grid, scope: LiquidScope, span: Span, hanging: int) -> None:
    """Puts hanging cells in flight, except those over a hole, which the network lets out at the rate of their head."""
    loose = 0
    while hanging:
        lane = first(hanging)
        stretch = between(lane, first(~hanging & between(lane, LANES)))
        if not (properties_at(grid, span.x + lane, span.y).flow_distance and _spans_hole(grid, span.x + lane, span.y)):
            loose |= stretch
        hanging &= ~stretch
    remember(grid, span, loose, FALLING)
    store(grid.narrow[scope.slot], index(grid, span.x, span.y), loose, 0)
    stir(grid, span, loose)


@helper
def _spans_hole(grid: Grid, x: int, y: int) -> bool:
    """Whether the hanging liquid round a cell is narrow, and has a wall or standing liquid at both ends."""
    left = x - LANES // 2
    ends = ~(standing_lanes(grid, left, y) & _over_air(grid, left, y))
    firm = (kinds(grid, Span(left, y, 0), 0, 0) >= LIQUID) & ~falling_lanes(grid, left, y)
    before, after = last(ends & between(0, LANES // 2)), first(ends & between(LANES // 2, LANES))
    return after - before - 1 <= _WIDEST_HOLE and firm >> before & firm >> after & 1 != 0


@helper
def _gives_way(grid: Grid, span: Span, weight: Lanes, dx: int, dy: int) -> int:
    """Where the cell at the offset is a lighter fluid, other than air or liquid in flight."""
    kind = kinds(grid, span, dx, dy)
    fluid = ((kind > AIR) & (kind < LIQUID)) | standing_lanes(grid, span.x + dx, span.y + dy)
    return fluid & (weights(grid, span, dx, dy) < weight)


@helper
def _mostly_empty_tops(grid: Grid, span: Span) -> int:
    """These do not slide. Each would lift a whole cell of the lighter liquid, and the network would fill it again."""
    scant = load(grid.matter, index(grid, span.x, span.y)) >> AMOUNT_SHIFT < FULL // 2
    return scant & standing_lanes(grid, span.x, span.y + 1)


@helper
def _slide(grid: Grid, sweep: Sweep, span: Span, weight: Lanes, cells: int) -> None:
    """Moves cells sideways through a lighter fluid, and down into the nearest hollow that it fills."""
    side, trying = either_side(sweep, span.x, span.y, 0), coins(sweep, span.x, span.y, 1)
    for _ in range(3):
        going, dx = cells & trying, side
        while going and abs(dx) < REACH_X:
            going &= _gives_way(grid, span, weight, dx, 0)
            arriving = going & _gives_way(grid, span, weight, dx, 1)
            going &= ~arriving
            if arriving:
                arriving &= ~busy(grid, span, dx, 1)
                shift(grid, span, arriving, dx, 1)
                cells &= ~arriving
            dx += side
        side, trying = -side, -1
