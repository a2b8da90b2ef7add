"""What the character and its grenades can bump into."""

import zlib
from typing import NamedTuple

import numpy as np

from sim.actors.bodies.raster import covered
from sim.actors.solids.raster import NO_OWNER
from sim.base.units import Region
from sim.cells.grid import FULL, LIQUID, POWDER, STATIC
from sim.cells.masks import Mask
from sim.jit.arrays import Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.model.version import Trait
from sim.world.world import World

SOLID, WALL, WET = range(3)
"""Static cells, powder, bodies and closed edges; only the first and last of those; and liquid."""


class Ground(NamedTuple):
    """Surroundings as kernels receive them: a summed-area table of each plane, which may wrap round."""

    sums: Array3D[np.uint16]
    left: int
    top: int


class Surroundings:
    """A part of the world, which may reach past its edges. Every question is about a region within it."""

    def __init__(self, world: World, region: Region) -> None:
        self._region, self._planes = region, np.zeros((3, region.height, region.width), np.bool_)
        solid, walls, wet = self._planes
        solid[:] = walls[:] = _beyond_closed_edges(world, region)
        if not (part := region.clipped(world.cells.region)).empty:
            kinds, inner = world.cells.kinds(part), part.slices_in(region)
            solid[inner], walls[inner] = kinds >= POWDER, kinds == STATIC
            wet[inner] = (kinds == LIQUID) & (world.cells.amounts(part) >= FULL // 2)
            if world.solids.cells.size and world.settings.has("coupling", Trait.UNIFIES):
                solid[inner] |= world.solids.owners(part) != NO_OWNER
        for body in world.bodies.near(region):
            if not (part := body.bounds.clipped(region)).empty:
                solid[part.slices_in(region)] |= covered(body, part)

    def solid(self, region: Region) -> Mask:
        return self._planes[SOLID][region.slices_in(self._region)]

    def walls(self, region: Region) -> Mask:
        return self._planes[WALL][region.slices_in(self._region)]

    def blocked(self, region: Region) -> bool:
        return bool(self.solid(region).any())

    def wetness(self, region: Region) -> float:
        """The share of a region that is liquid."""
        wet = self._planes[WET][region.slices_in(self._region)]
        return int(np.count_nonzero(wet)) / (region.width * region.height)

    def checksum(self) -> int:
        return zlib.crc32(np.packbits(self._planes).data)

    def ground(self) -> Ground:
        sums = np.zeros((3, self._region.height + 1, self._region.width + 1), np.uint16)
        _add_up(self._planes, sums)
        return Ground(sums, self._region.x, self._region.y)


@helper
def cells_in(ground: Ground, plane: int, x: int, y: int, width: int, height: int) -> int:
    """Beyond the ground, all is taken to be as at its border."""
    sums = ground.sums
    left = np.uint64(min(max(x - ground.left, 0), sums.shape[2] - 1 - width))
    top = np.uint64(min(max(y - ground.top, 0), sums.shape[1] - 1 - height))
    right, bottom = left + np.uint64(width), top + np.uint64(height)
    inside = signed(sums[plane, bottom, right]) + signed(sums[plane, top, left])
    return (inside - signed(sums[plane, top, right]) - signed(sums[plane, bottom, left])) & 0xFFFF


@kernel
def _add_up(planes: Array3D[np.bool_], sums: Array3D[np.uint16]) -> None:
    for plane in range(len(planes)):
        for y in range(planes.shape[1]):
            total = 0
            for x in range(planes.shape[2]):
                total += planes[plane, y, x]
                sums[plane, y + 1, x + 1] = sums[plane, y, x + 1] + total


def has_left(world: World, region: Region) -> bool:
    """Whether a region lies wholly outside the world. What is above the top comes back, if there is gravity."""
    width, height = world.size
    above = region.bottom <= (-height - 4_096 if world.settings.gravity else 0)
    return above or region.right <= 0 or region.x >= width or region.y >= height


def _beyond_closed_edges(world: World, region: Region) -> Mask:
    (width, height), edges = world.size, world.settings.edges
    x, y = np.arange(region.x, region.right), np.arange(region.y, region.bottom)[:, None]
    across = (x < 0) & (edges.left == "closed") | (x >= width) & (edges.right == "closed")
    return across | (y < 0) & (edges.top == "closed") | (y >= height) & (edges.bottom == "closed")
