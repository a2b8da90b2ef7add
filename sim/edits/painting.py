"""Edits that paint cells."""

import math
from collections.abc import Iterable, Iterator
from typing import Annotated, Literal, get_args

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.units import Cell, Extent, Kelvin, Name, Point, Radius, Region
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD
from sim.edits import shapes
from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.physics.heat import assignment
from sim.world.world import World

Character = Annotated[str, Meta(min_length=1, max_length=1)]
BrushShape = Literal["round", "square", "spray"]

BRUSHES = get_args(BrushShape)


class Painting(Edit, frozen=True, kw_only=True):
    """An edit that only changes cells, and so can be flattened into a scene's start."""

    over: Name = "all"
    temperature: Kelvin | None = None

    def named_materials(self) -> dict[str, str]:
        return {} if self.over == "all" else {".over": self.over}

    def stamp(self, world: World, tile: Region, where: Mask, material: int | NDArray[np.uint8]) -> Mask:
        """Paints those cells of one tile that `over` allows, and returns them."""
        cells = world.cells
        only = None if self.over == "all" else world.settings.materials.id_of(self.over)
        if world.tick and world.bodies.all():
            world.bodies.erase(tile, where & (material == 0), only)
        if world.solids.cells.size:
            world.solids.erase(tile, where & (material == 0), only)
        if only is not None:
            where = where & (cells.material[tile.slices] == only)
        cells.paint(tile, where, material, world.tick)
        if self.temperature is not None:
            assignment.set_cells(world, tile, where, self.temperature)
        return where


class Shape(Painting, frozen=True, kw_only=True):
    """A painting in one material."""

    material: Name

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material, **super().named_materials()}

    def apply(self, world: World) -> None:
        material = world.settings.materials.id_of(self.material)
        for tile, where in self.covered(world.cells.region):
            self.stamp(world, tile, where, material)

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
        return shapes.capsule(tile, self.at, self.at, self.radius)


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
        covered = shapes.stroke(
            tile, self.points, self.radius, shapes.smear if self.brush == "square" else shapes.capsule
        )
        return covered & shapes.speckles(tile, self.points[-1], self.tick) if self.brush == "spray" else covered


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
        width, height = max(map(len, self.rows), default=0), len(self.rows)
        if width == 0:
            return
        ids = {" ": -1, ".": -1} | {key: world.settings.materials.id_of(name) for key, name in self.legend.items()}
        rows = [np.array([*map(ids.get, row), -1], np.int16) for row in self.rows]
        x, y = self.at
        for tile in Region(x, y, *(self.size or (width, height))).clipped(world.cells.region).tiles(PERIOD):
            columns = np.arange(tile.x - x, tile.right - x) % width
            drawn = np.array(
                [rows[(row - y) % height].take(columns, mode="clip") for row in range(tile.y, tile.bottom)]
            )
            self.stamp(world, tile, drawn >= 0, np.maximum(drawn, 0).astype(np.uint8))


def check_legend(rows: Iterable[str], legend: Iterable[str]) -> None:
    known = {*legend, " ", "."}
    for nth, row in enumerate(rows):
        if missing := set(row) - known:
            raise InputError(f"{min(missing)!r} is not in the legend", f".rows[{nth}]")
