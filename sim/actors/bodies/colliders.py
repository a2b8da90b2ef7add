"""The shapes that stand for one chunk of terrain."""

import threading
from typing import Literal, NamedTuple

import numpy as np

from sim.base.units import Region
from sim.cells.geometry.convex import triangles
from sim.cells.geometry.outlines import Ring, outlines
from sim.cells.grid import CHUNK, STATIC
from sim.cells.store import Cells

Chunk = tuple[int, int]
"""Its column and row."""


_KEPT_COLLIDERS = 40_000
_COLLIDERS_A_KEY = 15  # what the copy of a chunk's cells counts for


class ColliderOptions(NamedTuple):
    form: Literal["triangles", "chains"]
    tolerance: float


class Collider(NamedTuple):
    material: int
    points: Ring  # from the chunk's top-left. Two make a segment, with the terrain on its right


def chunk_region(chunk: Chunk) -> Region:
    return Region(chunk[0] * CHUNK, chunk[1] * CHUNK, CHUNK, CHUNK)


def chunks_in(region: Region) -> list[Chunk]:
    columns, rows, width, height = region.coarsened(CHUNK)
    return [(column, row) for row in range(rows, rows + height) for column in range(columns, columns + width)]


def colliders(cells: Cells, chunk: Chunk, shaping: ColliderOptions) -> tuple[Collider, ...]:
    """They depend on the chunk's static cells and those that border it, and on nothing else."""
    window = chunk_region(chunk).grown(1)
    part = window.clipped(cells.region)
    ids = np.zeros((window.height, window.width), np.uint8)
    ids[part.slices_in(window)] = cells.material[part.slices] * (cells.kinds(part) == STATIC)
    return _recent.shape(ids.tobytes(), shaping)


def _shape(ids: bytes, shaping: ColliderOptions) -> tuple[Collider, ...]:
    found = outlines(np.frombuffer(ids, np.uint8).reshape(CHUNK + 2, -1), shaping.tolerance, bordered=True)
    if shaping.form == "triangles":
        return tuple(Collider(outline.value, points) for outline in found for points in triangles(outline))
    return tuple(Collider(outline.value, edge) for outline in found for edge in outline.exposed)


class _Recent:
    """The chunks shaped most recently. It is capped by weight, since a ragged chunk has far more than most."""

    def __init__(self) -> None:
        self._shapes: dict[tuple[bytes, ColliderOptions], tuple[Collider, ...]] = {}  # oldest first
        self._lock = threading.Lock()
        self.weight = 0

    def shape(self, ids: bytes, shaping: ColliderOptions) -> tuple[Collider, ...]:
        with self._lock:
            if (found := self._shapes.pop((ids, shaping), None)) is None:
                found = _shape(ids, shaping)
                self.weight += len(found) + _COLLIDERS_A_KEY
            self._shapes[ids, shaping] = found
            while self.weight > _KEPT_COLLIDERS:
                self.weight -= len(self._shapes.pop(next(iter(self._shapes)))) + _COLLIDERS_A_KEY
            return found


_recent = _Recent()
