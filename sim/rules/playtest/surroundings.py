"""What the character and its grenades can bump into."""

import numpy as np

from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.cells.grid import FULL, LIQUID, POWDER, STATIC
from sim.cells.masks import Mask
from sim.world.world import World


class Surroundings:
    """A small part of the world, which may reach past its edges. Every question is about a region within it."""

    def __init__(self, world: World, region: Region) -> None:
        self._region = region
        self._walls = _beyond_closed_edges(world, region)
        self._solid = self._walls.copy()
        self._wet = np.zeros_like(self._walls)
        if not (part := region.clipped(world.cells.region)).empty:
            kinds, inner = world.cells.kinds(part), self._index(part)
            self._walls[inner] = kinds == STATIC
            self._solid[inner] = (kinds == STATIC) | (kinds == POWDER)
            self._wet[inner] = (kinds == LIQUID) & (world.cells.amounts(part) >= FULL // 2)
        for body in world.bodies.near(region):
            self._solid |= covered(body, region)

    def solid(self, region: Region) -> Mask:
        """Static cells, powder, bodies and closed edges."""
        return self._solid[self._index(region)]

    def walls(self, region: Region) -> Mask:
        """Static cells and closed edges."""
        return self._walls[self._index(region)]

    def blocked(self, region: Region) -> bool:
        return bool(self.solid(region).any())

    def wetness(self, region: Region) -> float:
        """The share of a region that is liquid."""
        return int(np.count_nonzero(self._wet[self._index(region)])) / (region.width * region.height)

    def _index(self, region: Region) -> tuple[slice, slice]:
        return region.slices_in(self._region)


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
