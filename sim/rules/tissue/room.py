"""Where tissue can go: into air, gas or liquid that no rigid body covers. What was there is never lost.

A crawling cell changes places with what it meets, so a culture soaks up liquid. Tissue takes no notice of ants, nor of
solids unless the coupling unifies.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.raster import covered
from sim.cells.cell import exchange, kind_at, place, swap, write
from sim.cells.grid import AIR, CHUNK, GAS, LIQUID, MOVED, TERRAIN, Grid, inside, within
from sim.cells.marks import mark_cell
from sim.cells.masks import bounding
from sim.cells.sweep import coins
from sim.jit.kernel import helper, routine
from sim.physics.tissue.finder import Places
from sim.physics.tissue.habitat import Habitat, role_at
from sim.world.turn import Turn
from sim.world.world import World

_NO_OUTLET = -1
_SHADE_DRAW = 15


class Room(NamedTuple):
    under_bodies: NDArray[np.bool_]  # a plane of the grid
    left: int  # the scheduler's window
    top: int
    right: int
    bottom: int


@contextmanager
def room_around(turn: Turn, places: Places) -> Iterator[Room]:
    world, plane, parts = turn.world, turn.scratch(_blank_plane), []
    under_bodies = world.cells.view(plane)
    if world.bodies.all():
        around = bounding(*places.T).grown(1).clipped(world.cells.region)
        for body in world.bodies.near(around):
            parts.append(part := body.bounds.clipped(around))
            under_bodies[part.slices] |= covered(body, part)
    yield Room(plane, *world.window.box)
    for part in parts:
        under_bodies[part.slices] = False


def _blank_plane(world: World) -> NDArray[np.bool_]:
    return np.zeros(world.cells.grid.state.size, np.bool_)


@helper
def can_enter(grid: Grid, room: Room, x: int, y: int) -> bool:
    """True beyond an open edge too, where a cell that steps out is lost."""
    kind = kind_at(grid, x, y)
    if (kind != AIR) & (kind != GAS) & (kind != LIQUID):
        return False
    return (within(room, x, y) or not inside(grid, x, y)) and not room.under_bodies[place(grid, x, y)]


@helper
def step(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    """Changes places with what it `can_enter`."""
    swap(grid, x, y, to_x, to_y)
    grid.touched[y // CHUNK, x // CHUNK] |= TERRAIN
    if inside(grid, to_x, to_y):
        grid.touched[to_y // CHUNK, to_x // CHUNK] |= TERRAIN


@helper
def can_sprout(grid: Grid, habitat: Habitat, room: Room, x: int, y: int) -> bool:
    return can_enter(grid, room, x, y) and _outlet(grid, habitat, room, x, y) != _NO_OUTLET


@routine
def sprout(grid: Grid, habitat: Habitat, room: Room, x: int, y: int, material: int) -> bool:
    """Makes a new cell, if it can. Gas or liquid that is in its way goes to the first air straight above."""
    if not can_sprout(grid, habitat, room, x, y):
        return False
    outlet = _outlet(grid, habitat, room, x, y)
    exchange(grid, x, y, x, outlet)
    write(grid, x, y, material, coins(habitat, x, y, _SHADE_DRAW))
    mark_cell(grid, MOVED, x, outlet)
    mark_cell(grid, MOVED, x, y)
    return True


@routine
def _outlet(grid: Grid, habitat: Habitat, room: Room, x: int, y: int) -> int:
    """The row of the first air at or above a cell. The way there may lead through fluid, tissue and husk."""
    while within(room, x, y):
        kind = kind_at(grid, x, y)
        if kind == AIR and not room.under_bodies[place(grid, x, y)]:
            return y
        if kind > LIQUID and not role_at(grid, habitat, x, y):
            break
        y -= 1
    return _NO_OUTLET
