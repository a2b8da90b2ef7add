"""Edits that join bodies to each other and to the terrain, drive the joints, and cut them."""

import math
from typing import ClassVar

from msgspec.structs import replace

from sim.actors.bodies import raster
from sim.actors.bodies.body import Body, Speed
from sim.actors.bodies.joint import DRIVEN, MAX_FORCE, PINS, TETHERS, Angle, Joint, JointKind, Motor, Strength
from sim.base.errors import InputError, unknown
from sim.base.limits import MAX_COORDINATE
from sim.base.references import Refers
from sim.base.units import STANDARD_GRAVITY, Label, Point, Radius
from sim.edits.edit import Edit
from sim.model.settings import Settings
from sim.world.world import World

KINDS_WITH = {
    "end": ("rope", "spring", "slider"),
    "start": ("slider",),
    "limits": ("hinge",),
    "length": TETHERS,
    "stiffness": ("spring",),
    "damping": ("spring",),
    "motor": DRIVEN,
}
"""The keys that only some kinds of joint take."""

_SPRING_PULSATION = math.tau * 1.5  # a spring that is given no stiffness bounces its body 1.5 times a second
_SPRING_DAMPING = 0.15  # of what would stop all bouncing
_AMPLE_WEIGHTS = 20


class AddJoint(Edit, frozen=True, kw_only=True, tag="joint"):
    """Joins the point `at` of a body to another body, or to the terrain. It replaces any joint of its name."""

    refers: ClassVar[Refers] = {"name": "joint", "body": "body", "to": "body"}

    name: Label = ""  # left out, it is the kind and a number
    kind: JointKind
    body: Label
    to: Label | None = None
    at: Point
    end: Point | None = None  # the other end of a rope or a spring, or of a slider's track
    start: Point | None = None  # where a slider's track begins, if not at `at`
    limits: tuple[Angle, Angle] | None = None  # the least and the most that a hinge turns clockwise, from now
    length: Radius | None = None  # of a rope, or of a spring at rest; left out, from `at` to `end`
    stiffness: Strength | None = None  # force a cell of stretch
    damping: Strength | None = None  # force a cell a second
    motor: Motor | None = None
    breaks_at: Strength | None = None

    def revise(self, settings: Settings) -> Settings:
        for key, kinds in KINDS_WITH.items():
            if getattr(self, key) is not None and self.kind not in kinds:
                raise InputError(f"a {self.kind} has no `{key}`", f".{key}")
        if self.kind not in PINS and self.end is None:
            raise InputError(f"a {self.kind} needs an `end`")
        track = self.start or self.at
        Joint("", self.kind, self.body, self.at, self.end or self.at, self.to, track, limits=self.limits).check()
        return settings

    def require(self, world: World) -> None:
        for key, name in (("body", self.body), ("to", self.to)):
            if name is not None and not world.bodies.get(name):
                raise unknown("body", name, [body.name for body in world.bodies.all()], f".{key}")

    def apply(self, world: World) -> None:
        body, other = world.bodies.get(self.body), None if self.to is None else world.bodies.get(self.to)
        if body and (other or self.to is None):
            world.bodies.joints.fix(self._joint(world, body, other))
        else:
            world.notify(f"A {self.kind} is not made: there is no body called {self.to if body else self.body!r} then.")

    def _joint(self, world: World, body: Body, other: Body | None) -> Joint:
        at, end = self.at, self.end or self.at
        if self.kind in TETHERS and raster.holds(body, end) and not raster.holds(body, at):
            at, end = end, at
        local = other.to_local if other else _as_floats
        mass = 1 / sum(1 / each.mass(world.settings.materials) for each in (body, other) if each)
        stiffness = _given(self.stiffness, mass * _SPRING_PULSATION**2) if self.kind == "spring" else 0.0
        joint = Joint(
            name=self.name or world.bodies.joints.unused_name(self.kind),
            kind=self.kind,
            body=body.name,
            anchor=body.to_local(at),
            end=local(end),
            to=other.name if other else None,
            start=local(self.start or at) if self.kind == "slider" else None,
            angle=body.angle - (other.angle if other else 0.0),
            limits=self.limits and _as_floats(self.limits),
            length=_given(self.length, min(math.dist(at, end), MAX_COORDINATE)) if self.kind in TETHERS else 0.0,
            stiffness=stiffness,
            damping=_given(self.damping, 2 * _SPRING_DAMPING * math.sqrt(stiffness * mass)),
            breaks_at=None if self.breaks_at is None else float(self.breaks_at),
        )
        return _driven(world, joint, self.motor) if self.motor else joint


class JointChange(Edit, frozen=True, kw_only=True):
    """An edit to a joint. It does nothing if there is none of that name by then."""

    refers: ClassVar[Refers] = {"joint": "joint"}

    joint: Label


class SetMotor(JointChange, frozen=True, kw_only=True, tag="motor"):
    """Starts, stops or reverses a joint's motor. A `speed` of 0 brakes, and a `force` of 0 lets it run free."""

    speed: Speed
    force: Strength | None = None  # left out, what it had

    def apply(self, world: World) -> None:
        if (joint := world.bodies.joints.get(self.joint)) and joint.kind in DRIVEN:
            force = joint.motor.force if self.force is None and joint.motor else self.force
            world.bodies.joints.put(_driven(world, joint, Motor(self.speed, force)))
        elif joint:
            world.notify(f"The joint {joint.name!r} does not move: a {joint.kind} has no motor.")


class CutJoint(JointChange, frozen=True, kw_only=True, tag="cut"):
    """Takes a joint away."""

    def apply(self, world: World) -> None:
        if joint := world.bodies.joints.get(self.joint):
            world.bodies.joints.remove(joint)


def _driven(world: World, joint: Joint, motor: Motor) -> Joint:
    bodies = [body for name in joint.bodies if (body := world.bodies.get(name))]
    weight = sum(body.mass(world.settings.materials) for body in bodies) * STANDARD_GRAVITY
    ample = _AMPLE_WEIGHTS * weight * (bodies[0].reach if joint.kind == "hinge" else 1)
    return replace(joint, motor=Motor(motor.speed + 0.0, _given(motor.force, ample)))


def _given(value: float | None, otherwise: float) -> float:
    return float(min(otherwise, MAX_FORCE) if value is None else value)


def _as_floats(pair: Point) -> Point:
    """As a file gives them back: with no whole numbers, and no negative zero."""
    return pair[0] + 0.0, pair[1] + 0.0


JointEdit = AddJoint | SetMotor | CutJoint
"""Every edit in this module."""
