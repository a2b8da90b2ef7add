"""Paintings that depend on cells: those of a clipping, or those already in the world."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Annotated, Any, Self

import numpy as np
from msgspec import Meta, structs
from numpy.typing import NDArray

from sim.base.errors import within
from sim.base.units import Cell, Region
from sim.cells.grid import MATERIAL_MASK
from sim.cells.layers import ART, SHARED_LAYERS, TEMPERATURE, Layer
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD
from sim.edits.orientation import Orientation
from sim.edits.painting import Canvas, Coat, Painting
from sim.edits.selection import flooded, selected
from sim.model.clipping import Clipping
from sim.model.settings import Settings
from sim.physics.heat.units import LATENT
from sim.physics.liquid.drops import VELOCITY
from sim.physics.remanence import REMANENCE
from sim.world.world import World


class Placing(Painting, frozen=True, kw_only=True):
    """Puts cells down with all that they hold, at rest, and perhaps flipped and turned. Their air covers nothing."""

    flip_x: bool = False
    flip_y: bool = False
    turns: Annotated[int, Meta(ge=-3, le=3)] = 0  # quarters, clockwise, after the flips

    @property
    def orientation(self) -> Orientation:
        return Orientation(self.flip_x, self.flip_y, self.turns % 4)

    def _with_twins(self, settings: Settings, names: Iterable[str]) -> Settings:
        table = self.orientation.with_twins(settings.materials, names)
        return settings if table is settings.materials else replace(settings, materials=table)

    def planes(self, settings: Settings, clipping: Clipping) -> tuple[NDArray[Any], dict[Layer, NDArray[Any]]]:
        """The clipping's `matter` and layers, as they are to lie in a world."""
        orientation, table = self.orientation, settings.materials
        matter, art = map(orientation.plane, clipping.planes())
        numbers = table.ids_of(orientation.twin(table, name) or name for name in clipping.materials)
        layers = {ART: art} | {
            layer: orientation.plane(clipping.layer(layer.name))
            for layer in self._layers_kept(settings)
            if layer.name in clipping.layers
        }
        if REMANENCE in layers:
            layers[REMANENCE] = orientation.remanence(layers[REMANENCE])
        return matter >> 8 << 8 | numbers[matter & MATERIAL_MASK], layers

    def _lay(self, canvas: Canvas, clipping: Clipping, place: Region) -> None:
        cells, (matter, layers) = canvas.world.cells, self.planes(canvas.world.settings, clipping)
        for tile in canvas.tiles(place):
            part = tile.slices_in(place)
            ids = matter[part].astype(np.uint8)
            if (painted := canvas.stamp(tile, ids != 0, ids)).any():
                np.copyto(cells.matter[tile.slices], matter[part], where=painted)
                cells.derive(tile)
                for layer, values in layers.items():
                    if values[part].any():  # only art that `keep_art` has spared is not 0 by now
                        plane = cells.layer(layer)[tile.slices]
                        np.copyto(plane, values[part], "unsafe", where=painted & (plane == 0))

    def _layers_kept(self, settings: Settings) -> list[Layer]:
        """Those that the scene's rules use. A velocity means nothing apart from the memory of the cell that had it."""
        owned = (layer for family in settings.versions for layer in settings.version(family).layers)
        lost = (VELOCITY,) if self.temperature is None else (VELOCITY, TEMPERATURE, LATENT)
        return [layer for layer in (*SHARED_LAYERS, *owned) if layer not in lost]


class Paste(Placing, frozen=True, kw_only=True, tag="paste"):
    """Paints a clipping. It is turned about its middle."""

    at: Cell = (0, 0)
    cells: Clipping

    def named_materials(self) -> dict[str, str]:
        listed = {f".cells.materials[{nth}]": name for nth, name in enumerate(self.cells.materials)}
        return listed | super().named_materials()

    def revise(self, settings: Settings) -> Settings:
        with within(".cells"):
            self.cells.check()
        return self._with_twins(super().revise(settings), self.cells.materials)

    def apply(self, world: World) -> None:
        self._lay(self.canvas(world), self.cells, self.place)

    @property
    def place(self) -> Region:
        return self.orientation.region(Region(*self.at, *self.cells.size))


class Transform(Placing, frozen=True, kw_only=True, tag="transform"):
    """Lifts the cells `within` a selection, turns them about its middle, and puts them down `by` so far away."""

    by: Cell = (0, 0)
    copy: bool = False

    def shifted(self, frame: Region) -> Self:
        return structs.replace(super().shifted(frame), by=self.by)

    def revise(self, settings: Settings) -> Settings:
        return self._with_twins(super().revise(settings), settings.materials.names)

    def apply(self, world: World) -> None:
        if not (lifted := selected(world, self.areas)):
            return
        cells, source = world.cells, lifted.region
        clipping = Clipping.cut(cells, world.settings.materials, source, where=lifted.mask)
        for tile in () if self.copy else source.tiles(PERIOD):
            cells.paint(tile, lifted.over(tile) & (cells.material[tile.slices] != 0), 0)
        self._lay(Canvas(world, self), clipping, self.orientation.region(source).moved(*self.by))


class Fill(Coat, frozen=True, kw_only=True, tag="fill"):
    """Paints all the cells that are joined by their sides to the one `at`, and hold the same material."""

    at: Cell
    level: bool = False  # it never rises above the row of `at`

    def reach(self, world: World, within: Region) -> Iterator[tuple[Region, Mask]]:
        return flooded(world, self.at, self.limit(within))

    def limit(self, within: Region) -> Region:
        """The part of a region that it may spread through."""
        below = within._replace(y=self.at[1], height=within.bottom - self.at[1])
        return within.clipped(below) if self.level else within
