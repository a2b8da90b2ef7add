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
from sim.cells.placement import Placement, box_round, cover_sprite

Overlap = Literal["clear", "boxes", "pixels"]

MAX_SCALE = 64

OVERLAP_TILE = 256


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
        left, top, right, bottom = box_round(self._placement)
        return Region(left, top, right - left, bottom - top)

    def covers(self, region: Sequence[int]) -> Mask:
        """Which cells of a region it covers. `covers(box)` is all of them."""
        left, top, width, height = region
        covered = np.empty((max(height, 0), max(width, 0)), np.bool_)
        cover_sprite(left, top, covered, self._placement, self.pixels.ravel().view(np.uint8), 1, 1)
        return covered

    @cached_property
    def _placement(self) -> Placement:
        pose, (height, width) = self.pose, self.pixels.shape
        return Placement(*pose.at, pose.angle, pose.scale, pose.flip_x, pose.flip_y, width, height)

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
