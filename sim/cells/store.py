"""The owner of a grid's arrays, and everything that is done to them outside kernels."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sim.base.limits import MAX_MATERIALS
from sim.base.units import Edges, Region
from sim.cells import upkeep
from sim.cells.filling import fill, tile_ids
from sim.cells.grid import (
    AIR,
    AMOUNT_SHIFT,
    BAND,
    CHUNK,
    KIND_MASK,
    MARGIN_X,
    MARGIN_Y,
    RECORD,
    REPAINT,
    STATIC,
    TERRAIN,
    WALL_WEIGHT,
    Grid,
)
from sim.cells.layers import NO_SLOT, Layer
from sim.cells.masks import Mask
from sim.cells.presence import PresenceCache
from sim.jit.lanes import CACHE_LINE


class Cells:
    """A world's cells. `weight`, `state`, `matter` and `material` are height-by-width views, without the margin."""

    def __init__(self, width: int, height: int, materials: NDArray[Any], edges: Edges) -> None:
        self.region = Region(0, 0, width, height)
        pitch, rows, columns, bands = upkeep.layout_of(width, height)
        weight, state, matter = np.split(
            _aligned_zeros((6 * rows * pitch,), np.uint8), [rows * pitch, 2 * rows * pitch]
        )
        weight[:] = materials["weight"][0]
        self.grid = Grid(
            weight=weight,
            state=state,
            matter=matter.view(np.uint32),
            narrow=np.zeros((0, rows * pitch), np.uint16),
            wide=np.zeros((0, rows * pitch), np.uint32),
            marks=np.zeros((2, columns, rows), np.int64),
            awake=np.zeros((columns, bands), np.uint8),
            touched=np.full((-(-height // CHUNK), -(-width // CHUNK)), REPAINT | RECORD, np.uint8),
            materials=materials,
            seen=np.zeros(MAX_MATERIALS, np.uint8),
            width=width,
            height=height,
            pitch=pitch,
        )
        self.weight = self.view(self.grid.weight)
        self.state = self.view(self.grid.state)
        self.matter = self.view(self.grid.matter)
        self.material = self.view(self.grid.matter.view(np.uint8)[::4])
        self.slots: dict[Layer, int] = {}
        self.woken = 0  # cells woken from outside a kernel since the last tick
        self._columns_awake = self.grid.awake[:, 0]
        self._kinds = PresenceCache(_kinds_in)
        self.set_edges(edges)

    def view(self, plane: NDArray[Any]) -> NDArray[Any]:
        """A flat plane of the grid as a height-by-width array."""
        return plane.reshape(-1, self.grid.pitch)[self.region.moved(MARGIN_X, MARGIN_Y).slices]

    @property
    def asleep(self) -> bool:
        return 1 not in self._columns_awake.tobytes()

    def may_hold(self, kind: int) -> bool:
        """False only if no cell is of this kind."""
        return kind in self._kinds.of(self.grid)

    def kinds(self, region: Region) -> NDArray[np.uint8]:
        return self.state[region.slices] & KIND_MASK

    def amounts(self, region: Region) -> NDArray[np.uint32]:
        """How much each cell holds, where `FULL` is one cell's worth."""
        return self.matter[region.slices] >> AMOUNT_SHIFT

    # Layers

    def slot(self, layer: Layer) -> int:
        """The layer's row in `grid.narrow` or `grid.wide`. The first use allocates it, and replaces `grid`."""
        if layer not in self.slots:
            self._restack([*self.slots, layer], layer.bits)
        return self.slots[layer]

    def find(self, layer: Layer) -> int:
        """Like `slot`, but `NO_SLOT` for a layer that nothing has used."""
        return self.slots.get(layer, NO_SLOT)

    def layer(self, layer: Layer) -> NDArray[Any]:
        slot = self.slot(layer)
        return self.view((self.grid.narrow if layer.bits == 16 else self.grid.wide)[slot])

    def drop(self, layer: Layer) -> None:
        if layer in self.slots:
            self._restack([other for other in self.slots if other != layer], layer.bits)
            self.touch(self.region)

    def _restack(self, layers: list[Layer], bits: int) -> None:
        old = self.grid.narrow if bits == 16 else self.grid.wide
        stacked = [layer for layer in layers if layer.bits == bits]
        new = _aligned_zeros((len(stacked), old.shape[1]), old.dtype)
        for slot, layer in enumerate(stacked):
            if layer in self.slots:
                new[slot] = old[self.slots[layer]]
        self.slots = {layer: stacked.index(layer) if layer.bits == bits else self.slots[layer] for layer in layers}
        self.grid = self.grid._replace(narrow=new) if bits == 16 else self.grid._replace(wide=new)

    # Changes

    def paint(self, region: Region, where: Mask, material: int | NDArray[np.uint8], tick: int = 0) -> None:
        """Fills cells with fresh matter. The region lies in the world."""
        where = np.ascontiguousarray(np.broadcast_to(where, (region.height, region.width)))
        self.woken += fill(self.grid, region.x, region.y, where, tile_ids(material, where), tick, NO_SLOT)

    def derive(self, region: Region) -> None:
        """For cells whose `matter` has been written directly. The region lies in the world."""
        upkeep.derive(self.grid, region.box)

    def forget(self, kind: int) -> None:
        if self.may_hold(kind):
            upkeep.forget(self.grid, kind)
        self.touch(self.region, RECORD)

    def set_materials(self, materials: NDArray[Any], edges: Edges) -> None:
        """Takes a table in which the same materials have other properties."""
        before, after = self.grid.materials, materials
        self.grid, self._kinds = self.grid._replace(materials=after), PresenceCache(_kinds_in)
        if not np.array_equal(before[["kind", "weight"]], after[["kind", "weight"]]):
            self.derive(self.region)
            self.set_edges(edges)
        self.touch(self.region, REPAINT | RECORD | TERRAIN)

    def set_edges(self, edges: Edges) -> None:
        left, right, top, bottom = (side == "closed" for side in (edges.left, edges.right, edges.top, edges.bottom))
        grid, size, closed = self.grid, self.region[2:], (left, right, top, bottom)
        upkeep.fill_margin(grid.state.reshape(-1, grid.pitch), size, closed, AIR, STATIC)
        upkeep.fill_margin(grid.weight.reshape(-1, grid.pitch), size, closed, grid.materials["weight"][0], WALL_WEIGHT)

    # Bookkeeping

    def wake(self, region: Region) -> None:
        """Has the next tick visit a region, and all within reach of it."""
        if not (region := region.clipped(self.region)).empty:
            columns = slice((region.x + MARGIN_X) >> 6, ((region.right - 1 + MARGIN_X) >> 6) + 1)
            self.grid.awake[columns, (region.y + MARGIN_Y) // BAND : (region.bottom - 1 + MARGIN_Y) // BAND + 1] = 1
            self.grid.awake[columns, 0] = 1
            self.woken += region.width * region.height

    def touch(self, region: Region, flags: int = REPAINT | RECORD) -> None:
        if not (region := region.clipped(self.region)).empty:
            self.grid.touched[region.coarsened(CHUNK).slices] |= flags

    def take_touched(self, flag: int) -> Mask:
        """Which chunks carry a flag. Each flag has one reader, because reading clears it."""
        found = self.grid.touched & flag
        np.bitwise_xor(self.grid.touched, found, out=self.grid.touched)
        return found != 0


def _kinds_in(grid: Grid) -> frozenset[int]:
    return frozenset(grid.materials["kind"][grid.seen > 0].tolist())


def _aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """It starts a cache line, so that a row of a tile lies in as few as it can."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    block = np.zeros(size + CACHE_LINE, np.uint8)
    return block[-block.ctypes.data % CACHE_LINE :][:size].view(dtype).reshape(shape)
