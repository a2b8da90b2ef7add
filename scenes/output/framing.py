"""Which part of a world a screenshot or a recording shows, and how large."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from scenes.io import files
from scenes.output.sides import Sides, SidesLayout
from scenes.picture.painter import paint
from sim.base.errors import InputError
from sim.base.units import Region
from sim.model.version import Overlay
from sim.world.world import World

MAX_SCALE = 64

_TILE = 1024

Subject = World | Sides


class SizeLimit(NamedTuple):
    """In pixels."""

    what: str
    side: int
    area: int
    reduced_to: int | None = None  # the side past which a picture is scaled down, if it is given no scale


STILL = SizeLimit("a picture", 16_384, 8192 * 8192)
VIDEO = SizeLimit("a GIF or an MP4", 4096, 4096 * 2304, 2048)  # the area is the most that H.264's level 5.2 holds


@dataclass(frozen=True)
class Framing:
    crop: Region | None = None
    scale: int | None = None  # pixels a cell
    overlay: Overlay | None = None
    hidden: Collection[str] = ()

    def checked_size(self, world: tuple[int, int], keys: Sequence[str] | None, limit: SizeLimit) -> tuple[int, int]:
        """That of the picture, unless it is refused. `keys` are those of an A/B."""
        whole, crop = Region(0, 0, *world), self.crop
        if crop and (crop.empty or crop.clipped(whole) != crop):
            raise InputError(f"the crop {','.join(map(str, crop))} is not within the {world[0]}×{world[1]} world")
        region, scale = crop or whole, self.scale or 1
        factor = self._reduction(region, limit, keys is not None)
        size = math.ceil(region.width / factor) * scale, math.ceil(region.height / factor) * scale
        width, height = size if keys is None else SidesLayout(size, scale, len(keys)).size
        is_plain = self.scale is None and keys is None  # and so no larger than the world itself
        if not is_plain and (max(width, height) > limit.side or width * height > limit.area):
            raise InputError(
                f"{width:,}×{height:,} pixels is past the limit for {limit.what}, of {limit.side:,} a side and "
                f"{limit.area:,} in all; crop it or lower the scale"
            )
        return width, height

    def check(self, subject: Subject, limit: SizeLimit) -> None:
        world, keys = (subject.a, subject.keys) if isinstance(subject, Sides) else (subject, None)
        self.checked_size(world.size, keys, limit)

    def draw(self, subject: Subject, limit: SizeLimit = STILL) -> Image.Image:
        if not isinstance(subject, Sides):
            return self._draw_world(subject, limit, paired=False)
        pictures = [self._draw_world(world, limit, paired=True) for world in (subject.a, subject.b)]
        return SidesLayout(pictures[0].size, self.scale or 1, len(subject.keys)).joined(subject, pictures)

    def _draw_world(self, world: World, limit: SizeLimit, paired: bool) -> Image.Image:
        whole, draw = world.cells.region, partial(paint, world, overlay=self.overlay, hidden=self.hidden)
        region = (self.crop or whole).clipped(whole)
        region = whole if region.empty else region  # a world can be resized in mid-recording
        if (factor := self._reduction(region, limit, paired)) > 1:
            return _reduced_by(factor, region, draw)
        picture, scale = Image.fromarray(draw(region)), self.scale or 1
        if scale == 1:
            return picture
        return picture.resize((region.width * scale, region.height * scale), Image.Resampling.NEAREST)

    def _reduction(self, region: Region, limit: SizeLimit, paired: bool) -> int:
        if self.scale or not limit.reduced_to:
            return 1
        return math.ceil(max(region.width, region.height) * (1 + paired) / limit.reduced_to)


def write_png(picture: Image.Image, path: Path) -> None:
    with files.atomic_write(path) as stream:
        picture.save(stream, "PNG", compress_level=3)


def reduced(size: tuple[int, int], side: int, draw: Callable[[Region], NDArray[np.uint8]]) -> Image.Image:
    """A picture of a whole world, at most `side` pixels each way."""
    return _reduced_by(math.ceil(max(size) / side), Region(0, 0, *size), draw)


def _reduced_by(factor: int, region: Region, draw: Callable[[Region], NDArray[np.uint8]]) -> Image.Image:
    """It is drawn in tiles, so a huge map takes little memory."""
    own = region.moved(-region.x, -region.y)
    picture = Image.new("RGB", own.coarsened(factor)[2:])
    for tile in own.tiles(factor * math.ceil(_TILE / factor)):
        part = Image.fromarray(draw(tile.moved(region.x, region.y))).convert("RGB").reduce(factor)
        picture.paste(part, (tile.x // factor, tile.y // factor))
    return picture
