"""Cuts an outline into triangles, or into fewer and larger convex pieces. All run clockwise on screen."""

from collections.abc import Callable, Iterable
from itertools import pairwise

import mapbox_earcut
import numpy as np

from sim.cells.geometry.outlines import Edge, Outline, Ring, Vertex, edges_of, turn

MAX_VERTICES = 8
"""The most that Box2D allows a polygon."""


def triangles(outline: Outline) -> list[Ring]:
    """Earcut can go wrong silently where rings touch, so its area is checked."""
    vertices = [vertex for ring in outline.rings for vertex in ring]
    ends = np.cumsum([len(ring) for ring in outline.rings], dtype=np.uint32)
    corners = mapbox_earcut.triangulate_float64(np.array(vertices, np.float64), ends).reshape(-1, 3).tolist()
    found: list[Ring] = [(vertices[a], vertices[b], vertices[c]) for a, b, c in corners]
    if sum(abs(turn(*triangle)) for triangle in found) != 2 * outline.area:
        found = slab_triangles(outline)
    return [triangle if sense > 0 else triangle[::-1] for triangle in found if (sense := turn(*triangle))]


def slab_triangles(outline: Outline) -> list[Ring]:
    """Cuts along the height of every vertex. It makes many more triangles than earcut, and cannot go wrong."""
    waiting = sorted((edge for ring in outline.rings for edge in edges_of(ring)), key=_top, reverse=True)
    crossing: list[Edge] = []
    found: list[Ring] = []
    for top, bottom in pairwise(sorted({y for ring in outline.rings for _, y in ring})):
        while waiting and _top(waiting[-1]) <= top:
            crossing.append(waiting.pop())
        crossing = [edge for edge in crossing if max(edge[0][1], edge[1][1]) >= bottom]
        sides = sorted(((_x_at(edge, top), _x_at(edge, bottom)) for edge in crossing), key=sum)
        for left, right in zip(sides[::2], sides[1::2], strict=True):
            found.append(((left[0], top), (right[0], top), (right[1], bottom)))
            found.append(((left[0], top), (right[1], bottom), (left[1], bottom)))
    return found


def convex_pieces(outline: Outline) -> list[Ring]:
    return merge_convex(triangles(outline))


def merge_convex(mesh: Iterable[Ring], fault: Callable[[Ring], float] = lambda _: 0) -> list[Ring]:
    """Merges triangles wherever the result is convex (Hertel and Mehlhorn), longest diagonals first.

    Triangles with a `fault` go before the others, and no merge makes a fault worse.
    """
    pieces = dict(enumerate(mesh))
    faults = [fault(piece) for piece in pieces.values()]
    owners = {edge: nth for nth, piece in pieces.items() for edge in edges_of(piece)}
    diagonals = [(a, b) for a, b in owners if a < b and (b, a) in owners]

    def worst(a: Vertex, b: Vertex) -> float:
        return max(faults[owners[a, b]], faults[owners[b, a]])

    def urgency(edge: Edge) -> tuple[float, float]:
        a, b = edge
        return worst(a, b), (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2

    for a, b in sorted(diagonals, key=urgency, reverse=True):
        ours, theirs = _from(pieces[owners[a, b]], b), _from(pieces[owners[b, a]], a)
        convex = turn(ours[-2], a, theirs[1]) >= 0 and turn(theirs[-2], b, ours[1]) >= 0
        merged = ours[:-1] + theirs[:-1]
        if convex and len(merged) <= MAX_VERTICES and (left := fault(merged)) <= worst(a, b):
            del pieces[owners[b, a]]
            pieces[owners[a, b]], faults[owners[a, b]] = merged, left
            owners.update(dict.fromkeys(edges_of(merged), owners[a, b]))
    return [_without_straights(piece) for piece in pieces.values()]


def _top(edge: Edge) -> float:
    return min(edge[0][1], edge[1][1])


def _x_at(edge: Edge, y: float) -> float:
    (x0, y0), (x1, y1) = edge
    return x0 + (x1 - x0) * (y - y0) / (y1 - y0)


def _from(ring: Ring, first: Vertex) -> Ring:
    at = ring.index(first)
    return ring[at:] + ring[:at]


def _without_straights(ring: Ring) -> Ring:
    return tuple(b for a, b, c in zip(ring[-1:] + ring[:-1], ring, ring[1:] + ring[:1], strict=True) if turn(a, b, c))
