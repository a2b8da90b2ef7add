"""A grain at rest takes water from the cells that it touches, until it is full.

Running water soaks in more slowly the shallower it is. So a lake wets its bed at once, and a stream gets across one.
"""

from sim.cells.cell import amount_at, material_at, place
from sim.cells.grid import POWDER, Grid, within
from sim.cells.layers import NO_SLOT
from sim.cells.span import weights
from sim.cells.sweep import Span, Sweep, either_side
from sim.jit.bits import first, last
from sim.jit.kernel import helper
from sim.physics.liquid.drops import set_amount
from sim.physics.liquid.speeds import is_linked
from sim.physics.liquid.standing import is_standing
from sim.physics.powder.clearance import gives_way
from sim.rules.wetting.pores import Pores, add_moisture, drier_than, flooded, moisture_at, of_kind, resting

_TICKS_TO_FILL = 96  # under a running film
_DEEP = 8  # rows
_TRICKLE = 0x800  # as `VELOCITY` holds a current: two cells a second
_ORDER_DRAW = 0


@helper
def soak(grid: Grid, sweep: Sweep, pores: Pores, span: Span) -> None:
    """The span's cells are grains at rest. One that is about to sink does not count."""
    grains = span.cells & flooded(grid, span.x, span.y)
    if grains:
        falls = gives_way(grid, span, weights(grid, span, 0, 0), 0, 1)
        follows = of_kind(grid, span.x, span.y + 1, POWDER) & ~resting(grid, span.x, span.y + 1)
        grains = drier_than(grid, pores, span.x, span.y, grains & ~falls & ~follows, 1.0)
    side = either_side(sweep, span.x, span.y, _ORDER_DRAW) if grains else 0
    while grains:
        lane = last(grains) if side < 0 else first(grains)
        grains &= ~(1 << lane)
        _drink(grid, sweep, pores, span.x + lane, span.y, side)


@helper
def _drink(grid: Grid, sweep: Sweep, pores: Pores, x: int, y: int, side: int) -> None:
    capacity = pores.capacities[material_at(grid, x, y)]
    for dx, dy in ((0, -1), (side, 0), (-side, 0), (0, 1)):
        thirst = capacity - moisture_at(grid, pores, x, y)
        if thirst and material_at(grid, x + dx, y + dy) == pores.water and within(sweep, x + dx, y + dy):
            there = amount_at(grid, x + dx, y + dy)
            taken = min(thirst, there, _pace(grid, pores, capacity, x + dx, y + dy))
            set_amount(grid, x + dx, y + dy, there - taken)
            add_moisture(grid, pores, x, y, taken)


@helper
def _pace(grid: Grid, pores: Pores, capacity: int, x: int, y: int) -> int:
    """The most that a grain takes from a cell of water in a tick."""
    if is_standing(grid, x, y) and not _is_running(grid, pores.currents, x, y):
        return capacity
    for depth in range(1, _DEEP):
        if not is_standing(grid, x, y - depth):
            return capacity * depth // _TICKS_TO_FILL + 1
    return capacity


@helper
def _is_running(grid: Grid, currents: int, x: int, y: int) -> bool:
    """Whether a current passes either side of a cell, or of the one over it."""
    found = False
    for nth in range(0 if currents == NO_SLOT else 4):
        near_x, near_y = x - (nth & 1), y - (nth >> 1)
        code = grid.narrow[currents, place(grid, near_x, near_y)]
        found |= _TRICKLE < code < 0x10000 - _TRICKLE and is_linked(grid, near_x, near_y)
    return found
