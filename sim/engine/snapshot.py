"""A world's contents, compressed in blocks that successive snapshots share."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import zstandard
from numpy.typing import NDArray

from sim.actors.saved import SavedActors
from sim.base import progress
from sim.base.errors import InputError, unknown
from sim.base.packing import checked, pack
from sim.base.units import Region
from sim.cells.grid import CHUNK, MATERIAL_MASK, RECORD, REPAINT
from sim.cells.shades import PERIOD, fresh_shades
from sim.world.world import World

BLOCK = PERIOD
MATTER, STATE = "matter", "state"

Blocks = Mapping[tuple[int, int], bytes]
"""One plane, by the top-left cell of each block. A block that is left out is all zero."""


@dataclass(frozen=True, kw_only=True)
class Snapshot:
    tick: int = 0
    active: int = 0
    last_change: int = 0
    materials: Mapping[str, int] = field(default_factory=dict)  # the id that each has in `planes`
    planes: Mapping[str, Blocks] = field(default_factory=dict)  # MATTER, STATE and layers, by name
    actors: SavedActors = field(default_factory=SavedActors)


def take(world: World, previous: Snapshot | None = None) -> Snapshot:
    """The world as it is. `previous` is the last snapshot taken of it or restored to it, and lends unchanged blocks."""
    cells, table = world.cells, world.settings.materials
    changed = cells.take_touched(RECORD)
    if previous is None or any(table.id_of(name) != number for name, number in previous.materials.items()):
        previous, changed = Snapshot(), np.ones_like(changed)
    tiles = [_block(world, x, y) for y, x in np.unique(np.argwhere(changed) * CHUNK // BLOCK * BLOCK, axis=0).tolist()]
    sources = {MATTER: cells.matter, STATE: cells.state} | {layer.name: cells.layer(layer) for layer in cells.slots}
    compressor, planes = zstandard.ZstdCompressor(level=1, write_checksum=True), {}
    for name, plane in sources.items():
        planes[name] = blocks = dict(previous.planes.get(name, {}))
        for tile in progress.tracked(tiles):
            old = blocks.pop(tile[:2], None)
            if (values := plane[tile.slices]).any():
                new = pack(_split(regrained(values, tile) if name == MATTER else values), compressor)
                blocks[tile[:2]] = old if old == new else new
    return Snapshot(
        tick=world.tick,
        active=world.active,
        last_change=world.last_change,
        materials={table.names[number]: number for number in np.flatnonzero(cells.grid.seen).tolist()},
        planes=planes,
        actors=world.saved_actors(),
    )


def restore(world: World, snapshot: Snapshot) -> None:
    """Fills a new world. A snapshot from a file can hold anything, so none of it reaches the grid unchecked."""
    cells, layers = world.cells, world.settings.catalogue.layers()
    ids = np.full(MATERIAL_MASK + 1, -1, np.int16)
    for name, number in {"air": 0, **snapshot.materials}.items():
        ids[number] = world.settings.materials.id_of(name, ".materials")
    for name, blocks in snapshot.planes.items():
        if name not in (MATTER, STATE, *layers):
            raise unknown("plane", name, [MATTER, STATE, *layers], ".planes")
        if blocks:
            plane = cells.matter if name == MATTER else cells.state if name == STATE else cells.layer(layers[name])
            for (x, y), data in progress.tracked(blocks.items()):
                tile = _block(world, x, y)
                values = _join(data, plane[tile.slices], f".planes.{name}")
                plane[tile.slices] = regrained(values, tile) if name == MATTER else values
    for x, y in {*snapshot.planes.get(MATTER, ()), *snapshot.planes.get(STATE, ())}:
        _adopt(world, _block(world, x, y), ids)
    cells.take_touched(RECORD)
    cells.touch(cells.region, REPAINT)
    cells.wake(cells.region)
    world.tick, world.active, world.last_change = snapshot.tick, snapshot.active, snapshot.last_change
    world.restore_actors(snapshot.actors)


def _block(world: World, x: int, y: int) -> Region:
    tile = Region(x, y, BLOCK, BLOCK).clipped(world.cells.region)
    if tile.empty or x % BLOCK or y % BLOCK or min(x, y) < 0:
        raise InputError(f"no block of a {world.size[0]}×{world.size[1]} world starts at {x}, {y}", ".planes")
    return tile


def _adopt(world: World, tile: Region, ids: NDArray[np.int16]) -> None:
    """Gives a restored block this world's material ids."""
    renumbered = ids.take(world.cells.material[tile.slices])
    if renumbered.min() < 0:
        raise InputError("a cell holds a material that is not listed", ".materials")
    world.cells.material[tile.slices] = renumbered
    world.cells.derive(tile)


def regrained(matter: NDArray[np.uint32], tile: Region) -> NDArray[np.uint32]:
    """Cancels the shades of cells that were painted at the start, so that they compress. It is its own inverse."""
    return matter ^ fresh_shades(tile) * (matter & MATERIAL_MASK != 0)


def _split(values: NDArray[Any]) -> bytes:
    """Every value's low byte, then every value's next byte, and so on."""
    return b"".join((values >> 8 * nth).astype(np.uint8).tobytes() for nth in range(values.itemsize))


def _join(data: bytes, like: NDArray[Any], place: str) -> NDArray[Any]:
    raw = checked(data, like.nbytes, "a block is damaged, or was saved from a world of another size", place)
    values = np.zeros(like.shape, like.dtype)
    for nth, part in enumerate(np.frombuffer(raw, np.uint8).reshape(-1, *like.shape)):
        values |= part.astype(like.dtype) << 8 * nth
    return values
