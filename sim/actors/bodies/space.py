"""The pymunk space, which holds the bodies that are awake.

It remembers contacts from step to step, which cannot be saved. Two spaces agree exactly if they were given the same
calls in the same order, so nothing here may depend on the order of a set, or on whether anyone has looked.

A tick has enough substeps that no body moves more than 0.4 of the thinnest one's thickness in one.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pymunk
from msgspec.structs import replace

from sim.actors.actor import Host
from sim.actors.bodies.bed_joints import Bed, BedJoints
from sim.actors.bodies.body import Body
from sim.actors.bodies.broad_phase import Boxes, reached
from sim.actors.bodies.colliders import ColliderOptions
from sim.actors.bodies.constraints import Constraints
from sim.actors.bodies.joint import Joint
from sim.actors.bodies.static_shapes import SKIN, StaticShapes
from sim.base.limits import MAX_BODY_SPEED, MAX_COORDINATE
from sim.base.units import Point

_ITERATIONS = 20
_FEWEST_SUBSTEPS, _MOST_SUBSTEPS = 2, 64
_JOINTED_SUBSTEPS, _JOINTED_ITERATIONS = 8, 60  # with fewer, a chain stretches under a load
_COLD_ITERATIONS = 2_000  # for a joint's first substep, or each rebuild would jolt it
_LONGEST_STRIDE = 1.5  # cells a substep
_SPRITE_THICKNESS = 2.0
_MASS_RATIO = 25  # the most that the solver can hold up
_OVERHEAD = 0.3  # the sine of the least angle above the horizontal at which one body weighs on another
_BOX_ROUNDING = 0.2
ROLLING_RESISTANCE = 0.04  # times a ball's friction
_EVERYTHING = pymunk.ShapeFilter()
_OVERLAP_LEFT = 0.85**60  # after a second

# An assignment goes through two more functions of Python in pymunk, and these are made in every substep.
_set_force, _set_torque = (vars(pymunk.Body)[name].fset for name in ("force", "torque"))


class Force(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    torque: float = 0.0


@dataclass
class _Member:
    body: pymunk.Body
    shapes: list[pymunk.Shape]
    brake: pymunk.Constraint | None  # a ball's rolling resistance
    braking: float  # its torque
    stride: float  # the farthest that it may move in a substep, so that its middle never crosses a surface
    mass: float
    moment: float
    ballast: float = 1.0  # how many times heavier the solver takes it to be


class Space:
    """pymunk's unit of time here is one substep, however long that is.

    Given a step of a new length, pymunk scales the impulses that it reapplies but not those that it can take back. So a
    bounce could gain energy whenever the number of substeps changed.
    """

    def __init__(self, world: Host, shaping: ColliderOptions) -> None:
        self._settings = world.settings
        self._space = pymunk.Space()
        self._space.solver_mode = pymunk.SolverMode.BASELINE
        self._space.iterations, self._space.collision_slop = _ITERATIONS, SKIN
        self._members: dict[str, _Member] = {}
        self._rate = 1  # substeps a second
        self._bed_joints = BedJoints(self._space)
        self.constraints = Constraints(self._space)
        self.static_shapes = StaticShapes(self._space, world, shaping)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def add(self, body: Body) -> None:
        materials = self._settings.materials
        live, material = pymunk.Body(body.mass(materials), body.moment(materials)), materials[body.material]
        self._place(live, body)
        shapes = _shapes(live, body)
        for shape in shapes:
            shape.friction, shape.elasticity = material.friction, material.restitution
        self._space.add(live, *shapes)
        brake, weight = None, live.mass * self._settings.gravity
        if braking := ROLLING_RESISTANCE * material.friction * weight * (body.radius or 0):
            brake = pymunk.SimpleMotor(self._space.static_body, live, 0)
            self._space.add(brake)
        thickness = _SPRITE_THICKNESS if body.sprite else min(body.size) if body.size else 2 * body.reach
        stride = min(0.4 * thickness, _LONGEST_STRIDE)
        self._members[body.name] = member = _Member(live, shapes, brake, braking, stride, live.mass, live.moment)
        self._set_brake(member)

    def discard(self, name: str) -> None:
        if member := self._members.pop(name, None):
            self._bed_joints.discard(member.body)
            self.constraints.discard(member.body)
            self._space.remove(*member.shapes, *([member.brake] if member.brake else []), member.body)

    def write(self, body: Body) -> None:
        """Gives a member a new place and velocity."""
        if member := self._members.get(body.name):
            self._place(member.body, body)

    def read(self, body: Body) -> Body:
        """A member as it is now."""
        live, rate = self._members[body.name].body, self._rate
        (x, y), (vx, vy) = live.position, live.velocity
        speeds = vx * rate, vy * rate, live.angular_velocity * rate
        body = moved(body, x, y, live.angle, *speeds)
        if (body.vx, body.vy, body.spin) != speeds:
            self._place(live, body)
        return body

    def brace(self, bodies: Sequence[Body], boxes: Boxes, travel: float) -> None:
        """Makes a member heavier while a far heavier one is on top of it, or it would be pressed into the ground."""
        members = [self._members[body.name] for body in bodies]
        floors = self._floors(members, bodies, boxes, travel)
        for member in members:
            if (ballast := max(floors.get(member.body, 0) / member.mass, 1.0)) != member.ballast:
                member.body.mass, member.body.moment = member.mass * ballast, member.moment * ballast
                member.ballast = ballast
                self._set_brake(member)

    def join(self, joints: Mapping[str, Joint]) -> None:
        self.constraints.arrange(joints, lambda name: self._members[name].body if name in self else None)

    def advance(self, legs_a_second: int, travel: float, forces: Mapping[str, Force], beds: Mapping[str, Bed]) -> None:
        """Runs one leg, in which no part of a body can go farther than `travel`."""
        stride = min((member.stride for member in self._members.values()), default=_LONGEST_STRIDE)
        fewest = _JOINTED_SUBSTEPS if self.constraints else _FEWEST_SUBSTEPS
        needed = min(max(math.ceil(travel / stride), fewest), _MOST_SUBSTEPS)
        substeps, rest = divmod(self._rate, legs_a_second)
        if rest or not needed <= substeps < 2 * needed:  # a change spoils the solver's first guess, so keep it rare
            self._set_rate((substeps := needed) * legs_a_second)
        self._bed_joints.arrange(
            {self._members[name].body: bed for name, bed in beds.items() if name in self}, self._rate
        )
        pushes = [self._push(self._members[name], force) for name, force in forces.items() if name in self]
        cold = self.constraints.tune(self._rate)
        self._space.iterations = _COLD_ITERATIONS if cold else _JOINTED_ITERATIONS if self.constraints else _ITERATIONS
        for _ in range(substeps):
            for live, force, torque in pushes:
                _set_force(live, force)
                _set_torque(live, torque)
            self._space.step(1)
            if self.constraints:
                self._space.iterations = _JOINTED_ITERATIONS
                self.constraints.note_substep()

    def contacts(self) -> list[Point]:
        """Where shapes touched in the last substep."""
        points: list[Point] = []

        def collect(arbiter: pymunk.Arbiter) -> None:
            points.extend(contact.point_a for contact in arbiter.contact_point_set.points)

        for member in self._members.values():
            member.body.each_arbiter(collect)
        return points

    def _push(self, member: _Member, force: Force) -> tuple[pymunk.Body, Point, float]:
        scale = member.ballast / self._rate**2
        return member.body, (force.x * scale, force.y * scale), force.torque * scale

    def _floors(
        self, members: list[_Member], bodies: Sequence[Body], boxes: Boxes, travel: float
    ) -> dict[pymunk.Body | None, float]:
        """The least mass that each member needs, to bear those above it."""
        masses = np.array([member.mass for member in members])
        if not members or masses.max() <= _MASS_RATIO * masses.min():
            return {}
        floors: dict[pymunk.Body | None, float] = {member.body: member.mass / _MASS_RATIO for member in members}
        heavy, light = masses > _MASS_RATIO * masses.min(), np.flatnonzero(masses * _MASS_RATIO < masses.max())
        for nth in sorted(light[reached(boxes[heavy], boxes[light])].tolist(), key=lambda nth: bodies[nth].y):
            body, live = bodies[nth], members[nth].body
            near = self._space.point_query((body.x, body.y), body.reach + travel + 1, _EVERYTHING)
            above = (hit.shape.body for hit in near if hit.gradient.y > _OVERHEAD)
            floors[live] = max(floors.get(other, 0) for other in (live, *above))
        return floors

    def _set_rate(self, rate: int) -> None:
        scale, self._rate = self._rate / rate, rate
        self._space.gravity = (0.0, self._settings.gravity / rate**2)
        self._space.collision_bias = _OVERLAP_LEFT ** (1 / rate)
        for member in self._members.values():
            member.body.velocity *= scale
            member.body.angular_velocity *= scale
            self._set_brake(member)

    def _set_brake(self, member: _Member) -> None:
        if member.brake:
            member.brake.max_force = member.braking * member.ballast / self._rate**2

    def _place(self, live: pymunk.Body, body: Body) -> None:
        live.position, live.angle = (body.x, body.y), body.angle
        live.velocity, live.angular_velocity = (body.vx / self._rate, body.vy / self._rate), body.spin / self._rate


def moved(body: Body, x: float, y: float, angle: float, vx: float, vy: float, spin: float) -> Body:
    """The body in a new state that survives a file: floats within their bounds, and no negative zero."""
    if (excess := math.hypot(vx, vy) / MAX_BODY_SPEED) > 1:
        vx, vy = _bounded(vx / excess), _bounded(vy / excess)
    angle = math.fmod(angle, math.tau) if MAX_COORDINATE < abs(angle) < math.inf else angle
    return replace(body, x=x + 0.0, y=y + 0.0, angle=angle + 0.0, vx=vx + 0.0, vy=vy + 0.0, spin=_bounded(spin) + 0.0)


def _bounded(speed: float) -> float:
    return min(max(speed, -MAX_BODY_SPEED), MAX_BODY_SPEED)


def _shapes(live: pymunk.Body, body: Body) -> list[pymunk.Shape]:
    """Corners are rounded, because only a shallow contact can be told from a hit on the end of a segment."""
    if body.sprite:
        return [pymunk.Poly(live, piece, radius=SKIN) for piece in body.sprite.pieces]
    if body.size:
        width, height = (side - 2 * _BOX_ROUNDING for side in body.size)
        return [pymunk.Poly.create_box(live, (width, height), _BOX_ROUNDING)]
    return [pymunk.Circle(live, body.reach)]
