"""What stands still in a space: the closed edges, and the terrain near bodies."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

import pymunk

from sim.bodies.colliders import Chunk, Collider, Shaping, chunk_region, colliders
from sim.bodies.outlines import Vertex
from sim.limits import MAX_BODY_SIDE

if TYPE_CHECKING:
    from sim.world import World

SKIN = 0.1
"""The radius of a segment, and how far shapes may overlap at rest. So bodies rest on the true outline."""

_WALL_CELLS = 4 * MAX_BODY_SIDE
_WALL_FRICTION, _WALL_RESTITUTION = 0.8, 0.5


class Ground:
    def __init__(self, space: pymunk.Space, world: "World", shaping: Shaping) -> None:
        self._space, self._world, self._shaping = space, world, shaping
        self._loaded: dict[Chunk, tuple[tuple[Collider, ...], list[pymunk.Shape]]] = {}
        self._fresh: set[Chunk] = set()
        self._leaving: dict[Vertex, pymunk.Segment] = {}
        self._arriving: dict[Vertex, pymunk.Segment] = {}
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
        """Brings chunks up to date, and counts those that had to be rebuilt."""
        rebuilt = 0
        for chunk in sorted(chunks - self._fresh):
            wanted = colliders(self._world.cells, chunk, self._shaping)
            present, shapes = self._loaded.get(chunk, ((), []))
            if wanted != present:
                self._remove(shapes)
                self._loaded[chunk] = wanted, [self._add(chunk, collider) for collider in wanted]
                rebuilt += 1
        self._fresh |= chunks
        return rebuilt

    def _add(self, chunk: Chunk, collider: Collider) -> pymunk.Shape:
        left, top, _, _ = chunk_region(chunk)
        points = [(left + x, top + y) for x, y in collider.points]
        shape = self._segment(*points) if len(points) == 2 else pymunk.Poly(self._space.static_body, points)
        materials = self._world.settings.materials
        material = materials[materials.names[collider.material]]
        shape.friction, shape.elasticity = material.friction, material.restitution
        self._space.add(shape)
        return shape

    def _segment(self, a: Vertex, b: Vertex) -> pymunk.Shape:
        """A segment that knows its neighbours, in whichever chunks, ignores hits on the ends that they hide."""
        segment = self._leaving[a] = self._arriving[b] = pymunk.Segment(self._space.static_body, a, b, SKIN)
        for each in (segment, self._arriving.get(a), self._leaving.get(b)):
            if each:
                start, end = each.a, each.b
                before, after = self._arriving.get(start), self._leaving.get(end)
                each.set_neighbors(before.a if before else start, after.b if after else end)
        return segment

    def _remove(self, shapes: Iterable[pymunk.Shape]) -> None:
        for shape in shapes:
            self._space.remove(shape)
            if isinstance(shape, pymunk.Segment):
                self._part(shape)

    def _part(self, segment: pymunk.Segment) -> None:
        for ends, point in ((self._leaving, segment.a), (self._arriving, segment.b)):
            if ends.get(point) is segment:
                del ends[point]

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
