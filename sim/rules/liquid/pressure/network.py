"""Builds the network of one tick, and solves it.

Waves die down for ever without stopping. So a system that is nearly level and nearly still is calm: it loses its
inertia and glides to its level, and once that would change nothing that shows, it rests.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.cell import kind_at
from sim.cells.grid import AIR, FULL, LIQUID, Grid
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import LiquidScope
from sim.rules.liquid.pressure.air import CLOSED, OUTSIDE, Pockets
from sim.rules.liquid.pressure.hydraulics import carry_momentum, size_link, size_opening, size_surface, viscosity
from sim.rules.liquid.pressure.pipes import LINK, OPENING, PIPE, SURFACE, lay_pipes
from sim.rules.liquid.pressure.solver import Skyline, arrange, skyline_in, solve
from sim.rules.liquid.pressure.stacks import POOL, describe_stacks
from sim.rules.liquid.pressure.strata import Node, Strata

SYSTEM = np.dtype(
    [
        ("surplus", np.float64),
        ("outlet", np.int64),  # where its surplus goes: OUTSIDE, the node of a pocket, or CLOSED for nowhere
        ("lively", np.bool_),  # not calm
        ("moving", np.bool_),  # not at rest
    ],
    align=True,
)
"""All the nodes that pipes connect. It is kept at the index of the first."""

_CALM_HEAD = 0.3  # cells, as a difference of level or as the wave that a current would raise
_GLIDE = 0.01  # times π², the share of its tilt that a calm pool loses in a tick
_STILL = 3 / FULL
_FASTEST_SQUEEZE = 0.5
_AJAR = 0.01  # shut tight, an opening would leave its system with no pressure to compare with the air


class Flows(NamedTuple):
    pipes: NDArray[Any]
    pool_of: NDArray[np.int32]
    pools: NDArray[Any]
    system_of: NDArray[np.int32]
    systems: NDArray[Any]
    basins: NDArray[np.int32]  # room for `run_off`


_PIPES = Scratch("liquid.pipes", PIPE)
_POOL_OF = Scratch("liquid.pool of", np.int32)
_POOLS = Scratch("liquid.pools", POOL)
_SYSTEMS = Scratch("liquid.systems", SYSTEM)
_BASINS = Scratch("liquid.basins", np.int32)
_MATRIX = Scratch("liquid.matrix", np.float64)


@routine
def find_flows(
    arena: Directory, grid: Grid, scope: LiquidScope, strata: Strata, pockets: Pockets, damping: float
) -> Flows:
    size, laid = strata.total + pockets.total, 1
    pool_of, pools, skyline = room(arena, _POOL_OF, size), room(arena, _POOLS, size), skyline_in(arena, size)
    describe_stacks(grid, scope, strata, pockets, pool_of, pools)
    while True:
        pipes = room(arena, _PIPES, laid)
        laid = lay_pipes(grid, scope, strata, pockets, pipes)
        if laid <= len(pipes):
            break
    systems, basins = room(arena, _SYSTEMS, size), shaped(arena, _BASINS, (grid.height,))
    flows = Flows(pipes[:laid], pool_of, pools, skyline.system, systems, basins)
    matrix = shaped(arena, _MATRIX, (arrange(strata, size, flows.pipes, skyline),))
    _balance(grid, strata, size, flows, skyline, matrix, scope.gravity, damping)
    return flows


@routine
def _balance(
    grid: Grid,
    strata: Strata,
    size: int,
    flows: Flows,
    skyline: Skyline,
    matrix: NDArray[np.float64],
    gravity: float,
    damping: float,
) -> None:
    _find_surpluses(grid, strata, size, flows)
    carry_momentum(strata.nodes, flows.pipes)
    _size_pipes(grid, strata, flows, gravity, damping)
    for attempt in range(2):
        solve(strata, size, flows.pipes, skyline, matrix)
        if attempt or not _becalm(grid, strata, flows, gravity) | _stop_backflow(flows):
            break
    _find_gains(strata, flows)


@helper
def _find_surpluses(grid: Grid, strata: Strata, size: int, flows: Flows) -> None:
    """A stack under a ceiling must hold just what its cells do, if there is any air to make up the difference."""
    for nth in range(size):
        node, system = strata.nodes[nth], flows.systems[flows.system_of[nth]]
        if flows.system_of[nth] == nth:
            system.surplus, system.outlet, system.lively, system.moving = 0.0, CLOSED, False, False
        node.surplus = node.inflow[0] = node.inflow[1] = node.momentum[0] = node.momentum[1] = 0.0
        if nth >= strata.total:
            system.outlet = nth
        elif node.air == CLOSED and not node.buried:
            node.surplus = _surplus(grid, node)
            system.surplus += node.surplus
    for pipe in flows.pipes:
        if pipe.b == OUTSIDE and pipe.area:
            flows.systems[flows.system_of[pipe.a]].outlet = OUTSIDE
    for nth in range(size):
        node, system = strata.nodes[nth], flows.systems[flows.system_of[nth]]
        if system.outlet == CLOSED or system.outlet == nth:
            node.surplus = -system.surplus if system.outlet == nth else 0.0
        node.gain = -node.surplus


@helper
def _surplus(grid: Grid, node: Node) -> float:
    """A bubble or a sinking cell is a ceiling only for a moment. To squeeze a stack to fit it would pump up waves."""
    excess, over = node.top - node.level, kind_at(grid, node.x, node.top - 1)
    if over in (AIR, LIQUID):
        excess = max(excess - 1, 0.0)
    return min(max(excess, -_FASTEST_SQUEEZE), _FASTEST_SQUEEZE)


@helper
def _size_pipes(grid: Grid, strata: Strata, flows: Flows, gravity: float, damping: float) -> None:
    for pipe in flows.pipes:
        node, pool = strata.nodes[pipe.a], flows.pools[flows.pool_of[pipe.a]]
        if pipe.kind == LINK:
            size_link(grid, pipe, node, strata.nodes[pipe.b], pool.width, gravity, damping)
        elif pipe.kind == SURFACE:
            size_surface(pipe, node, strata.nodes[pipe.b].density if node.buried else 0.0)
        else:
            size_opening(grid, pipe, node, pool.summit, gravity)


@helper
def _becalm(grid: Grid, strata: Strata, flows: Flows, gravity: float) -> bool:
    """Opens the links of calm systems wide, and says whether there were any."""
    for nth in range(strata.total):
        node, pool = strata.nodes[nth], flows.pools[flows.pool_of[nth]]
        pool.least, pool.most = min(pool.least, node.pressure), max(pool.most, node.pressure)
        if pool.most - pool.least > _CALM_HEAD * node.density:
            flows.systems[flows.system_of[nth]].lively = True
    for pipe in flows.pipes:
        if pipe.kind == LINK and pipe.flux * pipe.flux > _CALM_HEAD * _CALM_HEAD * gravity * pipe.area:
            flows.systems[flows.system_of[pipe.a]].lively = True
    found = False
    for pipe in flows.pipes:
        if pipe.kind == LINK and not flows.systems[flows.system_of[pipe.a]].lively:
            node, width = strata.nodes[pipe.a], flows.pools[flows.pool_of[pipe.a]].width
            wide = (1 + _GLIDE * width * width) / (node.density * (1 + 32 * viscosity(grid, node)))
            pipe.conductance, pipe.bias, found = max(pipe.conductance, wide), 0.0, True
    return found


@helper
def _stop_backflow(flows: Flows) -> bool:
    """Nearly shuts the openings that would draw liquid from the air, and says whether there were any."""
    found = False
    for pipe in flows.pipes:
        if pipe.kind == OPENING and pipe.flux < -_STILL:
            pipe.conductance, pipe.bias, found = pipe.conductance * _AJAR, pipe.bias * _AJAR, True
    return found


@helper
def _find_gains(strata: Strata, flows: Flows) -> None:
    for pipe in flows.pipes:
        system = flows.systems[flows.system_of[pipe.a]]
        if pipe.kind == LINK:
            pipe.speed = pipe.flux / pipe.area if system.lively else 0.0
        elif pipe.kind == SURFACE:
            strata.nodes[pipe.a].gain += pipe.flux
            if pipe.b >= 0:
                strata.nodes[pipe.b].gain -= pipe.flux
        elif pipe.flux > _STILL:
            system.moving = True
    for nth in range(strata.total):
        system = flows.systems[flows.system_of[nth]]
        system.moving |= system.lively or abs(strata.nodes[nth].gain) > _STILL
