"""Where a tunnel starts: a shaft from open ground with no nest near, or a branch from a tunnel's wall."""

from sim.cells.cell import place
from sim.cells.grid import Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.ants.context import Ant, AntContext, happens
from sim.rules.ants.marks import COS, DIG, DOWNWARD, FINE, LEAD, SIN, DigRules, Tip, can_remove, mark_at
from sim.rules.ants.pheromones import FACE, HOME, OUTDOORS, STRONGEST, smell
from sim.rules.ants.senses import is_solid
from sim.rules.ants.tunnels import ground_cost, mark_ahead

_NEAR_HOME = STRONGEST * 63 // 64
_RESTLESS_STEPS = 400  # after so many with no work, it no longer keeps near home
_NEST_WIDTH, _NEST_HEIGHT = 112, 40  # each way, of the search for another nest
_CLOSE = 20
_CELLS_OF_A_TUNNEL = 8
_NOTCH = 4  # a gap in the ground that is no deeper than this is no tunnel
_SHAFT_LENGTH, _BRANCH_LENGTH = 128, 20  # at least
_BRANCH_ROOM = 16  # the cells of good ground that a branch needs ahead of it
_BRANCH_GAP = 8  # and on each side, at most
_BRANCH_DEPTH = 8  # steps from the open
_BRANCH_CHANCE = 1 / 800  # at each step
_IDLE_STEPS = 150


@helper
def would_start_shaft(grid: Grid, context: AntContext, dig_rules: DigRules, ant: Ant) -> bool:
    x, y = signed(ant.x), signed(ant.y)
    home = smell(grid, context, HOME, x, y)
    restless = ant.steps > _RESTLESS_STEPS and not smell(grid, context, FACE, x, y)
    return (home == 0 or home >= _NEAR_HOME or restless) and can_remove(grid, dig_rules, x, y + 1)


@routine
def start_shaft(grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int, bits: int) -> None:
    if not _nest_is_near(grid, context, dig_rules, x, y):
        mark_ahead(grid, dig_rules, _tip(x, y, DOWNWARD, _SHAFT_LENGTH + (bits >> 32 & 15), True))


@helper
def would_branch(dig_rules: DigRules, ant: Ant, bits: int) -> bool:
    """The longer it has looked for work, the likelier."""
    eagerness = dig_rules.branching * _BRANCH_CHANCE * (ant.steps / _IDLE_STEPS) ** 2
    return ant.indoors > _BRANCH_DEPTH and happens(bits, eagerness)


@routine
def start_branch(grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int, bits: int) -> None:
    dip = 1 + (bits >> 40 & 0xFF) ** 2 * (DOWNWARD - 2) // 0xFF**2  # most run nearly level
    bearing = dip if bits >> 63 else 2 * DOWNWARD - dip
    tip = _tip(x, y, bearing, _BRANCH_LENGTH + (bits >> 32 & 31), False)
    inset = Tip(tip.x + COS[bearing], tip.y + SIN[bearing], bearing, bearing, 0, False)
    if ground_cost(grid, context, dig_rules, inset, _BRANCH_ROOM, _BRANCH_GAP) <= 0 and not _lead_is_near(
        grid, dig_rules, x, y
    ):
        mark_ahead(grid, dig_rules, tip)


@helper
def _tip(x: int, y: int, bearing: int, length: int, shaft: bool) -> Tip:
    return Tip(x * FINE + FINE // 2, y * FINE + FINE // 2, bearing, bearing, length, shaft)


@helper
def _lead_is_near(grid: Grid, dig_rules: DigRules, x: int, y: int) -> bool:
    for row in range(max(y - _BRANCH_DEPTH, 0), min(y + _BRANCH_DEPTH + 1, grid.height)):
        for column in range(max(x - _BRANCH_DEPTH, 0), min(x + _BRANCH_DEPTH + 1, grid.width)):
            if mark_at(grid, dig_rules, column, row) == LEAD:
                return True
    return False


@helper
def _nest_is_near(grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int) -> bool:
    """A nest is a marked grain that ants can get at, or a tunnel that they use or that is very close."""
    tunnel = 0
    for row in range(max(y - _NEST_HEIGHT, 0), min(y + _NEST_HEIGHT, grid.height)):
        for column in range(max(x - _NEST_WIDTH, 0), min(x + _NEST_WIDTH + 1, grid.width)):
            if is_solid(grid, column, row):
                if mark_at(grid, dig_rules, column, row) >= DIG and _is_exposed(grid, context, column, row):
                    return True
            elif _is_used(grid, context, column, row) or abs(column - x) + abs(row - y) < _CLOSE:
                tunnel += _is_narrow(grid, dig_rules, column, row) and _is_narrow(grid, dig_rules, column, row - _NOTCH)
                if tunnel >= _CELLS_OF_A_TUNNEL:
                    return True
    return False


@routine
def _is_exposed(grid: Grid, context: AntContext, x: int, y: int) -> bool:
    return _is_used(grid, context, x, y - 1) or _is_used(grid, context, x - 1, y) or _is_used(grid, context, x + 1, y)


@helper
def _is_used(grid: Grid, context: AntContext, x: int, y: int) -> bool:
    at = place(grid, x, y)
    scented = grid.narrow[context.scents[OUTDOORS], at] | grid.narrow[context.scents[FACE], at]
    return scented > 0 and not is_solid(grid, x, y)


@routine
def _is_narrow(grid: Grid, dig_rules: DigRules, x: int, y: int) -> bool:
    """Whether there is ground close by on both sides."""
    left = right = False
    for distance in range(1, 4):
        left |= can_remove(grid, dig_rules, x - distance, y)
        right |= can_remove(grid, dig_rules, x + distance, y)
    return left and right
