"""Cuts an outline of any size into convex pieces, for an engine.

Earcut's time grows with the square of the number of holes, and it can fail where holes touch. So a sweep down the
outline first cuts it into monotone rings, which have none (Lee and Preparata).
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cmp_to_key, partial

from sim.cells.geometry.convex import merge_convex, triangles
from sim.cells.geometry.mesh import shortfall, without_slivers
from sim.cells.geometry.outlines import Edge, Outline, Ring, Vertex, edges_of

_Open = deque[Vertex]
"""A ring that the sweep is part way down: up its left side, and down its right."""

_Gap = list[_Open]
"""What lies between two edges: no ring outside the outline, and two under a vertex where two gaps have met."""


def convex_cover(outline: Outline) -> list[Ring]:
    rings = monotone_rings(outline) if outline.holes else [outline.outer]
    mesh = without_slivers(each for ring in rings for each in triangles(outline._replace(outer=ring, holes=[])))
    return merge_convex(mesh, shortfall)


def monotone_rings(outline: Outline) -> Iterator[Ring]:
    falling: defaultdict[Vertex, list[Edge]] = defaultdict(list)
    for ring in outline.rings:
        for edge in edges_of(ring):
            top, bottom = sorted(edge, key=_reading_order)
            falling[top].append((top, bottom))
    edges: list[Edge] = []  # those that the sweep crosses, from the left
    gaps: list[_Gap] = [[]]  # to the left of each, and to the right of the last
    for vertex in sorted({vertex for ring in outline.rings for vertex in ring}, key=_reading_order):
        first, last = (search(edges, 0.0, key=partial(_side, vertex)) for search in (bisect_left, bisect_right))
        left, right, ended = _reach(vertex, gaps[first : last + 1])
        yield from ((*ring, vertex) for ring in ended)
        # Where a hole touches the middle of an edge, the edge ends there and starts again.
        passing = [(vertex, bottom) for _, bottom in edges[first:last] if bottom != vertex]
        starting = sorted(falling[vertex] + passing, key=cmp_to_key(_from_the_left))
        between = [[deque([vertex])] if (first + nth) % 2 else [] for nth in range(1, len(starting))]
        edges[first:last] = starting
        gaps[first : last + 1] = [left, *between, right] if starting else [left + right]


def _reach(vertex: Vertex, gaps: list[_Gap]) -> tuple[_Gap, _Gap, list[_Open]]:
    """Of the rings in the gaps that touch a vertex: those that go on to its left and right, and those that end."""
    if len(gaps) == 1 and len(gaps[0]) == 1:
        gaps = [_forked(gaps[0][0])]
    rings = [ring for gap in gaps for ring in gap]
    left, right = gaps[0][:1], gaps[-1][-1:]
    for ring in left:
        ring.append(vertex)
    for ring in right:
        ring.appendleft(vertex)
    return left, right, rings[len(left) : len(rings) - len(right)]


def _forked(ring: _Open) -> _Gap:
    """A hole begins under the ring, so a second ring starts from its lowest vertex, to pass on that side."""
    if _reading_order(ring[0]) > _reading_order(ring[-1]):
        return [deque([ring[0]]), ring]
    return [ring, deque([ring[-1]])]


def _reading_order(vertex: Vertex) -> Vertex:
    return vertex[1], vertex[0]


def _from_the_left(first: Edge, second: Edge) -> int:
    """Orders two edges that fall from one vertex."""
    return -1 if _side(second[1], first) < 0 else 1


def _side(vertex: Vertex, edge: Edge) -> float:
    """Negative if a falling edge passes to the left of the vertex, and 0 if it passes through."""
    (x0, y0), (x1, y1) = edge
    return (x1 - x0) * (vertex[1] - y0) - (y1 - y0) * (vertex[0] - x0)
