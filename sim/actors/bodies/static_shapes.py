"""What stands still in a space: the closed edges, and the terrain near bodies."""

from typing import NamedTuple

import pymunk

from sim.actors.actor import Host
from sim.actors.bodies.colliders import Chunk, Collider, ColliderOptions, colliders
from sim.base.limits import MAX_BODY_SIDE
from sim.cells.geometry.outlines import Ring, Vertex
from sim.cells.grid import CHUNK

SKIN = 0.1
"""The radius of a segment, and how far shapes may overlap at rest. So bodies rest on the true outline."""

_WALL_CELLS = 4 * MAX_BODY_SIDE
_WALL_FRICTION, _WALL_RESTITUTION = 0.8, 0.5


class _Placed(NamedTuple):
    shape: pymunk.Shape
    points: Ring  # in the world


class StaticShapes:
    def __init__(self, space: pymunk.Space, world: Host, shaping: ColliderOptions) -> None:
        self._space, self._world, self._shaping = space, world, shaping
        self._materials = list(world.settings.materials.values())
        self._loaded: dict[Chunk, dict[Collider, _Placed]] = {}
        self._fresh: set[Chunk] = set()
        self._leaving: dict[Vertex, _Placed] = {}
        self._arriving: dict[Vertex, _Placed] = {}
        self._add_walls()

    @property
    def chunks(self) -> frozenset[Chunk]:
        """Those whose colliders are in the space and up to date."""
        return frozenset(self._fresh)

    def outdate(self, chunk: Chunk) -> None:
        """Its neighbours go out of date too, because their edges may have been laid bare."""
        column, row = chunk
        self._fresh -= {chunk, (column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)}

    def load(self, chunks: set[Chunk]) -> int:
        """Brings chunks up to date, and counts those whose colliders changed. The other shapes keep their contacts."""
        changed, ends = 0, set[Vertex]()
        for chunk in sorted(chunks - self._fresh):
            wanted = dict.fromkeys(colliders(self._world.cells, chunk, self._shaping))
            shapes = self._loaded.setdefault(chunk, {})
            changed += wanted.keys() != shapes.keys()
            for collider in [collider for collider in shapes if collider not in wanted]:
                self._remove(shapes.pop(collider), ends)
            for collider in [collider for collider in wanted if collider not in shapes]:
                shapes[collider] = self._add(chunk, collider, ends)
        self._fresh |= chunks
        self._link(ends)
        return changed

    def _add(self, chunk: Chunk, collider: Collider, ends: set[Vertex]) -> _Placed:
        points = tuple((chunk[0] * CHUNK + x, chunk[1] * CHUNK + y) for x, y in collider.points)
        if len(points) == 2:
            placed = _Placed(pymunk.Segment(self._space.static_body, *points, SKIN), points)
            self._leaving[points[0]] = self._arriving[points[1]] = placed
            ends.update(points)
        else:
            placed = _Placed(pymunk.Poly(self._space.static_body, points), points)
        material = self._materials[collider.material]
        placed.shape.friction, placed.shape.elasticity = material.friction, material.restitution
        self._space.add(placed.shape)
        return placed

    def _remove(self, placed: _Placed, ends: set[Vertex]) -> None:
        self._space.remove(placed.shape)
        for segments, point in ((self._leaving, placed.points[0]), (self._arriving, placed.points[1])):
            if segments.get(point) is placed:
                del segments[point]
                ends.add(point)

    def _link(self, ends: set[Vertex]) -> None:
        """A segment that knows its neighbours, in whichever chunks, ignores hits on the ends that they hide."""
        for placed in {segments.get(end) for end in ends for segments in (self._leaving, self._arriving)}:
            if placed and isinstance(placed.shape, pymunk.Segment):
                start, end = placed.points
                before, after = self._arriving.get(start), self._leaving.get(end)
                placed.shape.set_neighbors(before.points[0] if before else start, after.points[1] if after else end)

    def _add_walls(self) -> None:
        edges, (width, height), far = self._world.settings.edges, self._world.size, _WALL_CELLS
        for edge, box in (
            (edges.left, (-far, -far, 0, height + far)),
            (edges.right, (width, -far, width + far, height + far)),
            (edges.top, (-far, -far, width + far, 0)),
            (edges.bottom, (-far, height, width + far, height + far)),
        ):
            if edge == "closed":
                wall = pymunk.Poly.create_box_bb(self._space.static_body, pymunk.BB(*box))
                wall.friction, wall.elasticity = _WALL_FRICTION, _WALL_RESTITUTION
                self._space.add(wall)
