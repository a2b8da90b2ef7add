"""Holds a stream together. As it speeds up it would tear into drops; instead it thins, without a gap."""

from sim.cells.cell import amount_at, kind_at, material_at
from sim.cells.grid import AIR, FULL, Grid, within
from sim.jit.kernel import helper
from sim.physics.liquid.drops import CRAMMED, PACE, LiquidScope, is_free, launch, pour, velocity_at
from sim.physics.liquid.standing import falling_lanes, is_falling

_THINNEST = FULL // 64
_REACH_ACROSS, _REACH_DOWN = 4, 8
_SPLAY = 2
_ALIKE = 3 * PACE // 2


@helper
def couple_neighbours(grid: Grid, scope: LiquidScope, x: int, y: int) -> None:
    """Ties a cell in flight to the next one beside it and the next one under it."""
    if amount_at(grid, x, y) > FULL:
        _shed(grid, scope, x, y)
    for dy in range(2):
        dx, reach, distance = (1 - dy) * ((scope.dice & 2) - 1), _REACH_DOWN if dy else _REACH_ACROSS, 1
        while distance < reach and kind_at(grid, x + distance * dx, y + distance * dy) == AIR:
            distance += 1
        to_x, to_y = x + distance * dx, y + distance * dy
        alike = is_falling(grid, to_x, to_y) and material_at(grid, to_x, to_y) == material_at(grid, x, y)
        if alike and within(scope, to_x, to_y) and _match_speeds(grid, scope, x, y, to_x, to_y):
            _share(grid, scope, x, y, dx, dy, distance)
        elif dy:
            _trail(grid, scope, x, y, distance)


@helper
def _trail(grid: Grid, scope: LiquidScope, x: int, y: int, clear: int) -> None:
    """Draws a cell out down to where its stream goes on, a column to one side."""
    for distance in range(1, clear):
        if falling_lanes(grid, x - 1, y + distance) & 0b101:
            share, (vx, vy) = amount_at(grid, x, y) // distance, velocity_at(grid, scope, x, y)
            for step in range(1, distance if share >= _THINNEST else 0):
                pour(grid, scope, x, y, x, y + step, share, vx, vy, FULL)
            return


@helper
def _shed(grid: Grid, scope: LiquidScope, x: int, y: int) -> None:
    excess, (vx, vy) = (amount_at(grid, x, y) - FULL) // 2, velocity_at(grid, scope, x, y)
    for side in range(-1, 2, 2):
        if is_free(grid, scope, x + side, y):
            pour(grid, scope, x, y, x + side, y, excess, vx + side * _SPLAY, vy, CRAMMED)


@helper
def _match_speeds(grid: Grid, scope: LiquidScope, x: int, y: int, to_x: int, to_y: int) -> bool:
    """Draws two velocities together, unless they belong to different streams."""
    (vx, vy), (to_vx, to_vy) = velocity_at(grid, scope, x, y), velocity_at(grid, scope, to_x, to_y)
    apart = max(abs(to_vx - vx), abs(to_vy - vy))
    if apart > _ALIKE or vx * to_vx < 0:
        return False
    if apart > 1:
        pull = amount_at(grid, to_x, to_y) / (amount_at(grid, x, y) + amount_at(grid, to_x, to_y))
        launch(grid, scope, x, y, vx + int((to_vx - vx) * pull), vy + int((to_vy - vy) * pull))
        launch(grid, scope, to_x, to_y, to_vx + int((vx - to_vx) * (1 - pull)), to_vy + int((vy - to_vy) * (1 - pull)))
    return True


@helper
def _share(grid: Grid, scope: LiquidScope, x: int, y: int, dx: int, dy: int, distance: int) -> None:
    """Spreads two cells evenly over the gap between them."""
    to_x, to_y = x + distance * dx, y + distance * dy
    mean = (amount_at(grid, x, y) + amount_at(grid, to_x, to_y)) // (distance + 1)
    if amount_at(grid, to_x, to_y) > amount_at(grid, x, y):
        x, y, to_x, to_y, dx, dy = to_x, to_y, x, y, -dx, -dy
    for step in range(1, distance + 1 if mean >= _THINNEST or distance == 1 else 0):
        from_x, from_y = x + (step - 1) * dx, y + (step - 1) * dy
        if amount_at(grid, from_x, from_y) > mean:
            vx, vy = velocity_at(grid, scope, from_x, from_y)
            pour(
                grid,
                scope,
                from_x,
                from_y,
                from_x + dx,
                from_y + dy,
                amount_at(grid, from_x, from_y) - mean,
                vx,
                vy,
                CRAMMED,
            )
