"""Pressure that is pent up in a cavity of the terrain, and the front that it gives when the cavity is opened."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, PARTS
from sim.cells.arena import Scratch, room
from sim.cells.cell import kind_at
from sim.cells.grid import LIQUID, STATIC, inside
from sim.cells.marks import wake
from sim.jit.bits import count, first, rest, signed
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, load
from sim.physics.air.blocks import NO_NODE, Atmosphere, air_of, bit_at, block_at, corner_of, is_calm_at, part_with
from sim.physics.air.puffs import puff
from sim.physics.flooding import LARGEST_ROOM, Space, flood
from sim.world.record import WorldRecord, arena_of, dice, grid_of

_GAS = 10.0  # the cells of air that a blast makes, for the square of its radius
_YIELD = 0.25  # the share of a blast's energy that its gas gives back
_LEAST_PRESSURE = 0.2
_LEAST_RADIUS, _MOST_RADIUS = 1.5, 24.0
_LEFT_OVER = 0.25  # of its pressure, which then blows out as wind
_LOOK_EVERY = 2  # ticks
_FREE, _PENT, _CHECKED = range(3)
_PRESSED = Scratch("blast.pressed nodes", (np.int64, 2))  # block and part


@kernel
def pressurise(world: WorldRecord, x: int, y: int, radius: float) -> None:
    """Gives a blast's gas to the cavity round it, if that is sealed."""
    grid = grid_of(world)
    if inside(grid, x, y) and kind_at(grid, x, y) != STATIC:
        space, volume = flood(world, x, y, STATIC, LARGEST_ROOM), 0
        for counting in range(2 if space.sealed else 0):
            for nth in range(len(space.cells)):
                x, y = signed(space.cells[nth, 0]), signed(space.cells[nth, 1])
                if kind_at(grid, x, y) < LIQUID and counting:
                    puff(world, x, y, _GAS * radius * radius / volume, 0.0, 0.0, 0.0)
                volume += kind_at(grid, x, y) < LIQUID and not counting


@kernel
def watch(world: WorldRecord, disturbed: bool) -> tuple[int, int, float]:
    """Returns the place and the radius of the front that an opened cavity gives, or a radius of 0.

    Unless the world has been `disturbed`, no cavity can have opened.
    """
    air, luck = air_of(world), dice(world)
    nodes, front = _pressed(world, air), (0, 0, 0.0)
    if len(nodes) and world.tick % _LOOK_EVERY == 0:
        block, part = nodes[(luck & 0xFFFFFF) % len(nodes)]
        if air.nodes[part, block].pent == _FREE:
            _flag(air, _cavity_of(world, air, block, part), _PENT)
    if disturbed:
        front = _release(world, air, nodes)
    return front


@helper
def _pressed(world: WorldRecord, air: Atmosphere) -> NDArray[np.int64]:
    """The nodes that are pent, or might be."""
    total = 0
    for at in range(0, len(air.stirred) - LANES, LANES):
        blocks = load(air.stirred, at) != 0
        while blocks:
            block, blocks = at + first(blocks), rest(blocks)
            for part in range(PARTS):
                node = air.nodes[part, block]
                if not node.cells:
                    break
                if node.pent or node.pressure > _LEAST_PRESSURE:
                    found = room(arena_of(world), _PRESSED, total + 1)
                    found[total, 0], found[total, 1], total = block, part, total + 1
    return room(arena_of(world), _PRESSED)[:total]


@routine
def _release(world: WorldRecord, air: Atmosphere, nodes: NDArray[np.int64]) -> tuple[int, int, float]:
    """The front starts where the air is fastest, which is at the breach."""
    gas, fastest, x, y = 0.0, -1.0, 0, 0
    for block, part in nodes:
        node = air.nodes[part, block]
        if node.pent == _PENT:
            space = _cavity_of(world, air, block, part)
            if space.sealed:
                _flag(air, space, _CHECKED)
                node.pent = _CHECKED
            else:
                gas, speed = gas + node.pressure * float(count(node.cells)), np.float64(abs(node.vx) + abs(node.vy))
                if speed > fastest:
                    fastest, (x, y) = speed, _middle(world, air, block, part)
                node.pent, node.pressure = _FREE, node.pressure * _LEFT_OVER
                wake(grid_of(world), *corner_of(air, block))
    for block, part in nodes:
        air.nodes[part, block].pent = min(air.nodes[part, block].pent, _PENT)
    radius = min(math.sqrt(max(gas, 0.0) * _YIELD / _GAS), _MOST_RADIUS)
    return x, y, radius if radius >= _LEAST_RADIUS else 0.0


@routine
def _cavity_of(world: WorldRecord, air: Atmosphere, block: int, part: int) -> Space:
    x, y = _middle(world, air, block, part)
    return flood(world, x, y, STATIC, LARGEST_ROOM)


@helper
def _middle(world: WorldRecord, air: Atmosphere, block: int, part: int) -> tuple[int, int]:
    """One of a node's cells."""
    cells, (left, top) = air.nodes[part, block].cells, corner_of(air, block)
    for _ in range(count(cells) // 2):
        cells = rest(cells)
    return min(max(left + first(cells) % BLOCK, 0), world.width - 1), min(
        max(top + first(cells) // BLOCK, 0), world.height - 1
    )


@routine
def _flag(air: Atmosphere, space: Space, flag: int) -> None:
    """Flags the nodes of a sealed cavity that are under pressure, and any that are flagged already."""
    for nth in range(len(space.cells) if space.sealed else 0):
        x, y = signed(space.cells[nth, 0]), signed(space.cells[nth, 1])
        part = NO_NODE if is_calm_at(air, x, y) else part_with(air, block_at(air, x, y), bit_at(x, y))
        if part != NO_NODE:
            node = air.nodes[part, block_at(air, x, y)]
            if node.pent or (flag == _PENT and node.pressure > _LEAST_PRESSURE):
                node.pent = flag
