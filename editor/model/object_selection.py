"""Which objects are selected, hidden and locked, and which one the pointer is on."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from scenes.objects.listing import Kind, ObjectId, Objects, SceneObject, box_of, middle
from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import holds
from sim.base.units import Point, Region
from sim.edits.blast import Blast
from sim.edits.edit import Edit

REACH_PIXELS = 6
FLAG_PIXELS = 14  # the height of a marker's flag


@dataclass
class ObjectSelection:
    ids: list[ObjectId] = field(default_factory=list)
    hidden: set[Kind] = field(default_factory=set)
    locked: set[Kind] = field(default_factory=set)
    recording: tuple[ObjectId, list[Edit]] | None = None  # a trigger, and the edits that it is to gain

    def can_pick(self, kind: Kind) -> bool:
        return kind not in self.hidden and kind not in self.locked

    def at(self, objects: Objects, point: Point, zoom: float, ignored: Collection[Kind] = ()) -> SceneObject | None:
        """Small things come before large ones, so that none can cover another."""
        found = (each for each in _under(objects, point, zoom) if self.can_pick(each.kind) and each.kind not in ignored)
        return next(map(objects.get, found), None)


def reach(zoom: float) -> float:
    """How near the pointer has to be, in cells. It is known only to the cell."""
    return max(REACH_PIXELS / zoom, 0.75)


def bodies_at(bodies: Sequence[Body], point: Point) -> Iterator[Body]:
    """The topmost first."""
    spot = Region(math.floor(point[0]), math.floor(point[1]), 1, 1)
    return (body for body in reversed(bodies) if not body.bounds.clipped(spot).empty and holds(body, point))


def _under(objects: Objects, point: Point, zoom: float) -> Iterator[ObjectId]:
    near, (x, y) = reach(zoom), point
    for joint, at, end, _, _ in reversed(objects.joints):
        if min(math.dist(point, at), math.dist(point, end)) <= near:
            yield ObjectId("joint", joint.name)
    for each in reversed(objects.logged):
        if len(each.points) == 1 or isinstance(each.edit, Blast):
            spot = middle(box_of([each]))
            if _from_segment(point, spot, (spot[0], spot[1] - FLAG_PIXELS / zoom * (each.id.kind == "marker"))) <= near:
                yield each.id
    yield from (ObjectId("body", body.name) for body in bodies_at(objects.bodies, point))
    for joint, at, end, start, _ in reversed(objects.joints):
        if _from_segment(point, start or at, end) <= near:
            yield ObjectId("joint", joint.name)
    areas = [(box_of([each]), each.id) for each in reversed(objects.logged) if len(each.points) > 1]
    for (left, top, right, bottom), which in sorted(areas, key=lambda area: math.dist(area[0][:2], area[0][2:])):
        if left - near <= x <= right + near and top - near <= y <= bottom + near:
            yield which


def _from_segment(point: Point, start: Point, end: Point) -> float:
    dx, dy = end[0] - start[0], end[1] - start[1]
    along = min(max(((point[0] - start[0]) * dx + (point[1] - start[1]) * dy) / (dx * dx + dy * dy or 1), 0), 1)
    return math.dist(point, (start[0] + along * dx, start[1] + along * dy))
