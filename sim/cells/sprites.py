"""Sprites that are placed over a world, and whether they touch it or each other.

A sprite covers the cells whose centres lie in its pixels. Overlap is decided on those cells, so it is what is seen.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, structs

from sim.base.errors import InputError
from sim.base.limits import check_size
from sim.base.units import Point, Position, Region
from sim.base.validation import convert
from sim.cells.masks import Mask

Overlap = Literal["clear", "boxes", "pixels"]

MAX_SCALE = 64

OVERLAP_TILE = 256
# A cell is sampled just off its centre. Otherwise rounding decides when that falls on a pixel's border, and a flip or
# a quarter turn can shift a sprite by a cell or tear it.
_SAMPLE = (0.5 + 2**-16, 0.5 + 2**-17)


class Pose(Struct, frozen=True, kw_only=True):
    """A sprite is flipped, then scaled, then turned, all about its centre."""

    at: Point = (0.0, 0.0)  # its centre
    angle: Position = 0.0  # in radians, clockwise on screen
    scale: Annotated[float, Meta(ge=1 / MAX_SCALE, le=MAX_SCALE)] = 1.0
    flip_x: bool = False
    flip_y: bool = False


@dataclass(frozen=True, eq=False)
class PlacedSprite:
    """Make one with `of`. It never changes: `placed` gives another, with the same pixels."""

    pixels: Mask
    pose: Pose

    @classmethod
    def of(cls, pixels: Mask) -> "PlacedSprite":
        """With its top-left corner at the origin."""
        if pixels.ndim != 2 or not pixels.size:
            raise InputError("a sprite is at least one row of at least one pixel")
        height, width = pixels.shape
        check_size(width, height)
        kept = pixels.astype(np.bool_)
        kept.flags.writeable = False
        return cls(kept, Pose(at=(width / 2, height / 2)))

    def placed(self, **changes: Any) -> "PlacedSprite":
        """A copy that differs in some fields of its `Pose`."""
        fields = {key: _without_numpy(value) for key, value in changes.items()}
        pose = convert(structs.asdict(self.pose) | fields, Pose)
        height, width = self.pixels.shape
        check_size(math.ceil(width * pose.scale), math.ceil(height * pose.scale), ".scale")
        return replace(self, pose=pose)

    @cached_property
    def corners(self) -> tuple[Point, ...]:
        """Those of its picture, in the world."""
        (x, y), (height, width), half = self.pose.at, self.pixels.shape, self.pose.scale / 2
        cos, sin = math.cos(self.pose.angle) * half, math.sin(self.pose.angle) * half
        offsets = ((-width, -height), (width, -height), (width, height), (-width, height))
        return tuple((x + across * cos - down * sin, y + across * sin + down * cos) for across, down in offsets)

    @cached_property
    def box(self) -> Region:
        """The cells in the upright rectangle round its corners."""
        columns, rows = ([math.ceil(corner[axis] - _SAMPLE[axis]) for corner in self.corners] for axis in (0, 1))
        return Region(min(columns), min(rows), max(columns) - min(columns), max(rows) - min(rows))

    def covers(self, region: Sequence[int]) -> Mask:
        """Which cells of a region it covers. `covers(box)` is all of them."""
        region, pose, (height, width) = Region(*region), self.pose, self.pixels.shape
        x = np.arange(region.x, region.right) - pose.at[0] + _SAMPLE[0]
        y = np.arange(region.y, region.bottom)[:, None] - pose.at[1] + _SAMPLE[1]
        cos, sin = math.cos(pose.angle) / pose.scale, math.sin(pose.angle) / pose.scale
        columns, rows = x * cos + y * sin + width / 2, y * cos - x * sin + height / 2
        covered = (columns >= 0) & (columns < width) & (rows >= 0) & (rows < height)
        flipped = self.pixels[:: -1 if pose.flip_y else 1, :: -1 if pose.flip_x else 1]
        covered[covered] = flipped[rows[covered].astype(np.intp), columns[covered].astype(np.intp)]
        return covered

    def overlap(self, other: "PlacedSprite") -> Overlap:
        """`pixels` if both cover some cell, `boxes` if only their boxes share one, and otherwise `clear`."""
        shared = self.box.clipped(checked(other).box)
        if any((self.covers(tile) & other.covers(tile)).any() for tile in shared.tiles(OVERLAP_TILE)):
            return "pixels"
        return "clear" if shared.empty else "boxes"


def checked(sprite: object) -> PlacedSprite:
    if not isinstance(sprite, PlacedSprite):
        raise InputError("expected what `siltworks.sprite` returns", "sprite")
    return sprite


def _without_numpy(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [_without_numpy(item) for item in value]
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value
