"""Edits that paint cells."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, Self, get_args

import numpy as np
from msgspec import Meta
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.base import errors
from sim.base.errors import InputError
from sim.base.shifting import shifted
from sim.base.units import Cell, Extent, Fraction, Kelvin, Name, Point, Radius, Region
from sim.cells.filling import Ids, tile_ids
from sim.cells.layers import coded
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.edits.edit import Edit
from sim.edits.selection import Area, Selection, selected
from sim.edits.stamping import EVERYTHING, Style, narrow, stamp
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.world.world import World

Character = Annotated[str, Meta(min_length=1, max_length=1)]
BrushShape = Literal["round", "square", "spray"]

BRUSHES = get_args(BrushShape)


class Painting(Edit, frozen=True, kw_only=True):
    """An edit that only changes cells, and so can be flattened into a scene's start."""

    over: Name = "all"
    within: Area | tuple[Area, ...] = ()  # a selection, outside which nothing changes
    temperature: Kelvin | None = None
    moisture: Fraction = 0.0  # of all the water that the grains can hold
    keep_art: bool = False
    keep_air: bool = False

    @property
    def areas(self) -> tuple[Area, ...]:
        return (self.within,) if isinstance(self.within, Area) else self.within

    @property
    def spares_art(self) -> bool:
        """Whether cells that stay solid keep the artwork that they had."""
        return self.keep_art

    def named_materials(self) -> dict[str, str]:
        named = {f"{place}.material": area.material for place, area in self._placed_areas() if area.material}
        return named if self.over == "all" else {".over": self.over, **named}

    def shifted(self, frame: Region) -> Self:
        return replace(super().shifted(frame), within=tuple(shifted(area, frame) for area in self.areas))

    def revise(self, settings: Settings) -> Settings:
        for place, area in self._placed_areas():
            with errors.within(place):
                area.check()
        return super().revise(settings)

    def canvas(self, world: World) -> "Canvas":
        return Canvas(world, self, selected(world, self.areas) if self.areas else None)

    def _placed_areas(self) -> list[tuple[str, Area]]:
        if isinstance(self.within, Area):
            return [(".within", self.within)]
        return [(f".within[{nth}]", area) for nth, area in enumerate(self.within)]


class Canvas:
    """A world, as one painting may change it."""

    def __init__(self, world: World, painting: Painting, selection: Selection | None = None) -> None:
        self.world, self._selection = world, selection
        self.region = world.cells.region if selection is None else selection.region
        self.only = None if painting.over == "all" else world.settings.materials.id_of(painting.over)
        over, kelvin = EVERYTHING if self.only is None else self.only, painting.temperature
        temperature = 0 if kelvin is None else coded(kelvin)
        self.style = Style(over, painting.keep_air, painting.spares_art, temperature, float(painting.moisture))

    def tiles(self, region: Region) -> list[Region]:
        return region.clipped(self.region).tiles(PERIOD)

    def selected(self, tile: Region, where: Mask) -> Mask:
        return where if self._selection is None else where & self._selection.over(tile)

    def allowed(self, tile: Region, where: Mask) -> Mask:
        """Those of some cells whose present material may be painted over."""
        narrow(self.world.cells.grid, tile.x, tile.y, where := where.copy(), self.style)
        return where

    def stamp(self, tile: Region, where: Mask, material: int | NDArray[np.uint8]) -> Mask:
        """Paints those cells of one tile that are selected and allowed, and returns them."""
        world, where = self.world, self.selected(tile, where)
        if world.tick and world.bodies.all():
            world.bodies.erase(tile, where & (material == 0), self.only)
        if world.solids.cells.size:
            world.solids.erase(tile, where & (material == 0), self.only)
        where = np.array(np.broadcast_to(where, (tile.height, tile.width)), order="C")
        stamp(world.core.record(), tile.x, tile.y, where, tile_ids(material, where), self.style)
        return where


class Coat(Painting, frozen=True, kw_only=True):
    """A painting in one material."""

    material: Name

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material, **super().named_materials()}

    def apply(self, world: World) -> None:
        canvas, material = self.canvas(world), world.settings.materials.id_of(self.material)
        for tile, where in self.reach(world, canvas.region):
            canvas.stamp(tile, where, material)

    def reach(self, world: World, within: Region) -> Iterator[tuple[Region, Mask]]:
        """The cells that it would paint if all were allowed, a tile at a time."""
        raise NotImplementedError


class Shape(Coat, frozen=True, kw_only=True):
    """A coat whose cells do not depend on the world."""

    def reach(self, world: World, within: Region) -> Iterator[tuple[Region, Mask]]:
        return self.covered(within)

    def covered(self, within: Region) -> Iterator[tuple[Region, Mask]]:
        """The cells of the shape, a tile at a time."""
        for tile in self.bounds().clipped(within).tiles(PERIOD):
            yield tile, self.mask(tile)

    def bounds(self) -> Region:
        raise NotImplementedError

    def mask(self, tile: Region) -> Mask:
        raise NotImplementedError


class Rect(Shape, frozen=True, kw_only=True, tag="rect"):
    at: Cell
    size: Extent

    def bounds(self) -> Region:
        return Region(*self.at, *self.size)

    def mask(self, tile: Region) -> Mask:
        return np.ones((tile.height, tile.width), np.bool_)


class Circle(Shape, frozen=True, kw_only=True, tag="circle"):
    at: Point
    radius: Radius

    def bounds(self) -> Region:
        return shapes.around([self.at], math.ceil(self.radius))

    def mask(self, tile: Region) -> Mask:
        return shapes.disc(tile, self.at, self.radius)


class Ellipse(Rect, frozen=True, kw_only=True, tag="ellipse"):
    """The cells whose centres lie in the ellipse that fills a rectangle."""

    def mask(self, tile: Region) -> Mask:
        return shapes.ellipse(tile, self.bounds())


class Stroke(Shape, frozen=True, kw_only=True, tag="stroke"):
    """A brush dragged through the points. However thin, it leaves no gap, unless it is a spray."""

    points: Annotated[tuple[Point, ...], Meta(min_length=1)]
    radius: Radius = 0.0
    brush: BrushShape = "round"

    def bounds(self) -> Region:
        return shapes.around(self.points, math.ceil(self.radius) + 1)

    def mask(self, tile: Region) -> Mask:
        covered = shapes.stroke(tile, self.points, self.radius, square=self.brush == "square")
        return shapes.sprayed(covered, tile, self.points[-1], self.tick) if self.brush == "spray" else covered


class Polygon(Shape, frozen=True, kw_only=True, tag="polygon"):
    """Its points lie on cell corners, and it holds the cells whose centres are inside."""

    points: Annotated[tuple[Point, ...], Meta(min_length=3)]

    def bounds(self) -> Region:
        return shapes.around(self.points, 0)

    def mask(self, tile: Region) -> Mask:
        return shapes.polygon(tile, self.points)


class Pattern(Painting, frozen=True, kw_only=True, tag="grid"):
    """Cells drawn as text. A space or a dot that is not in the legend leaves its cell alone."""

    at: Cell = (0, 0)
    rows: tuple[str, ...]
    legend: dict[Character, Name]
    size: Extent | None = None

    def named_materials(self) -> dict[str, str]:
        return {**{f".legend.{key}": name for key, name in self.legend.items()}, **super().named_materials()}

    def revise(self, settings: Settings) -> Settings:
        check_legend(self.rows, self.legend)
        return super().revise(settings)

    def apply(self, world: World) -> None:
        canvas = self.canvas(world)
        for tile, where, ids in self.drawn(world.settings.materials, canvas.region):
            canvas.stamp(tile, where, ids)

    def drawn(self, materials: MaterialTable, within: Region) -> Iterator[tuple[Region, Mask, Ids]]:
        """Its cells and their materials, a tile at a time."""
        width, height = max(map(len, self.rows), default=0), len(self.rows)
        ids = {" ": -1, ".": -1} | {key: materials.id_of(name) for key, name in self.legend.items()}
        rows, (x, y) = [np.array([*map(ids.get, row), -1], np.int16) for row in self.rows], self.at
        for tile in Region(x, y, *(self.size or (width, height))).clipped(within).tiles(PERIOD) if width else ():
            columns = np.arange(tile.x - x, tile.right - x) % width
            drawn = np.array(
                [rows[(row - y) % height].take(columns, mode="clip") for row in range(tile.y, tile.bottom)]
            )
            yield tile, drawn >= 0, np.maximum(drawn, 0).astype(np.uint8)


def check_legend(rows: Iterable[str], legend: Iterable[str]) -> None:
    known = {*legend, " ", "."}
    for nth, row in enumerate(rows):
        if missing := set(row) - known:
            raise InputError(f"{min(missing)!r} is not in the legend", f".rows[{nth}]")
