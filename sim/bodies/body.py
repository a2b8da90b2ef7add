"""Rigid bodies as plain data."""

import math
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sim.errors import InputError
from sim.limits import MAX_BODIES, MAX_BODY_SIDE, MAX_BODY_SPEED
from sim.units import Label, Name, Position, Region

Side = Annotated[float, Meta(ge=0.5, le=MAX_BODY_SIDE)]
Speed = Annotated[float, Meta(ge=-MAX_BODY_SPEED, le=MAX_BODY_SPEED)]
Velocity = tuple[Speed, Speed]


class Body(Struct, frozen=True, omit_defaults=True):
    """One body at one tick. Angles are in radians, clockwise on screen."""

    name: Label
    shape: Literal["ball", "box"]
    material: Name
    radius: Side | None = None
    size: tuple[Side, Side] | None = None
    x: Position = 0.0
    y: Position = 0.0
    angle: Position = 0.0
    vx: Speed = 0.0
    vy: Speed = 0.0
    spin: Speed = 0.0
    asleep: bool = False

    @property
    def reach(self) -> float:
        """The farthest that any part of it lies from its centre."""
        return self.radius if self.radius else math.hypot(*self.size or (0, 0)) / 2

    @property
    def bounds(self) -> Region:
        """Cells that cover it at any angle."""
        return Region(math.floor(self.x), math.floor(self.y), 1, 1).grown(math.ceil(self.reach))


class BodiesState(Struct, frozen=True, omit_defaults=True):
    """All that a keyframe holds besides cells."""

    bodies: Annotated[tuple[Body, ...], Meta(max_length=MAX_BODIES)] = ()

    def named_materials(self) -> dict[str, str]:
        return {f".bodies[{nth}].material": body.material for nth, body in enumerate(self.bodies)}

    def check(self) -> None:
        """Refuses what a file's types allow and the physics does not."""
        for nth, body in enumerate(self.bodies):
            check_shape(body.shape, body.radius, body.size, f".bodies[{nth}]")


def check_shape(shape: str, radius: float | None, size: tuple[float, float] | None, place: str = "") -> None:
    if shape == "ball" and (radius is None or size is not None):
        raise InputError("a ball has a `radius`, and no `size`", place)
    if shape == "box" and (size is None or radius is not None):
        raise InputError("a box has a `size`, and no `radius`", place)
