"""Joints as pymunk's constraints. As in the space, the unit of time is one substep."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import pymunk
from msgspec.structs import replace

from sim.actors.bodies.joint import PINS, TETHERS, Joint

_PINNED = 1  # the collision type of a body that has a clearance
_ERROR_LEFT = 0.8  # after a substep
_PLAY_CELLS = 0.2  # left unmended, since a chain that is pulled dead straight has endless tension, and thrashes
_MENDING = 15.0  # of any further gap, a second
_FASTEST_MENDING = 240.0  # cells a second, so that a body that is put far from its joint is not shot back
_ROD_CELLS = 1_000.0  # a slider's motor is a rod that changes its length, from this far behind the track


@dataclass
class _Link:
    joint: Joint
    bearing: pymunk.Constraint  # takes the joint's force
    motor: pymunk.Constraint | None
    parts: list[pymunk.Constraint]  # those two, and any that limit turning
    rate: int = 0
    impulses: float = 0.0  # in this tick, as forces
    substeps: int = 0


class Constraints:
    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        self._links: dict[str, _Link] = {}
        self._clearances: dict[pymunk.Body | None, list[Joint]] = {}
        self._listening = False

    def __len__(self) -> int:
        return len(self._links)

    def arrange(self, joints: Mapping[str, Joint], member: Callable[[str], pymunk.Body | None]) -> None:
        """Follows the joints whose bodies are all in the space. Those that stay remember their load."""
        for key in [key for key, link in self._links.items() if not _alike(link.joint, joints.get(key))]:
            self._space.remove(*self._links.pop(key).parts)
        self._clearances = {}
        for key, joint in joints.items():
            body, other = member(joint.body), self._space.static_body if joint.to is None else member(joint.to)
            if body and other:
                if not (link := self._links.get(key)):
                    self._links[key] = link = _linked(joint, other, body)
                    self._space.add(*link.parts)
                if (link.joint.motor, link.joint.length) != (joint.motor, joint.length):
                    link.joint, link.rate = joint, -abs(link.rate)
                if joint.clearance:
                    self._clear(body, joint)

    def tune(self, rate: int) -> bool:
        """Scales each to so many substeps a second. True if the solver has no good first guess for some of them."""
        cold = False
        for link in self._links.values():
            if link.rate != rate:
                cold |= link.rate != -rate
                _tune(link, rate)
            link.bearing.max_bias = _mending(link) / rate
        return cold

    def discard(self, body: pymunk.Body) -> None:
        for key in [key for key, link in self._links.items() if body in (link.bearing.a, link.bearing.b)]:
            self._space.remove(*self._links.pop(key).parts)

    def note_substep(self) -> None:
        for link in self._links.values():
            along = link.motor.impulse if link.motor and link.joint.kind == "slider" else 0.0
            link.impulses += math.hypot(link.bearing.impulse, along) * link.rate**2
            link.substeps += 1

    def take_forces(self) -> dict[str, float]:
        """The mean on each joint since the last call."""
        forces = {key: link.impulses / link.substeps for key, link in self._links.items() if link.substeps}
        for link in self._links.values():
            link.impulses, link.substeps = 0.0, 0
        return forces

    def _clear(self, body: pymunk.Body, joint: Joint) -> None:
        self._clearances.setdefault(body, []).append(joint)
        for shape in body.shapes:
            shape.collision_type = _PINNED
        if not self._listening:
            self._listening = True
            self._space.on_collision(_PINNED, 0, pre_solve=self._pass_through)

    def _pass_through(self, arbiter: pymunk.Arbiter, space: pymunk.Space, _: Any) -> None:
        body, other = arbiter.bodies
        if other is space.static_body:
            points = [contact.point_b for contact in arbiter.contact_point_set.points]
            joints = self._clearances.get(body, ())
            if all(any(math.dist(point, each.end) <= each.clearance for each in joints) for point in points):
                arbiter.process_collision = False


def _alike(old: Joint, new: Joint | None) -> bool:
    """Whether the same constraints serve both."""
    if new is None or (old.motor is None) != (new.motor is None):
        return False
    return replace(new, motor=old.motor, length=old.length, force=old.force) == old


def _linked(joint: Joint, other: pymunk.Body, body: pymunk.Body) -> _Link:
    bearing: pymunk.Constraint
    motor: pymunk.Constraint | None = None
    stops: list[pymunk.Constraint] = []
    if joint.kind in PINS:
        bearing = pymunk.PivotJoint(other, body, joint.end, joint.anchor)
    elif joint.kind == "rope":
        bearing = pymunk.SlideJoint(other, body, joint.end, joint.anchor, 0, joint.length)
    elif joint.kind == "spring":
        bearing = pymunk.DampedSpring(other, body, joint.end, joint.anchor, joint.length, 0, 0)
    else:
        start = pymunk.Vec2d(*joint.start or joint.end)
        bearing = pymunk.GrooveJoint(other, body, start, joint.end, joint.anchor)
        if joint.motor:
            motor = pymunk.PinJoint(other, body, start + (start - joint.end).normalized() * _ROD_CELLS, joint.anchor)
    if joint.kind in ("weld", "slider"):
        stops.append(pymunk.GearJoint(other, body, joint.angle, 1))
    elif joint.kind == "hinge" and joint.limits:
        stops.append(pymunk.RotaryLimitJoint(other, body, *(joint.angle + limit for limit in joint.limits)))
        motor = pymunk.GearJoint(other, body, joint.angle, 1) if joint.motor else None
    elif joint.kind == "hinge" and joint.motor:
        motor = pymunk.SimpleMotor(other, body, 0)
    parts = [*([motor] if motor else []), *stops, bearing]
    for part in parts:
        part.error_bias = _ERROR_LEFT
        part.collide_bodies = joint.to is None or joint.kind in TETHERS
    return _Link(joint, bearing, motor, parts)


def _tune(link: _Link, rate: int) -> None:
    """A motor with somewhere to stop is a constraint that wants to be there, and may close the gap only so fast."""
    joint, bearing, motor, link.rate = link.joint, link.bearing, link.motor, rate
    if isinstance(bearing, pymunk.SlideJoint):
        bearing.max = joint.length
    elif isinstance(bearing, pymunk.DampedSpring):
        bearing.rest_length, bearing.damping = joint.length, joint.damping / rate
        bearing.stiffness = min(joint.stiffness / rate**2, _stiffest(bearing))
    if motor and joint.motor:
        speed = joint.motor.speed / rate
        motor.max_force, motor.max_bias = (joint.motor.force or 0) / rate**2, abs(speed)
        if isinstance(motor, pymunk.SimpleMotor):
            motor.rate = -speed
        elif isinstance(motor, pymunk.GearJoint) and joint.limits:
            motor.phase = joint.angle + joint.limits[speed > 0]
        elif isinstance(motor, pymunk.PinJoint) and joint.start:
            motor.distance = _ROD_CELLS + math.dist(joint.start, joint.end) * (speed > 0)


def _mending(link: _Link) -> float:
    """How fast a joint that has come apart is drawn together, in cells a second."""
    joint, bearing = link.joint, link.bearing
    if joint.kind in ("slider", "spring"):
        return _FASTEST_MENDING
    gap = (bearing.a.local_to_world(joint.end) - bearing.b.local_to_world(joint.anchor)).length - joint.length
    winding = max(joint.motor.speed, 0) if joint.motor and joint.kind == "rope" else 0
    return min(max(gap - _PLAY_CELLS, 0) * _MENDING, _FASTEST_MENDING) + winding


def _stiffest(spring: pymunk.DampedSpring) -> float:
    """pymunk's springs are explicit, so a stiffer one would gain energy."""
    ends = (spring.a, spring.anchor_a), (spring.b, spring.anchor_b)
    return 0.5 / sum(1 / body.mass + anchor.length_squared / body.moment for body, anchor in ends)
