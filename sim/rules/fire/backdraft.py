"""Embers in a sealed room are choked. When air reaches one again, the room goes up in one flash."""

import math

import numpy as np

from sim.cells.arena import Scratch, room
from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import FIRE, LIQUID, SIDES, inside, within
from sim.jit.bits import scramble, signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import air_of, sample
from sim.physics.air.puffs import puff
from sim.physics.burning import CHOKED
from sim.physics.embedded.blasts import lay
from sim.physics.flooding import LARGEST_ROOM, flood
from sim.physics.heat.hot_tiles import HeatScope, Places
from sim.rules.fire import flames
from sim.rules.fire.breathing import THRIVING, breath_round
from sim.rules.fire.combustion import BurnRules, fraction
from sim.rules.fire.embers import is_ember
from sim.world.record import WorldRecord, arena_of, grid_of, table
from sim.world.world import World

_ROOM = 256  # all embers so near are spent with it. Those in another room are soon choked again
_SMALLEST_ROOM = 48  # cells. A hollow among ash and embers is none
_REACH, _RAYS = 64, 256
_FLAMES, _EXPANSION = 0.5, 0.6  # for each cell of starved air: the chance of a flame, and the gas that it gives
_LEAST_RADIUS, _MOST_RADIUS = 3.0, 9.0
_CHARGE = Scratch("fire.backdraft", np.float64, least=3)  # x, y and a radius, which is 0 for none


def lay_charge(world: World) -> None:
    x, y, radius = world.core[_CHARGE].tolist()
    if radius:
        world.core[_CHARGE][2] = 0
        world.blasts.lay((x, y), radius)


@entry
def lay_embedded_charge(world: WorldRecord) -> None:
    charge = table(world, _CHARGE)
    if charge[2]:
        lay(world, charge[0], charge[1], charge[2])
        charge[2] = 0


@routine
def look_for_choking(world: WorldRecord, rules: BurnRules, cells: Places) -> None:
    """It tries the room of one ember, by chance."""
    grid, air, start = grid_of(world), air_of(world), rules.dice & 0xFFFFFF
    for nth in range(len(cells)):
        x, y = signed(cells[(start + nth) % len(cells), 0]), signed(cells[(start + nth) % len(cells), 1])
        if is_ember(grid, rules, x, y) and not grid.narrow[rules.slot, place(grid, x, y)] & CHOKED:
            breath = breath_round(grid, air, x, y)
            if breath.oxygen and inside(grid, breath.x, breath.y):
                _choke(world, rules, breath.x, breath.y)
                return


@routine
def flash_over(world: WorldRecord, scope: HeatScope, rules: BurnRules, cells: Places, x: int, y: int) -> bool:
    """Fills with flame the starved air that an ember can see, and lays a charge in the middle of that.

    False if the ember has only found a pocket of oxygen, in a room that is still sealed.
    """
    breath, flame = breath_round(grid_of(world), air_of(world), x, y), properties_at(grid_of(world), x, y).burns_to
    if inside(grid_of(world), breath.x, breath.y) and flood(world, breath.x, breath.y, LIQUID, LARGEST_ROOM).sealed:
        return False
    grid, charge = grid_of(world), room(arena_of(world), _CHARGE)
    for nth in range(len(cells)):
        near_x, near_y = signed(cells[nth, 0]), signed(cells[nth, 1])
        if max(abs(near_x - x), abs(near_y - y)) <= _ROOM and is_ember(grid, rules, near_x, near_y):
            grid.narrow[rules.slot, place(grid, near_x, near_y)] &= 0xFFFF ^ CHOKED
    area, across, down = 1.0, float(breath.x), float(breath.y)
    for ray in range(_RAYS):
        side, along = ray & 3, (2 * (ray >> 2) + 1) * (4 / _RAYS) - 1
        dx, dy = ((1.0, along), (-1.0, along), (along, 1.0), (along, -1.0))[side]
        swept, moment = _sweep(world, scope, rules, breath.x, breath.y, dx, dy, flame)
        area, across, down = (
            area + swept,
            across + swept * breath.x + moment * dx,
            down + swept * breath.y + moment * dy,
        )
    charge[0], charge[1] = across / area, down / area
    charge[2] = min(max(math.sqrt(area) / 7, _LEAST_RADIUS), _MOST_RADIUS)
    return True


@helper
def _choke(world: WorldRecord, rules: BurnRules, x: int, y: int) -> None:
    grid, air, space = grid_of(world), air_of(world), flood(world, x, y, LIQUID, LARGEST_ROOM)
    starved = space.sealed and len(space.cells) >= _SMALLEST_ROOM
    for nth in range(len(space.cells) if starved else 0):
        found = sample(air, signed(space.cells[nth, 0]), signed(space.cells[nth, 1]))
        starved &= not found.found or 1 - found.lack < THRIVING
    for nth in range(len(space.cells) if starved else 0):
        for dx, dy in SIDES:
            to_x, to_y = space.cells[nth, 0] + dx, space.cells[nth, 1] + dy
            if is_ember(grid, rules, to_x, to_y):
                grid.narrow[rules.slot, place(grid, to_x, to_y)] |= CHOKED


@routine
def _sweep(
    world: WorldRecord, scope: HeatScope, rules: BurnRules, x: int, y: int, dx: float, dy: float, flame: int
) -> tuple[float, float]:
    """Along one ray. Returns the area that it stands for, and that times its steps."""
    grid, area, moment, last_y = grid_of(world), 0.0, 0.0, y
    for step in range(1, _REACH):
        to_x, to_y = math.floor(x + 0.5 + step * dx), math.floor(y + 0.5 + step * dy)
        if not within(scope, to_x, to_y) or max(kind_at(grid, to_x, to_y), kind_at(grid, to_x, last_y)) > FIRE:
            break
        width, last_y, luck = step * 8 / _RAYS, to_y, scramble(rules.dice ^ (to_y << 20 | to_x))
        if sample(air_of(world), to_x, to_y).lack > 0.1:
            area, moment = area + width, moment + width * step
            puff(world, to_x, to_y, _EXPANSION * width, 0.0, 0.0, 0.0)
            if fraction(luck, 0) < _FLAMES * width:
                flames.flare(grid, scope, rules, to_x, to_y, flame, luck)
    return area, moment
