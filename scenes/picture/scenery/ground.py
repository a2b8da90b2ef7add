"""The ground as it was at tick 0, which is what leaves a back wall and a rim when it is dug away."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery.images import Pixels
from sim.base.colors import packed_pixels
from sim.cells.grid import POWDER
from sim.cells.labelling import label
from sim.cells.layers import ART
from sim.cells.masks import Mask, with_sides, with_surroundings
from sim.model.material import Material
from sim.model.roles import role_of
from sim.world.world import World

BLOCK = 4
"""The side, in cells, of the squares in which the wall, light and clouds are worked out."""

_MOUTH = 6  # blocks: the sky is kept out by a gap of less than twice this
_THICKNESS = 4  # blocks: ground of less than twice this is a tower or a ledge, with nothing behind it
_LEAST_COHESION = 0.2  # of a powder that is ground, and no mere heap


def is_ground(material: Material) -> bool:
    firm = material.kind == "static" or (material.kind == "powder" and material.cohesion >= _LEAST_COHESION)
    return firm and material.opacity == 1 and not (material.flammability or role_of(material))


def ground_bits(world: World) -> NDArray[np.int64]:
    """A bit for each cell, in words of 64 across."""
    width, ground = world.size[0], _table(world)[world.cells.material]
    return np.packbits(np.pad(ground, ((0, 0), (0, -width % 64))), axis=1, bitorder="little").view("<i8")


def wall_blocks(world: World) -> Pixels:
    """Each block's colour, and as its alpha, how much of its surroundings is ground or cave."""
    sample, records = np.s_[::BLOCK, ::BLOCK], world.settings.materials.records
    ids = world.cells.material[sample].astype(np.intp)
    ground, powder = _table(world).take(ids), (records["kind"] == POWDER).take(ids)
    colors = packed_pixels(records["red"], records["green"], records["blue"]).take(ids)
    if ART in world.cells.slots:
        np.copyto(colors, art := world.cells.layer(ART)[sample], where=art != 0)
    channels = _of_nearest_ground(colors, ground)[..., None].view(np.uint8)
    channels[..., 3] = _walled(ground, powder) * np.uint8(255)
    return np.ascontiguousarray(_blurred(_blurred(channels, 0), 1)).view("<u4")[..., 0]


def _of_nearest_ground(colors: Pixels, ground: Mask) -> Pixels:
    """That above each block, or else the first below it."""
    nearest = np.empty_like(colors)
    last = colors[np.where(ground.any(0), ground.argmax(0), -1), np.arange(ground.shape[1])]
    for row in range(len(ground)):
        nearest[row] = last = np.where(ground[row], colors[row], last)
    return nearest


def _walled(ground: Mask, powder: Mask) -> Mask:
    """The blocks of the land itself: its ground, its pits of powder, and the hollows that the sky does not reach."""
    ground = with_surroundings(~with_surroundings(~ground))  # a frame or a thin wall encloses nothing
    rows = (powder & ~ground).any(1)
    firm, loose = ground[rows], powder[rows]
    ground[rows] |= loose & _abuts(firm, loose) & _abuts(firm[:, ::-1], loose[:, ::-1])[:, ::-1]
    regions, count = label(~_grown(ground, _MOUTH), corners=False)
    is_open = np.zeros(count + 1, np.bool_)
    is_open[regions[0]] = regions[0] > 0
    sky = is_open.take(regions)
    sky[0], sky[:, [0, -1]] = ~ground[0], sky[:, [0, -1]] | ~np.logical_or.accumulate(ground[:, [0, -1]])
    for _ in range(2 * _MOUTH):
        sky = with_surroundings(sky) & ~ground
    return _grown(~_grown(sky, _THICKNESS), _THICKNESS)


def _abuts(ground: Mask, powder: Mask) -> Mask:
    """Whether ground comes next, going left through powder."""
    ends = np.maximum.accumulate(np.where(powder & ~ground, 0, np.arange(ground.shape[1])), axis=1)
    return np.take_along_axis(ground, ends, 1)


def _grown(mask: Mask, steps: int) -> Mask:
    """By an octagon."""
    for step in range(steps):
        mask = with_surroundings(mask) if step % 2 else with_sides(mask)
    return mask


def _table(world: World) -> NDArray[np.bool_]:
    return np.array([*map(is_ground, world.settings.materials.values())])


def _blurred(values: NDArray[np.uint8], axis: int) -> NDArray[np.uint8]:
    padded = np.moveaxis(values, axis, 0).astype(np.uint16)
    padded = np.concatenate([padded[:1], padded, padded[-1:]])
    return np.moveaxis((padded[:-2] + padded[1:-1] + padded[2:]) // 3, 0, axis).astype(np.uint8)
