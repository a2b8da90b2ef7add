"""A tick of any version under which heat spreads: bodies, then contact, then changes of phase."""

from collections.abc import Callable
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import AIR, KIND_MASK, Grid, index
from sim.cells.layers import TEMPERATURE
from sim.cells.presence import BySeen, present
from sim.compiled.bits import between, count, first, rest, signed
from sim.compiled.kernel import helper
from sim.compiled.lanes import load
from sim.rules.heat import bodies
from sim.rules.heat.contact import encoded, faded
from sim.rules.heat.phases import change_phases
from sim.rules.heat.survey import Places, Scope, Survey, note
from sim.rules.heat.table import restive, table_of
from sim.rules.heat.units import LATENT

if TYPE_CHECKING:
    from sim.rules.turn import Turn
    from sim.world import World

Spread = Callable[[Grid, Scope, Places], int]
"""A kernel that takes tiles, and counts the changes that it makes."""


def step(turn: "Turn", spread: Spread, one_way: bool = False) -> None:
    """With `one_way`, a body's cells give heat without losing it."""
    world, cells = turn.world, turn.world.cells
    survey, carriers = world.scratch.get(Survey), bodies.due(world)
    for body in world.bodies.all():
        if body.warmth and not body.warmth.steady:
            world.conducting += 1
    if cells.asleep and not carriers and not (survey and survey.simmers):
        return
    fresh = turn.scratch(_restive).of(cells.grid)
    if fresh.size or TEMPERATURE in cells.slots or any(bodies.is_warm(world, body) for body in carriers):
        survey = turn.scratch(Survey)
        survey.cool_down()
        scope = survey.scope()
        for body in carriers:
            bodies.exchange(world, scope, body, one_way)
        if len(tiles := survey.tiles(scope, fresh)):
            world.conducting += spread(cells.grid, scope, tiles)
            if len(due := survey.cells(scope, tiles, turn.scratch(_bounds), LATENT)):
                slot = turn.slot(LATENT)
                world.conducting += change_phases(cells.grid, scope, due, slot, turn.gravity > 0, turn.dice())
        survey.check_simmering()


def _restive(world: "World") -> BySeen[NDArray[np.int64]]:
    return present(restive(table_of(world)))


def _bounds(world: "World") -> NDArray[np.int64]:
    table = table_of(world)
    return np.stack([table["low"], table["high"]], axis=1)


@helper
def fade_air(grid: Grid, scope: Scope, x: int, y: int) -> int:
    """Takes the air among 64 cells toward the ambient, and counts the cells that it changes."""
    at, plane, air = index(grid, x, y), grid.wide[scope.slot], scope.table[0]
    warm = cells = (load(plane, at) != 0) & ((load(grid.state, at) & KIND_MASK) == AIR) & lanes_within(scope, x)
    while cells:
        cell, cells = at + first(cells), rest(cells)
        note(grid, scope, x, y, 0)
        plane[cell] = encoded(faded(signed(plane[cell]), air.fresh), air)
    return count(warm)


@helper
def lanes_within(scope: Scope, x: int) -> int:
    return between(scope.left - x, scope.right - x)
