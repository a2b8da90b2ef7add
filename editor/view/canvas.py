"""The window's copy of the picture, in tiles small enough for any texture or image."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from editor.frame import PixelPatch
from sim.base.units import Region

TILE = 512


@dataclass(eq=False)
class Tile:
    region: Region
    rgba: NDArray[np.uint8]
    stale_rows: range  # those that have changed since a view last cleared this


class Canvas:
    def __init__(self, size: tuple[int, int]) -> None:
        self.region = Region(0, 0, *size)
        self._tiles: dict[tuple[int, int], Tile] = {}

    def apply(self, patch: PixelPatch) -> None:
        for part in patch.region.tiles(TILE):
            tile = self._tile(part.x // TILE, part.y // TILE)
            inside = part.moved(-tile.region.x, -tile.region.y)
            tile.rgba[inside.slices] = patch.rgba[part.slices_in(patch.region)]
            rows = tile.stale_rows or range(inside.y, inside.bottom)
            tile.stale_rows = range(min(rows.start, inside.y), max(rows.stop, inside.bottom))

    def tiles(self, view: Region) -> Iterator[Tile]:
        """Those in view that have been painted."""
        for part in view.clipped(self.region).tiles(TILE):
            if tile := self._tiles.get((part.x // TILE, part.y // TILE)):
                yield tile

    def _tile(self, column: int, row: int) -> Tile:
        if (column, row) not in self._tiles:
            region = Region(column * TILE, row * TILE, TILE, TILE).clipped(self.region)
            blank = np.full((region.height, region.width, 4), (20, 26, 44, 255), np.uint8)
            self._tiles[column, row] = Tile(region, blank, range(region.height))
        return self._tiles[column, row]
