"""What a tool asks to have drawn over the world, in cells. An ink is a colour of the theme, or `#rrggbb`."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.sprites import Pose
from sim.units import Point, Region


class Line(NamedTuple):
    points: Sequence[Point]
    ink: str = "text"
    dashed: bool = False

    @classmethod
    def around(cls, region: Region, ink: str = "text", dashed: bool = True) -> "Line":
        left, top, right, bottom = region.box
        return cls([(left, top), (right, top), (right, bottom), (left, bottom), (left, top)], ink, dashed)


class Ring(NamedTuple):
    at: Point
    radius: float
    ink: str = "text"


class Note(NamedTuple):
    at: Point
    text: str


class Picture(NamedTuple):
    region: Region
    rgba: NDArray[np.uint8]


class Sticker(NamedTuple):
    rgba: NDArray[np.uint8]
    pose: Pose


Mark = Line | Ring | Note | Picture | Sticker
