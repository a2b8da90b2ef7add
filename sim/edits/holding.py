"""The edit that holds a body, and lets it go."""

from msgspec.structs import replace

from sim.actors.bodies.holds import TOP_SPEED, Hold, Pace
from sim.base.units import Point, Position
from sim.edits.bodies import BodyChange
from sim.world.world import World


class HoldBody(BodyChange, frozen=True, kw_only=True, tag="hold"):
    """Carries a body to a place and keeps it there. It does nothing if there is none of that name by then."""

    at: Point | None = None  # left out, where it is
    angle: Position | None = None  # left out, as it is held or turned now
    speed: Pace = TOP_SPEED

    def apply(self, world: World) -> None:
        if body := world.bodies.get(self.body):
            hold = world.bodies.holds.get(self.body) or Hold.of(body)
            (x, y), angle = self.at or (hold.x, hold.y), hold.angle if self.angle is None else self.angle
            world.bodies.holds[self.body] = replace(
                hold, at=(float(x), float(y)), angle=float(angle), speed=float(self.speed)
            )
            world.bodies.push(self.body, (0, 0))


class ReleaseBody(BodyChange, frozen=True, kw_only=True, tag="release"):
    """Lets go of a body. It does nothing if none of that name is held."""

    def apply(self, world: World) -> None:
        if world.bodies.holds.pop(self.body, None) and world.bodies.get(self.body):
            world.bodies.push(self.body, (0, 0))


HoldEdit = HoldBody | ReleaseBody
"""Every edit in this module."""
