"""A tick of any version under which heat spreads: contact, and then changes of phase."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, some_of
from sim.cells.grid import AIR, KIND_MASK, Grid, index
from sim.cells.layers import NO_SLOT, TEMPERATURE
from sim.jit.bits import between, count, first, rest, signed
from sim.jit.kernel import helper
from sim.jit.lanes import load
from sim.physics.heat.contact import encoded, faded
from sim.physics.heat.hot_tiles import (
    HeatScope,
    Places,
    check_counting,
    count_down,
    heat_scope,
    hot_cells,
    hot_tiles,
    is_quiet,
    note,
)
from sim.physics.heat.table import UNBOUNDED, table_of, unstable
from sim.physics.heat.units import LATENT
from sim.rules.heat.phases import change_phases
from sim.world.record import (
    WorldRecord,
    dice,
    find_slot,
    grid_of,
    present,
    slot,
    table,
)
from sim.world.world import World

Spread = Callable[[Grid, HeatScope, Places, bool], int]
"""A routine that takes tiles and whether there is gravity, and counts the changes that it makes."""


def _bounds(world: World) -> NDArray[np.int64]:
    return np.stack([table_of(world)["low"], table_of(world)["high"]], axis=1)


_BOUNDS = Scratch("heat.bounds", (np.int64, 2), _bounds, Bounds(BY_MATERIAL, (-UNBOUNDED, UNBOUNDED)))
_UNSTABLE = Scratch("heat.unstable", np.int64, lambda world: np.flatnonzero(unstable(table_of(world))), some_of())
_ANY_LATENT = 0xFFFF


@helper
def step(world: WorldRecord, spread: Spread) -> None:
    if is_quiet(world):
        return
    fresh = present(world, table(world, _UNSTABLE))
    if len(fresh) or find_slot(world, TEMPERATURE) != NO_SLOT:
        scope = heat_scope(world)
        count_down(world, scope)
        tiles = hot_tiles(world, scope, fresh)
        world.conducting += spread(grid_of(world), scope, tiles, world.gravity > 0)
        changing = hot_cells(world, scope, tiles, table(world, _BOUNDS), LATENT, _ANY_LATENT)
        if len(changing):
            latent = slot(world, LATENT)
            world.conducting += change_phases(world, scope, changing, latent, dice(world))
        check_counting(world, scope)


@helper
def fade_air(grid: Grid, scope: HeatScope, x: int, y: int) -> int:
    """Takes the air among 64 cells toward the ambient, and counts the cells that it changes."""
    at, plane, air = index(grid, x, y), grid.wide[scope.slot], scope.table[0]
    warm = cells = (load(plane, at) != 0) & ((load(grid.state, at) & KIND_MASK) == AIR) & lanes_within(scope, x)
    while cells:
        cell, cells = at + first(cells), rest(cells)
        plane[cell] = encoded(faded(signed(plane[cell]), air.fresh), air)
    if warm:
        note(grid, scope, x, y, 0)
    return count(warm)


@helper
def lanes_within(scope: HeatScope, x: int) -> int:
    return between(scope.left - x, scope.right - x)
