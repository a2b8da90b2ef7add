"""A tick of any version in which fire works from temperature. It has work even with no flame, since hot fuel lights."""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, some_of
from sim.cells.grid import FIRE
from sim.cells.layers import NO_SLOT, TEMPERATURE
from sim.jit.kernel import helper, kernel, routine
from sim.model.version import Embedded
from sim.physics.burning import BURN, LIT
from sim.physics.heat.bodies import is_exposed
from sim.physics.heat.hot_tiles import Places, heat_scope, hot_cells, hot_tiles, is_quiet, no_places, warm_fresh_cells
from sim.physics.heat.table import UNBOUNDED, table_of
from sim.rules.fire import bodies, explosives
from sim.rules.fire.burning import burn
from sim.rules.fire.combustion import FUELS, burn_rules
from sim.rules.fire.explosives import set_off
from sim.rules.fire.parameters import JITTER
from sim.world.record import WorldRecord, find_slot, grid_of, present, table
from sim.world.stage import Entry, stage
from sim.world.turn import Turn
from sim.world.world import World

_CRUMBLE_EVERY = 4  # ticks. Each cut of the terrain means a search for what it has set loose


def _hottest_unlit(world: World) -> NDArray[np.float64]:
    """Flames need a visit, and so does fuel that is hot enough for the most eager of its cells to light."""
    fuels, jitter = world.core[FUELS], world.settings.value("fire", JITTER)
    flames = world.settings.materials.records["kind"][: len(fuels)] == FIRE
    return np.where(fuels["catching"] > 0, fuels["ignites"] * (1 - jitter) - 1, UNBOUNDED) * ~flames


def _bounds(world: World) -> list[tuple[int, int]]:
    return [(0, int(hottest)) for hottest in _hottest_unlit(world)]


def _born_alight(world: World) -> NDArray[np.intp]:
    return np.flatnonzero(table_of(world)["fresh"] > _hottest_unlit(world))


_BOUNDS = Scratch("fire.bounds", (np.int64, 2), _bounds, Bounds(BY_MATERIAL, (-1, UNBOUNDED)))
_BORN_ALIGHT = Scratch("fire.born alight", np.int64, _born_alight, some_of())


@stage
def _burn_cells(world: WorldRecord) -> None:
    due = due_cells(world, LIT)
    if len(due):
        rules, scope = burn_rules(world), heat_scope(world)
        if burn(grid_of(world), scope, rules, due, world.gravity > 0, is_crumbling(world)):
            set_off(world, scope, rules, due)


@routine
def due_cells(world: WorldRecord, bits: int) -> Places:
    """Flames, hot fuel, and whatever has any of some bits of `BURN`."""
    if is_quiet(world) or not _has_heat(world):
        return no_places(world)
    scope = heat_scope(world)
    tiles = hot_tiles(world, scope, _born_alight_present(world))
    return hot_cells(world, scope, tiles, table(world, _BOUNDS), BURN, bits)


@helper
def is_crumbling(world: WorldRecord) -> bool:
    return world.tick % _CRUMBLE_EVERY == 0


@routine
def _has_heat(world: WorldRecord) -> bool:
    return find_slot(world, TEMPERATURE) != NO_SLOT or len(_born_alight_present(world)) > 0


@helper
def _born_alight_present(world: WorldRecord) -> NDArray[np.int64]:
    return present(world, table(world, _BORN_ALIGHT))


@kernel
def _warm_fresh_cells(world: WorldRecord) -> None:
    if _has_heat(world):
        scope = heat_scope(world)
        warm_fresh_cells(grid_of(world), scope, _born_alight_present(world))


def with_actors(turn: Turn, entry: Entry) -> None:
    """Which bodies burn is decided by how the cells are before their turn."""
    world = turn.world
    carriers = bodies.flammable(world) if world.bodies.all() else []
    if carriers:
        _warm_fresh_cells(turn.record())
        warm = TEMPERATURE in world.cells.slots or any(body.warmth for body in carriers)
        carriers = [body for body in carriers if warm and is_exposed(world, body)]
    turn.call(entry)
    explosives.lay_charges(world)
    for body in carriers:
        bodies.burn(turn, body)


run = _burn_cells.hosted_by(with_actors)
EMBEDDED = Embedded((explosives.lay_embedded_charges,))
