"""The shapes that stand for one chunk of terrain."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from sim.bodies.convex import triangles
from sim.bodies.outlines import Ring, outlines
from sim.cells.grid import CHUNK, STATIC
from sim.cells.store import Cells
from sim.units import Region

Chunk = tuple[int, int]
"""Its column and row."""


class Shaping(NamedTuple):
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


def colliders(cells: Cells, chunk: Chunk, shaping: Shaping) -> tuple[Collider, ...]:
    """They depend on the chunk's static cells and those that border it, and on nothing else."""
    window = chunk_region(chunk).grown(1)
    part = window.clipped(cells.region)
    ids = np.zeros((window.height, window.width), np.uint8)
    ids[part.slices_in(window)] = cells.material[part.slices] * (cells.kinds(part) == STATIC)
    return _shape(ids.tobytes(), shaping)


@lru_cache(maxsize=2048)
def _shape(ids: bytes, shaping: Shaping) -> tuple[Collider, ...]:
    found = outlines(np.frombuffer(ids, np.uint8).reshape(CHUNK + 2, -1), shaping.tolerance, bordered=True)
    if shaping.form == "triangles":
        return tuple(Collider(outline.value, points) for outline in found for points in triangles(outline))
    return tuple(Collider(outline.value, edge) for outline in found for edge in outline.exposed)
