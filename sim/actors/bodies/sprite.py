"""The cells that a body is made of.

A `Sprite`'s data is three planes, each in reading order: materials, with 0 for no cell; shades; and artwork, as red,
green, blue and 255, or four zeros for none. A scene file has it in Base64.
"""

import math
from functools import cached_property, lru_cache
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_BODY_SIDE, MAX_MATERIALS
from sim.base.packing import checked, pack, unpack
from sim.base.units import Name, Region
from sim.cells.geometry.convex import convex_pieces
from sim.cells.geometry.outlines import Ring, outlines
from sim.cells.grid import SHADE_SHIFT, SHADES
from sim.cells.masks import cropped
from sim.cells.shades import PERIOD, fresh_shades
from sim.jit.arrays import Array2D
from sim.model.materials import MaterialTable

Span = Annotated[int, Meta(ge=1, le=MAX_BODY_SIDE)]
Offset = Annotated[float, Meta(ge=0, le=MAX_BODY_SIDE)]

OUTLINE_TOLERANCE = 1.0
_BYTES_A_CELL = 6


class Patch(NamedTuple):
    """Height-by-width arrays of solid matter, outside the grid."""

    ids: Array2D[np.uint8]  # materials, with 0 for none
    shades: Array2D[np.uint8]
    art: Array2D[np.uint32]  # as in the `ART` layer

    @classmethod
    def blank(cls, width: int, height: int) -> "Patch":
        shape = (height, width)
        return cls(np.zeros(shape, np.uint8), np.zeros(shape, np.uint8), np.zeros(shape, np.uint32))

    def only(self, region: Region, where: NDArray[np.bool_]) -> "Patch":
        part = region.slices
        return Patch(self.ids[part] * where, self.shades[part] * where, self.art[part] * where)


@lru_cache(maxsize=8)
def fresh_grain(shape: tuple[int, ...]) -> NDArray[np.uint8]:
    """The shades of fresh matter. The array is shared."""
    grain = (fresh_shades(Region(0, 0, min(shape[1], PERIOD), min(shape[0], PERIOD))) >> SHADE_SHIFT).astype(np.uint8)
    return grain[np.ix_(np.arange(shape[0]) % PERIOD, np.arange(shape[1]) % PERIOD)]


class Sprite(Struct, frozen=True, dict=True):
    """It names its materials, so that it means the same under any table."""

    size: tuple[Span, Span]
    centre: tuple[Offset, Offset]  # of mass, from its top-left corner
    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_MATERIALS - 1)]
    data: bytes  # Zstandard: a byte a cell for its material, counted from 1; a byte for its shade; four for its artwork

    @classmethod
    def of(cls, patch: Patch, table: MaterialTable) -> "Sprite":
        """The patch holds at least one cell."""
        used = sorted(np.flatnonzero(np.bincount(patch.ids.ravel())[1:]) + 1, key=lambda nth: table.names[nth])
        numbers = np.zeros(MAX_MATERIALS, np.uint8)
        numbers[used] = np.arange(1, len(used) + 1)
        raw = numbers[patch.ids].tobytes() + patch.shades.tobytes() + patch.art.astype("<u4").tobytes()
        masses = table.records["density"][patch.ids] * (patch.ids > 0)
        x, y = (float(np.average(np.arange(len(sums)) + 0.5, weights=sums)) for sums in (masses.sum(0), masses.sum(1)))
        names = tuple(table.names[nth] for nth in used)
        return cls((masses.shape[1], masses.shape[0]), (x, y), names, pack(raw))

    @classmethod
    def of_pixels(cls, rgba: NDArray[np.uint8], material: str, table: MaterialTable) -> "Sprite":
        """The pixels of a picture that are at least half opaque, in one material and their own colours."""
        art = np.ascontiguousarray(rgba).view("<u4")[..., 0] | np.uint32(0xFF000000)
        return cls.drawn((rgba[..., 3] >= 128) * np.uint8(table.id_of(material)), table, art)

    @classmethod
    def drawn(cls, ids: NDArray[np.uint8], table: MaterialTable, art: NDArray[np.uint32] | None = None) -> "Sprite":
        """Fresh matter of those material ids, without the empty rows and columns around it."""
        if not ids.any():
            raise InputError("a sprite needs at least one cell that is not air")
        if max((region := cropped(ids > 0))[2:]) > MAX_BODY_SIDE:
            raise InputError(f"a body is at most {MAX_BODY_SIDE:,} cells a side")
        patch = Patch(ids, fresh_grain(ids.shape), np.zeros(ids.shape, np.uint32) if art is None else art)
        return cls.of(patch.only(region, ids[region.slices] > 0), table)

    @cached_property
    def planes(self) -> Patch:
        """Its cells, whose `ids` count through `materials` from 1."""
        width, height = self.size
        raw, cells = unpack(self.data), width * height
        numbers, shades = np.frombuffer(raw, np.uint8, 2 * cells).reshape(2, height, width)
        art = np.frombuffer(raw[2 * cells :], "<u4").reshape(height, width)
        return Patch(numbers, shades % np.uint8(SHADES), art)

    def ids(self, table: MaterialTable) -> NDArray[np.uint8]:
        """The material id for each number in `planes`."""
        return table.ids_of(["air", *self.materials])

    def patch(self, table: MaterialTable) -> Patch:
        return self.planes._replace(ids=self.ids(table)[self.planes.ids])

    @cached_property
    def counts(self) -> dict[str, int]:
        """How many cells it has of each material."""
        counts = np.bincount(self.planes.ids.ravel(), minlength=len(self.materials) + 1)[1:]
        return dict(zip(self.materials, counts.tolist(), strict=True))

    @property
    def chief_material(self) -> str:
        return max(self.materials, key=self.counts.__getitem__)

    @cached_property
    def moments(self) -> dict[str, float]:
        """Each material's moment of inertia about the centre, at a density of 1."""
        rows, columns = np.nonzero(numbers := self.planes.ids)
        squares = (columns + 0.5 - self.centre[0]) ** 2 + (rows + 0.5 - self.centre[1]) ** 2 + 1 / 6
        moments = np.bincount(numbers[rows, columns], squares, len(self.materials) + 1)[1:]
        return dict(zip(self.materials, moments.tolist(), strict=True))

    @cached_property
    def pieces(self) -> list[Ring]:
        """Convex polygons that cover it, about its centre."""
        left, top = self.centre
        traced = outlines(self.planes.ids > 0, OUTLINE_TOLERANCE)
        found = (piece for outline in traced for piece in convex_pieces(outline))
        return [tuple((x - left, y - top) for x, y in piece) for piece in found]

    def check(self, place: str) -> None:
        fault = "the cells are damaged, or are not of this size and these materials"
        checked(self.data, math.prod(self.size) * _BYTES_A_CELL, fault, f"{place}.data")
        if not 0 < self.planes.ids.max() <= len(self.materials):
            raise InputError(fault, f"{place}.data")
        if "air" in self.materials or len(set(self.materials)) < len(self.materials):
            raise InputError("each material is listed once, and air is not", f"{place}.materials")
