"""The outlines of any array of cells."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.bodies import tracing
from sim.bodies.parts import label

Vertex = tuple[float, float]
Ring = tuple[Vertex, ...]
Edge = tuple[Vertex, Vertex]


class Outline(NamedTuple):
    """Cells of one value that are joined side to side. Every ring is simple, and has the cells on its right."""

    value: int
    outer: Ring
    holes: list[Ring]
    exposed: list[Edge]  # the edges that have nothing across them

    @property
    def rings(self) -> tuple[Ring, ...]:
        return self.outer, *self.holes

    @property
    def area(self) -> float:
        return sum(map(signed_area, self.rings))


def outlines(values: NDArray[np.uint8] | NDArray[np.bool_], tolerance: float, bordered: bool = False) -> list[Outline]:
    """The outline of each part, on cell corners. Nothing is dropped, and no rings cross, at any tolerance.

    If `bordered`, the outermost cells are not traced: they only say what lies beyond the others.
    """
    around = np.require(values if bordered else np.pad(values, 1), np.uint8, ("C", "W"))
    inner = np.zeros_like(around)
    inner[1:-1, 1:-1] = around[1:-1, 1:-1]
    edges = 2 * (np.count_nonzero(inner[1:] != inner[:-1]) + np.count_nonzero(inner[:, 1:] != inner[:, :-1]))
    if not edges:
        return []
    steps = np.zeros((edges + edges // 4, len(tracing.STEP_COLUMNS)), np.int64)
    rings = np.zeros((edges // 4, len(tracing.RING_COLUMNS)), np.int64)
    corners = (around.shape[0] - 1, around.shape[1] - 1)
    rings = rings[: tracing.trace(label(inner, corners=False)[0], around, np.zeros(corners, np.bool_), steps, rings)]
    tracing.simplify(steps, rings, float(tolerance), np.zeros(corners, np.bool_), np.zeros(corners, np.int32))
    return _assemble(steps, rings)


def _assemble(steps: tracing.Table, rings: tracing.Table) -> list[Outline]:
    kept = np.flatnonzero(steps[:, tracing.KEPT])
    vertices = [(x, y) for x, y in steps[kept, : tracing.Y + 1].tolist()]
    across = steps[kept, tracing.ACROSS].tolist()
    spans = np.searchsorted(kept, rings[:, : tracing.END + 1]).tolist()
    found: dict[int, Outline] = {}
    for (start, end), (part, value, is_hole) in zip(spans, rings[:, tracing.PART :].tolist(), strict=True):
        if is_hole:
            found[part].holes.append(tuple(vertices[start:end]))
        else:
            found[part] = Outline(value, tuple(vertices[start:end]), [], [])
        found[part].exposed.extend((vertices[at], vertices[at + 1]) for at in range(start, end) if not across[at])
    return list(found.values())


def edges_of(ring: Ring) -> Iterator[Edge]:
    return pairwise((*ring, ring[0]))


def signed_area(ring: Ring) -> float:
    """Positive for a ring that runs clockwise on screen."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges_of(ring)) / 2
