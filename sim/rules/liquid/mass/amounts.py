"""Changing how much a cell holds."""

from sim.cells.cell import amount_at, kind_at, material_at, place, swap, weight_at, write
from sim.cells.grid import AIR, AMOUNT_SHIFT, FULL, IDENTITY, LIQUID, MAX_AMOUNT, MOVED, RESTLESS, Grid, inside
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, routine

STIFFNESS = 50
"""The depth, in cells, at which a cell holds twice a full one."""

SURPLUS = round(FULL / STIFFNESS)
"""How much more a cell holds than the full one above it."""


@helper
def total_in(grid: Grid, start: int, stop: int, y: int) -> int:
    total = 0
    for x in range(start, stop):
        total += amount_at(grid, x, y)
    return total


@helper
def store_amount(grid: Grid, x: int, y: int, amount: int) -> None:
    """Sets the amount in a cell of liquid, which turns to air at 0. The caller marks it."""
    if amount:
        at = place(grid, x, y)
        grid.matter[at] = signed(grid.matter[at]) & IDENTITY | amount << AMOUNT_SHIFT
    else:
        _dry(grid, x, y)


@helper
def set_amount(grid: Grid, x: int, y: int, amount: int) -> None:
    store_amount(grid, x, y, amount)
    mark_cell(grid, RESTLESS if inside(grid, x, y) else MOVED, x, y)


@helper
def has_room(grid: Grid, x: int, y: int, weight: int) -> bool:
    """Whether `wet` can take the cell: it is air, or a lighter fluid that can be lifted into the cell above."""
    kind = kind_at(grid, x, y)
    if kind == AIR:
        return True
    if kind > LIQUID or weight_at(grid, x, y) >= weight:
        return False
    if kind == LIQUID and material_at(grid, x, y - 1) == material_at(grid, x, y):
        return amount_at(grid, x, y - 1) + amount_at(grid, x, y) <= MAX_AMOUNT
    return kind_at(grid, x, y - 1) == AIR


@routine
def wet(grid: Grid, x: int, y: int, from_x: int, from_y: int) -> None:
    """Makes a cell that `has_room` like another cell of liquid, but empty. The caller then sets its amount."""
    if kind_at(grid, x, y) != AIR:
        _lift(grid, x, y)
    at, source = place(grid, x, y), place(grid, from_x, from_y)
    write(grid, x, y, material_at(grid, from_x, from_y), scramble(y << 20 ^ x))
    grid.matter[at] &= IDENTITY
    for layer in range(grid.narrow.shape[0]):
        grid.narrow[layer, at] = grid.narrow[layer, source]
    for layer in range(grid.wide.shape[0]):
        grid.wide[layer, at] = grid.wide[layer, source]


@helper
def _lift(grid: Grid, x: int, y: int) -> None:
    if kind_at(grid, x, y - 1) == AIR:
        swap(grid, x, y, x, y - 1)
    else:
        set_amount(grid, x, y - 1, amount_at(grid, x, y - 1) + amount_at(grid, x, y))


@routine
def _dry(grid: Grid, x: int, y: int) -> None:
    write(grid, x, y, 0, 0)
