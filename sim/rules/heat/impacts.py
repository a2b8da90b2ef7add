"""A hard impact heats the side of the body that struck, and the cells that it struck."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import lattice_of, unpacked, warmed
from sim.base.units import TICKS_PER_SECOND, Point
from sim.cells.grid import KIND_MASK, POWDER
from sim.cells.layers import PER_KELVIN, TEMPERATURE
from sim.cells.masks import bounding
from sim.model.version import Parameter
from sim.physics.heat.table import Table, table_of
from sim.physics.heat.units import HOTTEST, PER_CAPACITY
from sim.world.world import World

IMPACT = Parameter(
    name="impact",
    about="The heat from stopping a cell of water's mass dead, from 1,000 cells a second.",
    default=100.0,
    minimum=0,
    maximum=10_000,
    unit="J",
)

HARD = 360.0
"""The least change of velocity in a tick that heats a body with no bounce, in cells a second."""

_SKIN, _SKIN_SHARE = 1.5, 0.15  # the depth that is heated: in cells, or of a large body's reach
_MOST_FOCUS = 30  # how many cells' worth of heat one cell can be given


def heat(world: World, before: Sequence[Body]) -> None:
    """`before` is the bodies as they were before this tick's step."""
    if IMPACT not in world.settings.version("heat").parameters:
        return
    fall = world.settings.gravity / TICKS_PER_SECOND
    for was in before:
        if (was.vx * was.vx + was.vy * was.vy > HARD * HARD / 4) and (body := world.bodies.get(was.name)):
            jolt = was.vx - body.vx, was.vy + fall - body.vy
            if math.hypot(*jolt) >= HARD * (1 + world.settings.materials[body.material].restitution / 2):
                _strike(world, body, jolt)


def _strike(world: World, body: Body, jolt: Point) -> None:
    """The kinetic energy that a bounce loses goes half to the body, and half to the ground if it finds any."""
    materials, table, speed = world.settings.materials, table_of(world), math.hypot(*jolt)
    bounce, mass = materials[body.material].restitution, body.mass(materials)
    scale = world.settings.value("heat", IMPACT)
    ids = lattice_of(body, materials).ids
    rows, columns = np.nonzero(ids)
    xs, ys = raster.places(body, rows, columns)
    ahead = (xs * jolt[0] + ys * jolt[1]) / speed
    struck = ahead >= ahead.max() - max(_SKIN, _SKIN_SHARE * body.reach)
    joules = scale * mass * (speed / 1_000) ** 2 * (1 - bounce) / (1 + bounce) / 2
    if each := joules / max(float(struck.sum()), len(rows) / _MOST_FOCUS):
        cells, face = unpacked(body), (rows[struck], columns[struck])
        cells["temperature"][face] = _heated(cells["temperature"][face], ids[face], each, table)
        world.bodies.set_warmth(body.name, warmed(cells))
        _heat_ground(world, xs[struck], ys[struck], jolt, each * np.count_nonzero(struck))


def _heat_ground(world: World, xs: raster.Indices, ys: raster.Indices, jolt: Point, joules: float) -> None:
    """The first solid cell ahead of each of the body's. It has rebounded for less than a tick."""
    cells, speed = world.cells, math.hypot(*jolt)
    steps = np.arange(3 + int(speed / TICKS_PER_SECOND)) / speed
    xs, ys = (
        np.floor(axis[:, None] + 0.5 + steps * way).astype(np.intp) for axis, way in zip((xs, ys), jolt, strict=True)
    )
    solid = (xs >= 0) & (xs < world.size[0]) & (ys >= 0) & (ys < world.size[1])
    solid[solid] = cells.state[ys[solid], xs[solid]] & KIND_MASK >= POWDER
    if (rays := np.flatnonzero(solid.any(axis=1))).size:
        hits = rays, solid[rays].argmax(axis=1)
        (rows, columns), shares = np.unique([ys[hits], xs[hits]], axis=1, return_counts=True)
        plane, ids = cells.layer(TEMPERATURE), cells.material[rows, columns]
        firmness = np.minimum(cells.grid.materials["hardness"][ids], 1)  # soft ground gives way instead
        heats = shares * firmness * joules / len(xs)
        plane[rows, columns] = _heated(plane[rows, columns], ids, heats, table_of(world))
        region = bounding(columns, rows)
        cells.wake(region)
        cells.touch(region)


def _heated(
    stored: NDArray[np.uint32], ids: NDArray[np.uint8], joules: float | NDArray[np.float64], table: Table
) -> NDArray[np.uint32]:
    """What conducts nothing could never cool again, so it takes none."""
    thermal = table[ids]
    before = np.where(stored == 0, thermal["fresh"], stored)
    after = np.minimum(before + joules * PER_CAPACITY * PER_KELVIN / thermal["capacity"], HOTTEST)
    return np.where((thermal["root"] > 0) & (thermal["held"] == 0), after, stored).astype(np.uint32)
