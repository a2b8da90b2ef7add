"""A grain at rest takes water from the cells that it touches, until it is full."""

from sim.cells.cell import amount_at, material_at
from sim.cells.grid import Grid, within
from sim.cells.sweep import Span, Sweep, either_side
from sim.jit.bits import first, last
from sim.jit.kernel import helper
from sim.physics.liquid.drops import set_amount
from sim.rules.wetting.pores import Pores, add_moisture, drier_than, flooded, moisture_at, resting

_TICKS_TO_FILL = 8
_ORDER_DRAW = 0


@helper
def soak(grid: Grid, sweep: Sweep, pores: Pores, span: Span) -> None:
    grains = span.cells & resting(grid, span.x, span.y)
    if grains:
        grains = drier_than(grid, pores, span.x, span.y, grains & flooded(grid, span.x, span.y), 1.0)
    side = either_side(sweep, span.x, span.y, _ORDER_DRAW) if grains else 0
    while grains:
        lane = last(grains) if side < 0 else first(grains)
        grains &= ~(1 << lane)
        _drink(grid, sweep, pores, span.x + lane, span.y, side)


@helper
def _drink(grid: Grid, sweep: Sweep, pores: Pores, x: int, y: int, side: int) -> None:
    capacity = pores.capacities[material_at(grid, x, y)]
    thirst = min(capacity - moisture_at(grid, pores, x, y), capacity // _TICKS_TO_FILL + 1)
    for dx, dy in ((0, -1), (side, 0), (-side, 0), (0, 1)):
        if thirst and material_at(grid, x + dx, y + dy) == pores.water and within(sweep, x + dx, y + dy):
            there = amount_at(grid, x + dx, y + dy)
            taken = min(thirst, there)
            set_amount(grid, x + dx, y + dy, there - taken)
            add_moisture(grid, pores, x, y, taken)
            thirst -= taken
