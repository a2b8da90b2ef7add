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
    speed, now = max(abs(vx), abs(vy)), _mask(hull, masks, x + 0.5, y + 0.5)
    if now != SOLID and speed < 0.9:
        return
    met = now == SOLID
    for step in range(1, math.ceil(min(speed, _FASTEST)) + 2 if speed > _SLOWEST else 0):
        then = _mask(hull, masks, x + 0.5 + vx * step / speed, y + 0.5 + vy * step / speed)
        if met and then != SOLID and (then == HOLD or now == HOLD or not hull.free):
            if _push(grid, scope, hull, masks, x, y, vx / speed, vy / speed, step):
                return
            break
        if (met and then != SOLID) or not (met or then == SOLID or step < speed):
            break
        met |= then == SOLID
    for dx, dy in _AROUND:
        held = now == SOLID and in_hold(hull, masks, x + dx, y + dy) and not is_standing(grid, x - 2 * dx, y - 2 * dy)
        if held and _push(grid, scope, hull, masks, x, y, float(dx), float(dy), 1):
            return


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
