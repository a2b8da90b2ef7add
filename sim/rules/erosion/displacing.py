"""Moves a grain through liquid, and leaves the currents flowing.

A current is kept in the lowest cell that it passes through. When the bed rises or falls, it has to move with it, or
every grain would stop the stream.
"""

from sim.cells.cell import place
from sim.cells.grid import Grid, within
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import LiquidScope, touch, trade
from sim.physics.liquid.speeds import is_linked
from sim.physics.liquid.standing import is_standing


@routine
def displace(grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int) -> None:
    """Trades the grain at (x, y) with a cell of fluid."""
    for link in range(to_x - 1, to_x + 1):
        if is_standing(grid, link, to_y):
            _hand_on(grid, scope, link, to_y, to_y - 1)
    trade(grid, x, y, to_x, to_y)
    for link in range(x - 1, x + 1):
        if is_linked(grid, link, y) and is_standing(grid, link, y - 1):
            _hand_on(grid, scope, link, y - 1, y)


@helper
def _hand_on(grid: Grid, scope: LiquidScope, x: int, y: int, to_y: int) -> None:
    """Moves the current that a standing cell keeps to another row, or ends it if nothing can flow there."""
    codes, at = grid.narrow[scope.slot], place(grid, x, y)
    if codes[at] and within(scope, x, y):
        if is_linked(grid, x, to_y) and within(scope, x, to_y):
            codes[place(grid, x, to_y)] = codes[at]
            touch(grid, x, to_y)
        codes[at] = 0
        touch(grid, x, y)
