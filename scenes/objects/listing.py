"""A scene's objects at one tick, each described by the edit that would make it as it is."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from sim.actors.bodies.body import Body, Box
from sim.actors.bodies.joint import PINS, TETHERS, PlacedJoint
from sim.base.units import Cell, Point, Region
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.edits.joints import AddJoint
from sim.engine.timeline import Timeline
from sim.engine.triggers import Trigger

Kind = Literal["body", "joint", "marker", "emitter", "drain", "charge", "trigger"]
KINDS: tuple[Kind, ...] = get_args(Kind)

ObjectEdit = AddBody | AddJoint | Marker | Emitter | Drain | Blast | Trigger

LOGGED: dict[type, Kind] = {Marker: "marker", Emitter: "emitter", Drain: "drain", Blast: "charge", Trigger: "trigger"}
"""The kinds that are an entry of the log for the whole run. Bodies and joints are instead part of the world."""


class ObjectId(NamedTuple):
    kind: Kind
    key: str | int  # the name of a body or a joint, or else its place among the log's entries of that kind


class SceneObject(NamedTuple):
    id: ObjectId
    edit: ObjectEdit
    points: Sequence[Point]  # the corners of its outline, a joint's ends, or its one point; none if it is nowhere

    @property
    def name(self) -> str:
        """What to call it, even if it has no name."""
        match self.edit:
            case Blast(radius=radius):
                return f"charge of {radius:g}"
            case Emitter(name="", material=material) | Drain(name="", material=str(material)):
                return f"{material} {self.id.kind}"
        return self.edit.name or self.id.kind


@dataclass(frozen=True)
class Objects:
    """Plain data, which any thread may read. A body is described only when it is asked for."""

    bodies: Sequence[Body] = ()
    held: frozenset[str] = frozenset()
    joints: Sequence[PlacedJoint] = ()
    logged: Sequence[SceneObject] = ()
    counts: Mapping[str, int] = field(default_factory=dict)  # of each trigger's firings, by its folded name

    @classmethod
    def of(cls, timeline: Timeline, logged: Sequence[SceneObject] | None = None) -> "Objects":
        """`logged` saves reading the log again, if it has not changed."""
        world, logged = timeline.world, logged_objects(timeline.edits.others()) if logged is None else logged
        counts = {name: watch.count for name, watch in world.triggers.watches.items()}
        return cls(world.bodies.all(), frozenset(world.bodies.holds), world.bodies.joints.placed(), logged, counts)

    @property
    def ids(self) -> list[ObjectId]:
        """By kind, and within a kind oldest first. Changing an object never moves it in the list."""
        return list(self._records)

    def all(self) -> list[SceneObject]:
        return self.chosen(self._records)

    def chosen(self, ids: Iterable[ObjectId]) -> list[SceneObject]:
        """Those that still exist."""
        return [found for each in ids if (found := self.get(each))]

    def get(self, which: ObjectId) -> SceneObject | None:
        record = self._records.get(which)
        if isinstance(record, Body):
            return SceneObject(which, _body_edit(record, record.name in self.held), outline_of(record))
        if isinstance(record, PlacedJoint):
            ends = [record.at] if record.joint.kind in PINS else [record.start or record.at, record.end]
            return SceneObject(which, joint_edit(record), ends)
        return record

    def body(self, name: str | None) -> Body | None:
        return record if isinstance(record := self._records.get(ObjectId("body", name or "")), Body) else None

    def within(self, region: Region) -> list[SceneObject]:
        return self.where(lambda cell: not Region(*cell, 1, 1).clipped(region).empty)

    def where(self, holds: Callable[[Cell], bool]) -> list[SceneObject]:
        """Those whose middles lie in a set of cells, with the joints that have all their bodies among them."""
        found = [each for each in self.all() if each.points and each.id.kind != "joint"]
        middles = (middle(box_of([each])) for each in found)
        inside = [each for each, (x, y) in zip(found, middles, strict=True) if holds((math.floor(x), math.floor(y)))]
        return self.with_joints(inside)

    def with_joints(self, objects: Sequence[SceneObject]) -> list[SceneObject]:
        """With the joints among those bodies, and between them and the terrain."""
        ids = dict.fromkeys(each.id for each in objects)
        for placed in self.joints:
            if all(ObjectId("body", name) in ids for name in placed.joint.bodies):
                ids[ObjectId("joint", placed.joint.name)] = None
        return self.chosen(sorted(ids, key=lambda each: KINDS.index(each.kind)))

    @cached_property
    def _records(self) -> dict[ObjectId, Body | PlacedJoint | SceneObject]:
        return {
            **{ObjectId("body", body.name): body for body in self.bodies},
            **{ObjectId("joint", placed.joint.name): placed for placed in self.joints},
            **{each.id: each for each in self.logged},
        }


def logged_objects(log: Iterable[Edit]) -> list[SceneObject]:
    """Each one's `edit` is the log's own entry."""
    by_kind: dict[Kind, list[SceneObject]] = {kind: [] for kind in LOGGED.values()}
    for edit in log:
        if isinstance(edit, Marker | Emitter | Drain | Blast | Trigger):
            alike = by_kind[kind := LOGGED[type(edit)]]
            alike.append(SceneObject(ObjectId(kind, len(alike)), edit, points_of(edit)))
    return [each for alike in by_kind.values() for each in alike]


def points_of(edit: Marker | Emitter | Drain | Blast | Trigger) -> list[Point]:
    if isinstance(edit, Trigger):
        return corners(*edit.when.region) if edit.when.region else []
    if isinstance(edit, Blast):
        side = 2 * edit.radius + 1
        return corners(edit.at[0] - edit.radius, edit.at[1] - edit.radius, side, side)
    return corners(*edit.at, *edit.size) if edit.size else [edit.at]


def corners(x: float, y: float, width: float, height: float) -> list[Point]:
    """Clockwise from the top left."""
    return [(x, y), (x + width, y), (x + width, y + height), (x, y + height)]


def outline_of(body: Body) -> list[Point]:
    left, top, right, bottom = body.frame
    return [*map(body.to_world, corners(left, top, right - left, bottom - top))]


def box_of(objects: Iterable[SceneObject]) -> Box:
    """The upright rectangle that holds them all."""
    xs, ys = zip(*[point for each in objects for point in each.points] or [(0.0, 0.0)], strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def middle(box: Box) -> Point:
    return (box[0] + box[2]) / 2, (box[1] + box[3]) / 2


def _body_edit(body: Body, held: bool) -> AddBody:
    return AddBody(
        name=body.name,
        shape="sprite" if body.shape == "debris" else body.shape,
        radius=body.radius,
        size=body.size,
        sprite=body.sprite,
        at=(body.x, body.y),
        material=body.material,
        velocity=(body.vx, body.vy),
        angle=body.angle,
        spin=body.spin,
        held=held,
        warmth=body.warmth,
    )


def joint_edit(placed: PlacedJoint) -> AddJoint:
    joint, spring = placed.joint, placed.joint.kind == "spring"
    return AddJoint(
        name=joint.name,
        kind=joint.kind,
        body=joint.body,
        to=joint.to,
        at=placed.end if joint.kind in PINS else placed.at,
        end=None if joint.kind in PINS else placed.end,
        start=placed.start if placed.start and math.dist(placed.start, placed.at) > 1e-6 else None,
        limits=joint.limits and (joint.limits[0] - placed.turned, joint.limits[1] - placed.turned),
        length=joint.length if joint.kind in TETHERS else None,
        stiffness=joint.stiffness if spring else None,
        damping=joint.damping if spring else None,
        motor=joint.motor,
        breaks_at=joint.breaks_at,
    )
