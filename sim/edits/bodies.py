"""Edits that act on rigid bodies."""

from typing import TYPE_CHECKING, Literal

from sim.bodies.body import Body, Side, Speed, Velocity, check_shape
from sim.edits.edit import Edit
from sim.settings import Settings
from sim.units import Label, Name, Point, Position

if TYPE_CHECKING:
    from sim.world import World

_MEASURED_BY = {"ball": "radius", "box": "size"}


class AddBody(Edit, frozen=True, kw_only=True, tag="body"):
    name: Label = ""  # left out, it is the shape and a number; a name that is taken gets a number too
    shape: Literal["ball", "box"]
    radius: Side | None = None
    size: tuple[Side, Side] | None = None
    at: Point
    material: Name = "wood"
    velocity: Velocity = (0.0, 0.0)
    angle: Position = 0.0
    spin: Speed = 0.0

    def named_materials(self) -> dict[str, str]:
        return {".material": self.material}

    def revise(self, settings: Settings) -> Settings:
        check_shape(self.shape, _MEASURED_BY[self.shape], {"radius": self.radius, "size": self.size})
        return super().revise(settings)

    def apply(self, world: "World") -> None:
        name = self.name or world.bodies.unused_name(self.shape)
        radius = float(self.radius) if self.radius else None
        size = (float(self.size[0]), float(self.size[1])) if self.size else None
        world.bodies.add(
            Body(name, self.shape, self.material, radius, size, *self.at, self.angle, *self.velocity, self.spin)
        )


class RemoveBody(Edit, frozen=True, kw_only=True, tag="remove"):
    """Takes a body away. It does nothing if there is none of that name by then."""

    body: Label

    def apply(self, world: "World") -> None:
        world.bodies.remove(self.body)


BodyEdit = AddBody | RemoveBody
"""Every edit in this module."""
