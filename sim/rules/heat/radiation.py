"""Glowing matter heats what it can see, and flashes to steam the liquid that touches it.

Each bare side of a glowing cell casts a ray, in a direction drawn by Lambert's law. The first cell that it meets gets
heat by the law of Stefan and Boltzmann. It runs while bodies are walls, so they give shade.
"""

import math

import numpy as np

from sim.cells.arena import Scratch, appended, room
from sim.cells.bounds import ONE, Bounds
from sim.cells.cell import amount_at, kind_at, material_at, place, properties_at
from sim.cells.grid import AIR, BAND, FIRE, FULL, GAS, KIND_MASK, LIQUID, RESTLESS, Grid, index, within
from sim.cells.layers import PER_KELVIN
from sim.cells.marks import mark_cell
from sim.jit.bits import first, rest, scramble, signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.model.version import Embedded, Parameter
from sim.physics.burning import BURN
from sim.physics.heat.contact import SIDES, capacity_of, decoded, encoded, exchanged, fill_of
from sim.physics.heat.hot_tiles import HeatScope, check_counting, heat_scope, note, warm_tiles
from sim.physics.heat.units import PER_CAPACITY, PER_LATENT, VISIBLE
from sim.physics.wisps import make_wisp
from sim.rules.heat import contacts
from sim.rules.heat.contacts import HIT_TOTAL, HITS
from sim.rules.heat.phases import change_phase
from sim.rules.heat.step import lanes_within
from sim.world.record import WorldRecord, arena_of, dice, find_slot, grid_of, slot, table
from sim.world.stage import Entry, stage
from sim.world.turn import Turn

RADIANCE = Parameter(
    name="radiance",
    about="The heat that one side of a cell at 1,500 K sends out in a tick.",
    default=24.0,
    minimum=0,
    maximum=1_000,
    unit="J",
)

_RADIANCE = Scratch(
    "heat.radiance",
    np.float64,
    lambda world: [world.settings.value("heat", RADIANCE)],
    Bounds(ONE, (RADIANCE.minimum, RADIANCE.maximum)),
)
_EVERY = 2  # ticks between one cell's rays
_RANGE = 32
_FLASH_MARGIN = 200 * PER_KELVIN  # how far over a liquid's boiling point a surface flashes it
_WISPS, _BILLOW_STEPS = 6, 30
_FLASH_SHARE = 0.3  # of the heat that boiling takes: the rest of the cell goes up as spray


@stage
def _radiate(world: WorldRecord) -> None:
    tiles = warm_tiles(world)
    if len(tiles):
        if _may_flash(world):
            slot(world, BURN)
        scope, grid, luck, radiance = heat_scope(world), grid_of(world), dice(world), table(world, _RADIANCE)[0]
        for nth in range(len(tiles)):
            left, top = signed(tiles[nth, 0]), signed(tiles[nth, 1])
            for y in range(max(top, scope.top), min(top + BAND, scope.bottom)):
                cells = _glowing(grid, scope, left, y)
                while cells:
                    x, cells = left + first(cells), rest(cells)
                    _shine(world, scope, x, y, radiance, scramble(luck ^ (y << 20 | x)))
        check_counting(world, scope)


def _host(turn: Turn, radiate: Entry) -> None:
    turn.call(radiate)
    contacts.take_hits(turn)


@entry
def _lose_hits(world: WorldRecord) -> None:
    room(arena_of(world), HIT_TOTAL)[0] = 0


run, EMBEDDED = _radiate.hosted_by(_host), Embedded((_lose_hits,))


@helper
def _may_flash(world: WorldRecord) -> bool:
    grid, found = grid_of(world), False
    for material in range(world.material_count):
        own = grid.materials[material]
        found |= grid.seen[material] != 0 and own.kind == LIQUID and grid.materials[own.heats_to].kind == GAS
    return found


@helper
def _glowing(grid: Grid, scope: HeatScope, x: int, y: int) -> int:
    """Those of 64 cells that glow, and have air or cooler liquid at a side."""
    at, plane, bare = index(grid, x, y), grid.wide[scope.slot], 0
    cells = load(plane, at) > VISIBLE
    if cells:
        for step in (-grid.pitch, -1, 1, grid.pitch):
            kinds = load(grid.state, at + step) & KIND_MASK
            bare |= (kinds <= FIRE) | ((kinds == LIQUID) & (load(plane, at + step) <= VISIBLE))
    return cells & bare & ((load(grid.state, at) & KIND_MASK) >= LIQUID) & lanes_within(scope, x)


@helper
def _shine(world: WorldRecord, scope: HeatScope, x: int, y: int, radiance: float, luck: int) -> None:
    grid = grid_of(world)
    for nth, (dx, dy) in enumerate(SIDES):
        if kind_at(grid, x + dx, y + dy) == LIQUID:
            if within(scope, x + dx, y + dy):
                _flash(world, scope, x, y, x + dx, y + dy, scramble(luck ^ nth))
        elif kind_at(grid, x + dx, y + dy) <= FIRE and radiance:
            note(grid, scope, x, y, 0)  # a later ray may find something
            if world.tick % _EVERY == 0:
                aside = ((luck >> 16 * nth & 0xFFFF) + 0.5) / 0x8000 - 1
                out = math.sqrt(1 - aside * aside)
                _cast(world, scope, x, y, dx, dy, out * dx + aside * dy, out * dy + aside * dx, radiance)


@routine
def _cast(
    world: WorldRecord, scope: HeatScope, x: int, y: int, dx: int, dy: int, way_x: float, way_y: float, radiance: float
) -> None:
    """It goes from side to side of cells, so it never passes a diagonal wall."""
    grid, to_x, to_y = grid_of(world), x + dx, y + dy
    per_x, per_y = 1 / max(abs(way_x), 1e-9), 1 / max(abs(way_y), 1e-9)
    next_x, next_y, distance = per_x / 2, per_y / 2, 0.0
    while distance < _RANGE and within(scope, to_x, to_y):
        if kind_at(grid, to_x, to_y) > FIRE:
            _strike(world, scope, x, y, to_x, to_y, _EVERY * radiance * (1 - distance / _RANGE))
            return
        if next_x < next_y:
            to_x, distance, next_x = to_x + (1 if way_x > 0 else -1), next_x, next_x + per_x
        else:
            to_y, distance, next_y = to_y + (1 if way_y > 0 else -1), next_y, next_y + per_y


@helper
def _strike(world: WorldRecord, scope: HeatScope, x: int, y: int, to_x: int, to_y: int, radiance: float) -> None:
    grid = grid_of(world)
    plane, here, there = grid.wide[scope.slot], place(grid, x, y), place(grid, to_x, to_y)
    giver, taker = scope.table[material_at(grid, x, y)], scope.table[material_at(grid, to_x, to_y)]
    hot, cold = decoded(plane[here], giver), decoded(plane[there], taker)
    if hot <= cold or not (giver.root and taker.root):
        return
    a, b, fill = hot / (1_500 * PER_KELVIN), cold / (1_500 * PER_KELVIN), min(fill_of(grid.matter[here]), 1.0)
    conductance = PER_CAPACITY * radiance * fill * (a + b) * (a * a + b * b) / 1_500
    if not material_at(grid, to_x, to_y):
        arena = arena_of(world)
        nth = appended(arena, HITS, room(arena, HIT_TOTAL), 0)
        hit = room(arena, HITS)[nth]
        hit.x, hit.y, hit.temperature, hit.conductance = to_x, to_y, hot, conductance
        return
    capacities = capacity_of(giver, fill_of(grid.matter[here])), capacity_of(taker, fill_of(grid.matter[there]))
    new_hot, new_cold = exchanged(hot, capacities[0], cold, capacities[1], conductance)
    if new_hot != hot or new_cold != cold:
        plane[here], plane[there] = encoded(new_hot, giver), encoded(new_cold, taker)
        note(grid, scope, x, y, hot)
        note(grid, scope, to_x, to_y, new_cold)
        world.conducting += 1


@routine
def _flash(world: WorldRecord, scope: HeatScope, x: int, y: int, to_x: int, to_y: int, luck: int) -> None:
    """Boils a cell of liquid at once, if the glowing one has the heat to spare."""
    grid = grid_of(world)
    plane, here, product = grid.wide[scope.slot], place(grid, x, y), properties_at(grid, to_x, to_y).heats_to
    giver, taker = scope.table[material_at(grid, x, y)], scope.table[material_at(grid, to_x, to_y)]
    hot, cold = decoded(plane[here], giver), decoded(plane[place(grid, to_x, to_y)], taker)
    if grid.materials[product].kind != GAS or giver.held or not giver.root or hot < taker.high + _FLASH_MARGIN:
        return
    needed = max(taker.high - cold, 0) + taker.to_heat * PER_LATENT
    energy = _FLASH_SHARE * needed * taker.capacity * min(amount_at(grid, to_x, to_y) / FULL, 1.0)
    after = hot - int(energy / capacity_of(giver, fill_of(grid.matter[here])))
    if after > taker.high:
        plane[here] = after
        note(grid, scope, x, y, hot)
        change_phase(world, scope, to_x, to_y, product, taker.high + 1, luck)
        if kind_at(grid, to_x, to_y) == GAS:
            _billow(world, scope, to_x, to_y, product, luck)


@helper
def _billow(world: WorldRecord, scope: HeatScope, x: int, y: int, vapour: int, luck: int) -> None:
    """Vapour takes far more room than its liquid did, so wisps of it fill some air nearby. Each walks there."""
    grid, ages = grid_of(world), find_slot(world, BURN)
    for nth in range(0 if grid.materials[vapour].flammability else _WISPS):
        to_x, to_y, own = x, y, scramble(luck ^ nth << 8)
        for step in range(_BILLOW_STEPS):
            dx, dy = SIDES[(own >> 2 * step & 3) % 3]
            if not within(scope, to_x + dx, to_y + dy) or kind_at(grid, to_x + dx, to_y + dy) > LIQUID:
                continue
            to_x, to_y = to_x + dx, to_y + dy
            if kind_at(grid, to_x, to_y) == AIR:
                make_wisp(grid, ages, to_x, to_y, vapour, own)
                mark_cell(grid, RESTLESS, to_x, to_y)
                break
