"""The sea beyond the open sides of a world.

Under the sea level the margin is a wall, which stands in for the sea's pressure in a way that every liquid version
understands. The shore, the line of cells along that wall, is kept full of water: other loose matter that reaches it has
left the world. So has liquid that reaches the same line above the sea level, which drains a high tide far sooner than
spilling over the wall would.
"""

from sim.base.units import Edges, Region
from sim.cells.cell import amount_at, kind_at, material_at, write
from sim.cells.grid import FULL, LIQUID, MARGIN_X, MARGIN_Y, RESTLESS, STATIC, WALL_WEIGHT, Grid
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble
from sim.jit.kernel import kernel
from sim.model.fixtures import SEA_MATERIAL
from sim.world.turn import Turn
from sim.world.world import World


def run(turn: Turn) -> None:
    world = turn.world
    for shore in turn.scratch(_hold_back):
        if not world.cells.asleep:
            x, y, width, height = shore.clipped(world.window)
            water = world.settings.materials.id_of(SEA_MATERIAL)
            _level(turn.grid, x, y, x + width, y + height, world.settings.sea_level or 0, water, turn.dice())


def _hold_back(world: World) -> list[Region]:
    """Walls the margin under the sea, in place of any wall for an earlier level, and returns the shores."""
    edges, level, (width, height) = world.settings.edges, world.settings.sea_level, world.size
    if edges != Edges():
        world.cells.set_edges(edges)
    if level is None or level >= height or "open" not in (edges.left, edges.right):
        return []
    level = max(level, 0)
    _wall(world.cells.grid, Region(-MARGIN_X, level, MARGIN_X, height - level))
    _wall(world.cells.grid, Region(width, level, MARGIN_X, height - level))
    _wall(world.cells.grid, Region(-MARGIN_X, height, width + 2 * MARGIN_X, MARGIN_Y))
    shores = (
        (edges.left, Region(0, 0, 1, height)),
        (edges.right, Region(width - 1, 0, 1, height)),
        (edges.bottom, Region(0, height - 1, width, 1)),
    )
    return [shore for edge, shore in shores if edge == "open"]


def _wall(grid: Grid, margin: Region) -> None:
    slices = margin.moved(MARGIN_X, MARGIN_Y).slices
    grid.state.reshape(-1, grid.pitch)[slices] = STATIC
    grid.weight.reshape(-1, grid.pitch)[slices] = WALL_WEIGHT


@kernel
def _level(grid: Grid, left: int, top: int, right: int, bottom: int, level: int, water: int, dice: int) -> None:
    for y in range(top, bottom):
        for x in range(left, right):
            kind, full = kind_at(grid, x, y), material_at(grid, x, y) == water and amount_at(grid, x, y) >= FULL
            if (kind == LIQUID) if y < level else (kind != STATIC and not full):
                write(grid, x, y, 0 if y < level else water, scramble(dice ^ (y << 20 | x)))
                mark_cell(grid, RESTLESS, x, y)
