"""A tick of any version under which heat spreads: bodies, then contact, then changes of phase."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import AIR, KIND_MASK, Grid, index
from sim.cells.layers import TEMPERATURE
from sim.cells.presence import PresenceCache, present
from sim.jit.bits import between, count, first, rest, signed
from sim.jit.kernel import helper
from sim.jit.lanes import load
from sim.physics.heat.bodies import due, is_warm
from sim.physics.heat.contact import encoded, faded
from sim.physics.heat.hot_tiles import HeatScope, HotTiles, Places, note
from sim.physics.heat.table import table_of, unstable
from sim.physics.heat.units import LATENT
from sim.rules.heat import bodies
from sim.rules.heat.phases import change_phases
from sim.world.turn import Turn
from sim.world.world import World

Spread = Callable[[Grid, HeatScope, Places], int]
"""A kernel that takes tiles, and counts the changes that it makes."""


def step(turn: Turn, spread: Spread, one_way: bool = False) -> None:
    """With `one_way`, a body's cells give heat without losing it."""
    world, cells = turn.world, turn.world.cells
    hot, carriers = world.scratch.get(HotTiles), due(world)
    for body in world.bodies.all():
        if body.warmth and not body.warmth.steady:
            world.conducting += 1
    if cells.asleep and not carriers and not (hot and hot.counting):
        return
    fresh = turn.scratch(_unstable).of(cells.grid)
    if fresh.size or TEMPERATURE in cells.slots or any(is_warm(world, body) for body in carriers):
        hot = turn.scratch(HotTiles)
        hot.count_down()
        scope = hot.scope()
        for body in carriers:
            bodies.exchange(world, scope, body, one_way)
        if len(tiles := hot.tiles(scope, fresh)):
            world.conducting += spread(cells.grid, scope, tiles)
            if len(changing := hot.cells(scope, tiles, turn.scratch(_bounds), LATENT)):
                slot = turn.slot(LATENT)
                world.conducting += change_phases(cells.grid, scope, changing, slot, turn.gravity > 0, turn.dice())
        hot.check_counting()


def _unstable(world: World) -> PresenceCache[NDArray[np.int64]]:
    return present(unstable(table_of(world)))


def _bounds(world: World) -> NDArray[np.int64]:
    table = table_of(world)
    return np.stack([table["low"], table["high"]], axis=1)


@helper
def fade_air(grid: Grid, scope: HeatScope, x: int, y: int) -> int:
    """Takes the air among 64 cells toward the ambient, and counts the cells that it changes."""
    at, plane, air = index(grid, x, y), grid.wide[scope.slot], scope.table[0]
    warm = cells = (load(plane, at) != 0) & ((load(grid.state, at) & KIND_MASK) == AIR) & lanes_within(scope, x)
    while cells:
        cell, cells = at + first(cells), rest(cells)
        note(grid, scope, x, y, 0)
        plane[cell] = encoded(faded(signed(plane[cell]), air.fresh), air)
    return count(warm)


@helper
def lanes_within(scope: HeatScope, x: int) -> int:
    return between(scope.left - x, scope.right - x)
