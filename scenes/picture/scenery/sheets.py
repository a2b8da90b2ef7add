"""Turns a look's decals into sheets of pixels, which is all that compiled code knows of them."""

import math
from collections.abc import Iterator, Sequence
from operator import is_
from typing import NamedTuple

import numpy as np
from PIL import Image

from scenes.picture.scenery import patterns
from scenes.picture.scenery.images import Pixels, pixels_of
from sim.base.colors import pixel_of
from sim.base.units import Region
from sim.edits import shapes
from sim.edits.selection import Selection
from sim.model.look import LAYER_NAMES, Decal, LayerName, Look

CLEARED = 1
"""A clear pixel that takes away the natural wall too."""
_TILE = 128


class Sheet(NamedTuple):
    layer: int  # its place in `LAYER_NAMES`
    x: int
    y: int
    parallax: float
    repeats: bool  # across
    goes_on: bool  # whether its last row does, to the bottom of the world
    pixels: Pixels


class Tiles:
    """What is fixed to the land on one layer, flattened. A stroke that is added costs only its own tiles."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._world = Region(0, 0, *size)
        self._decals: Sequence[Decal] = ()
        self.tiles: dict[Region, Pixels] = {}

    def follow(self, decals: Sequence[Decal]) -> list[Region]:
        """Returns the tiles that have changed."""
        kept = len(self._decals) <= len(decals) and all(map(is_, self._decals, decals))
        changed, done = [] if kept else [*self.tiles], len(self._decals) * kept
        self.tiles, self._decals = self.tiles if kept else {}, decals
        for decal in decals[done:]:
            changed += self._stroke(decal) if decal.points else self._image(decal)
        return changed

    def _stroke(self, decal: Decal) -> Iterator[Region]:
        reach, selection = shapes.around(decal.points, math.ceil(decal.radius) + 1), None
        if clip := decal.within:
            selection = Selection.unpacked(Region(*clip.at, *clip.size), clip.bits, reach.clipped(self._world))
        for tile in self._under(reach):
            where = shapes.stroke(tile, decal.points, decal.radius)
            if (where := where if selection is None else where & selection.over(tile)).any():
                self._pixels(tile)[where] = pixel_of(decal.color) if decal.color else CLEARED
                yield tile

    def _image(self, decal: Decal) -> Iterator[Region]:
        pixels = pixels_of(decal.data, decal.scale)
        place = Region(*decal.at, *pixels.shape[::-1])
        for tile in self._under(place):
            part = tile.clipped(place)
            if (over := pixels[part.slices_in(place)]).any():
                under = self._pixels(tile)[part.slices_in(tile)]
                both = Image.alpha_composite(
                    *(Image.fromarray(each.copy()[..., None].view(np.uint8)) for each in (under, over))
                )
                np.copyto(under, np.asarray(both).view("<u4")[..., 0], where=over >> 24 > 0)
                yield tile

    def _under(self, region: Region) -> list[Region]:
        squares = Region(*(_TILE * each for each in region.clipped(self._world).coarsened(_TILE)))
        return [] if region.clipped(self._world).empty else squares.clipped(self._world).tiles(_TILE)

    def _pixels(self, tile: Region) -> Pixels:
        if tile not in self.tiles:
            self.tiles[tile] = np.zeros((tile.height, tile.width), np.uint32)
        return self.tiles[tile]


def is_flat(decal: Decal, layer: LayerName) -> bool:
    """Whether it goes into its layer's `Tiles`. The others keep their order, behind those."""
    return layer != "backdrop" or bool(decal.points)


def sheets_of(look: Look, flat: dict[LayerName, Tiles], world_height: int) -> Iterator[Sheet]:
    for number, layer in enumerate(LAYER_NAMES):
        for decal in look.shown(layer):
            (x, y), name = decal.at, decal.pattern
            if name:
                top, pixels = patterns.drawn(name, look.sky, world_height)
                yield Sheet(number, x, y + top, decal.parallax, True, bool(pixels[-1].any()), pixels)
            elif not is_flat(decal, layer):
                yield Sheet(number, x, y, decal.parallax, decal.repeat, False, pixels_of(decal.data, decal.scale))
        for tile, pixels in flat[layer].tiles.items():
            yield Sheet(number, tile.x, tile.y, 1.0, False, False, pixels)
