"""Blasts under way, as plain data."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS
from sim.base.packing import checked, pack, unpack
from sim.base.units import Cell, Label, Name, Region, Tick
from sim.jit.arrays import Array2D

MIN_RADIUS, MAX_RADIUS = 0.5, 512
MAX_TRAVEL = 1_024
"""How far a front can go, in cells."""

MAX_FRONT_CELLS = 1 << 24
"""While the fronts under way cover more than this between them, further charges wait."""

MAX_GRAINS = 250_000
SLOWEST_SOUND, FASTEST_SOUND = 30, 3_000

SONIC_RADII = 2.5
"""How far a front has gone, in crater radii, when it has slowed to the speed of sound."""

PER_CELL = 16
UNREACHED = 0xFFFF
SPENT = 255

GRAIN = np.dtype(
    [(name, "<i4") for name in ("x", "y", "vx", "vy", "phase")] + [(name, "<u4") for name in ("matter", "art", "heat")]
)
"""A cell of loose matter in flight. Its place is in `GRAIN_UNITS` to the cell, and its velocity in those a tick."""

GRAIN_UNITS = 4_096
FLYING, LANDING, STRANDED, GONE = range(4)

_MAX_SIDE = 2 * MAX_TRAVEL + 1

Side = Annotated[int, Meta(ge=1, le=_MAX_SIDE)]


class Charge(Struct, frozen=True):
    """A blast that is about to go off."""

    at: Cell
    radius: Annotated[float, Meta(ge=MIN_RADIUS, le=MAX_RADIUS)]


class Planes(NamedTuple):
    """A `Course` as kernels receive it."""

    detour: Array2D[np.uint16]  # how much longer than a straight line the way to each cell is, `PER_CELL` to the cell
    spent: Array2D[np.uint8]  # how much of the front's reach is used up there, out of `SPENT`
    x: int  # the charge's column in these arrays, which may lie outside them
    y: int
    radius: float


class Course(Struct, frozen=True):
    """Every cell that a front will pass, and how strongly. It is worked out once, as the charge goes off."""

    charge: Charge
    corner: Cell
    size: tuple[Side, Side]
    data: bytes  # Zstandard: `detour` as two bytes a cell, low first; then `spent`

    @classmethod
    def of(cls, charge: Charge, region: Region, detour: NDArray[np.uint16], spent: NDArray[np.uint8]) -> "Course":
        data = pack(detour.astype("<u2").tobytes() + spent.tobytes())
        return cls(charge, (region.x, region.y), (region.width, region.height), data)

    @property
    def region(self) -> Region:
        return Region(*self.corner, *self.size)

    def unpacked(self) -> Planes:
        raw, cells, shape = unpack(self.data), math.prod(self.size), self.size[::-1]
        detour, spent = np.frombuffer(raw, "<u2", cells), np.frombuffer(raw, np.uint8, cells, 2 * cells)
        (x, y), (left, top) = self.charge.at, self.corner
        return Planes(detour.reshape(shape), spent.reshape(shape), x - left, y - top, self.charge.radius)


class FrontState(Struct, frozen=True, omit_defaults=True):
    course: Course
    sound: Annotated[float, Meta(ge=SLOWEST_SOUND, le=FASTEST_SOUND)]  # cells a second
    age: Tick = 0
    struck: tuple[Label, ...] = ()  # the bodies that it has passed
    knocked: tuple[int, ...] = ()  # the grenades that it has passed, and 0 for the character


class Thrown(Struct, frozen=True):
    """Grains. They name their materials, so that they mean the same under any table."""

    count: Annotated[int, Meta(ge=1, le=MAX_GRAINS)]
    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_MATERIALS - 1)]
    data: bytes  # Zstandard: a `GRAIN` each, whose material is a position in `materials`

    def unpacked(self) -> NDArray[Any]:
        return np.frombuffer(unpack(self.data), GRAIN)


class BlastsState(Struct, frozen=True, omit_defaults=True):
    charges: tuple[Charge, ...] = ()
    fronts: tuple[FrontState, ...] = ()
    thrown: Thrown | None = None

    def named_materials(self) -> dict[str, str]:
        names = self.thrown.materials if self.thrown else ()
        return {f".thrown.materials[{nth}]": name for nth, name in enumerate(names)}

    def check(self) -> None:
        """Refuses what a file's types allow and the rules do not, before any of it is unpacked."""
        if sum(math.prod(front.course.size) for front in self.fronts) > MAX_FRONT_CELLS + _MAX_SIDE**2:
            raise InputError("the fronts cover more cells than a world allows", ".fronts")
        for nth, front in enumerate(self.fronts):
            _check_data(front.course.data, 3 * math.prod(front.course.size), f".fronts[{nth}].course.data")
        if self.thrown:
            _check_data(self.thrown.data, self.thrown.count * GRAIN.itemsize, ".thrown.data")
            if "air" in self.thrown.materials:
                raise InputError("air cannot be thrown", ".thrown.materials")


def _check_data(data: bytes, length: int, place: str) -> None:
    checked(data, length, "the data is damaged, or is not of the size given", place)
