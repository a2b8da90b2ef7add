"""The outlines of any array of cells."""

from collections.abc import Collection, Iterator
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.geometry import tracing
from sim.cells.labelling import label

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
    inner = np.zeros_like(around)
    inner[1:-1, 1:-1] = around[1:-1, 1:-1]
    edges = 2 * (np.count_nonzero(inner[1:] != inner[:-1]) + np.count_nonzero(inner[:, 1:] != inner[:, :-1]))
    if not edges:
        return []
    steps = np.zeros((edges + edges // 4, len(tracing.STEP_COLUMNS)), np.int64)
    rings = np.zeros((edges // 4, len(tracing.RING_COLUMNS)), np.int64)
    corners = (around.shape[0] - 1, around.shape[1] - 1)
    rings = rings[: tracing.trace(label(inner, corners=False)[0], around, np.zeros(corners, np.bool_), steps, rings)]
    pinned = np.zeros(corners, np.bool_)
    if keep:
        for x, y in steps[steps[:, tracing.TURN] != 0, : tracing.Y + 1].tolist():
            pinned[y, x] = (x, y) in keep
    while True:
        tracing.simplify(steps, rings, float(tolerance), pinned, np.zeros(corners, np.int32))
        if not (crossed := _crossed_corners(steps, pinned)):
            return _assemble(steps, rings)
        for x, y in crossed:
            pinned[y, x] = True


def _crossed_corners(steps: tracing.Table, pinned: NDArray[np.bool_]) -> list[tuple[int, int]]:
    """The corners where two rings of one part touched, and cross now that they are simplified.

    Each ring counts such a corner as its own, so may cut it off. Pinning them all beforehand would also change rings
    that do not cross, and with them the results of released versions.
    """
    lefts = np.flatnonzero(steps[:, tracing.TURN] < 0)
    lefts = lefts[~pinned[steps[lefts, tracing.Y], steps[lefts, tracing.X]]]
    places = steps[lefts, tracing.Y] * pinned.shape[1] + steps[lefts, tracing.X]
    order, kept = np.argsort(places), np.flatnonzero(steps[:, tracing.KEPT])

    def edges_at(step: int) -> Iterator[Edge]:
        near = kept[np.searchsorted(kept, step) - 1 : np.searchsorted(kept, step, "right") + 1]
        return pairwise((x, y) for x, y in steps[near, : tracing.Y + 1].tolist())

    touching = (lefts[order[nth : nth + 2]] for nth in np.flatnonzero(np.diff(places[order]) == 0))
    return [
        (steps[ours, tracing.X], steps[ours, tracing.Y])
        for ours, theirs in touching
        if any(_straddles(a, b) and _straddles(b, a) for a, b in product(edges_at(ours), edges_at(theirs)))
    ]


def _straddles(edge: Edge, line: Edge) -> bool:
    return turn(*line, edge[0]) * turn(*line, edge[1]) < 0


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
