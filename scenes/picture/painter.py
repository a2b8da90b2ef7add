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
from scenes.picture.terrain import paint_terrain
from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import covered
from sim.base.units import Point, Region
from sim.cells.grid import LIQUID
from sim.cells.masks import Mask
from sim.model.version import Overlay
from sim.world.world import World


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
    near = [] if "body" in hidden else world.bodies.near(region.grown(2))
    roofed = _under(near if world.cells.may_hold(LIQUID) else [], region)
    paint_terrain(world.core.record(), region.x, region.y, roofed, pixels)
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
    glow.add_glow(world.core.record(), region.x, region.y, pixels)
    rgba = pixels.view(np.uint8).reshape(region.height, region.width, 4)
    if overlay:
        overlays.blend(world, overlay, region, rgba)
    return rgba


def _under(near: list[Body], region: Region) -> Mask:
    """The cells just below those that the bodies cover."""
    above, mask = region.moved(0, -1), np.zeros((region.height, region.width), np.bool_)
    for body in near:
        if not (part := body.bounds.clipped(above)).empty:
            mask[part.slices_in(above)] |= covered(body, part)
    return mask
