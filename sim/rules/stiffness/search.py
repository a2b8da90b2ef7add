"""Lists what each cell could touch before anything has moved by `SLACK`, so that a substep looks at little."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import UNBONDED
from sim.cells.grid import POWDER, STATIC, Grid
from sim.jit.kernel import helper, routine
from sim.physics.solids.lattice import Lattice, Points, pose
from sim.rules.stiffness.ground import firm, is_bed, kind_near
from sim.rules.stiffness.hulls import Hulls

SLACK = 0.45

TERRAIN, BED, BODY, CELL = range(4)
"""What a cell may touch."""

PAIR = np.dtype([("kind", np.int32), ("cell", np.int32), ("other", np.int32)])

_NEAR = 1 + 2 * SLACK
_BUCKET_CELLS = 2.2  # `_NEAR`, and a little for the bonds between surface cells
_BUCKETS_A_ROW = 181  # with at least 512 buckets, no two in a 3×3 block share a list
_PAIRS_A_CELL = 12  # more than discs can have, unless they are pressed far into each other
_NONE = -1


class Search(NamedTuple):
    pairs: Annotated[NDArray[Any], PAIR]
    heads: NDArray[np.int32]  # the latest cell in each bucket
    earlier: NDArray[np.int32]  # the one before each cell, in its bucket
    beds: bool  # whether powder bears solids

    @classmethod
    def of(cls, cells: int, beds: bool) -> "Search":
        buckets = 1 << max(cells.bit_length(), 9)
        return cls(np.empty(_PAIRS_A_CELL * cells, PAIR), np.empty(buckets, np.int32), np.empty(cells, np.int32), beds)


@routine
def list_pairs(grid: Grid, lattice: Lattice, hulls: Hulls, search: Search) -> int:
    """Returns how many there are. Room is always kept for those with the ground."""
    count, cells = 0, len(lattice.sides)
    for bucket in range(len(search.heads)):
        search.heads[bucket] = _NONE
    for nth in range(cells):
        if lattice.points.exposed[nth]:
            count = _pair_with_cells(lattice, search, nth, count)
    for hull in range(len(hulls.shapes)):
        count = _pair_with_body(lattice, hulls.shapes[hull], cells + hull, search, count)
    count = min(count, len(search.pairs) - 2 * cells)
    for nth in range(cells):
        count = _pair_with_ground(grid, lattice.points, search, nth, count)
    return count


@helper
def _pair_with_cells(lattice: Lattice, search: Search, nth: int, count: int) -> int:
    """With the exposed cells before it, except those that bonds already keep away."""
    point, mask = pose(lattice.points, nth), len(search.heads) - 1
    home = math.floor(point.x / _BUCKET_CELLS) + math.floor(point.y / _BUCKET_CELLS) * _BUCKETS_A_ROW
    for row in range(-1, 2):
        for column in range(-1, 2):
            other = search.heads[(home + row * _BUCKETS_A_ROW + column) & mask]
            while other != _NONE:
                dx, dy = lattice.points.x[other] - point.x, lattice.points.y[other] - point.y
                if dx * dx + dy * dy < _BUCKET_CELLS * _BUCKET_CELLS and not _akin(lattice, nth, other):
                    count = _note(search, count, CELL, nth, other)
                other = search.earlier[other]
    search.earlier[nth], search.heads[home & mask] = search.heads[home & mask], nth
    return count


@helper
def _akin(lattice: Lattice, one: int, other: int) -> bool:
    """Whether two cells are bonded to each other, or both to a third."""
    for side in range(4):
        between = lattice.sides[one, side]
        if between == other:
            return True
        for onward in range(0 if between == UNBONDED else 4):
            if lattice.sides[between, onward] == other:
                return True
    return False


@helper
def _pair_with_body(lattice: Lattice, shape: Any, other: int, search: Search, count: int) -> int:
    body = pose(lattice.points, other)
    for nth in range(len(lattice.sides)):
        dx, dy = lattice.points.x[nth] - body.x, lattice.points.y[nth] - body.y
        if dx * dx + dy * dy < (shape.reach + _NEAR) * (shape.reach + _NEAR):
            along, across = dx * body.cos + dy * body.sin, dy * body.cos - dx * body.sin
            if shape.left - _NEAR < along < shape.right + _NEAR and shape.top - _NEAR < across < shape.bottom + _NEAR:
                count = _note(search, count, BODY, nth, other)
    return count


@helper
def _pair_with_ground(grid: Grid, points: Points, search: Search, nth: int, count: int) -> int:
    """A cell inside a solid meets terrain only once its centre is in it, as when a spike has gone in."""
    if points.per_mass[nth] == 0:
        return count
    x, y = math.floor(points.x[nth]), math.floor(points.y[nth])
    near = firm(grid, x, y)
    if points.exposed[nth]:
        for row in range(y - 1, y + 2):
            for column in range(x - 1, x + 2):
                near |= kind_near(grid, column, row) == STATIC
        if search.beds and kind_near(grid, x, y + 1) == POWDER and is_bed(grid, x, y + 1):
            count = _note(search, count, BED, nth, y + 1)
    return _note(search, count, TERRAIN, nth, 0) if near else count


@helper
def _note(search: Search, count: int, kind: int, cell: int, other: int) -> int:
    if count == len(search.pairs):
        return count
    pair = search.pairs[count]
    pair.kind, pair.cell, pair.other = kind, cell, other
    return count + 1
