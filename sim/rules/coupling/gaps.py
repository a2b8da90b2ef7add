"""Air that lies deeper than the liquid on a hull: either a small sealed gap, as between crates, or open air.

Liquid seeps into a gap beside something that is free to float, which would otherwise be stuck to the bottom.
"""

import numpy as np

from sim.cells.arena import Scratch, shaped
from sim.cells.cell import kind_at, material_at, properties_at
from sim.cells.grid import LIQUID, Grid, inside, within
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.flooding import LARGEST_ROOM, flood
from sim.physics.liquid.drops import LiquidScope, trade
from sim.physics.liquid.standing import is_standing
from sim.rules.coupling.faces import Faces
from sim.rules.coupling.hull import Hull, Hulls, SpriteMasks, in_hold
from sim.world.record import WorldRecord, arena_of, grid_of

UNKNOWN, GAP, OPEN = range(3)
BORDER = 5
_SPACES = Scratch("coupling.spaces", np.uint8)


@routine
def find_gaps(
    world: WorldRecord, scope: LiquidScope, hull: Hull, hulls: Hulls, masks: SpriteMasks, faces: Faces, area: float
) -> Array2D[np.uint8]:
    """What the air is in each cell of the hull's box, and of a `BORDER` round it."""
    grid, shape = grid_of(world), (hull.bottom - hull.top + 2 * BORDER, hull.right - hull.left + 2 * BORDER)
    spaces, level, density = shaped(arena_of(world), _SPACES, shape), hull.bottom + BORDER, 0.0
    spaces[:] = UNKNOWN
    for face in faces:
        if (
            face.out_y < level
            and is_standing(grid, face.out_x, face.out_y)
            and not in_hold(hull, masks, face.out_x, face.out_y)
        ):
            level, density = face.out_y, properties_at(grid, face.out_x, face.out_y).density
    for face in faces:
        x, y = face.out_x, face.out_y
        deep = y > level + 1 and inside(grid, x, y) and kind_at(grid, x, y) < LIQUID
        if deep and spaces[y - hull.top + BORDER, x - hull.left + BORDER] == UNKNOWN and not in_hold(hull, masks, x, y):
            space = flood(world, x, y, LIQUID, _largest_gap(hull, hulls, area))
            _note(spaces, hull, space.cells, GAP if space.sealed else OPEN)
            if space.sealed and hull.free and hull.mass < density * area:
                _seep(grid, scope, hull, masks, faces, space.cells)
    return spaces


@helper
def _largest_gap(hull: Hull, hulls: Hulls, area: float) -> int:
    """As large as the hull and those that touch it."""
    total = 0
    for other in hulls:
        total += (
            other.left < hull.right and other.right > hull.left and other.top < hull.bottom and other.bottom > hull.top
        )
    return min(int(total * area), LARGEST_ROOM)


@helper
def _note(spaces: Array2D[np.uint8], hull: Hull, cells: Array2D[np.int32], what: int) -> None:
    for nth in range(len(cells)):
        column, row = cells[nth, 0] - hull.left + BORDER, cells[nth, 1] - hull.top + BORDER
        if 0 <= row < spaces.shape[0] and 0 <= column < spaces.shape[1]:
            spaces[row, column] = what


@helper
def _seep(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, faces: Faces, gap: Array2D[np.int32]) -> None:
    """Fills the gap from the top of the liquid on the hull. A string of bubbles would dam that liquid."""
    nth = 0
    for face in faces:
        while nth < len(gap) and not _can_fill(grid, scope, hull, masks, signed(gap[nth, 0]), signed(gap[nth, 1])):
            nth += 1
        x, y = face.out_x, face.out_y
        wet = is_standing(grid, x, y) and within(scope, x, y) and not in_hold(hull, masks, x, y)
        if nth < len(gap) and wet and y < gap[nth, 1]:
            while (
                y > scope.top and is_standing(grid, x, y - 1) and material_at(grid, x, y - 1) == material_at(grid, x, y)
            ):
                y -= 1
            trade(grid, x, y, signed(gap[nth, 0]), signed(gap[nth, 1]))


@helper
def _can_fill(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, x: int, y: int) -> bool:
    return kind_at(grid, x, y) < LIQUID and within(scope, x, y) and not in_hold(hull, masks, x, y)
