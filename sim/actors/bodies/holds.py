"""The record of a body that is held at a place and an angle."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from sim.actors.bodies.body import Body
from sim.base.limits import MAX_BODIES
from sim.base.references import Refers
from sim.base.units import Label, Point, Position

TOP_SPEED = 600.0  # cells a second

Pace = Annotated[float, Meta(gt=0, le=TOP_SPEED)]


class Hold(Struct, frozen=True, omit_defaults=True):
    refers: ClassVar[Refers] = {"body": "body"}

    body: Label
    x: Position  # the hand, to which the body's centre is drawn as by a stiff spring
    y: Position
    at: Point  # where the hand is going
    angle: Position
    speed: Pace = TOP_SPEED

    @classmethod
    def of(cls, body: Body) -> "Hold":
        """Where it is."""
        return cls(body.name, body.x, body.y, (body.x, body.y), body.angle)


Holds = Annotated[tuple[Hold, ...], Meta(max_length=MAX_BODIES)]
