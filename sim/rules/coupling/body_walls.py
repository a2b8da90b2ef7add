"""Makes walls of the cells under bodies, and gives them back once loose matter has moved.

A cell at a body's very edge stays as it is: a wall if it was empty, and loose if it was full. Otherwise a float whose
edge lay on a row of cells would take that row and give it back for ever.

The cells are given back within the tick, so colliders, debris, files, pictures and measures never see the walls.
"""

from sim.cells.cell import convert, kind_at
from sim.cells.grid import AIR, FIRE, GAS, LIQUID, STATIC, Grid
from sim.jit.kernel import kernel, routine
from sim.physics.walls import Walls, raise_wall, reserve
from sim.rules.coupling.hull import (
    CLEAR,
    CORE,
    FRINGE,
    SPRITE,
    Hull,
    Hulls,
    HullTable,
    SpriteMasks,
    cover,
    covers,
    in_hold,
)
from sim.world.turn import Turn


def wall_off(turn: Turn, table: HullTable, only_air: bool = False) -> Walls:
    """Also counts each body's `intruders`. With `only_air`, it changes nothing that lifting the walls does not undo."""
    walls = reserve(turn.world, 0)
    while needed := _wall_off(turn.grid, table.hulls, table.masks, walls, only_air):
        walls = reserve(turn.world, needed)
    return walls


@routine
def intrudes(grid: Grid, hull: Hull, masks: SpriteMasks, x: int, y: int) -> bool:
    """Whether a loose cell is in a body, or is liquid that the side of a fast boat has just passed over."""
    if cover(hull, masks, x, y) == CORE:
        return True
    steps = int(max(abs(hull.vx), abs(hull.vy)) + 0.5)
    if (
        hull.shape == SPRITE
        and not hull.unified
        and steps
        and kind_at(grid, x, y) == LIQUID
        and in_hold(hull, masks, x, y)
    ):
        for step in range(1, steps + 1):
            if covers(hull, masks, x + round(hull.vx * step / steps), y + round(hull.vy * step / steps)):
                return True
    return False


@kernel
def _wall_off(grid: Grid, hulls: Hulls, masks: SpriteMasks, walls: Walls, only_air: bool) -> int:
    """Returns 0, or how many cells `walls` must have room for before it can start."""
    needed = 0
    for hull in hulls:
        needed += (hull.near | hull.unified) * (hull.right - hull.left) * (hull.bottom - hull.top)
    needed = min(needed, grid.width * grid.height)
    if walls.total[0] + needed > len(walls.cells):
        return needed
    for hull in hulls:
        hull.intruders = 0
        for y in range(hull.top, hull.bottom if hull.near or hull.unified else 0):
            for x in range(hull.left, hull.right):
                kind = kind_at(grid, x, y)
                if only_air:
                    if kind == AIR and covers(hull, masks, x, y):
                        raise_wall(grid, walls, x, y)
                elif kind < LIQUID:
                    depth = cover(hull, masks, x, y)
                    if hull.unified and depth == CORE and kind == FIRE:
                        convert(grid, x, y, 0)
                    if hull.unified and depth == CORE and kind == GAS:
                        hull.intruders += 1
                    elif depth != CLEAR and not (hull.unified and kind == GAS and depth == FRINGE):
                        raise_wall(grid, walls, x, y)
                elif kind != STATIC:
                    hull.intruders += intrudes(grid, hull, masks, x, y)
    return 0
