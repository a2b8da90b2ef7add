"""The layer behind a rolling grain follows it.

Rolling alone carries about one grain a tick down a slope, so a pour would build a spire and a cliff take minutes to
fall. Here part of the row slides into the gap that a rolling grain leaves. The gap ends up under ground that is itself
above the slope, and that ground drops into it.

These steps go higher than `REACH_Y`. That is safe because strips are full height, and the steps only follow a move.
"""

from sim.cells.cell import kind_at, material_at, swap, weight_at
from sim.cells.grid import POWDER, REACH_X, RESTLESS, Grid
from sim.cells.marks import has_moved, mark_cell
from sim.jit.kernel import helper, routine
from sim.physics.powder.clearance import gives_way_at
from sim.physics.powder.slopes import CELL, Treads
from sim.rules.powder.speed import LOOSE, set_speed_at, speed_at

_LONGEST_SLAB = REACH_X - 1
_SURPLUS = 2  # solid rows above the slope; with fewer, a passing grain counts as ground and piles end too flat
_HEADROOM = 12


@routine
def slump(grid: Grid, treads: Treads, x: int, y: int, side: int, luck: int) -> None:
    """Fills the gap at (x, y), whose grain has rolled to `side`."""
    gap = weight_at(grid, x, y)
    if not _in_the_open(grid, x, y, side, gap):
        return
    length = 1 + (luck & 0xFFFF) % _LONGEST_SLAB
    while length and not _above_slope(grid, treads, x - side * length, y, length):
        length //= 2
    for behind in range(x - side, x - side * (length + 1), -side):
        if kind_at(grid, behind, y) == POWDER and weight_at(grid, behind, y) > gap:
            if not has_moved(grid, behind, y):
                swap(grid, x, y, behind, y)
                if speed_at(grid, x, y):
                    _loosen_column(grid, x, y - 1)
                x = behind
        elif not (has_moved(grid, behind, y) and gives_way_at(grid, behind, y, gap + 1)):
            break  # only a gap that has just opened is part of the slab
    _loosen_column(grid, x, y - 1)


@helper
def _in_the_open(grid: Grid, x: int, y: int, side: int, gap: int) -> bool:
    """Whether there is no roof over the ground in front. Inside a tunnel, a slump would tear down the walls."""
    for height in range(1, _HEADROOM + 1):
        out = x + side * (1 + height // 2)
        if not (gives_way_at(grid, out, y - height, gap + 1) or speed_at(grid, out, y - height)):
            return False
    return True


@helper
def _above_slope(grid: Grid, treads: Treads, x: int, y: int, distance: int) -> bool:
    """Whether the ground over (x, y) stands above a slope that starts `distance` away in the same row."""
    if kind_at(grid, x, y - 1) != POWDER:
        return False
    row = top = y - 1 - distance * CELL // treads[material_at(grid, x, y - 1)]
    while row >= max(top - _SURPLUS, 0) and kind_at(grid, x, row) == POWDER:
        row -= 1
    return row < top - _SURPLUS


@helper
def _loosen_column(grid: Grid, x: int, y: int) -> None:
    """Sets the grains from (x, y) upward moving, or cohesion would leave a slump full of pores."""
    while y >= 0 and kind_at(grid, x, y) == POWDER and speed_at(grid, x, y) == 0:
        set_speed_at(grid, x, y, LOOSE)
        mark_cell(grid, RESTLESS, x, y)
        y -= 1
