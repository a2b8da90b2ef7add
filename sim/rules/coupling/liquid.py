"""What liquid does to one body.

There may be none under the body, so the liquid that it displaces is judged row by row from what stands beside it. That
takes care of layers and of part-filled cells. The body is then sampled at points of its own, between those rows, so
that its lift changes smoothly as it moves.

A stream that runs down one side lifts nothing.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import WATER_FLOW_DISTANCE
from sim.cells.cell import amount_at, kind_at, properties_at
from sim.cells.grid import FULL, LIQUID, POWDER, REACH_Y, Grid, inside
from sim.jit.bits import between, first, rest
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.liquid.currents import drop_velocity, in_flight, stream
from sim.physics.liquid.drops import LiquidScope
from sim.physics.liquid.standing import falling_lanes
from sim.physics.walls import is_walled
from sim.rules.coupling.hull import (
    BALL,
    HOLD,
    SPRITE,
    Hull,
    SpriteMasks,
    covers,
    depth_at,
    first_covered,
    mask_at,
)

ROW = np.dtype([(name, np.float64) for name in ("density", "viscosity")])
"""The liquid round a body, in one row of the world."""

_BLOCKED = -1.0
_PAST_BODIES = 256  # how far to look along a row through a jam of floats
_PAST_WAKE, _BROADEST = 4, 32
_RIPPLE = 2.0  # a difference in level between the two sides that pushes nothing


class _Side(NamedTuple):
    density: float  # or `_BLOCKED`
    viscosity: float
    jam: float  # 1 if another body lies that way


class Waterline(NamedTuple):
    """The standing liquid round a body."""

    wet: bool
    head: float  # the weight with which a higher level on one side pushes it to the right
    current: float
    jam: float  # how much of its sides face other bodies, from 0 to 1


class Immersion(NamedTuple):
    """Sums over the liquid that a body displaces, in cells of water."""

    mass: float
    lever: float  # mass times its distance to the right of the body's centre
    moment: float
    viscosity: float  # mass times how many times thicker than water it is
    waterline: float  # the mass that one more cell of depth would displace
    spread: float  # the waterline's moment


class Spray(NamedTuple):
    """Liquid in flight that is about to hit a body."""

    mass: float
    x: float  # its momentum, as the body sees it
    y: float
    turning: float


@helper
def find_waterline(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks, rows: NDArray[Any]) -> Waterline:
    """Fills `rows`."""
    densest = excess = density = viscosity = jam = 0.0
    breadth = min(_PAST_WAKE + int(hull.reach), _BROADEST)
    for y in range(hull.top, hull.bottom):
        start = hull.left + max(first_covered(hull, masks, hull.left, y, 1, 0), 0)
        end = hull.right - 1 - max(first_covered(hull, masks, hull.right - 1, y, -1, 0), 0)
        left, right = _beside(grid, scope, start, y, -1, breadth), _beside(grid, scope, end, y, 1, breadth)
        if left.density != _BLOCKED and right.density != _BLOCKED:
            density, viscosity = min(left.density, right.density), max(left.viscosity, right.viscosity)
            excess += left.density - right.density
        elif left.density != right.density:
            density, viscosity, _ = left if right.density == _BLOCKED else right
        elif kind_at(grid, (start + end) // 2, y) == LIQUID:
            density, viscosity = _liquid(grid, (start + end) // 2, y)
        rows[y].density, rows[y].viscosity = density, viscosity
        densest = max(max(densest, density), max(left.density, right.density))
        jam += (left.jam + right.jam) / (2 * (hull.bottom - hull.top))
    head = max(abs(excess) / densest - _RIPPLE, 0.0) if densest else 0.0
    push = math.copysign(densest * head * head / 2, excess) * max(1 - 2 * jam, 0.0)
    return Waterline(densest > 0, push, _current(grid, scope, hull) if densest else 0.0, jam)


@helper
def immersion(grid: Grid, hull: Hull, masks: SpriteMasks, rows: NDArray[Any]) -> Immersion:
    """Air in a boat's hold counts as part of it. Liquid there does not."""
    columns, lines = math.ceil(hull.width), math.ceil(hull.height)
    step_x, step_y = hull.width / columns, hull.height / lines
    mass = lever = moment = viscosity = waterline = spread = 0.0
    for line in range(lines):
        for column in range(columns):
            along, across = (column + 0.5) * step_x, (line + 0.5) * step_y
            part = mask_at(hull, masks, along, across) if hull.shape == SPRITE else 1
            area = step_x * step_y * (part != 0)
            if hull.shape == BALL:
                area *= min(max(depth_at(hull, along, across) + 0.5, 0.0), 1.0)
            along, across = along - hull.centre_x, across - hull.centre_y
            dx, dy = along * hull.cos - across * hull.sin, along * hull.sin + across * hull.cos
            depth = min(max(hull.y + dy - 0.5, hull.top), hull.bottom - 1)
            upper, lower = rows[int(depth)], rows[min(int(depth) + 1, hull.bottom - 1)]
            rise = lower.density - upper.density
            density = upper.density + rise * (depth - int(depth))
            if part == HOLD:
                x, y = math.floor(hull.x + dx), int(depth + 0.5)
                if inside(grid, x, y) and kind_at(grid, x, y) == LIQUID:
                    density, rise = max(rows[y].density - _liquid(grid, x, y)[0], 0.0), 0.0
            share = area * density
            mass, lever, moment = mass + share, lever + share * dx, moment + share * (dx * dx + dy * dy)
            viscosity += share * lower.viscosity
            waterline, spread = waterline + area * abs(rise), spread + area * abs(rise) * dx * dx
    return Immersion(mass, lever, moment, viscosity, waterline, spread)


@helper
def spray(grid: Grid, scope: LiquidScope, hull: Hull, masks: SpriteMasks) -> Spray:
    mass = push_x = push_y = turning = 0.0
    for y in range(max(hull.top - REACH_Y, 0), min(hull.bottom + REACH_Y, grid.height)):
        for left in range(hull.left - REACH_Y, hull.right + REACH_Y, LANES):
            drops = falling_lanes(grid, left, y) & between(0, hull.right + REACH_Y - left)
            while drops:
                x, drops = left + first(drops), rest(drops)
                vx, vy = drop_velocity(grid, scope, x, y) if in_flight(grid, scope, x, y) else (0.0, 0.0)
                if _hits(grid, hull, masks, x, y, vx, vy):
                    drop = properties_at(grid, x, y).density * amount_at(grid, x, y) / FULL
                    dx, dy = x + 0.5 - hull.x, y + 0.5 - hull.y
                    px, py = drop * (vx - hull.vx + hull.spin * dy), drop * (vy - hull.vy - hull.spin * dx)
                    mass, push_x, push_y, turning = mass + drop, push_x + px, push_y + py, turning + dx * py - dy * px
    return Spray(mass, push_x, push_y, turning)


@helper
def _hits(grid: Grid, hull: Hull, masks: SpriteMasks, x: int, y: int, vx: float, vy: float) -> bool:
    speed = max(abs(vx), abs(vy))
    for step in range(1, int(speed + 1.5) if speed else 0):
        to_x, to_y = x + round(vx * step / speed), y + round(vy * step / speed)
        if covers(hull, masks, to_x, to_y):
            return True
        if kind_at(grid, to_x, to_y) >= POWDER:
            return is_walled(grid, to_x, to_y) and covers(
                hull, masks, to_x + round(vx / speed), to_y + round(vy / speed)
            )
    return False


@helper
def _current(grid: Grid, scope: LiquidScope, hull: Hull) -> float:
    """What the two sides agree on, which leaves out the waves that spread from the body itself."""
    left = stream(grid, scope, hull.left - _PAST_WAKE, hull.top, hull.bottom)
    right = stream(grid, scope, hull.right + _PAST_WAKE - 2, hull.top, hull.bottom)
    return max(min(left, right), 0.0) + min(max(left, right), 0.0)


@routine
def _beside(grid: Grid, scope: LiquidScope, x: int, y: int, side: int, breadth: int) -> _Side:
    """The liquid next to a body's last cell in a row, past other bodies and any wake.

    It is a mean over some cells, or a float would ride on its own waves for ever.
    """
    cells, passed, density, viscosity = 0, 0, 0.0, 0.0
    while passed < _PAST_BODIES and cells < (breadth if density else max(breadth // 2, _PAST_WAKE)):
        x += side
        kind = kind_at(grid, x, y)
        if kind == POWDER and kind_at(grid, x, y + 1) < POWDER:  # a drifting grain, such as ash, is no bank
            continue
        if not inside(grid, x, y) or (kind >= POWDER and not is_walled(grid, x, y)):
            break
        if kind == LIQUID and not in_flight(grid, scope, x, y):
            here, thickness = _liquid(grid, x, y)
            density, viscosity = density + here, max(viscosity, thickness)
        cells, passed = cells + (kind < POWDER), passed + (kind >= POWDER)
    return _Side(density / cells if cells else _BLOCKED, viscosity, 1.0 if passed > _PAST_WAKE else 0.0)


@helper
def _liquid(grid: Grid, x: int, y: int) -> tuple[float, float]:
    """A cell as a `ROW`."""
    material = properties_at(grid, x, y)
    thickness = max(WATER_FLOW_DISTANCE / max(material.flow_distance, 1), 1.0)
    return material.density * min(amount_at(grid, x, y) / FULL, 1.0), thickness * thickness
