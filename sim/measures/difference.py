"""Whether two worlds of one size differ, and where. As in the hash, shades, artwork and cells' memory do not count."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.raster import covered
from sim.base.units import Region
from sim.cells.grid import UNSHADED, Grid, index
from sim.cells.masks import Mask
from sim.jit.kernel import kernel
from sim.measures.solid_difference import differing_solids
from sim.world.world import World

_TILE = 1024


def same(a: World, b: World) -> bool:
    """Whether the two have the same hash, at a small part of the cost of taking it."""
    if a.size != b.size or a.saved_actors() != b.saved_actors():
        return False
    if a.settings.materials.names != b.settings.materials.names:
        return not any(_differing_cells(a, b, tile).any() for tile in a.cells.region.tiles(_TILE))
    return _same_matter(a.cells.grid, b.cells.grid) and all(np.array_equal(x, y) for x, y in _layers(a, b))


def differing(a: World, b: World, region: Region) -> Mask:
    """The cells of a region that hold different things, or lie under a body that is not the same in both."""
    mask = _differing_cells(a, b, region) | differing_solids(a, b, region)
    for world, other in ((a, b), (b, a)):
        twins = {body.name: body for body in other.bodies.all()}
        for body in world.bodies.all():
            if body != twins.get(body.name) and not (part := body.bounds.clipped(region)).empty:
                mask[part.slices_in(region)] |= covered(body, part)
    return mask


@kernel
def _same_matter(a: Grid, b: Grid) -> bool:
    for y in range(a.height):
        start, changed = np.uint64(index(a, 0, y)), np.uint32(0)
        for x in range(np.uint64(a.width)):
            changed = np.uint32(changed | a.matter[start + x] ^ b.matter[start + x])
        if changed & UNSHADED:
            return False
    return True


def _differing_cells(a: World, b: World, region: Region) -> Mask:
    theirs = {name: number for number, name in enumerate(b.settings.materials.names)}
    ids = np.array([theirs.get(name, -1) for name in a.settings.materials.names], np.int16)
    mask: Mask = ids.take(a.cells.material[region.slices]) != b.cells.material[region.slices]
    mask |= a.cells.amounts(region) != b.cells.amounts(region)
    for first, second in _layers(a, b):
        mask |= first[region.slices] != second[region.slices]
    return mask


def _layers(a: World, b: World) -> Iterator[list[NDArray[Any]]]:
    """Each layer of either world, in both. Asking a world for one that it lacks would allocate it."""
    blank = np.broadcast_to(np.uint16(0), a.cells.matter.shape)
    for layer in a.cells.slots.keys() | b.cells.slots.keys():
        if not layer.cosmetic:
            yield [world.cells.layer(layer) if layer in world.cells.slots else blank for world in (a, b)]
