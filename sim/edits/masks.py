"""An edit that paints any set of cells, such as a sprite's."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from sim.base.units import Cell, Extent, Region
from sim.cells.masks import Mask
from sim.cells.shades import PERIOD
from sim.cells.sprites import PlacedSprite
from sim.edits.painting import Shape
from sim.edits.selection import bit_rows, pack_bits
from sim.model.settings import Settings


class Stencil(Shape, frozen=True, kw_only=True, tag="mask"):
    """Paints the cells whose bits are set, and leaves the others alone."""

    at: Cell = (0, 0)
    size: Extent
    bits: bytes  # as for `pack_bits`

    @classmethod
    def of(cls, sprite: PlacedSprite, within: Region, material: str, **fields: Any) -> "Stencil":
        """The cells that a sprite covers, of those `within` a world. It holds no angle, so it replays anywhere."""
        region = sprite.box.clipped(within)
        cells = np.zeros((region.height, region.width), np.bool_)
        for tile in region.tiles(PERIOD):
            cells[tile.slices_in(region)] = sprite.covers(tile)
        return cls(material=material, at=region[:2], size=region[2:], bits=pack_bits(cells), **fields)

    def revise(self, settings: Settings) -> Settings:
        bit_rows(self.bits, self.size)
        return super().revise(settings)

    def bounds(self) -> Region:
        return Region(*self.at, *self.size)

    def covered(self, within: Region) -> Iterator[tuple[Region, Mask]]:
        rows = bit_rows(self.bits, self.size)
        for tile in self.bounds().clipped(within).tiles(PERIOD):
            part = tile.moved(-self.at[0], -self.at[1])
            cells = np.unpackbits(rows[part.y : part.bottom, part.x // 8 : (part.right + 7) // 8], axis=1)
            yield tile, cells[:, part.x % 8 :][:, : part.width].astype(np.bool_)
