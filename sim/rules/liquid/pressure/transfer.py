"""Carries out what the network found.

Each pool gives out exactly the amount that it takes from its strata, so no rounding or limit can lose a drop.
"""

import math

from sim.cells.cell import kind_at
from sim.cells.grid import AIR, FULL, MAX_AMOUNT, POWDER, Grid
from sim.jit.kernel import helper, routine
from sim.physics.liquid.drops import (
    CRAMMED,
    PACE,
    SLIVER,
    TOP_SPEED,
    LiquidScope,
    is_free,
    launch,
    mix,
    nearest,
    set_current,
    spray,
    stand,
    trade,
)
from sim.physics.liquid.standing import is_standing
from sim.rules.liquid.pressure.hydraulics import slumps
from sim.rules.liquid.pressure.network import Flows
from sim.rules.liquid.pressure.pipes import LINK, OPENING, Pipe
from sim.rules.liquid.pressure.restacking import restack
from sim.rules.liquid.pressure.runoff import run_off
from sim.rules.liquid.pressure.solver import pressure_of
from sim.rules.liquid.pressure.stacks import scatter
from sim.rules.liquid.pressure.strata import Node, Strata

_FASTEST_RISE, _FASTEST_SPILL = 64.0, 40.0  # cells a tick, and the same for each row of an opening
_SUCTION = 0.25
_FAN = 1 / 8
_TOE = 0.5  # how much faster the foot of a surge runs, as a share of its wave speed


@routine
def transfer(grid: Grid, scope: LiquidScope, strata: Strata, flows: Flows) -> None:
    _add_up(strata, flows)
    _take_losses(strata, flows)
    _give_gains(grid, scope, strata, flows)
    restack(grid, scope, strata)
    for pipe in flows.pipes:
        node = strata.nodes[pipe.a]
        if pipe.kind == LINK and pipe.speed:
            y = min(node.bottom, strata.nodes[pipe.b].bottom) - 1
            if y >= node.top:
                set_current(grid, scope, node.x, y, pipe.speed)
    for pipe in flows.pipes:
        if pipe.kind == OPENING and pipe.dy >= 0:
            _let_air_in(grid, scope, strata.nodes[pipe.a], pipe, pressure_of(strata.nodes, pipe.b))
    flows.basins[:] = 0
    for nth in range(strata.total):
        run_off(grid, scope, strata, strata.nodes[nth], flows.basins)


@helper
def _take_losses(strata: Strata, flows: Flows) -> None:
    for nth in range(strata.total):
        node, pool = strata.nodes[nth], flows.pools[flows.pool_of[nth]]
        if node.gain < 0 and pool.gains:
            pool.counted -= node.gain * min(pool.gains / pool.losses, 1.0)
            amount = min(max(nearest(pool.counted * FULL) - pool.taken, 0), node.volume)
            node.volume, pool.taken = node.volume - amount, pool.taken + amount
    for nth in range(strata.total):
        flows.pools[nth].counted = 0.0


@helper
def _give_gains(grid: Grid, scope: LiquidScope, strata: Strata, flows: Flows) -> None:
    """Also clears the currents, because the cells that hold them are about to move."""
    for nth in range(strata.total):
        strata.nodes[nth].volume += _portion(flows, nth, strata.nodes[nth].gain)
    for pipe in flows.pipes:
        node = strata.nodes[pipe.a]
        if pipe.kind == OPENING:
            amount = _portion(flows, pipe.a, pipe.flux)
            if amount and pipe.dx and slumps(grid, node, pipe):
                amount = _run_out(grid, scope, node, pipe, amount)
            if amount:
                node.volume += _emit(grid, scope, node, pipe, amount)
        elif pipe.kind == LINK:
            set_current(grid, scope, node.x, pipe.bottom - 1, 0.0)
            _carry_heat(grid, scope, node, strata.nodes[pipe.b], pipe.speed * pipe.area)
            _gather_traces(node, strata.nodes[pipe.b])


@helper
def _add_up(strata: Strata, flows: Flows) -> None:
    """Limits the gains and losses to what is possible, and totals them in the order that `_portion` meets them."""
    for nth in range(strata.total):
        node, pool = strata.nodes[nth], flows.pools[flows.pool_of[nth]]
        room = _FASTEST_RISE * _has_room(node)
        node.gain = min(max(node.gain, -node.volume / FULL), room) * flows.systems[flows.system_of[nth]].moving
        pool.gains, pool.losses = pool.gains + max(node.gain, 0.0), pool.losses - min(node.gain, 0.0)
    for pipe in flows.pipes:
        if pipe.kind == OPENING:
            most = min(TOP_SPEED * pipe.area, _FASTEST_SPILL * (pipe.bottom - pipe.top)) * _has_room(
                strata.nodes[pipe.a]
            )
            pipe.flux = min(max(pipe.flux, 0.0), most) * flows.systems[flows.system_of[pipe.a]].moving
            flows.pools[flows.pool_of[pipe.a]].gains += pipe.flux


@helper
def _has_room(node: Node) -> bool:
    """Whether its cells could hold the most that a tick may add, even with nowhere to grow and every spill returned."""
    return 4 * node.volume < MAX_AMOUNT * (node.bottom - node.top)


@helper
def _portion(flows: Flows, nth: int, gain: float) -> int:
    """A gain's share of what its pool took. The last share makes the total exact."""
    pool = flows.pools[flows.pool_of[nth]]
    if gain <= 0:
        return 0
    pool.counted += gain
    amount = nearest(pool.taken * (pool.counted / pool.gains)) - pool.given
    pool.given += amount
    return amount


@helper
def _emit(grid: Grid, scope: LiquidScope, node: Node, pipe: Pipe, amount: int) -> int:
    """Sprays an amount over the cells that it crosses in a tick. Returns what did not fit."""
    left_over, rows = 0, pipe.bottom - pipe.top
    speed = pipe.flux / pipe.area
    for row in range(rows):
        y, share = pipe.bottom - 1 - row, amount * (row + 1) // rows - amount * row // rows
        # The upper rows of a spill go further, which keeps the stream as wide as it was deep.
        pace = nearest(PACE * math.sqrt(speed * speed + _FAN * row))
        reach = min(max(math.ceil(speed), (share + FULL - 1) // FULL), TOP_SPEED)
        for step in range(1, reach + 1):
            to_x, to_y = node.x + step * pipe.dx, y + step * pipe.dy
            if not is_free(grid, scope, to_x, to_y):
                break
            vx = pace * pipe.dx if pipe.dy >= 0 else scatter(grid, scope, node.x, y, pace)
            share -= spray(grid, scope, node.x, y, to_x, to_y, share // (reach + 1 - step), vx, pace * pipe.dy, CRAMMED)
        left_over += share
    return left_over


@helper
def _run_out(grid: Grid, scope: LiquidScope, node: Node, pipe: Pipe, amount: int) -> int:
    """Lays an amount on the ground before a face, as a wedge that moves on. Returns what did not fit."""
    speed = pipe.flux / pipe.area
    speed = min(speed + _TOE * min(math.sqrt(scope.gravity * (pipe.bottom - pipe.top - 1)), speed), TOP_SPEED)
    reach, x, y = math.ceil(speed), node.x, pipe.bottom - 1
    for step in range(reach):
        x += pipe.dx
        while y > pipe.top - step and not is_free(grid, scope, x, y) and is_free(grid, scope, x - pipe.dx, y - 1):
            y -= 1
        if not is_free(grid, scope, x, y):
            break
        while y < min(pipe.bottom + pipe.bottom - pipe.top, scope.bottom - 1) and is_free(grid, scope, x, y + 1):
            y += 1
        share = 2 * amount // (reach + 1 - step)
        laid = spray(grid, scope, node.x, pipe.top, x, y, share, 0, 0, MAX_AMOUNT)
        if laid and kind_at(grid, x, y + 1) >= POWDER:
            stand(grid, scope, x, y, speed * pipe.dx)
        amount -= laid
    return amount


@helper
def _carry_heat(grid: Grid, scope: LiquidScope, left: Node, right: Node, flux: float) -> None:
    """Only the top cell of a stratum changes with its volume, so that is the one that a current takes heat to."""
    giver, taker = (left, right) if flux > 0 else (right, left)
    amount = int(abs(flux) * FULL)
    if amount > SLIVER:
        mix(grid, scope, giver.x, giver.top, taker.x, taker.top, amount)


@helper
def _gather_traces(left: Node, right: Node) -> None:
    """A buried stratum takes a whole cell however thin it is, so one that is mostly gone joins its neighbour.

    One that is growing stays, or a slow front would be taken back as often as it set out.
    """
    thin, thick = (left, right) if left.volume < right.volume else (right, left)
    if thin.buried and thin.gain <= 0 and thin.volume < FULL // 8 and _has_room(thick):
        thin.volume, thick.volume = 0, thin.volume + thick.volume


@helper
def _let_air_in(grid: Grid, scope: LiquidScope, node: Node, pipe: Pipe, air_pressure: float) -> None:
    """Liquid that is held up by suction trades a cell with the air beside or under it: a siphon breaks, a jug glugs."""
    x, y = node.x, pipe.top
    head = (node.pressure - air_pressure) / node.density + y + 0.5
    if pipe.dx:
        head += max(node.level - y - 0.5, 0.0)  # the empty part of a cell is not held up
    sucks = head < _SUCTION - 0.5 if pipe.dy else head < -_SUCTION and pipe.b != node.air
    if sucks and is_standing(grid, x, y) and kind_at(grid, x + pipe.dx, y + pipe.dy) == AIR:
        trade(grid, x, y, x + pipe.dx, y + pipe.dy)
        launch(grid, scope, x + pipe.dx, y + pipe.dy, 0, 0)
