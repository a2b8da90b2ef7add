"""A rectangle of cells, apart from any world: what is copied, pasted and kept as a stamp."""

from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_MATERIALS, check_size
from sim.base.packing import checked, pack
from sim.base.units import Extent, Name, Region
from sim.cells.grid import MATERIAL_MASK
from sim.cells.layers import ART
from sim.cells.masks import Mask
from sim.cells.store import Cells
from sim.model.materials import MaterialTable

_DAMAGED = "the cells are damaged, or are not of this size"
_NOT_MATERIAL = np.uint32(0xFFFFFFFF ^ MATERIAL_MASK)


class Planes(NamedTuple):
    matter: NDArray[np.uint32]  # as in the grid, but each material is its position in the clipping's own list
    art: NDArray[np.uint32]

    @property
    def numbers(self) -> NDArray[np.uint8]:
        return self.matter.astype(np.uint8)


class Clipping(Struct, frozen=True, omit_defaults=True):
    size: Extent
    materials: Annotated[tuple[Name, ...], Meta(min_length=1, max_length=MAX_MATERIALS)]
    data: bytes  # Zstandard: four bytes a cell of matter, then four of artwork
    layers: dict[Name, bytes] = {}  # the others, by name, likewise at four bytes a cell

    @classmethod
    def cut(
        cls, cells: Cells, table: MaterialTable, region: Region, plain: bool = False, where: Mask | None = None
    ) -> "Clipping":
        """The region lies in the world. A `plain` one has only materials, which takes far less room."""
        ids = cells.material[region.slices] if where is None else cells.material[region.slices] * where
        used = [number for number in np.flatnonzero(cells.grid.seen).tolist() if number and (ids == number).any()]
        numbers = np.zeros(MAX_MATERIALS, np.uint8)
        numbers[used] = np.arange(1, len(used) + 1)
        planes, layers = np.zeros((2, *ids.shape), "<u4"), {}
        planes[0] = numbers[ids] if plain else (cells.matter[region.slices] & _NOT_MATERIAL | numbers[ids]) * (ids != 0)
        for layer in () if plain else cells.slots:
            values = cells.layer(layer)[region.slices] * (ids != 0)
            if layer == ART:
                planes[1] = values
            elif values.any():
                layers[layer.name] = pack(values.astype("<u4").tobytes())
        names = tuple(table.names[number] for number in (0, *used))
        return cls(region[2:], names, pack(planes.data), layers)

    @classmethod
    def of(cls, planes: NDArray[np.uint32], materials: tuple[str, ...]) -> "Clipping":
        return cls((planes.shape[2], planes.shape[1]), materials, pack(planes.data))

    def check(self) -> None:
        self.planes()
        for name in self.layers:
            self.layer(name)

    def layer(self, name: str) -> NDArray[np.uint32]:
        width, height = self.size
        raw = checked(self.layers[name], 4 * width * height, _DAMAGED, f".layers.{name}")
        return np.frombuffer(raw, "<u4").reshape(height, width)

    def planes(self) -> Planes:
        width, height = self.size
        check_size(width, height, ".size")
        raw = checked(self.data, 8 * width * height, _DAMAGED, ".data")
        planes = Planes(*np.frombuffer(raw, "<u4").reshape(2, height, width))
        if planes.numbers.max(initial=0) >= len(self.materials):
            raise InputError("a cell holds a material that is not listed", ".materials")
        return planes
