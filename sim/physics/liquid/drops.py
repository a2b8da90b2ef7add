"""Single cells of liquid: their velocity, and how they are made, filled and moved.

Changes here mark cells RESTLESS. MOVED is left to what sinks or rises through liquid, which `strata` goes round.
"""

import math
from typing import NamedTuple

from sim.cells.cell import amount_at, exchange, kind_at, material_at, place
from sim.cells.grid import AIR, AMOUNT_SHIFT, FULL, IDENTITY, LIQUID, MAX_AMOUNT, MOVED, RESTLESS, Grid, inside, within
from sim.cells.layers import NO_SLOT, Layer
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.liquid.standing import is_falling, is_standing, set_falling

VELOCITY = Layer("liquid_velocity", 16)
"""In flight, a byte each for x and y. In standing liquid, the current through the cell's right side."""

PACE = 16
"""The velocity in flight that is one cell a tick."""

SLIVER = FULL // 64
"""So little that it gets no cell of its own."""

CRAMMED = 3 * FULL
"""What a cell in flight can be made to hold. It sheds the excess sideways, so a jet that slows down widens."""

TOP_SPEED = 8

_LARGEST_CODE = 32_767


class LiquidScope(NamedTuple):
    """What every step of a tick needs to know."""

    left: int  # the world's window
    top: int
    right: int
    bottom: int
    slot: int  # of `VELOCITY`
    tick: int
    dice: int
    gravity: float  # in cells a tick squared
    heat: int = NO_SLOT  # the slot of `TEMPERATURE`, if heat spreads
    ambient: int = 0  # in that layer's units


@helper
def is_open(grid: Grid, scope: LiquidScope, x: int, y: int) -> bool:
    """Whether liquid can fly through a cell."""
    return (kind_at(grid, x, y) < LIQUID) | (is_falling(grid, x, y) & within(scope, x, y))


@helper
def is_free(grid: Grid, scope: LiquidScope, x: int, y: int) -> bool:
    """Whether liquid can be sprayed into a cell: it is open, and has no gas to get out of the way."""
    return (kind_at(grid, x, y) == AIR) | (is_falling(grid, x, y) & within(scope, x, y))


@helper
def velocity_at(grid: Grid, scope: LiquidScope, x: int, y: int) -> tuple[int, int]:
    code = signed(grid.narrow[scope.slot, place(grid, x, y)])
    return ((code + 127) & 255) - 127, (((code >> 8) + 127) & 255) - 127


@helper
def launch(grid: Grid, scope: LiquidScope, x: int, y: int, vx: int, vy: int) -> None:
    """Puts a cell of liquid in flight."""
    set_falling(grid, x, y, True)
    grid.narrow[scope.slot, place(grid, x, y)] = _byte(vx) | _byte(vy) << 8
    touch(grid, x, y)


@routine
def stand(grid: Grid, scope: LiquidScope, x: int, y: int, current: float) -> None:
    """Ends a cell's flight, and sets the current through both its sides."""
    set_falling(grid, x, y, False)
    touch(grid, x, y)
    set_current(grid, scope, x, y, current)
    if current and is_standing(grid, x - 1, y) and x > scope.left:
        set_current(grid, scope, x - 1, y, current)


@helper
def current_at(grid: Grid, scope: LiquidScope, x: int, y: int) -> float:
    """In cells a tick. Its square root is stored, or the slow currents that level a lake would round to nothing."""
    root = (((signed(grid.narrow[scope.slot, place(grid, x, y)]) + 0x8000) & 0xFFFF) - 0x8000) * (1 / _LARGEST_CODE)
    return TOP_SPEED * root * abs(root)


@helper
def set_current(grid: Grid, scope: LiquidScope, x: int, y: int, current: float) -> None:
    size = int(math.sqrt(min(abs(current) * (1 / TOP_SPEED), 1.0)) * _LARGEST_CODE + 0.5)
    code, at = (size if current > 0 else -size) & 0xFFFF, place(grid, x, y)
    if grid.narrow[scope.slot, at] != code:
        grid.narrow[scope.slot, at] = code
        mark_cell(grid, RESTLESS, x, y)


@helper
def touch(grid: Grid, x: int, y: int) -> None:
    """Marks a cell that changed. In the margin, it has left the world."""
    mark_cell(grid, RESTLESS if inside(grid, x, y) else MOVED, x, y)


@routine
def trade(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    exchange(grid, x, y, to_x, to_y)
    touch(grid, x, y)
    touch(grid, to_x, to_y)


@routine
def copy_cell(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    """Copies a cell over another, with its layers. The caller corrects the amounts."""
    a, b = place(grid, x, y), place(grid, to_x, to_y)
    grid.weight[b], grid.state[b], grid.matter[b] = grid.weight[a], grid.state[a], grid.matter[a]
    for layer in range(grid.narrow.shape[0]):
        grid.narrow[layer, b] = grid.narrow[layer, a]
    for layer in range(grid.wide.shape[0]):
        grid.wide[layer, b] = grid.wide[layer, a]
    touch(grid, to_x, to_y)


@routine
def set_amount(grid: Grid, x: int, y: int, amount: int) -> None:
    """Sets how much a cell of liquid holds. With none, it is air."""
    at = place(grid, x, y)
    if amount != amount_at(grid, x, y):
        grid.matter[at] = signed(grid.matter[at]) & IDENTITY | amount << AMOUNT_SHIFT
        touch(grid, x, y)
    if amount == 0:
        grid.weight[at], grid.state[at], grid.matter[at] = grid.materials[0].weight, AIR, 0
        for layer in range(grid.narrow.shape[0]):
            grid.narrow[layer, at] = 0
        for layer in range(grid.wide.shape[0]):
            grid.wide[layer, at] = 0


@routine
def spray(
    grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int, amount: int, vx: int, vy: int, brim: int
) -> int:
    """Puts liquid like that at (x, y) in flight in an open cell, up to `brim`. The caller takes what it returns."""
    held = amount_at(grid, to_x, to_y)
    if amount > 0 and held == 0:
        copy_cell(grid, x, y, to_x, to_y)
    elif amount <= 0 or held >= brim or material_at(grid, to_x, to_y) != material_at(grid, x, y):
        return 0
    amount = min(amount, min(brim, MAX_AMOUNT) - held)
    if held:
        mix(grid, scope, x, y, to_x, to_y, amount)
        old_vx, old_vy = velocity_at(grid, scope, to_x, to_y)
        share = amount / (held + amount)
        vx, vy = old_vx + nearest((vx - old_vx) * share), old_vy + nearest((vy - old_vy) * share)
    set_amount(grid, to_x, to_y, held + amount)
    launch(grid, scope, to_x, to_y, vx, vy)
    return amount


@helper
def pour(
    grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int, amount: int, vx: int, vy: int, brim: int
) -> None:
    set_amount(grid, x, y, amount_at(grid, x, y) - spray(grid, scope, x, y, to_x, to_y, amount, vx, vy, brim))


@helper
def nearest(value: float) -> int:
    """Rounds the same way on both sides of zero."""
    return int(value + math.copysign(0.5, value))


@helper
def _byte(velocity: int) -> int:
    return min(max(velocity, -127), 127) & 255


@helper
def mix(grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int, amount: int) -> None:
    """Gives a cell the temperature that it has with `amount` more of the one at (x, y)."""
    if scope.heat != NO_SLOT:
        _mix(grid, scope, x, y, to_x, to_y, amount)


@routine
def _mix(grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int, amount: int) -> None:
    at = place(grid, to_x, to_y)
    coming = signed(grid.wide[scope.heat, place(grid, x, y)]) or scope.ambient
    held = signed(grid.wide[scope.heat, at]) or scope.ambient
    if coming != held:
        share = amount / (amount + amount_at(grid, to_x, to_y))
        grid.wide[scope.heat, at] = int(held + (coming - held) * share + 0.5)
        mark_cell(grid, RESTLESS, to_x, to_y)
