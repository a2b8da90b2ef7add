"""Paintings that depend on cells: those of a clipping, or those already in the world."""

from collections.abc import Iterator

import numpy as np

from sim.base.errors import within
from sim.base.units import Cell, Name, Region
from sim.cells.grid import KIND_MASK, MATERIAL_MASK
from sim.cells.layers import ART
from sim.cells.masks import Mask
from sim.cells.runs import Runs
from sim.cells.shades import PERIOD
from sim.edits.painting import Painting
from sim.model.clipping import Clipping
from sim.model.settings import Settings
from sim.world.world import World


class Paste(Painting, frozen=True, kw_only=True, tag="paste"):
    """Paints a clipping, with its grain, amounts and artwork. Its air leaves the world alone."""

    at: Cell = (0, 0)
    cells: Clipping

    def named_materials(self) -> dict[str, str]:
        listed = {f".cells.materials[{nth}]": name for nth, name in enumerate(self.cells.materials)}
        return listed | super().named_materials()

    def revise(self, settings: Settings) -> Settings:
        with within(".cells"):
            self.cells.planes()
        return super().revise(settings)

    def apply(self, world: World) -> None:
        cells, (matter, art), table = world.cells, self.cells.planes(), self.cells.ids(world.settings.materials)
        for tile in Region(*self.at, *self.cells.size).clipped(cells.region).tiles(PERIOD):
            part = tile.moved(-self.at[0], -self.at[1]).slices
            ids = table[matter[part] & MATERIAL_MASK]
            if (painted := self.stamp(world, tile, ids != 0, ids)).any():
                np.copyto(cells.matter[tile.slices], matter[part] >> 8 << 8 | ids, where=painted)
                cells.derive(tile)
                if art[part].any():
                    np.copyto(cells.layer(ART)[tile.slices], art[part], where=painted)


class Fill(Painting, frozen=True, kw_only=True, tag="fill"):
    """Paints all the cells that are joined by their sides to the one `at`, and hold the same material."""

    material: Name
    at: Cell

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material, **super().named_materials()}

    def apply(self, world: World) -> None:
        material = world.settings.materials.id_of(self.material)
        for tile, where in flooded(world, self.at, world.cells.region):
            self.stamp(world, tile, where, material)


def flooded(world: World, at: Cell, within: Region) -> Iterator[tuple[Region, Mask]]:
    """The cells that a fill reaches without leaving a region, a tile at a time."""
    within = within.clipped(world.cells.region)
    if not (seed := Region(*at, 1, 1).clipped(within)).empty:
        runs = Runs(world.size[1], [world.cells.state[seed.slices].item() & KIND_MASK], by_material=True)
        runs.update(world.cells.grid, within)
        part = runs.parts(seed).item()
        for tile in within.tiles(PERIOD):
            yield tile, runs.parts(tile) == part
