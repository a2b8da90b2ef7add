"""Liquid in flight, which keeps its velocity until it lands.

All cells round their velocities with the same dither, so a body of liquid flies as one.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room
from sim.cells.cell import amount_at, kind_at, material_at, weight_at
from sim.cells.grid import AIR, BAND, FULL, LIQUID, MARGIN_X, MARGIN_Y, MAX_AMOUNT, POWDER, Grid, within
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.liquid.drops import (
    CRAMMED,
    PACE,
    TOP_SPEED,
    LiquidScope,
    is_open,
    launch,
    mix,
    pour,
    set_amount,
    stand,
    trade,
    velocity_at,
)
from sim.physics.liquid.standing import falling_lanes, is_falling
from sim.rules.liquid.pressure.cohesion import couple_neighbours
from sim.rules.liquid.pressure.runoff import runoff_pace, shelf_end

_DITHER = (0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15)
_DONE = -1
_FLYING = Scratch("liquid.flying", (np.int32, 2))


@routine
def fly(arena: Directory, grid: Grid, scope: LiquidScope) -> None:
    """Moves the cells that are in flight, which never makes more of them."""
    cells = room(arena, _FLYING)
    found = _gather(grid, scope, cells)
    if found > len(cells):
        cells = room(arena, _FLYING, found)
        _gather(grid, scope, cells)
    if found:
        _fly_all(grid, scope, cells, found)
        found = _gather(grid, scope, cells)
        for turn in range(found):
            nth = turn if scope.dice & 2 else found - 1 - turn
            couple_neighbours(grid, scope, signed(cells[nth, 0]), signed(cells[nth, 1]))


@routine
def _gather(grid: Grid, scope: LiquidScope, cells: NDArray[np.int32]) -> int:
    """Counts the cells in flight, which are always awake, and lists as many as fit in reading order."""
    found = 0
    for top in range(scope.top & -BAND, scope.bottom, BAND):
        band, start, stop = (top + MARGIN_Y) // BAND, grid.awake.shape[0], 0
        for column in range((scope.left + MARGIN_X) // LANES, (scope.right - 1 + MARGIN_X) // LANES + 1):
            if grid.awake[column, band]:
                start, stop = min(start, column), column + 1
        for y in range(max(top, scope.top), min(top + BAND, scope.bottom) if stop else 0):
            for column in range(start, stop):
                x = column * LANES - MARGIN_X
                lanes = falling_lanes(grid, x, y) if grid.awake[column, band] else 0
                if lanes:
                    lanes &= between(scope.left - x, scope.right - x)
                while lanes:
                    if found < len(cells):
                        cells[found, 0], cells[found, 1] = x + first(lanes), y
                    found, lanes = found + 1, rest(lanes)
    return found


@helper
def _fly_all(grid: Grid, scope: LiquidScope, cells: NDArray[np.int32], found: int) -> None:
    """Goes through the list backward and then forward, so that whichever way cells fly, the foremost go first."""
    pull = int(scope.gravity * PACE * (scope.tick + 1)) - int(scope.gravity * PACE * scope.tick)
    for turn in range(2 * found):
        nth = found - 1 - turn if turn < found else turn - found
        x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
        if x != _DONE and is_falling(grid, x, y):
            vx, vy = velocity_at(grid, scope, x, y)
            vx, vy = _drag(scope, vx, vy), min(vy + pull, TOP_SPEED * PACE)
            dx, dy = _cells_a_tick(scope, vx), _cells_a_tick(scope, vy)
            if dx and 0 <= dy <= 1 and _meets_far_lip(grid, scope, x, y, vx):
                vx = dx = 0
            if vx == 0 and vy >= 0:  # liquid leaves a brush at once, and so pours as fast as under any other version
                dy = max(dy, _cells_a_tick(scope, min(int(10 * PACE * scope.gravity), PACE)))
            if turn >= found or (dy >= 0 and dx >= 0) or (dy > 0 and is_open(grid, scope, x, y + 1)):
                cells[nth, 0] = _DONE
                _fly(grid, scope, x, y, vx, vy, dx, dy)


@helper
def _cells_a_tick(scope: LiquidScope, velocity: int) -> int:
    return np.sign(velocity) * ((abs(velocity) + _DITHER[scope.tick % PACE]) // PACE)


@helper
def _meets_far_lip(grid: Grid, scope: LiquidScope, x: int, y: int, vx: int) -> bool:
    """Whether a slow drop is over a crack. It falls in, or it could skim to and fro across it for ever."""
    return abs(vx) <= PACE // 2 and is_open(grid, scope, x, y + 1) and kind_at(grid, x + np.sign(vx), y + 1) >= POWDER


@helper
def _drag(scope: LiquidScope, vx: int, vy: int) -> int:
    """A slow spill soon falls straight down. A jet keeps its arc."""
    return vx - np.sign(vx) if abs(vx) <= PACE and vy > PACE // 2 and scope.tick & 1 else vx


@helper
def _fly(grid: Grid, scope: LiquidScope, x: int, y: int, vx: int, vy: int, dx: int, dy: int) -> None:
    """Goes across and then up or down, so no diagonal wall is crossed."""
    to_x, to_y, across, down = x, y, np.sign(dx), np.sign(dy)
    while to_x != x + dx and is_open(grid, scope, to_x + across, y):
        to_x += across
    while to_y != y + dy and is_open(grid, scope, to_x, to_y + down):
        to_y += down
    vx, vy = vx if to_x == x + dx else 0, vy if to_y <= y + dy or dy > 0 else 0
    landing = vy >= 0 and (dy == 0 or to_y != y + dy) and not is_open(grid, scope, to_x, to_y + 1)
    while (to_x != x or to_y != y) and kind_at(grid, to_x, to_y) == LIQUID:
        brim = MAX_AMOUNT if landing else CRAMMED
        if landing or vy * velocity_at(grid, scope, to_x, to_y)[1] >= 0:  # a jet passes what falls back
            pour(grid, scope, x, y, to_x, to_y, amount_at(grid, x, y), vx, vy, brim)
        if landing:
            _land(grid, scope, to_x, to_y)
        if kind_at(grid, x, y) == AIR:
            return
        to_x, to_y, landing = (to_x, to_y - down, landing and down > 0) if to_y != y else (to_x - across, y, False)
    trade(grid, x, y, to_x, to_y)
    launch(grid, scope, to_x, to_y, vx, vy)
    if landing:
        _land(grid, scope, to_x, to_y)


@routine
def _land(grid: Grid, scope: LiquidScope, x: int, y: int) -> None:
    """Joins the liquid below, skims on toward an edge, or stands and hands its speed to the current."""
    if not within(scope, x, y) or is_open(grid, scope, x, y + 1):
        return
    vx, amount, below = velocity_at(grid, scope, x, y)[0], amount_at(grid, x, y), amount_at(grid, x, y + 1)
    on_floor = kind_at(grid, x, y + 1) >= POWDER
    alike = material_at(grid, x, y + 1) == material_at(grid, x, y) and y + 1 < scope.bottom
    if alike and amount + below <= MAX_AMOUNT:
        mix(grid, scope, x, y, x, y + 1, amount)
        set_amount(grid, x, y + 1, amount + below)
        set_amount(grid, x, y, 0)
    elif on_floor and vx and amount <= FULL + FULL // 2 and shelf_end(grid, scope, x, y, np.sign(vx))[1]:
        launch(grid, scope, x, y, np.sign(vx) * max(abs(vx) - 1, runoff_pace(grid, x, y)), 0)
    else:
        stand(grid, scope, x, y, vx / PACE if on_floor else 0.0)
        if not on_floor and y + 1 < scope.bottom and weight_at(grid, x, y + 1) < weight_at(grid, x, y):
            trade(grid, x, y, x, y + 1)  # left on a lighter liquid, it would run back to where it spilled from
