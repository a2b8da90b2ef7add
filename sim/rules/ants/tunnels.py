"""Where a tunnel goes. When its lead grain is taken, the mark passes to the next, until it ends in a chamber.

It wanders about its aim, turns from what is hard or will not stand, and stops short of other openings, because ground
that is dug too thin caves in.
"""

from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import POWDER, Grid, inside
from sim.jit.kernel import helper, routine
from sim.rules.ants.context import AntContext
from sim.rules.ants.marks import (
    BEARINGS,
    COS,
    DIG,
    DOWNWARD,
    FINE,
    LEAD,
    SIN,
    DigRules,
    Tip,
    can_lift,
    can_remove,
    mark_at,
    set_lead,
    set_mark,
    tip_at,
)
from sim.rules.ants.pheromones import OUTDOORS
from sim.rules.ants.senses import is_solid

_RADIUS = 21  # of a tunnel, in `FINE` to the cell
_TUNNEL_WIDTH = 3
_TURN = 3  # the most that a bearing changes in a cell
_WHIM = 63
_LOOK, _LOOK_FROM, _GAP = 10, 3, 6  # cells
_STOPS_AT = 700  # of `ground_cost`

# How bad it is to find a cell of each ahead.
_FOOD, _DETOUR, _SHORTCUT, _ROCK, _EDGE, _RUNNING_SAND, _OPENING = -2, 1, 3, 8, 12, 16, 24

_CHAMBER_HALF_HEIGHT = 2.4
_CHAMBER_HALF_WIDTH = 14  # at a cohesion of 1
_WIDEST_CHAMBER = 7
_CHAMBER_WALL = 4
_CHAMBER_SPACING = 36  # along a tunnel, back from its end


@routine
def pass_lead(grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int, bits: int) -> None:
    """Call it before a cell is taken. It does nothing unless that is a tunnel's lead."""
    if mark_at(grid, dig_rules, x, y) == LEAD:
        tip = tip_at(grid, dig_rules, x, y)
        bearing, worry = _steer(grid, context, dig_rules, tip, bits)
        set_mark(grid, dig_rules, x, y, DIG)
        if tip.length % _CHAMBER_SPACING == 0 or worry >= _STOPS_AT:
            _mark_chamber(grid, dig_rules, x, y)
        if tip.length > 0 and worry < _STOPS_AT:
            mark_ahead(grid, dig_rules, Tip(tip.x, tip.y, bearing, tip.aim, tip.length - 1, tip.shaft))


@routine
def mark_ahead(grid: Grid, dig_rules: DigRules, tip: Tip) -> None:
    """Marks the tunnel's width as far as the next solid cell, which becomes the lead."""
    for step in range(1, 5):
        x, y = tip.x + step * COS[tip.bearing], tip.y + step * SIN[tip.bearing]
        for row in range(y // FINE - 1, y // FINE + 2):
            for column in range(x // FINE - 1, x // FINE + 2):
                dx, dy = column * FINE + FINE // 2 - x, row * FINE + FINE // 2 - y
                if dx * dx + dy * dy <= _RADIUS * _RADIUS:
                    _mark_for_digging(grid, dig_rules, column, row)
        moved = x // FINE != tip.x // FINE or y // FINE != tip.y // FINE
        if moved and can_remove(grid, dig_rules, x // FINE, y // FINE):
            set_lead(grid, dig_rules, Tip(x, y, tip.bearing, tip.aim, tip.length, tip.shaft))
            return


@routine
def ground_cost(grid: Grid, context: AntContext, dig_rules: DigRules, tip: Tip, cells: int, gap: int) -> int:
    """How bad the ground is in a widening band ahead of a tip. What is nearer, and nearer its line, counts for more."""
    total, cos, sin = 0, COS[tip.bearing], SIN[tip.bearing]
    stands = properties_at(grid, tip.x // FINE, tip.y // FINE).cohesion > 0 or not tip.shaft
    for ahead in range(_LOOK_FROM, cells + 1):
        for aside in range(-min(ahead, gap), min(ahead, gap) + 1):
            x, y = (tip.x + ahead * cos - aside * sin) // FINE, (tip.y + ahead * sin + aside * cos) // FINE
            nearness = max(_LOOK + 3 - ahead - abs(aside), 1)
            total += nearness * _badness(grid, context, dig_rules, x, y, tip.shaft, stands, abs(aside) <= 1)
    return total


@helper
def _badness(
    grid: Grid, context: AntContext, dig_rules: DigRules, x: int, y: int, shaft: bool, stands: bool, in_line: bool
) -> int:
    """A shaft goes through whatever it can, and breaks into any opening that is not part of the nest.

    A tunnel that `stands` keeps away from powder that would pour into it.
    """
    if not inside(grid, x, y):
        return _EDGE
    if not is_solid(grid, x, y):
        return (
            0
            if shaft and not grid.narrow[context.scents[OUTDOORS], place(grid, x, y)]
            else _SHORTCUT
            if shaft
            else _OPENING
        )
    material = properties_at(grid, x, y)
    if material.edible:
        return _FOOD
    if not can_remove(grid, dig_rules, x, y):
        return _ROCK * in_line
    if stands and kind_at(grid, x, y) == POWDER and material.cohesion == 0 and can_lift(grid, dig_rules, x, y):
        return _RUNNING_SAND
    return 0 if can_lift(grid, dig_rules, x, y) else _DETOUR if shaft else _ROCK * in_line


@helper
def _steer(grid: Grid, context: AntContext, dig_rules: DigRules, tip: Tip, bits: int) -> tuple[int, int]:
    """The best of three bearings, and its trouble. None of them climbs."""
    best, least, worry = tip.bearing, 1 << 30, _STOPS_AT
    for nth in range(3):
        bearing = (tip.bearing + (nth - 1) * _TURN) % BEARINGS
        if bearing <= 2 * DOWNWARD:
            ahead = ground_cost(
                grid, context, dig_rules, Tip(tip.x, tip.y, bearing, tip.aim, 0, tip.shaft), _LOOK, _GAP
            )
            cost = ahead + (bearing - tip.aim) ** 2 // 3 + (bits >> 8 * nth & _WHIM)
            if cost < least:
                best, least, worry = bearing, cost, ahead
    return best, worry


@routine
def _mark_chamber(grid: Grid, dig_rules: DigRules, x: int, y: int) -> None:
    """A low lens, as wide as the ground will roof, if nothing but its own tunnel is dug or marked nearby."""
    half = min(int(_CHAMBER_HALF_WIDTH * properties_at(grid, x, y).cohesion), _WIDEST_CHAMBER)
    hollow, reach = 0, half + _CHAMBER_WALL
    for row in range(y - 1 - _CHAMBER_WALL, y + 3 + _CHAMBER_WALL):
        for column in range(x - reach, x + reach + 1):
            firm = inside(grid, column, row) and is_solid(grid, column, row)
            hollow += not (firm and mark_at(grid, dig_rules, column, row) < DIG)
    if hollow > _TUNNEL_WIDTH * (reach + 2):
        return
    for dy in range(-1, 3):
        for dx in range(-half, half + 1):
            within = (dx / (half + 0.5)) ** 2 + ((dy - 1) / _CHAMBER_HALF_HEIGHT) ** 2 <= 1
            if within and inside(grid, x + dx, y + dy) and can_lift(grid, dig_rules, x + dx, y + dy):
                _mark_for_digging(grid, dig_rules, x + dx, y + dy)


@routine
def _mark_for_digging(grid: Grid, dig_rules: DigRules, x: int, y: int) -> None:
    if can_remove(grid, dig_rules, x, y) and mark_at(grid, dig_rules, x, y) != LEAD:
        set_mark(grid, dig_rules, x, y, DIG)
