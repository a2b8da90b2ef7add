"""Liquid that a piston, a paddle or the wall of a vessel has overtaken stays on its own side of it.

It goes on the way that the wall is moving, past the liquid ahead of it, to the first free cell. That is usually the gap
that the far wall has just left, so the cargo travels with the vessel.
"""

import math

from sim.cells.cell import kind_at
from sim.cells.grid import KIND_MASK, LIQUID, Grid, index, within
from sim.jit.bits import between, first, rest
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import LiquidScope, trade
from sim.physics.liquid.standing import is_standing
from sim.rules.coupling.hull import (
    HOLD,
    SOLID,
    SPRITE,
    Hull,
    Hulls,
    SpriteMasks,
    covers,
    depth_at,
    in_hold,
    local,
    mask_at,
)

_SLOWEST, _FASTEST = 0.01, 8.0  # cells a tick
_LONGEST_PUSH = 512
_AROUND = ((0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1))


@kernel
def carry_cargo(grid: Grid, scope: LiquidScope, hulls: Hulls, masks: SpriteMasks) -> None:
    """It runs before the walls are raised."""
    for hull in hulls:
        behind = math.ceil(min(abs(hull.vx) + abs(hull.vy) + abs(hull.spin) * hull.reach, _FASTEST))
        left, right = max(hull.left - behind, scope.left), min(hull.right + behind, scope.right)
        top, bottom = max(hull.top - behind, scope.top), min(hull.bottom + behind, scope.bottom)
        for row in range(bottom - top if hull.near and (hull.shape == SPRITE or not hull.free) else 0):
            y = bottom - 1 - row if hull.vy <= 0 else top + row
            for start in range(left, right, LANES):
                cells = ((load(grid.state, index(grid, start, y)) & KIND_MASK) == LIQUID) & between(0, right - start)
                while cells:
                    _keep_side(grid, scope, hull, masks, start + first(cells), y)
                    cells = rest(cells)


@helper
def _keep_side(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, x: int, y: int) -> None:
    vx, vy = hull.vx - hull.spin * (y + 0.5 - hull.y), hull.vy + hull.spin * (x + 0.5 - hull.x)
    speed = min(max(abs(vx), abs(vy)), _FASTEST)
    dx, dy = (vx / max(abs(vx), abs(vy)), vy / max(abs(vx), abs(vy))) if speed > _SLOWEST else (0.0, 0.0)
    now = _mask(hull, masks, x + 0.5, y + 0.5)
    if now != SOLID:
        then = _mask(hull, masks, x + 0.5 + dx * speed, y + 0.5 + dy * speed) if speed > 1 else SOLID
        if then != SOLID and (HOLD in (now, then) or not hull.free) and _has_passed(hull, masks, x, y, dx, dy, speed):
            _push(grid, scope, hull, masks, x, y, dx, dy, math.ceil(speed))
        return
    steps = 1
    while steps <= speed + 1 and _mask(hull, masks, x + 0.5 + dx * steps, y + 0.5 + dy * steps) == SOLID:
        steps += 1
    then = _mask(hull, masks, x + 0.5 + dx * steps, y + 0.5 + dy * steps)
    if then == HOLD and _push(grid, scope, hull, masks, x, y, dx, dy, steps):
        return
    for way_x, way_y in _AROUND:
        held = in_hold(hull, masks, x + way_x, y + way_y) and not is_standing(grid, x - 2 * way_x, y - 2 * way_y)
        if held and _push(grid, scope, hull, masks, x, y, float(way_x), float(way_y), 1):
            return
    if then != SOLID and not hull.free:
        _push(grid, scope, hull, masks, x, y, dx, dy, steps)


@helper
def _has_passed(hull: Hull, masks: SpriteMasks, x: int, y: int, dx: float, dy: float, speed: float) -> bool:
    """Whether any of the hull has swept right over a cell in the last tick."""
    for half in range(1, math.ceil(2 * speed)):
        if _mask(hull, masks, x + 0.5 + dx * half / 2, y + 0.5 + dy * half / 2) == SOLID:
            return True
    return False


@helper
def _mask(hull: Hull, masks: SpriteMasks, x: float, y: float) -> int:
    along, across = local(hull, x, y)
    return mask_at(hull, masks, along, across) if hull.shape == SPRITE else SOLID * (depth_at(hull, along, across) > 0)


@routine
def _push(
    grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, x: int, y: int, dx: float, dy: float, start: int
) -> bool:
    """Where the way ahead is blocked, or is no part of the hold, it goes up instead."""
    to_x, to_y, rising = x, y, False
    for step in range(1, _LONGEST_PUSH):
        next_x = to_x if rising else math.floor(x + 0.5 + step * dx)
        next_y = to_y - 1 if rising else math.floor(y + 0.5 + step * dy)
        inside = step >= start and covers(hull, masks, next_x, next_y)
        if not within(scope, next_x, next_y) or kind_at(grid, next_x, next_y) > LIQUID or inside:
            if rising or step <= start:
                return False
            rising = True
        elif step >= start and kind_at(grid, next_x, next_y) < LIQUID:
            trade(grid, x, y, next_x, next_y)
            return True
        else:
            to_x, to_y = next_x, next_y
            rising |= step >= start and not in_hold(hull, masks, to_x, to_y)
    return False
