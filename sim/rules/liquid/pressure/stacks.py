"""What the network needs to know of each stratum: its true height, the air over it, and its pool.

A pool is all the strata of one liquid that touch side by side.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import amount_at, kind_at
from sim.cells.grid import AIR, FULL, KIND_MASK, STATIC, Grid, index, within
from sim.cells.runs import find, unite
from sim.jit.bits import between, first, last
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.liquid.drops import PACE, SLIVER, LiquidScope, is_free, is_open, launch, nearest
from sim.physics.liquid.standing import standing_lanes
from sim.rules.liquid.pressure.air import CLOSED, OUTSIDE, Pockets, air_at
from sim.rules.liquid.pressure.strata import Node, Strata, beside, is_stacked

POOL = np.dtype(
    [
        ("width", np.int64),  # in strata
        ("summit", np.float64),  # its highest open surface
        *((name, np.float64) for name in ("least", "most")),  # pressure
        *((name, np.float64) for name in ("gains", "losses", "counted")),  # in cells, this tick
        *((name, np.int64) for name in ("taken", "given")),  # the same, as amounts
    ]
)
"""Kept at the index of the pool's first stratum."""

_VENT_REACH = 16
_NOZZLE_HEAD, _NOZZLE_COVER, _NOZZLE_LENGTH, _NOZZLE_WIDTH = 4, 3, 3, 12
_FAN, _SWAY_TICKS = 0.15, 16


@routine
def describe_stacks(
    grid: Grid, scope: LiquidScope, strata: Strata, pockets: Pockets, pool_of: NDArray[np.int32], pools: NDArray[Any]
) -> None:
    nodes = strata.nodes
    for nth in range(strata.total - 1, -1, -1):
        _measure(grid, strata, nth)
        pool_of[nth] = nth
    for nth in range(strata.total):
        nodes[nth].air = CLOSED if nodes[nth].buried else _air_over(grid, scope, strata, pockets, nodes[nth])
        low, high = beside(strata, nth, 1)
        for other in range(low, high):
            if are_linked(grid, nodes[nth], nodes[other]):
                unite(pool_of, nth, other)
    for turn in range(2 * strata.total):
        nth, side = (turn, -1) if turn < strata.total else (2 * strata.total - 1 - turn, 1)
        if nodes[nth].air == CLOSED and not nodes[nth].buried:
            nodes[nth].air = _air_beside(grid, scope, strata, pockets, nth, side)
    for nth in range(strata.total):
        _join_pool(strata, nth, pool_of, pools)
    for nth in range(strata.total):
        node = nodes[nth]
        if node.air != CLOSED and not node.buried:
            _find_nozzle(grid, scope, node, node.top - pools[pool_of[nth]].summit)


@helper
def are_linked(grid: Grid, node: Node, other: Node) -> bool:
    return node.material == other.material and grid.materials[node.material].flow_distance > 0


@helper
def air_node(strata: Strata, pockets: Pockets, scope: LiquidScope, x: int, y: int) -> int:
    """OUTSIDE, CLOSED, or the node of the pocket that holds an open cell."""
    air = air_at(pockets, scope, x, y)
    return air if air < 0 else strata.total + air


@routine
def vent_over(grid: Grid, scope: LiquidScope, x: int, y: int) -> int:
    """How far up the nearest air is, where whatever is in an open cell can be pushed. 0 if there is none."""
    for distance in range(1, _VENT_REACH):
        if not (within(scope, x, y - distance) and is_open(grid, scope, x, y - distance)):
            break
        if kind_at(grid, x, y - distance) == AIR:
            return distance
    return 0


@helper
def _measure(grid: Grid, strata: Strata, nth: int) -> None:
    node, under = strata.nodes[nth], strata.nodes[min(nth + 1, strata.total - 1)]
    node.density, node.buried, node.nozzle = grid.materials[node.material].density, False, False
    under.buried = under.x == node.x and under.top == node.bottom and under.density >= node.density
    node.floor = under.level if is_stacked(strata, nth) else node.bottom
    node.level = node.floor - node.volume / FULL


@helper
def _air_over(grid: Grid, scope: LiquidScope, strata: Strata, pockets: Pockets, node: Node) -> int:
    x, y = node.x, node.top - 1
    if y < 0:  # air that opened up here would touch the edge of the world
        return OUTSIDE
    if is_free(grid, scope, x, y) or (is_open(grid, scope, x, y) and vent_over(grid, scope, x, y)):
        return air_node(strata, pockets, scope, x, y)
    return CLOSED


@helper
def _has_gap(grid: Grid, node: Node, y: int) -> bool:
    """Whether there is air in a row at the top of a stack: in its part-filled cell, or in the cell over that."""
    if y == node.top:
        return not node.buried and node.level > node.top + SLIVER / FULL
    return y == node.top - 1 and kind_at(grid, node.x, y) == AIR


@helper
def _air_beside(grid: Grid, scope: LiquidScope, strata: Strata, pockets: Pockets, nth: int, side: int) -> int:
    """The air that reaches a gap under a ceiling from one side."""
    node = strata.nodes[nth]
    for y in range(node.top, node.top - 2, -1):
        if _has_gap(grid, node, y):
            if y == node.top and is_open(grid, scope, node.x + side, y):
                air = air_node(strata, pockets, scope, node.x + side, y)
                if air != CLOSED:
                    return air
            for other in range(strata.starts[node.x + side + 1], strata.starts[node.x + side + 2]):
                if _has_gap(grid, strata.nodes[other], y):
                    return strata.nodes[other].air
    return CLOSED


@helper
def _join_pool(strata: Strata, nth: int, pool_of: NDArray[np.int32], pools: NDArray[Any]) -> None:
    node = strata.nodes[nth]
    node.surface = node.level
    if node.buried:
        node.air, node.surface = strata.nodes[nth - 1].air, strata.nodes[nth - 1].surface
    pool_of[nth] = find(pool_of, nth)
    pool = pools[pool_of[nth]]
    if pool_of[nth] == nth:
        pool.width, pool.summit, pool.least, pool.most = 0, np.inf, np.inf, -np.inf
        pool.gains = pool.losses = pool.counted = 0.0
        pool.taken = pool.given = 0
    pool.width += 1
    if node.air != CLOSED:
        pool.summit = min(pool.summit, node.surface)


@helper
def _find_nozzle(grid: Grid, scope: LiquidScope, node: Node, head: float) -> None:
    """Liquid that is pressed up through the mouth of a narrow pipe leaves as a jet, and sheds a thin cover.

    The cover gets no upward speed: energy that the head did not supply would keep a fountain going for ever.
    """
    deepest = min(int(head - _NOZZLE_HEAD), _NOZZLE_COVER, node.bottom - node.top - _NOZZLE_LENGTH + 1)
    for mouth in range(node.top, node.top + deepest):
        if _is_mouth(grid, node.x, mouth):
            for y in range(node.top, mouth):
                node.volume -= amount_at(grid, node.x, y)
                launch(grid, scope, node.x, y, scatter(grid, scope, node.x, mouth, 4 * PACE), 0)
            node.top, node.level, node.nozzle = mouth, node.floor - node.volume / FULL, True
            return


@routine
def scatter(grid: Grid, scope: LiquidScope, x: int, y: int, pace: int) -> int:
    """The sideways velocity of a jet from a nozzle's cell. It fans out and sways, or it would fall back in."""
    _, left, right = walls_around(grid, x, y)
    sway = abs(scope.tick % _SWAY_TICKS * (4 / _SWAY_TICKS) - 2) - 1
    return nearest(pace * _FAN * ((LANES - left - right) / (right - left) + sway))


@helper
def _is_mouth(grid: Grid, x: int, y: int) -> bool:
    _, left, right = walls_around(grid, x, y)
    if right - left - 1 > _NOZZLE_WIDTH:
        return False
    if standing_lanes(grid, x - LANES // 2, y - _NOZZLE_COVER) & between(left + 1, right):
        return False  # it is drowned for all its columns alike, or one would stand as a pillar beside the jet
    for depth in range(-1, _NOZZLE_LENGTH):
        walls = walls_around(grid, x, y + depth)[0]
        if walls & between(left, right + 1) if depth < 0 else not walls >> left & walls >> right & 1:
            return False
    return True


@helper
def walls_around(grid: Grid, x: int, y: int) -> tuple[int, int, int]:
    """The static cells among the 64 centred on one, and the lanes of the nearest on each side, or -1 and 64."""
    walls = (load(grid.state, index(grid, x - LANES // 2, y)) & KIND_MASK) == STATIC
    return walls, last(walls & between(0, LANES // 2)), first(walls & between(LANES // 2, LANES))
