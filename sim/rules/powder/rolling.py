"""Grains that lie too steeply: they roll downhill."""

from sim.cells.cell import kind_at, material_at, swap, weight_at
from sim.cells.grid import LIQUID, Grid
from sim.cells.marks import has_moved
from sim.cells.sweep import Span, Sweep, coins, either_side
from sim.jit.bits import first, last
from sim.jit.kernel import helper, routine
from sim.physics.powder.clearance import free_at
from sim.physics.powder.slopes import Treads, overhangs
from sim.rules.powder.slumping import slump
from sim.rules.powder.speed import LOOSE, ONE_CELL, STEPS_A_CELL, Pull, set_speed_at, sinking_rate, speed_at

_TOP_ROLLING_SPEED = LOOSE + 3 * STEPS_A_CELL
_ORDER_DRAW, _SIDE_DRAW, _ROLL_DRAW, _SLAB_DRAW = range(4, 8)


@routine
def roll(grid: Grid, sweep: Sweep, span: Span, ready: int, pull: Pull, treads: Treads) -> int:
    """Rolls those of the span's grains that overhang and are `ready`. Returns those that overhang and must wait."""
    grains, waiting, y = span.cells, 0, span.y
    leftward = either_side(sweep, span.x, y, _ORDER_DRAW) < 0
    while grains:
        lane = last(grains) if leftward else first(grains)
        x, grain = span.x + lane, 1 << lane
        grains &= ~grain
        side = 0 if has_moved(grid, x, y) else _downhill(grid, sweep, treads, x, y)
        if side:
            if ready & grain and _roll_grain(grid, sweep, pull, treads, x, y, side):
                slump(grid, treads, x, y, side, coins(sweep, x, y, _SLAB_DRAW))
            else:
                waiting |= grain
    return waiting


@helper
def _downhill(grid: Grid, sweep: Sweep, treads: Treads, x: int, y: int) -> int:
    """The side on which a grain overhangs, chosen at random if it does on both, or 0."""
    side = either_side(sweep, x, y, _SIDE_DRAW)
    for _ in range(2):
        if overhangs(grid, treads, material_at(grid, x, y), x, y, side):
            return side
        side = -side
    return 0


@helper
def _roll_grain(grid: Grid, sweep: Sweep, pull: Pull, treads: Treads, x: int, y: int, side: int) -> bool:
    """Takes a grain along the surface for as far as its speed allows and the slope lasts. Returns whether it moved."""
    material, weight, luck = material_at(grid, x, y), weight_at(grid, x, y), coins(sweep, x, y, _ROLL_DRAW)
    speed = min(max(speed_at(grid, x, y), LOOSE) + pull.gain, _TOP_ROLLING_SPEED)
    if not free_at(grid, x + side, y, weight):
        return False
    if kind_at(grid, x + side, y) == LIQUID:
        if luck & (ONE_CELL - 1) >= sinking_rate(grid, pull, material, material_at(grid, x + side, y)):
            return False
        speed = LOOSE
    to_x, to_y = x, y
    for step in range(max((speed - LOOSE + (luck & (STEPS_A_CELL - 1))) // STEPS_A_CELL, 1)):
        if step == 0 or (
            free_at(grid, to_x + side, to_y, weight) and overhangs(grid, treads, material, to_x, to_y, side)
        ):
            to_x += side
        if free_at(grid, to_x, to_y + 1, weight):
            to_y += 1
        if kind_at(grid, to_x, to_y) == LIQUID:
            break
    set_speed_at(grid, x, y, speed)
    swap(grid, x, y, to_x, to_y)
    return True
