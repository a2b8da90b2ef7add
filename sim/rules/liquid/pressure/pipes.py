"""The ways by which volume passes between nodes.

Each pipe carries `conductance * (pressure at a - pressure at b) + bias` from node a to node b in a tick. A link joins
two strata side by side. A surface is the top of a stratum, and what it carries is how far it rises. An opening lets
liquid out into flight.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, material_at
from sim.cells.grid import AIR, FULL, STATIC, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES
from sim.physics.liquid.drops import SLIVER, LiquidScope, current_at, is_free, is_open
from sim.rules.liquid.pressure.air import CLOSED, Pockets
from sim.rules.liquid.pressure.stacks import air_node, are_linked, walls_around
from sim.rules.liquid.pressure.strata import Node, Strata, beside

Pipe = Any
"""A record of `PIPE`."""

PIPE = np.dtype(
    [
        *((name, np.int32) for name in ("kind", "a", "b")),
        *((name, np.int32) for name in ("top", "bottom", "dx", "dy")),  # its rows, and the way that it faces
        ("area", np.float64),
        ("height", np.float64),  # of the middle of an opening
        ("speed", np.float64),
        *((name, np.float64) for name in ("conductance", "bias", "flux")),
        ("gated", np.bool_),  # whether a link is the narrowest place, as under a sluice gate
    ],
    align=True,
)
LINK, SURFACE, OPENING = range(3)

PUDDLE = 0.25
"""Liquid no deeper than this does not creep over a dry floor."""

_NARROWEST = 0.05


@routine
def lay_pipes(grid: Grid, scope: LiquidScope, strata: Strata, pockets: Pockets, pipes: NDArray[Any]) -> int:
    """Returns how many there are. Those that do not fit overwrite the last."""
    total = signed(0)
    for nth in range(strata.total):
        node = strata.nodes[nth]
        if node.nozzle:
            total = _add(pipes, total, OPENING, nth, node.air, node.top, node.top + 1, 0, -1, 1.0, node.top)
        elif node.buried or node.air != CLOSED:
            over = nth - 1 if node.buried else node.air
            total = _add(pipes, total, SURFACE, nth, over, node.top, node.top + 1, 0, -1, 1.0, node.level)
        if is_free(grid, scope, node.x, node.bottom):
            air = air_node(strata, pockets, scope, node.x, node.bottom)
            total = _add(pipes, total, OPENING, nth, air, node.bottom - 1, node.bottom, 0, 1, 1.0, node.bottom)
        for side in range(-1, 2 if grid.materials[node.material].flow_distance else -1, 2):
            total = _lay_side(grid, scope, strata, pockets, pipes, total, nth, side)
    return total


@helper
def _lay_side(
    grid: Grid,
    scope: LiquidScope,
    strata: Strata,
    pockets: Pockets,
    pipes: NDArray[Any],
    total: int,
    nth: int,
    side: int,
) -> int:
    node, (low, high) = strata.nodes[nth], beside(strata, nth, side)
    x, y = node.x + side, node.top
    for other in range(low, high + 1):
        stop = strata.nodes[other].top if other < high else node.bottom
        while y < stop:
            start = y
            while y < stop and is_free(grid, scope, x, y):
                y += 1
            if y > start:
                air = air_node(strata, pockets, scope, x, start)
                total = _lay_opening(grid, scope, strata, pipes, total, nth, side, start, y, air, other)
            y += 1
        if other < high:
            y = strata.nodes[other].bottom
            if side > 0 and are_linked(grid, node, strata.nodes[other]):
                total = _lay_link(grid, scope, strata, pipes, total, nth, other)
    return total


@helper
def _lay_opening(
    grid: Grid,
    scope: LiquidScope,
    strata: Strata,
    pipes: NDArray[Any],
    total: int,
    nth: int,
    side: int,
    top: int,
    bottom: int,
    air: int,
    under: int,
) -> int:
    """`under` is the next stratum down on that side. An opening with no area lets air in, or a current on."""
    node, below = strata.nodes[nth], strata.nodes[min(under, strata.total - 1)]
    upper, sill = max(node.level, top), node.floor if bottom == node.bottom else bottom
    if below.x == node.x + side and below.top == bottom:
        linked = are_linked(grid, node, below) and bottom < node.bottom
        sill = upper if linked else min(sill, below.level)  # a link takes the rows over it
    elif not is_open(grid, scope, node.x + side, bottom):
        sill = min(sill, bottom)  # whole cells can draw a layer higher than it is, and it must not spill uphill
    shallowest = SLIVER / FULL if is_open(grid, scope, node.x + side, bottom) else PUDDLE
    area = sill - upper if sill - upper > shallowest and not _is_curtained(grid, node, side, top, bottom) else 0.0
    if area or air != node.air or bottom == node.bottom:
        return _add(pipes, total, OPENING, nth, air, top, bottom, side, 0, area, (upper + sill) / 2)
    return total


@helper
def _is_curtained(grid: Grid, node: Node, side: int, top: int, bottom: int) -> bool:
    """Whether another liquid falls past all of an opening, which would then pass nothing and starve those over it."""
    for y in range(top, bottom):
        if kind_at(grid, node.x + side, y) == AIR or material_at(grid, node.x + side, y) == node.material:
            return False
    return True


@helper
def _lay_link(grid: Grid, scope: LiquidScope, strata: Strata, pipes: NDArray[Any], total: int, a: int, b: int) -> int:
    """Its area is the depth on the side that the current comes from."""
    left, right = strata.nodes[a], strata.nodes[b]
    bottom = min(left.bottom, right.bottom)
    speed = current_at(grid, scope, left.x, bottom - 1)
    source, target = (left, right) if speed > 0 or (speed == 0 and left.level < right.level) else (right, left)
    top = max(source.top, target.top)
    while top > source.top and is_open(grid, scope, target.x, top - 1):
        top -= 1
    area = max(min(left.floor, right.floor) - max(source.level, top), _NARROWEST)
    total = _add(pipes, total, LINK, a, b, top, bottom, 1, 0, area, 0.0)
    pipe = pipes[min(total, pipes.size) - 1]
    pipe.speed = speed
    pipe.gated = target.air != CLOSED and top > source.top + 1 and kind_at(grid, target.x, top - 1) == STATIC
    if left.top != right.top:
        _throttle(grid, pipe, left if left.top < right.top else right, right if left.top < right.top else left)
    return total


@helper
def _throttle(grid: Grid, pipe: Pipe, tall: Node, short: Node) -> None:
    """A stratum has no resistance from top to bottom, so the only link at the foot of a narrow shaft takes it on."""
    if kind_at(grid, short.x, short.top - 1) == STATIC and not tall.nozzle:
        _, left, right = walls_around(grid, tall.x, short.top - 1)
        _, foot_left, foot_right = walls_around(grid, tall.x, pipe.bottom - 1)
        dead_end = foot_left >= left if tall.x < short.x else foot_right <= right
        if dead_end and left >= 0 and right < LANES and right - left - 1 < pipe.area:
            pipe.area, pipe.gated = right - left - 1, True


@helper
def _add(
    pipes: NDArray[Any],
    total: int,
    kind: int,
    a: int,
    b: int,
    top: int,
    bottom: int,
    dx: int,
    dy: int,
    area: float,
    height: float,
) -> int:
    if b == CLOSED:
        return total
    pipe = pipes[min(total, pipes.size - 1)]
    pipe.kind, pipe.a, pipe.b, pipe.top, pipe.bottom, pipe.dx, pipe.dy = kind, a, b, top, bottom, dx, dy
    pipe.area, pipe.height = area, height
    return total + 1
