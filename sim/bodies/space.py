"""The pymunk space, which holds the bodies that are awake.

It remembers contacts from step to step, which cannot be saved. Two spaces agree exactly if they were given the same
calls in the same order, so nothing here may depend on the order of a set, or on whether anyone has looked.
"""

import math
from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple

import pymunk
from msgspec.structs import replace

from sim.bodies.body import Body
from sim.bodies.colliders import Shaping
from sim.bodies.ground import SKIN, Ground
from sim.limits import MAX_BODY_SPEED, MAX_COORDINATE
from sim.units import Point

if TYPE_CHECKING:
    from sim.world import World

_ITERATIONS = 20
_FEWEST_SUBSTEPS, _MOST_SUBSTEPS = 2, 64
_LONGEST_STRIDE = 1.5  # cells a substep
_SPRITE_THICKNESS = 2.0
_BOX_ROUNDING = 0.2
_ROLLING_RESISTANCE = 0.04  # times a ball's friction
_OVERLAP_LEFT = 0.85**60  # after a second


class Force(NamedTuple):
    x: float = 0.0
    y: float = 0.0
    torque: float = 0.0


class _Member(NamedTuple):
    body: pymunk.Body
    parts: list[pymunk.Shape | pymunk.Constraint]
    stride: float  # the farthest that it may move in a substep, so that its middle never crosses a surface


class Space:
    def __init__(self, world: "World", shaping: Shaping) -> None:
        self._settings = world.settings
        self._space = pymunk.Space()
        self._space.solver_mode = pymunk.SolverMode.BASELINE
        self._space.gravity = (0.0, world.settings.gravity)
        self._space.iterations, self._space.collision_slop = _ITERATIONS, SKIN
        self._space.collision_bias = _OVERLAP_LEFT
        self._members: dict[str, _Member] = {}
        self.ground = Ground(self._space, world, shaping)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def add(self, body: Body) -> None:
        materials = self._settings.materials
        live, material = pymunk.Body(body.mass(materials), body.moment(materials)), materials[body.material]
        _place(live, body)
        parts: list[pymunk.Shape | pymunk.Constraint] = []
        for shape in _shapes(live, body):
            shape.friction, shape.elasticity = material.friction, material.restitution
            parts.append(shape)
        if body.radius:  # or it would roll for ever
            parts.append(brake := pymunk.SimpleMotor(self._space.static_body, live, 0))
            brake.max_force = _ROLLING_RESISTANCE * material.friction * live.mass * self._settings.gravity * body.radius
        self._space.add(live, *parts)
        thickness = _SPRITE_THICKNESS if body.sprite else min(body.size) if body.size else 2 * body.reach
        self._members[body.name] = _Member(live, parts, min(0.4 * thickness, _LONGEST_STRIDE))

    def discard(self, name: str) -> None:
        if member := self._members.pop(name, None):
            self._space.remove(*member.parts, member.body)

    def write(self, body: Body) -> None:
        """Gives a member a new place and velocity."""
        if member := self._members.get(body.name):
            _place(member.body, body)

    def read(self, body: Body) -> Body:
        """A member as it is now."""
        live = self._members[body.name].body
        (x, y), (vx, vy) = live.position, live.velocity
        body = moved(body, x, y, live.angle, vx, vy, spin := live.angular_velocity)
        if (body.vx, body.vy, body.spin) != (vx, vy, spin):
            _place(live, body)
        return body

    def advance(self, seconds: float, travel: float, forces: Mapping[str, Force]) -> None:
        """`travel` is the farthest that any part of a body can go in that time."""
        stride = min((member.stride for member in self._members.values()), default=_LONGEST_STRIDE)
        substeps = min(max(math.ceil(travel / stride), _FEWEST_SUBSTEPS), _MOST_SUBSTEPS)
        pushed = [(self._members[name].body, force) for name, force in forces.items() if name in self]
        for _ in range(substeps):
            for live, force in pushed:
                live.force, live.torque = force[:2], force.torque
            self._space.step(seconds / substeps)

    def contacts(self) -> list[Point]:
        """Where shapes touched in the last substep."""
        points: list[Point] = []

        def collect(arbiter: pymunk.Arbiter) -> None:
            points.extend(contact.point_a for contact in arbiter.contact_point_set.points)

        for member in self._members.values():
            member.body.each_arbiter(collect)
        return points


def moved(body: Body, x: float, y: float, angle: float, vx: float, vy: float, spin: float) -> Body:
    """The body in a new state that survives a file: floats within their bounds, and no negative zero."""
    if (excess := math.hypot(vx, vy) / MAX_BODY_SPEED) > 1:
        vx, vy = _bounded(vx / excess), _bounded(vy / excess)
    angle = math.fmod(angle, math.tau) if MAX_COORDINATE < abs(angle) < math.inf else angle
    return replace(body, x=x + 0.0, y=y + 0.0, angle=angle + 0.0, vx=vx + 0.0, vy=vy + 0.0, spin=_bounded(spin) + 0.0)


def _bounded(speed: float) -> float:
    return min(max(speed, -MAX_BODY_SPEED), MAX_BODY_SPEED)


def _place(live: pymunk.Body, body: Body) -> None:
    live.position, live.angle = (body.x, body.y), body.angle
    live.velocity, live.angular_velocity = (body.vx, body.vy), body.spin


def _shapes(live: pymunk.Body, body: Body) -> list[pymunk.Shape]:
    """Corners are rounded, because only a shallow contact can be told from a hit on the end of a segment."""
    if body.sprite:
        return [pymunk.Poly(live, piece, radius=SKIN) for piece in body.sprite.pieces]
    if body.size:
        width, height = (side - 2 * _BOX_ROUNDING for side in body.size)
        return [pymunk.Poly.create_box(live, (width, height), _BOX_ROUNDING)]
    return [pymunk.Circle(live, body.reach)]
