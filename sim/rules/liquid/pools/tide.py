"""The top row of a sea, in `pools`.

A pool is level once no air lies lower than its top, so it would stop a row short of the sea. Here the sea pushes its
top row in, a cell a tick, and `sim.rules.sea` makes good the cell at the shore.
"""

from sim.cells.cell import swap, weight_at
from sim.cells.grid import Box, Grid
from sim.jit.kernel import routine
from sim.physics.liquid.standing import is_clear, is_drop, is_frozen, is_standing
from sim.world.record import WorldRecord, grid_of, window_of


@routine
def flow_in(world: WorldRecord) -> None:
    if world.has_sea and world.sea_level < world.height:
        for is_open, shore, side in ((world.open_left, 0, 1), (world.open_right, world.width - 1, -1)):
            if is_open:
                _push_row(grid_of(world), window_of(world), shore, max(world.sea_level, 0), side)


@routine
def _push_row(grid: Grid, box: Box, shore: int, y: int, side: int) -> None:
    x, weight = shore, weight_at(grid, shore, y)
    while is_standing(grid, x, y) and not is_frozen(grid, box, x, y):
        x += side
    if x != shore and is_clear(grid, x, y, weight) and not (is_drop(grid, x, y, weight) or is_frozen(grid, box, x, y)):
        swap(grid, shore, y, x, y)
