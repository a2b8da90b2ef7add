"""Edits that act on rigid bodies."""

from typing import TYPE_CHECKING, Literal

from sim.bodies.body import Body, Side, Velocity, check_shape
from sim.edits.edit import Edit
from sim.settings import Settings
from sim.units import Label, Name, Point, Position

if TYPE_CHECKING:
    from sim.world import World


class AddBody(Edit, frozen=True, kw_only=True, tag="body"):
    name: Label = ""  # left out, it is the shape and a number
    shape: Literal["ball", "box"]
    radius: Side | None = None
    size: tuple[Side, Side] | None = None
    at: Point
    material: Name = "wood"
    velocity: Velocity = (0.0, 0.0)
    angle: Position = 0.0

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material}

    def revise(self, settings: Settings) -> Settings:
        check_shape(self.shape, self.radius, self.size)
        return super().revise(settings)

    def apply(self, world: "World") -> None:
        (x, y), (vx, vy) = self.at, self.velocity
        name = self.name or world.bodies.unused_name(self.shape)
        world.bodies.add(Body(name, self.shape, self.material, self.radius, self.size, x, y, self.angle, vx, vy))


BodyEdit = AddBody
"""Every edit in this module."""
