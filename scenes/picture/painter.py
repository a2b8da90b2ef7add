"""The picture of any part of a world. A pixel does not depend on which region it is painted as part of."""

from collections.abc import Collection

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
from sim.world.world import World

_PATCH_SIDE = 512  # so that its working arrays stay in the cache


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
    if world.scenery.look is None:
        _paint_plainly(world, region, hidden, pixels)
    elif pixels.size:
        middle = world.size[0] / 2, world.size[1] / 2
        aside = (camera[0] - middle[0], camera[1] - middle[1]) if camera else (0.0, 0.0)
        for tile in region.tiles(_PATCH_SIDE) if pixels.size > _PATCH_SIDE**2 else [region]:
            pixels[tile.slices_in(region)] = _under_a_look(world, tile, hidden, aside)
    rgba = pixels.view(np.uint8).reshape(region.height, region.width, 4)
    if overlay:
        overlays.blend(world, overlay, region, rgba)
    return rgba


def _paint_plainly(world: World, region: Region, hidden: Collection[str], pixels: NDArray[np.uint32]) -> None:
    near = _bodies_near(world, region, hidden)
    roofed = _under(near if world.cells.may_hold(LIQUID) else [], region)
    paint_terrain(world.core.record(), region.x, region.y, roofed, pixels)
    _paint_actors(world, region, hidden, near, pixels)
    if "lighting" not in hidden:
        glow.add_glow(world.core.record(), region.x, region.y, pixels)


def _under_a_look(world: World, region: Region, hidden: Collection[str], camera: Point) -> NDArray[np.uint32]:
    patch, record = blank_patch(region), world.core.record()
    passes.paint_behind(record, patch, camera, True)
    _paint_actors(world, region, hidden, _bodies_near(world, region, hidden), patch.pixels)
    for body in world.bodies.near(region.grown(CHUNK)):
        if _is_sunken(world, body.bounds):
            passes.shut_out_day(record, patch, body.bounds)
    for front in world.blasts.fronts:
        if not front.region.clipped(region.grown(CHUNK)).empty:
            passes.add_blast(record, patch, front.region[:2], front.planes, front.arrival, front.radius, front.burnt)
    passes.paint_ahead(record, patch, "lighting" not in hidden)
    return patch.pixels


def _is_sunken(world: World, bounds: Region) -> bool:
    """Whether liquid lies along most of its top."""
    above = world.cells.kinds(Region(bounds.x, bounds.y - 1, bounds.width, 1).clipped(world.cells.region))
    return bool(np.count_nonzero(above == LIQUID) > 0.9 * bounds.width)


def _bodies_near(world: World, region: Region, hidden: Collection[str]) -> list[Body]:
    return [] if "body" in hidden else world.bodies.near(region.grown(2))


def _paint_actors(
    world: World, region: Region, hidden: Collection[str], near: list[Body], pixels: NDArray[np.uint32]
) -> None:
    solids.paint_solids(world, region, pixels)
    for body in near:
        bodies.paint_body(body, world.settings.materials, region, pixels)
        magnets.paint_body(body, world.settings.materials, region, pixels)
        heat.paint_warm_body(world, body, region, pixels)
    if "joint" not in hidden:
        joints.paint_joints(world, region, pixels)
    ants.paint_ants(world, region, pixels)
    playtest.paint_playtest(world, region, pixels)
    blasts.paint_blasts(world.blasts, world.settings.materials, region, pixels)


def _under(near: list[Body], region: Region) -> Mask:
    """The cells just below those that the bodies cover."""
    above, mask = region.moved(0, -1), np.zeros((region.height, region.width), np.bool_)
    for body in near:
        if not (part := body.bounds.clipped(above)).empty:
            mask[part.slices_in(above)] |= covered(body, part)
    return mask
