"""Selections: sets of cells that mask a painting, or are moved."""

from collections.abc import Iterable, Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import check_size
from sim.base.packing import checked, pack
from sim.base.units import Cell, Extent, Name, Point, Region
from sim.cells.grid import KIND_MASK
from sim.cells.masks import Mask, cropped
from sim.cells.runs import Runs
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.edits.orientation import Orientation
from sim.world.world import World


class Area(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """One step of a selection, as a file gives it.

    It is a rectangle (`at` and `size`, and perhaps `bits`), a lasso (`points`), what a fill would reach (`at` alone),
    or else the whole world. A `material` narrows any of them.
    """

    at: Cell | None = None
    size: Extent | None = None
    bits: bytes = b""  # as for `pack_bits`
    points: Annotated[tuple[Point, ...], Meta(min_length=3)] | None = None
    material: Name | None = None
    subtract: bool = False

    def check(self) -> None:
        if self.points and (self.at or self.size):
            raise InputError("an area has either `points` or `at`, and not both")
        if self.bits and not self.size:
            raise InputError("missing key `size`")
        if self.size and not self.at:
            raise InputError("missing key `at`")
        if self.bits and self.size:
            bit_rows(self.bits, self.size)

    @property
    def is_fixed(self) -> bool:
        """Whether it is the same cells whatever they hold."""
        return self.material is None and bool(self.size or not self.at)

    def cells(self, world: World) -> "Selection":
        whole = world.cells.region
        if self.at and self.size:
            found = Selection.unpacked(Region(*self.at, *self.size), self.bits, whole)
        elif self.points:
            region = shapes.around(self.points, 0).clipped(whole)
            found = Selection.tiled(
                region, ((tile, shapes.polygon(tile, self.points)) for tile in region.tiles(PERIOD))
            )
        else:
            found = Selection.tiled(whole, flooded(world, self.at, whole)) if self.at else Selection.of(whole)
        if self.material is None or not found:
            return found
        matches = world.cells.material[found.region.slices] == world.settings.materials.id_of(self.material)
        return Selection(found.region, found.mask & matches)


class Selection:
    """A set of cells. It never changes, its `region` is the smallest that holds it, and an empty one is false."""

    def __init__(self, region: Region, mask: Mask) -> None:
        tight = cropped(mask) if mask.any() else Region(0, 0, 0, 0)
        self.region, self.mask = tight.moved(region.x, region.y), mask[tight.slices]

    @classmethod
    def of(cls, region: Region) -> "Selection":
        return cls(region, np.ones((region.height, region.width), np.bool_))

    @classmethod
    def unpacked(cls, region: Region, bits: bytes, within: Region) -> "Selection":
        """The cells of a rectangle that `pack_bits` has picked, or all if there are no bits, that lie in another."""
        if not bits:
            return cls.of(region.clipped(within))
        mask = np.unpackbits(bit_rows(bits, region[2:]), axis=1, count=region.width)
        return cls(region, mask.view(np.bool_)).clipped(within)

    @classmethod
    def tiled(cls, region: Region, tiles: Iterable[tuple[Region, Mask]]) -> "Selection":
        mask = np.zeros((region.height, region.width), np.bool_)
        for tile, where in tiles:
            mask[tile.slices_in(region)] = where
        return cls(region, mask)

    def __bool__(self) -> bool:
        return not self.region.empty

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return bool(self.over(Region(*cell, 1, 1)).item())

    def over(self, region: Region) -> Mask:
        """Which cells of any rectangle it holds."""
        mask = np.zeros((region.height, region.width), np.bool_)
        if not (shared := region.clipped(self.region)).empty:
            mask[shared.slices_in(region)] = self.mask[shared.slices_in(self.region)]
        return mask

    def clipped(self, region: Region) -> "Selection":
        shared = region.clipped(self.region)
        return Selection(shared, self.over(shared))

    def moved(self, dx: int, dy: int) -> "Selection":
        return Selection(self.region.moved(dx, dy), self.mask)

    def oriented(self, orientation: Orientation) -> "Selection":
        """Flipped and turned about its middle."""
        return Selection(orientation.region(self.region), orientation.plane(self.mask))

    def combined(self, other: "Selection", subtract: bool = False) -> "Selection":
        if subtract:
            return Selection(self.region, self.mask & ~other.over(self.region))
        if not (self and other):
            return self or other
        corners = [corner for each in (self, other) for corner in (each.region.box[:2], each.region.box[2:])]
        both = shapes.around(corners, 0)
        return Selection(both, self.over(both) | other.over(both))

    def area(self) -> Area:
        """The same cells, for an edit."""
        return Area(at=self.region[:2], size=self.region[2:], bits=b"" if self.mask.all() else pack_bits(self.mask))


def selected(world: World, areas: Iterable[Area]) -> Selection:
    """The cells that some areas leave, each added or subtracted in turn. Subtracting first starts from every cell."""
    found = None
    for area in areas:
        if found is None and area.subtract:
            found = Selection.of(world.cells.region)
        found = area.cells(world) if found is None else found.combined(area.cells(world), area.subtract)
    return Selection.of(world.cells.region) if found is None else found


def flooded(world: World, at: Cell, within: Region) -> Iterator[tuple[Region, Mask]]:
    """The cells that a fill reaches without leaving a region, a tile at a time."""
    within = within.clipped(world.cells.region)
    if not (seed := Region(*at, 1, 1).clipped(within)).empty:
        runs = Runs(world.size[1], [world.cells.state[seed.slices].item() & KIND_MASK], by_material=True)
        runs.update(world.cells.grid, within)
        part = runs.parts(seed).item()
        for tile in within.tiles(PERIOD):
            yield tile, runs.parts(tile) == part


def pack_bits(mask: Mask) -> bytes:
    """Zstandard: rows from the top, each in whole bytes, with the leftmost cell in the highest bit."""
    return pack(np.packbits(mask, axis=1).tobytes())


def bit_rows(bits: bytes, size: Extent) -> NDArray[np.uint8]:
    """The rows of `pack_bits`, still eight cells to a byte."""
    check_size(*size, ".size")
    height, pitch = size[1], (size[0] + 7) // 8
    raw = checked(bits, height * pitch, "the bits are damaged, or are not of this size", ".bits")
    return np.frombuffer(raw, np.uint8).reshape(height, pitch)
