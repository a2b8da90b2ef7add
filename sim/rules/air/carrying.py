"""Moving air carries gas, flames and the lightest powders.

Gas that it carries drifts up slowly and spreads, and is then left alone by the rule for gas. Where it meets a ceiling,
or in calm air, that rule has it back.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK
from sim.cells.arena import Scratch, room
from sim.cells.bounds import some_of
from sim.cells.cell import kind_at, properties_at, swap, weight_at
from sim.cells.grid import AIR, FIRE, GAS, KIND_MASK, MOVED, POWDER, RESTLESS, Grid, index, inside, within
from sim.cells.marks import has_moved, mark_cell
from sim.jit.bits import first, rest, scramble
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.air.blocks import NO_NODE, Atmosphere, Node, part_with
from sim.rules.air.geometry import with_sides
from sim.rules.air.visit import Visit
from sim.world.record import WorldRecord, arena_of, dice, grid_of, present, table

LIGHTEST = 0.7
"""The greatest density of a powder that air moves."""
_SLOWEST, _COOLEST = 0.02, 0.25  # air that is slower and cooler than this carries nothing
_BUOYANCY, _BILLOW = 0.45, 0.55  # cells a tick
_PICK_UP, _SAIL = 0.9, 0.8  # the speed that lifts a grain of density 1, and the share of its speed that air gives one

_RIDER = np.dtype([(name, np.int64) for name in ("x", "y", "dx", "dy", "up")])
"""A cell and its move. `up` is the step that gas takes by itself, or 0."""
_RIDERS = Scratch("air.riders", _RIDER)


def _light(world: Any) -> list[int]:
    kinds = ((nth, each.kind, each.density) for nth, each in enumerate(world.settings.materials.values()))
    return [nth for nth, kind, density in kinds if kind == "powder" and density <= LIGHTEST]


_LIGHT_POWDERS = Scratch("air.light powders", np.int64, _light, some_of(POWDER))


@routine
def carry(world: WorldRecord, air: Atmosphere, visit: Visit) -> None:
    """Along each axis the foremost cells go first, so that a cloud moves as one."""
    grid, riders = grid_of(world), _gather(world, air, visit)
    for turn in range(4):
        dx, dy, step = turn >> 1, 1 - (turn >> 1), 2 * (turn & 1) - 1
        for nth in range(len(riders)):
            rider = riders[len(riders) - 1 - nth if step > 0 else nth]
            if (rider.dx * dx + rider.dy * dy) * step > 0:
                _ride(grid, rider, dx * step, dy * step, abs(rider.dx * dx + rider.dy * dy))
    for rider in riders:
        ahead = kind_at(grid, rider.x, rider.y + rider.up)
        if rider.up and (ahead == AIR or (ahead <= FIRE and has_moved(grid, rider.x, rider.y + rider.up))):
            mark_cell(grid, MOVED, rider.x, rider.y)


@helper
def _gather(world: WorldRecord, air: Atmosphere, visit: Visit) -> NDArray[Any]:
    grid, luck, total = grid_of(world), dice(world), 0
    dusty = len(present(world, table(world, _LIGHT_POWDERS))) > 0
    for each in visit.blocks:
        if each.moves and air.stirred[each.block]:
            for y in range(each.y, each.y + BLOCK):
                kinds = load(grid.state, index(grid, each.x, y)) & KIND_MASK
                cells = ((kinds == GAS) | (kinds == FIRE) | ((kinds == POWDER) if dusty else 0)) & 0xFF
                while cells:
                    lane, cells = first(cells), rest(cells)
                    x, cell = each.x + lane, 1 << (y - each.y) * BLOCK + lane
                    part = part_with(air, each.block, with_sides(cell) if kind_at(grid, x, y) == POWDER else cell)
                    if part != NO_NODE and within(world, x, y):
                        rider = room(arena_of(world), _RIDERS, total + 1)[total]
                        total += _board(world, rider, air.nodes[part, each.block], x, y, scramble(luck ^ (y << 20 | x)))
    return room(arena_of(world), _RIDERS)[:total]


@helper
def _board(world: WorldRecord, rider: Any, node: Node, x: int, y: int, luck: int) -> bool:
    """Chooses a cell's move. One that might have moved is kept awake."""
    grid, vx, vy = grid_of(world), np.float64(node.vx), np.float64(node.vy)
    speed, kind, up = math.sqrt(vx * vx + vy * vy), kind_at(grid, x, y), 0
    if speed < _SLOWEST and not (kind == GAS and node.warmth > _COOLEST):
        return False
    if kind == POWDER:
        density, airborne = properties_at(grid, x, y).density, kind_at(grid, x, y + 1) <= FIRE or has_moved(grid, x, y)
        if density > LIGHTEST or not (airborne or speed > _PICK_UP * math.sqrt(density)):
            return False
        vx, vy = vx * _SAIL, vy * _SAIL if airborne else np.float64(-speed * _SAIL / 2)
    elif kind == GAS and world.gravity:
        up = 1 if weight_at(grid, x, y) > grid.materials[0].weight else -1
    if not _has_way(grid, x, y, vx, vy, up):
        rider.x, rider.y, rider.dx, rider.dy, rider.up = x, y, 0, 0, up
        return up != 0
    if up and kind_at(grid, x, y + up) == AIR and not has_moved(grid, x, y):
        vx += _BILLOW * (2 * _fraction(luck, 2) - 1)
        vy += up * _BUOYANCY * 2 * _fraction(luck, 3)
    rider.x, rider.y, rider.up = x, y, up
    rider.dx, rider.dy = math.floor(vx + _fraction(luck, 0)), math.floor(vy + _fraction(luck, 1))
    mark_cell(grid, RESTLESS, x, y)
    return True


@helper
def _has_way(grid: Grid, x: int, y: int, vx: float, vy: float, up: int) -> bool:
    """Whether there is air where it is going, beyond any of its own kind."""
    across, down = int(np.sign(vx)) * (abs(vx) > _SLOWEST / 2), int(np.sign(vy)) * (abs(vy) > _SLOWEST / 2)
    for dx, dy in ((across, 0), (0, down), (0, up)):
        for step in range(1, BLOCK if dx or dy else 0):
            kind = kind_at(grid, x + step * dx, y + step * dy)
            if kind == AIR:
                return True
            if kind > FIRE and not (kind == POWDER and has_moved(grid, x + step * dx, y + step * dy)):
                break
    return False


@helper
def _ride(grid: Grid, rider: Any, dx: int, dy: int, cells: int) -> None:
    steps = 0
    while steps < cells and kind_at(grid, rider.x + (steps + 1) * dx, rider.y + (steps + 1) * dy) == AIR:
        steps += 1
    if steps and inside(grid, rider.x, rider.y):
        swap(grid, rider.x, rider.y, rider.x + steps * dx, rider.y + steps * dy)
        rider.x, rider.y = rider.x + steps * dx, rider.y + steps * dy


@helper
def _fraction(luck: int, nth: int) -> float:
    return (luck >> 16 * nth & 0xFFFF) * (1 / 0x10000)
