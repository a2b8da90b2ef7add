"""The outlines of any array of cells."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Arena
from sim.cells.geometry import tracing
from sim.cells.geometry.rings import RINGS, STEPS, find_rings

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


def outlines(
    values: NDArray[np.uint8] | NDArray[np.bool_],
    tolerance: float,
    bordered: bool = False,
    keep: Collection[Vertex] = (),
) -> list[Outline]:
    """The outline of each part, on cell corners. Nothing is dropped, and no rings cross, at any tolerance.

    If `bordered`, the outermost cells are not traced: they only say what lies beyond the others. Wherever the
    exact outline turns at one of `keep`, so does the simplified one.
    """
    around = np.require(values if bordered else np.pad(values, 1), np.uint8, ("C", "W"))
    arena, corners = Arena(), np.array(list(keep), np.float64).reshape(-1, 2)
    total = find_rings(arena.directory, around, tolerance, corners)
    rings = arena[RINGS][:total]
    found = _assemble(arena[STEPS][: rings[-1, tracing.END] + 1], rings) if total else []
    arena.forget()
    return found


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


def turn(a: Vertex, b: Vertex, c: Vertex) -> float:
    """Twice the triangle's area, positive if it runs clockwise."""
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def signed_area(ring: Ring) -> float:
    """Positive for a ring that runs clockwise on screen."""
    return sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in edges_of(ring)) / 2
