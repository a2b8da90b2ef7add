"""Which damp grains hold, where dry ones would roll or fall.

Ground is firm if it stands on terrain, on firm ground, or is a roof that holds. A face holds unless it is very tall,
or the damp wall behind it is too slender. A roof holds over a narrow opening or a low one, if its row leads to an
abutment. A grain that liquid touches holds nothing.

Masks are of the 64 cells from (x, y). The walls under bodies count as the air that they are, since they are raised
only while a body is awake.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import LIQUID, MARGIN_X, MARGIN_Y, MATERIAL_MASK, POWDER, STATIC, Grid, index
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, last, rest, window
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.standing import is_standing
from sim.physics.walls import is_walled
from sim.rules.wetting.pores import damp, flooded, of_kind, resting

TALLEST_FACE = 32

_SLENDERNESS = 3  # the rows of a face, for each cell of thickness
_PORE = 2  # rows. An opening no higher, and one cell wide, closes
_SATURATED = 0.9
_DROWNING = 4  # rows of liquid
_LONGEST_ARM = 48  # from a roof's grain to its abutment


class Ground(NamedTuple):
    slot: int  # of `MOISTURE`
    capacities: NDArray[np.int64]  # by material id
    span: int
    firm: Array2D[np.int64]  # [column, row]: a bit a cell


@helper
def judge(grid: Grid, ground: Ground, x: int, y: int) -> tuple[int, int]:
    """The cells that are firm, and the grains that have to be held. The rows below have been judged."""
    grains, under = resting(grid, x, y), _firm(ground, x, y + 1)
    firm, clinging = terrain(grid, x, y) | (grains & under), grains and grains & damp(grid, ground.slot, x, y)
    if not clinging:
        return firm, 0
    faces = clinging & under & ~(_massive(grid, ground, x - 1, y) & _massive(grid, ground, x + 1, y))
    roofs = clinging & ~under
    if faces | roofs:
        drained = ~flooded(grid, x, y)
        faces = _faces_that_hold(grid, ground, x, y, faces & drained)
        roofs = _roofs_that_hold(grid, ground, x, y, roofs & drained & _massive(grid, ground, x, y - 1))
    return firm | roofs, faces | roofs


@helper
def is_drowned(grid: Grid, ground: Ground, x: int, y: int) -> bool:
    """Whether a grain is saturated, and under ground that deep liquid covers. Then it holds nothing."""
    if grid.narrow[ground.slot, place(grid, x, y)] < _SATURATED * ground.capacities[material_at(grid, x, y)]:
        return False
    while kind_at(grid, x, y) == POWDER:
        y -= 1
    depth = 0
    while depth < _DROWNING and is_standing(grid, x, y - depth):
        depth += 1
    return depth == _DROWNING


@helper
def terrain(grid: Grid, x: int, y: int) -> int:
    static = of_kind(grid, x, y, STATIC)
    if static and 0 <= y < grid.height:
        static &= ((load(grid.matter, index(grid, x, y)) & MATERIAL_MASK) != 0) | ~between(-x, grid.width - x)
    return static


@helper
def _firm(ground: Ground, x: int, y: int) -> int:
    column, row = np.uint64((x + MARGIN_X) >> 6), np.uint64(y + MARGIN_Y)
    return window(ground.firm[column, row], ground.firm[column + np.uint64(1), row], (x + MARGIN_X) & 63)


@helper
def _massive(grid: Grid, ground: Ground, x: int, y: int) -> int:
    """Terrain, and damp grains at rest."""
    return (resting(grid, x, y) & damp(grid, ground.slot, x, y)) | terrain(grid, x, y)


@helper
def _beside(x: int, side: int) -> int:
    """Where the mask starts that has the cells on one side of x."""
    return x + 1 if side > 0 else x - LANES


@helper
def _run(mask: int, side: int) -> int:
    """How many lanes in a row are set, from the near end of a mask that is `_beside` a cell."""
    return first(~mask) if side > 0 else LANES - 1 - last(~mask)


@helper
def _is_open(grid: Grid, x: int, y: int) -> bool:
    return kind_at(grid, x, y) < POWDER or is_walled(grid, x, y)


@routine
def _faces_that_hold(grid: Grid, ground: Ground, x: int, y: int, faces: int) -> int:
    pending = faces
    while pending:
        lane, pending = first(pending), rest(pending)
        if not (_face_holds(grid, ground, x + lane, y, -1) and _face_holds(grid, ground, x + lane, y, 1)):
            faces &= ~(1 << lane)
    return faces


@helper
def _face_holds(grid: Grid, ground: Ground, x: int, y: int, side: int) -> bool:
    drop = 0
    while drop <= TALLEST_FACE and y + drop <= grid.height and _is_open(grid, x + side, y + drop):
        drop += 1
    if drop <= _SLENDERNESS:
        return True
    thickness = 1 + _run(_massive(grid, ground, _beside(x, -side), y), -side)
    tallest, behind = _SLENDERNESS * thickness, x - side * thickness
    return drop <= TALLEST_FACE and (drop <= tallest or _is_backed(grid, ground, behind, y, tallest))


@helper
def _is_backed(grid: Grid, ground: Ground, x: int, y: int, rows: int) -> bool:
    """Whether a thin wall gets thicker within some rows, as a parapet does."""
    below, last_row = y + 1, min(y + rows, grid.height)
    while below <= last_row and not _massive(grid, ground, x, below) & 1:
        below += 1
    return below <= last_row


@routine
def _roofs_that_hold(grid: Grid, ground: Ground, x: int, y: int, roofs: int) -> int:
    pending = roofs
    while pending:
        lane, pending = first(pending), rest(pending)
        if not _roof_holds(grid, ground, x + lane, y):
            roofs &= ~(1 << lane)
    return roofs


@helper
def _roof_holds(grid: Grid, ground: Ground, x: int, y: int) -> bool:
    width, anchored = 1, False
    for side in range(-1, 2, 2):
        start = _beside(x, side)
        arm = _run(~(_firm(ground, start, y + 1) | terrain(grid, start, y)), side)
        anchored |= arm < _LONGEST_ARM and _run(_massive(grid, ground, start, y), side) > arm
        width += arm
    is_pore = width == 1 and _has_floor(grid, ground, x, y, _PORE)
    return anchored and not is_pore and (width <= ground.span or _has_floor(grid, ground, x, y, ground.span // 2))


@helper
def _has_floor(grid: Grid, ground: Ground, x: int, y: int, height: int) -> bool:
    """Whether the opening under a grain is at most so high, and has a firm floor with no liquid on it."""
    for below in range(y + 1, min(y + 1 + height, grid.height) + 1):
        if kind_at(grid, x, below) == LIQUID:
            break
        if _firm(ground, x, below) & 1:
            return True
    return False
