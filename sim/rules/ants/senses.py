"""What an ant can tell about the cells round it. A set of headings is a mask of eight bits."""

from sim.actors.ants.state import ACROSS, DOWN
from sim.cells.cell import amount_at, kind_at, material_at, place, properties_at
from sim.cells.grid import FIRE, FULL, LIQUID, POWDER, Grid, inside
from sim.cells.layers import NO_SLOT, PER_KELVIN
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.ants.context import AntContext

SCORCHING = 330 * PER_KELVIN

_SIDES = 0b01010101
_HEADROOM = 14


@helper
def is_solid(grid: Grid, x: int, y: int) -> bool:
    return kind_at(grid, x, y) >= POWDER


@routine
def is_food(grid: Grid, x: int, y: int) -> bool:
    return is_solid(grid, x, y) and inside(grid, x, y) and properties_at(grid, x, y).edible != 0


@helper
def is_wet(grid: Grid, x: int, y: int) -> bool:
    """An ant wades through a cell that is under half full."""
    return kind_at(grid, x, y) == LIQUID and 2 * amount_at(grid, x, y) >= FULL


@helper
def is_open(grid: Grid, x: int, y: int) -> bool:
    return not (is_solid(grid, x, y) or is_wet(grid, x, y))


@routine
def openings(grid: Grid, x: int, y: int) -> int:
    found = 0
    for heading in range(8):
        found |= is_open(grid, x + ACROSS[heading], y + DOWN[heading]) << heading
    return found


@helper
def in_reach(openings: int) -> int:
    """The four sides, and each corner that is beside an open side. So no ant reaches through a diagonal wall."""
    sides = openings & _SIDES
    return (_SIDES | sides << 1 | sides >> 1 | sides << 7) & 0xFF


@helper
def has_grip(grid: Grid, x: int, y: int) -> bool:
    """Whether anything solid touches a cell. The world's sides and top are too smooth to hold."""
    for row in range(y + 1, max(y - 2, -1), -1):
        for column in range(max(x - 1, 0), min(x + 2, grid.width)):
            if is_solid(grid, column, row):
                return True
    return False


@routine
def is_outdoors(grid: Grid, x: int, y: int) -> bool:
    """Whether a wedge of space opens above a cell, on either side, that is larger than anything ants dig."""
    left = right = True
    for up in range(1, min(_HEADROOM, y) + 1):
        left &= not is_solid(grid, x - up // 2, y - up)
        right &= not is_solid(grid, x + up // 2, y - up)
        if is_solid(grid, x, y - up) or not (left or right):
            return False
    return True


@routine
def scorches(grid: Grid, context: AntContext, x: int, y: int) -> bool:
    """Whether a cell, or one at its side, is a flame or is hot."""
    for dx, dy in ((0, 0), (0, 1), (1, 0), (-1, 0), (0, -1)):
        stored = 0 if context.heat == NO_SLOT else signed(grid.wide[context.heat, place(grid, x + dx, y + dy)])
        temperature = stored or context.fresh[material_at(grid, x + dx, y + dy)]
        if temperature > SCORCHING or kind_at(grid, x + dx, y + dy) == FIRE:
            return True
    return False
