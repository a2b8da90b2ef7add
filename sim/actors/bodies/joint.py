"""Joints as plain data. A force is a mass, in cells of water, times cells a second squared."""

import math
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct
from msgspec.structs import replace

from sim.actors.bodies.body import Body, Speed
from sim.base.errors import InputError
from sim.base.references import Refers
from sim.base.shifting import shifted
from sim.base.units import Cell, Label, Point, Position, Radius, Region

MAX_JOINTS = 10_000
MAX_FORCE = 1e18

JointKind = Literal["hinge", "weld", "rope", "spring", "slider"]
Strength = Annotated[float, Meta(ge=0, le=MAX_FORCE)]
Angle = Annotated[float, Meta(ge=-1e6, le=1e6)]

PINS = ("hinge", "weld")
"""The kinds that have one point. The others have two."""

TETHERS = ("rope", "spring")
DRIVEN = ("hinge", "rope", "slider")


class Motor(Struct, frozen=True, omit_defaults=True):
    """It turns a hinge clockwise, in radians a second, or draws a slider or a rope to its `end`, in cells a second."""

    speed: Speed
    force: Strength | None = None  # a torque, on a hinge; left out, ample for the weight of the body


class Joint(Struct, frozen=True, omit_defaults=True):
    """`anchor` is measured from the centre of the unturned `body`, and the other points likewise from `to`.

    With no `to`, they are points of the world.
    """

    refers: ClassVar[Refers] = {"body": "body", "to": "body"}

    name: Label
    kind: JointKind
    body: Label
    anchor: Point
    end: Point
    to: Label | None = None
    start: Point | None = None  # of a slider's track
    angle: Position = 0.0  # of `body` against `to`, as it was made
    limits: tuple[Angle, Angle] | None = None  # on how far a hinge turns from that
    length: Radius = 0.0
    stiffness: Strength = 0.0
    damping: Strength = 0.0
    motor: Motor | None = None
    breaks_at: Strength | None = None
    footing: Cell | None = None  # the cell of terrain that it hangs on
    clearance: Radius = 0.0  # within this of `end`, the body passes through terrain
    force: Strength = 0.0  # the mean over the last tick in which it moved

    @property
    def bodies(self) -> tuple[str, ...]:
        return (self.body,) if self.to is None else (self.body, self.to)

    def shifted(self, frame: Region) -> "Joint":
        """The same joint, for a world that is cropped or extended to `frame`."""
        return self if self.to is not None else replace(shifted(self, frame), anchor=self.anchor)

    def check(self) -> None:
        if self.body == self.to:
            raise InputError("a joint joins two different bodies", ".to")
        if self.kind == "slider" and (self.start is None or math.dist(self.start, self.end) < 1e-6):
            raise InputError("a slider's track needs two different ends", ".end")
        if self.limits and self.limits[0] > self.limits[1]:
            raise InputError("the lower limit comes first", ".limits")


class PlacedJoint(NamedTuple):
    """A joint, with its points where they are in the world now."""

    joint: Joint
    at: Point
    end: Point
    start: Point | None
    turned: float  # since it was made

    @classmethod
    def of(cls, joint: Joint, body: Body, other: Body | None) -> "PlacedJoint":
        start, end = joint.start, joint.end
        if other:
            start, end = start and other.to_world(start), other.to_world(end)
        turned = body.angle - (other.angle if other else 0.0) - joint.angle
        return cls(joint, body.to_world(joint.anchor), end, start, turned)
