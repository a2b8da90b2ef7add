"""Pictures of two worlds, and of where they differ."""

import io
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scenes.output.framing import reduced
from scenes.output.sides import A_COLOR, B_COLOR
from scenes.picture.painter import paint
from sim.base.colors import rgb_of
from sim.base.units import Region
from sim.measures.difference import differing
from sim.world.world import World

BOTH_COLOR = "#ff6b9d"

_TILE = 1024
_DIMMING = 4


class Still(NamedTuple):
    """One tick, as PNG files."""

    tick: int
    a: bytes
    b: bytes
    difference: bytes
    cells: int  # how many differ


def take_still(a: World, b: World, side: int) -> Still:
    pictures = []
    for draw in (partial(paint, a), partial(paint, b), partial(paint_difference, a, b)):
        reduced(a.size, side, draw).save(stream := io.BytesIO(), "PNG")
        pictures.append(stream.getvalue())
    cells = sum(int(differing(a, b, tile).sum()) for tile in a.cells.region.tiles(_TILE))
    return Still(a.tick, pictures[0], pictures[1], pictures[2], cells)


def paint_difference(a: World, b: World, region: Region) -> NDArray[np.uint8]:
    """RGB: dim grey where they agree, a side's colour where it holds more, and a third colour for other differences."""
    pixels = np.repeat(paint(a, region)[..., 1:2] // _DIMMING + 12, 3, axis=2)
    changed, in_a, in_b = differing(a, b, region), a.cells.amounts(region), b.cells.amounts(region)
    for where, color in ((in_a > in_b, A_COLOR), (in_a < in_b, B_COLOR), (in_a == in_b, BOTH_COLOR)):
        pixels[changed & where] = rgb_of(color)
    return pixels
