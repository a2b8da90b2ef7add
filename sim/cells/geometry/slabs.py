"""Lists traced rings as polygons, and cuts them into convex parts, in compiled code.

A sweep from the left cuts a part into trapezoids, at the column of each vertex. A trapezoid joins the polygon on its
left if the two share a whole side and stay convex. Unlike ear clipping, that cannot go wrong where rings touch.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, extended, room, shaped
from sim.cells.geometry.convex import MAX_VERTICES
from sim.cells.geometry.rings import RINGS, STEPS
from sim.cells.geometry.tracing import END, IS_HOLE, KEPT, PART, START, VALUE, Table, X, Y
from sim.jit.kernel import helper, routine
from sim.jit.sorting import sorted_order

POLYGON = np.dtype([(name, np.int64) for name in ("value", "is_hole", "is_part", "count")])
POLYGONS, POINTS = Scratch("slabs.polygons", POLYGON), Scratch("slabs.points", (np.float32, 2))
"""Two lists. The points are those of each polygon in turn."""

_EDGE = np.dtype([(name, np.int64) for name in ("left", "left_y", "right", "right_y")])
_OPEN = np.dtype([("edges", np.int64, 2), ("counts", np.int64, 2), ("chains", np.float64, (2, MAX_VERTICES, 2))])
"""A convex part that the sweep is in: its top and bottom, each as its latest edge and its points so far."""
_EDGES, _CROSSING = Scratch("slabs.edges", _EDGE), Scratch("slabs.crossing", np.int64)
_RING_KEYS, _EDGE_KEYS = Scratch("slabs.ring keys", np.int64), Scratch("slabs.edge keys", np.int64)
_OPENS = Scratch("slabs.open", _OPEN)


class _Output(NamedTuple):
    arena: Directory
    value: int
    x: float  # added to every point
    y: float


@routine
def list_polygons(arena: Directory, ring_count: int, x: float, y: float) -> None:
    """Adds those of the last `find_rings`, moved by (x, y). Each outline is followed by its holes, then its parts."""
    steps, rings, keys = room(arena, STEPS), room(arena, RINGS), shaped(arena, _RING_KEYS, (3, ring_count))
    for nth in range(ring_count):
        keys[0, nth] = rings[nth, PART]
    order, edges = sorted_order(keys[0], keys[1:]), 0
    for nth in range(ring_count):
        ring = rings[order[nth]]
        output = _Output(arena, ring[VALUE], x, y)
        edges = _add_ring(output, steps, ring, edges)
        if nth + 1 == ring_count or rings[order[nth + 1], PART] != ring[PART]:
            _sweep(output, room(arena, _EDGES)[:edges])
            edges = 0


@helper
def _add_ring(output: _Output, steps: Table, ring: NDArray[np.int64], edges: int) -> int:
    """Also adds those of its edges that are not upright to the part's, and returns how many that has."""
    _begin(output, ring[IS_HOLE], False)
    last = ring[START]
    for at in range(last + 1, ring[END] + 1):
        if steps[at, KEPT]:
            _add_point(output, float(steps[last, X]), float(steps[last, Y]))
            a, b = (last, at) if steps[last, X] < steps[at, X] else (at, last)
            if steps[a, X] != steps[b, X]:
                edge, edges = room(output.arena, _EDGES, edges + 1)[edges], edges + 1
                edge.left, edge.left_y, edge.right, edge.right_y = steps[a, X], steps[a, Y], steps[b, X], steps[b, Y]
            last = at
    return edges


@routine
def _sweep(output: _Output, edges: NDArray[Any]) -> None:
    arena, total = output.arena, len(edges)
    keys, crossing = shaped(arena, _EDGE_KEYS, (3, total)), shaped(arena, _CROSSING, (total,))
    for nth in range(total):
        keys[0, nth] = edges[nth].left
    order, opens = sorted_order(keys[0], keys[1:]), shaped(arena, _OPENS, (2, total // 2))
    old, new, begun, count, waiting = opens[0], opens[1], 0, 0, 0
    x = edges[order[0]].left if total else 0
    while begun < total or count:
        while begun < total and edges[order[begun]].left == x:
            crossing[count], count, begun = order[begun], count + 1, begun + 1
        stop = edges[order[begun]].left if begun < total else 1 << 30
        for edge in crossing[:count]:
            stop = min(stop, edges[edge].right)
        _sort_downward(edges, crossing[:count], (x + stop) / 2)
        _cross_slab(output, edges, crossing[:count], x, stop, old[:waiting], new)
        old, new, waiting, x, kept = new, old, count // 2, stop, 0
        for edge in crossing[:count]:
            if edges[edge].right > x:
                crossing[kept], kept = edge, kept + 1
        count = kept
    for part in old[:waiting]:
        _close(output, part)


@helper
def _y_at(edge: Any, x: float) -> float:
    return edge.left_y + (edge.right_y - edge.left_y) * (x - edge.left) / (edge.right - edge.left)


@helper
def _sort_downward(edges: NDArray[Any], crossing: NDArray[np.int64], x: float) -> None:
    for nth in range(1, len(crossing)):
        while nth and _y_at(edges[crossing[nth]], x) < _y_at(edges[crossing[nth - 1]], x):
            crossing[nth], crossing[nth - 1], nth = crossing[nth - 1], crossing[nth], nth - 1


@routine
def _cross_slab(
    output: _Output,
    edges: NDArray[Any],
    crossing: NDArray[np.int64],
    x: int,
    stop: int,
    old: NDArray[Any],
    new: NDArray[Any],
) -> None:
    """Each of the `old` parts goes on into `new`, or is closed. Both lists run downward."""
    done = 0
    for nth in range(len(crossing) // 2):
        pair = crossing[2 * nth], crossing[2 * nth + 1]
        top, bottom = _y_at(edges[pair[0]], x), _y_at(edges[pair[1]], x)
        while done < len(old) and _end(old[done], 1) <= top:
            _close(output, old[done])
            done += 1
        meets = done < len(old) and _end(old[done], 0) == top < bottom == _end(old[done], 1)
        if meets and _can_grow(edges, old[done], pair):
            new[nth], done = old[done], done + 1
        else:
            for side in range(2):
                new[nth].edges[side], new[nth].counts[side] = -1, 1
                new[nth].chains[side, 0, 0], new[nth].chains[side, 0, 1] = x, bottom if side else top
        for side in range(2):
            _extend(edges, new[nth], side, pair[side], stop)
    for part in old[done:]:
        _close(output, part)


@helper
def _end(part: Any, side: int) -> float:
    return part.chains[side, part.counts[side] - 1, 1]


@helper
def _bend(one: Any, other: Any) -> int:
    """Positive if the second edge heads further down than the first."""
    down, other_down = one.right_y - one.left_y, other.right_y - other.left_y
    return other_down * (one.right - one.left) - down * (other.right - other.left)


@helper
def _can_grow(edges: NDArray[Any], part: Any, pair: tuple[int, int]) -> bool:
    above, below = _bend(edges[part.edges[0]], edges[pair[0]]), _bend(edges[part.edges[1]], edges[pair[1]])
    return above >= 0 >= below and part.counts[0] + part.counts[1] + (above != 0) + (below != 0) <= MAX_VERTICES


@helper
def _extend(edges: NDArray[Any], part: Any, side: int, edge: int, x: int) -> None:
    if part.edges[side] < 0 or _bend(edges[part.edges[side]], edges[edge]):
        part.counts[side] += 1
    part.edges[side], last = edge, part.counts[side] - 1
    part.chains[side, last, 0], part.chains[side, last, 1] = x, _y_at(edges[edge], x)


@routine
def _close(output: _Output, part: Any) -> None:
    """Clockwise on screen: along its top, and back along its bottom."""
    _begin(output, False, True)
    for nth in range(part.counts[0]):
        _add_point(output, part.chains[0, nth, 0], part.chains[0, nth, 1])
    first, stop = int(part.chains[0, 0, 1] == part.chains[1, 0, 1]), part.counts[1] - (_end(part, 0) == _end(part, 1))
    for nth in range(stop - 1, first - 1, -1):
        _add_point(output, part.chains[1, nth, 0], part.chains[1, nth, 1])


@helper
def _begin(output: _Output, is_hole: int, is_part: bool) -> None:
    polygon = extended(output.arena, POLYGONS, 1)[0]
    polygon.value, polygon.is_hole, polygon.is_part, polygon.count = output.value, is_hole, is_part, 0


@routine
def _add_point(output: _Output, x: float, y: float) -> None:
    point = extended(output.arena, POINTS, 1)[0]
    point[0], point[1] = x + output.x, y + output.y
    room(output.arena, POLYGONS)[-1].count += 1
