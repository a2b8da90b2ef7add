"""Liquid that joins other liquid shares its temperature with it."""

from typing import TYPE_CHECKING

from sim.cells.cell import amount_at, place
from sim.cells.grid import RESTLESS, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import mark_cell
from sim.compiled.bits import signed
from sim.compiled.kernel import helper, routine

if TYPE_CHECKING:
    from sim.rules.liquid.pressure.drops import Scope


@helper
def mix(grid: Grid, scope: "Scope", x: int, y: int, to_x: int, to_y: int, amount: int) -> None:
    """Gives a cell the temperature that it has with `amount` more of the one at (x, y)."""
    if scope.heat != NO_SLOT:
        _mix(grid, scope, x, y, to_x, to_y, amount)


@routine
def _mix(grid: Grid, scope: "Scope", x: int, y: int, to_x: int, to_y: int, amount: int) -> None:
    at = place(grid, to_x, to_y)
    coming = signed(grid.wide[scope.heat, place(grid, x, y)]) or scope.ambient
    held = signed(grid.wide[scope.heat, at]) or scope.ambient
    if coming != held:
        share = amount / (amount + amount_at(grid, to_x, to_y))
        grid.wide[scope.heat, at] = int(held + (coming - held) * share + 0.5)
        mark_cell(grid, RESTLESS, to_x, to_y)
