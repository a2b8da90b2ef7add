"""Shapes that a tool has drawn over the world, in cells. A colour is one of the theme's, or `#rrggbb`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Point, Region
from sim.cells.sprites import Pose
from sim.edits.selection import Selection


class LineMark(NamedTuple):
    points: Sequence[Point]
    color: str = "text"
    dashed: bool = False
    filled: bool = False
    arrow: bool = False  # at its last point

    @classmethod
    def around(cls, region: Region, color: str = "text", dashed: bool = True) -> "LineMark":
        left, top, right, bottom = region.box
        return cls([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], color, dashed)


class RingMark(NamedTuple):
    at: Point
    radius: float
    color: str = "text"


class TextMark(NamedTuple):
    at: Point
    text: str


class LabelMark(NamedTuple):
    """Small text that stands on a point, or so many rows above it."""

    at: Point
    text: str
    color: str
    row: int = 0


class FlagMark(NamedTuple):
    at: Point
    text: str
    color: str


class HandleMark(NamedTuple):
    at: Point
    round: bool = False


class ImageMark(NamedTuple):
    region: Region
    rgba: NDArray[np.uint8]


class SelectionMark(NamedTuple):
    selection: Selection
    by: tuple[int, int] = (0, 0)


class SpriteMark(NamedTuple):
    rgba: NDArray[np.uint8]
    pose: Pose


Mark = LineMark | RingMark | TextMark | LabelMark | FlagMark | HandleMark | ImageMark | SelectionMark | SpriteMark
