"""Moisture passes between grains at rest, down a potential: saturation plus a term for height.

Every step lowers the total of that potential, and one within the dead band is not taken, so wicking ends. Water that
only passed between neighbours would take minutes to cross a bank, so it also passes along a row of wet grains at once.
"""

from sim.cells.cell import material_at, place
from sim.cells.grid import POWDER, REACH_X, Grid, index, within
from sim.cells.sweep import Span, Sweep, either_side
from sim.jit.bits import first, last, shifted, window
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.rules.wetting.pores import RETAINED, Pores, add_moisture, drier_than, moisture_at, resting

_WICK = REACH_X - 8  # cells along a row
_WET = RETAINED + 0.05  # a grain with less gives nothing
_OVERSHOOT = 1.5  # past the level of the two grains. Anything under 2 still lowers the potential
_ORDER_DRAW = 1


@helper
def wick(grid: Grid, sweep: Sweep, pores: Pores, span: Span) -> None:
    x, y = span.x, span.y
    givers = span.cells & _wet(grid, pores, x, y)
    if givers:
        beside = _thirsty(grid, pores, x - 1, y, givers) | _thirsty(grid, pores, x + 1, y, givers)
        givers = beside | _thirsty(grid, pores, x, y + 1, givers) | _thirsty(grid, pores, x, y - 1, givers & ~beside)
        if givers:
            _give(grid, sweep, pores, Span(x, y, givers))


@helper
def _wet(grid: Grid, pores: Pores, x: int, y: int) -> int:
    grains = resting(grid, x, y) & (load(grid.narrow[pores.slot], index(grid, x, y)) != 0)
    return grains & ~drier_than(grid, pores, x, y, grains, _WET)


@helper
def _thirsty(grid: Grid, pores: Pores, x: int, y: int, lanes: int) -> int:
    return drier_than(grid, pores, x, y, lanes & resting(grid, x, y), 1.0)


@routine
def _give(grid: Grid, sweep: Sweep, pores: Pores, span: Span) -> None:
    """Each grain gives downward first, so that a pour sinks in more than it spreads."""
    givers, y, side = span.cells, span.y, either_side(sweep, span.x, span.y, _ORDER_DRAW)
    low, high = _wet(grid, pores, span.x - LANES // 2, y), _wet(grid, pores, span.x + LANES // 2, y)
    while givers:
        lane = last(givers) if side < 0 else first(givers)
        x, givers = span.x + lane, givers & ~(1 << lane)
        _pass(grid, sweep, pores, x, y, x, y + 1)
        for way in (side, -side):
            _pass(grid, sweep, pores, x, y, x + way, y)
            far = _wick_length(window(low, high, lane), way)
            if far > 1:
                _pass(grid, sweep, pores, x, y, x + way * far, y)
        _pass(grid, sweep, pores, x, y, x, y - 1)


@helper
def _wick_length(wet: int, side: int) -> int:
    """How many wet grains lie in a row on one side of the middle lane."""
    gaps, middle = ~wet, LANES // 2
    return min(first(shifted(gaps, -middle - 1)) if side > 0 else LANES - 1 - last(shifted(gaps, middle)), _WICK)


@helper
def _pass(grid: Grid, sweep: Sweep, pores: Pores, x: int, y: int, to_x: int, to_y: int) -> None:
    if grid.state[place(grid, to_x, to_y)] != POWDER or not within(sweep, to_x, to_y):
        return
    ours, theirs = pores.capacities[material_at(grid, x, y)], pores.capacities[material_at(grid, to_x, to_y)]
    held, has = moisture_at(grid, pores, x, y), moisture_at(grid, pores, to_x, to_y)
    if ours and has < theirs:
        gap = held * theirs - has * ours + (to_y - y) * pores.lift * ours * theirs  # times both capacities
        if gap > pores.dead_band * ours * theirs:
            amount = min(int(_OVERSHOOT * gap / (ours + theirs)), held - int(RETAINED * ours), theirs - has)
            if amount > 0:
                add_moisture(grid, pores, x, y, -amount)
                add_moisture(grid, pores, to_x, to_y, amount)
