"""Steadies a body that lies in loose matter among others, since only pymunk's solver knows how hard they press on it.

The joints here only resist motion, and only up to some force. They never push back, so they can add no energy.
"""

from collections.abc import Mapping
from typing import NamedTuple

import pymunk

_LENGTH = 10_000.0  # of a prop, so that it stays upright


class Bed(NamedTuple):
    """What holds a body: powder at two outermost points under it, and friction all round."""

    left_x: float
    left_y: float
    right_x: float
    right_y: float
    strength: float  # the force at which the powder gives way
    grip: float
    turning_grip: float


class _Joints(NamedTuple):
    left: pymunk.SlideJoint
    right: pymunk.SlideJoint
    grip: pymunk.PivotJoint
    turning_grip: pymunk.SimpleMotor


class BedJoints:
    def __init__(self, space: pymunk.Space) -> None:
        self._space = space
        self._joints: dict[pymunk.Body, _Joints] = {}

    def arrange(self, beds: Mapping[pymunk.Body, Bed], substeps_a_second: int) -> None:
        """Joints that stay are moved, not replaced, so that they remember their load."""
        for body in [body for body in self._joints if body not in beds]:
            self.discard(body)
        scale = 1 / substeps_a_second**2
        for body, bed in beds.items():
            joints = self._joints.get(body) or self._add(body)
            joints.left.max_force = joints.right.max_force = bed.strength / 2 * scale
            joints.grip.max_force, joints.turning_grip.max_force = bed.grip * scale, bed.turning_grip * scale
            if bed.strength:
                for prop, (x, y) in ((joints.left, bed[:2]), (joints.right, bed[2:4])):
                    prop.anchor_a, prop.anchor_b = (x, y + _LENGTH), body.world_to_local((x, y))

    def discard(self, body: pymunk.Body) -> None:
        self._space.remove(*self._joints.pop(body, ()))

    def _add(self, body: pymunk.Body) -> _Joints:
        ground, centre = self._space.static_body, (0, 0)
        left, right = (pymunk.SlideJoint(ground, body, centre, centre, 2 * _LENGTH, 3 * _LENGTH) for _ in range(2))
        grips = pymunk.PivotJoint(ground, body, centre, centre), pymunk.SimpleMotor(ground, body, 0)
        self._joints[body] = joints = _Joints(left, right, *grips)
        for joint in joints:
            joint.max_bias = 0
        self._space.add(*joints)
        return joints
