"""Reshapes triangles, over the same area, so that none is a sliver that a physics engine would refuse."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise, product

from sim.cells.geometry.outlines import Edge, Ring, Vertex, edges_of, signed_area, turn

SLIVER = 1 / 3
"""The thickness, in cells, under which Box2D 3 may refuse a polygon at 32 cells a metre."""

_REACH = 6
_NEARBY = sorted(product(range(-_REACH, _REACH + 1), repeat=2), key=lambda step: math.hypot(*step))
_LONG_SIDE = 8  # cells
_LEAST_DETOUR = 0.5  # cells
_LARGEST_CAVITY = 64  # triangles


def thickness(polygon: Ring) -> float:
    """The height of its thickest triangle, when a convex polygon is cut to make that least.

    Box2D drops one flat corner after another, so it refuses only what can be cut into flat triangles.
    """
    least = dict.fromkeys(pairwise(polygon), 0.0)  # of what each chord cuts off
    for span in range(2, len(polygon)):
        for start in range(len(polygon) - span):
            a, *between, c = polygon[start : start + span + 1]
            least[a, c] = min(max(_height(a, b, c), least[a, b], least[b, c]) for b in between)
    return least[polygon[0], polygon[-1]]


def shortfall(polygon: Ring) -> float:
    """How much thicker a convex polygon has to be, to be no sliver."""
    xs, ys = zip(*polygon, strict=True)
    largest_sliver = SLIVER * math.hypot(max(xs) - min(xs), max(ys) - min(ys)) / 2
    if signed_area(polygon) > (len(polygon) - 2) * largest_sliver:
        return 0
    return max(SLIVER - thickness(polygon), 0)


def without_slivers(triangles: Iterable[Ring]) -> list[Ring]:
    """Makes them Delaunay, refines them, and cuts again round each sliver left. New vertices lie on cell corners."""
    mesh = _Mesh(triangles)
    mesh.flip_to_delaunay(mesh.diagonals())
    mesh.split_long_sides()
    for triangle in mesh.triangles():
        if _height(*triangle) < SLIVER and triangle in mesh:
            mesh.cut_round(triangle)
    return mesh.triangles()


class _Mesh:
    """Triangles that run clockwise, as the vertex that faces each of their edges."""

    def __init__(self, triangles: Iterable[Ring]) -> None:
        self._apex: dict[Edge, Vertex] = {}
        for triangle in triangles:
            self._add(*triangle)

    def __contains__(self, triangle: Ring) -> bool:
        return self._apex.get((triangle[0], triangle[1])) == triangle[2]

    def triangles(self) -> list[Ring]:
        return [(a, b, c) for (a, b), c in self._apex.items() if a < b and a < c]

    def diagonals(self) -> list[Edge]:
        return [(a, b) for a, b in self._apex if a < b and (b, a) in self._apex]

    def flip_to_delaunay(self, doubtful: list[Edge]) -> None:
        """Swaps the diagonal of two triangles wherever one's circle holds the other's apex (Lawson)."""
        while doubtful:
            a, b = doubtful.pop()
            if (c := self._apex.get((a, b))) and (d := self._apex.get((b, a))) and _in_circle(a, b, c, d):
                del self._apex[a, b], self._apex[b, a]
                self._add(a, d, c)
                self._add(d, b, c)
                doubtful += (a, d), (d, b), (b, c), (c, a)

    def split_long_sides(self) -> None:
        """Halves each level or upright edge of the outline that passes close to a vertex.

        A thin floor under rubble is otherwise two fans of slivers, too large for `cut_round` to mend.
        """
        sides = [(a, b) for a, b in self._apex if (b, a) not in self._apex and (a[0] == b[0] or a[1] == b[1])]
        while sides:
            a, b = sides.pop()
            c, length = self._apex[a, b], math.dist(a, b)
            if length > _LONG_SIDE and math.dist(a, c) + math.dist(c, b) - length < _LEAST_DETOUR:
                middle = (a[0] + b[0]) // 2, (a[1] + b[1]) // 2
                del self._apex[a, b]
                self._add(a, middle, c)
                self._add(middle, b, c)
                self.flip_to_delaunay([(c, a), (b, c)])
                sides += (a, middle), (middle, b)

    def cut_round(self, sliver: Ring) -> None:
        """Replaces it and some neighbours with a fan of thicker triangles, if any hub nearby gives one."""
        for hub in self._hubs(sliver):
            if found := self._cavity(sliver, hub):
                inside, rim = found
                for edge in inside:
                    del self._apex[edge]
                for a, b in rim:
                    self._add(a, b, hub)
                return

    def _add(self, a: Vertex, b: Vertex, c: Vertex) -> None:
        self._apex[a, b], self._apex[b, c], self._apex[c, a] = c, a, b

    def _hubs(self, sliver: Ring) -> Iterator[Vertex]:
        """Vertices come first, because they add no triangles."""
        yield from sliver
        yield from (self._apex[b, a] for a, b in edges_of(sliver) if (b, a) in self._apex)
        yield from ((round(x) + dx, round(y) + dy) for dx, dy in _NEARBY for x, y in sliver)

    def _cavity(self, sliver: Ring, hub: Vertex) -> tuple[set[Edge], list[Edge]] | None:
        """The edges of the triangles that a fan would replace, and those of them that it would stand on.

        If every triangle of the fan runs clockwise, it covers exactly what it replaces.
        """
        waiting = list(edges_of(sliver))
        inside, rim = set(waiting), list[Edge]()
        while waiting:
            a, b = waiting.pop()
            if (b, a) in inside or hub in (a, b):
                continue
            if _height(a, b, hub) >= SLIVER:
                rim.append((a, b))
            elif (c := self._apex.get((b, a))) and len(inside) < 3 * _LARGEST_CAVITY:
                inside.update(edges_of((b, a, c)))
                waiting += (a, c), (c, b)
            elif c or turn(a, b, hub) or not min(a, b) < hub < max(a, b):  # a hub may lie on the outline
                return None
        return inside, [(a, b) for a, b in rim if (b, a) not in inside]


def _height(a: Vertex, b: Vertex, c: Vertex) -> float:
    """A triangle's thickness, which is negative if it runs anticlockwise."""
    return turn(a, b, c) / max(math.dist(a, b), math.dist(b, c), math.dist(c, a))


def _in_circle(a: Vertex, b: Vertex, c: Vertex, point: Vertex) -> bool:
    x, y = point
    ax, ay, bx, by, cx, cy = a[0] - x, a[1] - y, b[0] - x, b[1] - y, c[0] - x, c[1] - y
    return (
        (ax * ax + ay * ay) * (bx * cy - by * cx)
        + (bx * bx + by * by) * (cx * ay - cy * ax)
        + (cx * cx + cy * cy) * (ax * by - ay * bx)
    ) > 0
