"""The edit that holds a body, and lets it go."""

from typing import TYPE_CHECKING

from msgspec.structs import replace

from sim.bodies.holds import TOP_SPEED, Hold, Pace
from sim.edits.edit import Edit
from sim.units import Label, Point, Position

if TYPE_CHECKING:
    from sim.world import World


class HoldBody(Edit, frozen=True, kw_only=True, tag="hold"):
    """Carries a body to a place and keeps it there. It does nothing if there is none of that name by then."""

    body: Label
    at: Point | None = None  # left out, where it is
    angle: Position | None = None  # left out, as it is held or turned now
    speed: Pace = TOP_SPEED

    def apply(self, world: "World") -> None:
        if body := world.bodies.get(self.body):
            hold = world.holds.get(self.body) or Hold.of(body)
            (x, y), angle = self.at or (hold.x, hold.y), hold.angle if self.angle is None else self.angle
            world.holds[self.body] = replace(hold, at=(float(x), float(y)), angle=float(angle), speed=float(self.speed))
            world.bodies.push(self.body, (0, 0))


class ReleaseBody(Edit, frozen=True, kw_only=True, tag="release"):
    """Lets go of a body. It does nothing if none of that name is held."""

    body: Label

    def apply(self, world: "World") -> None:
        if world.holds.pop(self.body, None) and world.bodies.get(self.body):
            world.bodies.push(self.body, (0, 0))


HoldEdit = HoldBody | ReleaseBody
"""Every edit in this module."""
