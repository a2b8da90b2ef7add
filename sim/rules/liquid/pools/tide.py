"""The top row of a sea, in `pools`.

A pool is level once no air lies lower than its top, so it would stop a row short of the sea. Here the sea pushes its
top row in, a cell a tick, and `sim.rules.sea` makes good the cell at the shore.
"""

from sim.cells.cell import swap, weight_at
from sim.cells.grid import Grid
from sim.jit.kernel import kernel
from sim.model.settings import Settings
from sim.physics.liquid.standing import Box, is_clear, is_drop, is_frozen, is_standing


def flow_in(grid: Grid, box: Box, settings: Settings) -> None:
    if settings.sea_level is not None and settings.sea_level < grid.height:
        for edge, shore, side in ((settings.edges.left, 0, 1), (settings.edges.right, grid.width - 1, -1)):
            if edge == "open":
                _push_row(grid, box, shore, max(settings.sea_level, 0), side)


@kernel
def _push_row(grid: Grid, box: Box, shore: int, y: int, side: int) -> None:
    x, weight = shore, weight_at(grid, shore, y)
    while is_standing(grid, x, y) and not is_frozen(grid, box, x, y):
        x += side
    if x != shore and is_clear(grid, x, y, weight) and not (is_drop(grid, x, y, weight) or is_frozen(grid, box, x, y)):
        swap(grid, shore, y, x, y)
