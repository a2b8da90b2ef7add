"""A short cut for `mass`: tall columns take their compression at once.

Cell by cell, pressure would need the square of the depth in ticks to cross a column, and a U-tube minutes to level.
"""

from sim.cells.cell import amount_at, material_at
from sim.cells.grid import FULL, MATERIAL_MASK, MAX_AMOUNT, Box, Grid, index
from sim.jit.bits import between, first, rest
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.standing import awake_near, band_above, is_standing, standing_lanes
from sim.rules.liquid.mass.amounts import STIFFNESS, SURPLUS, set_amount

_TALL = 4
_SLACK = 2  # a column this close to its profile is left to the exact rule for pairs, which comes to rest


@routine
def settle_depths(grid: Grid, box: Box) -> None:
    left, top, right, bottom = box
    for x in range(left & -LANES, right, LANES):
        y, seen = bottom - 1, 0  # `seen` are the columns that reach up to this row and have had their turn
        while y >= top:
            if not awake_near(grid, x, x + LANES, y):
                y, seen = band_above(y), 0
                continue
            tall = _stacked(grid, x, y) & between(left - x, right - x)
            for height in range(1, _TALL - 1 if tall & ~seen else 0):
                tall &= seen | _stacked(grid, x, y - height)
            fresh, seen = tall & ~seen, tall
            while fresh:
                _settle(grid, x + first(fresh), y, top, bottom)
                fresh = rest(fresh)
            y -= 1


@helper
def _stacked(grid: Grid, x: int, y: int) -> int:
    """Which of 64 cells are standing liquid under more of the same."""
    same = ((load(grid.matter, index(grid, x, y)) ^ load(grid.matter, index(grid, x, y - 1))) & MATERIAL_MASK) == 0
    return same & standing_lanes(grid, x, y) & standing_lanes(grid, x, y - 1)


@helper
def _brimming(cells: int) -> int:
    """What a column holds when its top cell is just full."""
    return cells * FULL + SURPLUS * cells * (cells - 1) // 2


@helper
def _settle(grid: Grid, x: int, y: int, top: int, bottom: int) -> None:
    """Compresses the column through a cell, up to the first cell that this leaves short. So it sinks a row a tick."""
    material, foot = material_at(grid, x, y), y
    while foot + 1 < bottom and _holds(grid, x, foot + 1, material):
        foot += 1
    cells = total = 0
    while foot - cells >= top and total >= _brimming(cells) and _holds(grid, x, foot - cells, material):
        total += amount_at(grid, x, foot - cells)
        cells += 1
    if cells < _TALL:
        return
    if total < _brimming(cells):
        cells -= 1
        left_on_top = (total - _brimming(cells)) * STIFFNESS // (STIFFNESS + cells)
        if _reshape(grid, x, foot, cells, total - left_on_top):
            set_amount(grid, x, foot - cells, left_on_top)
    else:
        _reshape(grid, x, foot, cells, total)


@helper
def _holds(grid: Grid, x: int, y: int, material: int) -> bool:
    return material_at(grid, x, y) == material and is_standing(grid, x, y)


@helper
def _reshape(grid: Grid, x: int, foot: int, cells: int, total: int) -> bool:
    """Lays `total` over the cells from the foot up, unless they are close to that already."""
    extra, spare = divmod(total - _brimming(cells), cells)
    lowest, height = FULL + extra + SURPLUS * (cells - 1), 0
    while height < cells and abs(amount_at(grid, x, foot - height) - lowest + SURPLUS * height) <= _SLACK:
        height += 1
    if height == cells or lowest >= MAX_AMOUNT:
        return False
    for height in range(cells):
        set_amount(grid, x, foot - height, lowest - SURPLUS * height + (height < spare))
    return True
