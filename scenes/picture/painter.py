"""The picture of any part of a world. A pixel does not depend on which region it is painted as part of."""

from collections.abc import Collection
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture import (
    ants,
    blasts,
    bodies,
    glow,
    heat,
    joints,
    magnets,
    overlays,
    patches,
    playtest,
    solids,
)
from scenes.picture.scenery import passes, tables
from scenes.picture.scenery.background import blank_patch
from scenes.picture.terrain import paint_terrain
from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import covered
from sim.base.units import Point, Region
from sim.cells.grid import CHUNK, LIQUID
from sim.cells.masks import Mask
from sim.model.version import Overlay
from sim.world.host import CoreHost
from sim.world.record import WorldRecord
from sim.world.world import World

_Placed = list[tuple[Body, Region]]  # bodies, with their bounds


def paint(
    world: World,
    region: Region | None = None,
    overlay: Overlay | None = None,
    hidden: Collection[str] = (),
    camera: Point | None = None,
) -> NDArray[np.uint8]:
    """Height-by-width RGBA, one pixel a cell. `hidden` may name `body`, `joint` and `lighting`.

    Parallax goes by `camera`, the point in the middle of the view, which is otherwise the world's.
    """
    region = region or world.cells.region
    pixels = np.empty((region.height, region.width), np.uint32)
    tables.prepare(world)
    aside = (camera[0] - world.size[0] / 2, camera[1] - world.size[1] / 2) if camera else (0.0, 0.0)
    around = [(body, body.bounds) for body in world.bodies.near(region.grown(CHUNK))]

    def paint_patch(host: CoreHost, patch: Region) -> None:
        if world.scenery.look is None:
            pixels[patch.slices_in(region)] = _plain(world, host.record(), patch, hidden, around)
        else:
            pixels[patch.slices_in(region)] = _under_a_look(world, host.record(), patch, hidden, around, aside)

    main_kernel: Any = (
        paint_terrain if world.scenery.look is None else passes.paint_ahead
    )  # only this thread may compile it
    patches.share_out(world, patches.patches_of(region), paint_patch, alone=not main_kernel.overloads)
    rgba = pixels.view(np.uint8).reshape(region.height, region.width, 4)
    if overlay:
        overlays.blend(world, overlay, region, rgba)
    return rgba


def _plain(
    world: World, record: WorldRecord, region: Region, hidden: Collection[str], around: _Placed
) -> NDArray[np.uint32]:
    pixels = np.empty((region.height, region.width), np.uint32)
    roofed = _under(around if "body" not in hidden and world.cells.may_hold(LIQUID) else [], region)
    paint_terrain(record, region.x, region.y, roofed, pixels)
    _paint_actors(world, region, hidden, around, pixels)
    if "lighting" not in hidden:
        glow.add_glow(record, region.x, region.y, pixels)
    return pixels


def _under_a_look(
    world: World, record: WorldRecord, region: Region, hidden: Collection[str], around: _Placed, camera: Point
) -> NDArray[np.uint32]:
    patch, surveyed = blank_patch(region), region.grown(CHUNK)
    passes.paint_behind(record, patch, camera, True)
    _paint_actors(world, region, hidden, around, patch.pixels)
    for _, bounds in _overlapping(around, surveyed):
        passes.shade_if_sunken(record, patch, bounds)
    for front in world.blasts.fronts:
        if not front.region.clipped(surveyed).empty:
            passes.add_blast(record, patch, front.region[:2], front.planes, front.arrival, front.radius, front.burnt)
    passes.paint_ahead(record, patch, "lighting" not in hidden)
    return patch.pixels


def _paint_actors(
    world: World, region: Region, hidden: Collection[str], around: _Placed, pixels: NDArray[np.uint32]
) -> None:
    materials = world.settings.materials
    solids.paint_solids(world, region, pixels)
    for body, bounds in [] if "body" in hidden else _overlapping(around, region):
        part = bounds.clipped(region)
        bodies.paint_body(body, materials, part, region, pixels)
        magnets.paint_body(body, materials, part, region, pixels)
        heat.paint_warm_body(body, materials, part, region, pixels)
    if "joint" not in hidden:
        joints.paint_joints(world, region, pixels)
    ants.paint_ants(world, region, pixels)
    playtest.paint_playtest(world, region, pixels)
    blasts.paint_blasts(world.blasts, materials, region, pixels)


def _overlapping(placed: _Placed, region: Region) -> _Placed:
    left, top, right, bottom = region.box
    return [
        (body, bounds)
        for body, bounds in placed
        if left - bounds.width < bounds.x < right and top - bounds.height < bounds.y < bottom
    ]


def _under(around: _Placed, region: Region) -> Mask:
    """The cells just below those that the bodies cover."""
    above, mask = region.moved(0, -1), np.zeros((region.height, region.width), np.bool_)
    for body, bounds in _overlapping(around, above):
        part = bounds.clipped(above)
        mask[part.slices_in(above)] |= covered(body, part)
    return mask
