"""The picture of any part of a world. A pixel does not depend on which region it is painted as part of."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from scenes.picture import (
    ants,
    blasts,
    bodies,
    cells,
    glow,
    heat,
    joints,
    magnets,
    overlays,
    playtest,
    solids,
    textures,
    tissue,
)
from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.cells.grid import LIQUID
from sim.cells.layers import ART, TEMPERATURE
from sim.cells.masks import Mask
from sim.model.version import Overlay
from sim.world.world import World

_GLOW_TILE = 256


def paint(
    world: World, region: Region | None = None, overlay: Overlay | None = None, hidden: Collection[str] = ()
) -> NDArray[np.uint8]:
    """Height-by-width RGBA, one pixel a cell. `hidden` may name `body` and `joint`."""
    region, grid = region or world.cells.region, world.cells.grid
    pixels = np.empty((region.height, region.width), np.uint32)
    cover = np.zeros(region.width + 2 * cells.SOFTNESS, np.int64)
    art = world.cells.find(ART)
    near = [] if "body" in hidden else world.bodies.near(region.grown(2))
    roofed = _under(near if world.cells.may_hold(LIQUID) else [], region)
    cells.paint_cells(grid, art, world.tick, cells.MOTTLE, region.x, region.y, cover, roofed, pixels)
    textures.apply_textures(world, region, pixels)
    tissue.paint_tissue(world, region, pixels)
    magnets.paint_terrain(world, region, pixels)
    heat.paint_heat(world, region, pixels)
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
    if glows(world):
        emitted, slot = glow.emissions(grid.materials), world.cells.find(TEMPERATURE)
        for tile in region.tiles(_GLOW_TILE):
            work = np.empty((2, tile.height + 2 * glow.REACH, tile.width + 2 * glow.REACH), np.int64)
            part = pixels[tile.slices_in(region)]
            glow.add_glow(grid, emitted, slot, tile.x, tile.y, work, lighted := np.ascontiguousarray(part))
            part[:] = lighted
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


def glows(world: World) -> bool:
    grid = world.cells.grid
    return TEMPERATURE in world.cells.slots or bool(grid.materials["glow"][grid.seen > 0].any())
