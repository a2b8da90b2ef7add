"""Rigid bodies as plain data."""

import math
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta, Struct

from sim.actors.bodies.sprite import Sprite
from sim.actors.bodies.warmth import Warmth
from sim.base.errors import InputError
from sim.base.limits import MAX_BODY_SIDE, MAX_BODY_SPEED
from sim.base.units import Label, Name, Point, Position, Region
from sim.model.materials import MaterialTable

Side = Annotated[float, Meta(ge=0.5, le=MAX_BODY_SIDE)]
Speed = Annotated[float, Meta(ge=-MAX_BODY_SPEED, le=MAX_BODY_SPEED)]
Velocity = tuple[Speed, Speed]

Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

_MEASURED_BY = {"ball": "radius", "box": "size", "sprite": "sprite", "debris": "sprite"}


class Body(Struct, frozen=True, omit_defaults=True, dict=True):
    """One body at one tick. Angles are in radians, clockwise on screen."""

    name: Label
    shape: Literal["ball", "box", "sprite", "debris"]
    material: Name  # for a body made of cells, the one that gives it its friction and bounce
    radius: Side | None = None
    size: tuple[Side, Side] | None = None
    x: Position = 0.0
    y: Position = 0.0
    angle: Position = 0.0
    vx: Speed = 0.0
    vy: Speed = 0.0
    spin: Speed = 0.0
    asleep: bool = False
    sprite: Sprite | None = None
    # While it sleeps: the speed across, down and round that loose matter gave it a tick. A change in that wakes it.
    support: tuple[float, float, float] | None = None
    warmth: Warmth | None = None

    @property
    def frame(self) -> Box:
        """The rectangle that holds it before it is turned, about its centre."""
        if self.sprite:
            (x, y), (width, height) = self.sprite.centre, self.sprite.size
            return -x, -y, width - x, height - y
        across, down = self.size or (2 * (self.radius or 0),) * 2
        return -across / 2, -down / 2, across / 2, down / 2

    @property
    def lattice_shape(self) -> tuple[int, int]:
        """The rows and columns of whole cells that cover its frame."""
        width, height = self.sprite.size if self.sprite else self.size or (2 * (self.radius or 0),) * 2
        return math.ceil(height), math.ceil(width)

    @property
    def reach(self) -> float:
        """The farthest that any part of it lies from its centre."""
        if self.radius:
            return self.radius
        left, top, right, bottom = self.frame
        return math.hypot(max(-left, right), max(-top, bottom))

    @cached_property
    def box(self) -> Box:
        """The upright rectangle that holds it as it is turned now."""
        if self.radius:
            return self.x - self.radius, self.y - self.radius, self.x + self.radius, self.y + self.radius
        left, top, right, bottom = self.frame
        x, y = self.to_world(((left + right) / 2, (top + bottom) / 2))
        cos, sin = abs(math.cos(self.angle)) / 2, abs(math.sin(self.angle)) / 2
        across, down = (right - left) * cos + (bottom - top) * sin, (right - left) * sin + (bottom - top) * cos
        return x - across, y - down, x + across, y + down

    @property
    def bounds(self) -> Region:
        """Cells that cover it, with one to spare on each side."""
        left, top, right, bottom = map(math.floor, self.box)
        return Region(left - 1, top - 1, right - left + 3, bottom - top + 3)

    def to_world(self, local: Point) -> Point:
        """Where a point of the unturned body, measured from its centre, is now."""
        cos, sin = math.cos(self.angle), math.sin(self.angle)
        return self.x + local[0] * cos - local[1] * sin, self.y + local[0] * sin + local[1] * cos

    def to_local(self, point: Point) -> Point:
        """It undoes `to_world`."""
        cos, sin, x, y = math.cos(self.angle), math.sin(self.angle), point[0] - self.x, point[1] - self.y
        return x * cos + y * sin + 0.0, y * cos - x * sin + 0.0

    def velocity_at(self, point: Point) -> Point:
        return self.vx - self.spin * (point[1] - self.y), self.vy + self.spin * (point[0] - self.x)

    def mass(self, materials: MaterialTable) -> float:
        """A cell of water weighs 1."""
        if self.sprite:
            return sum(materials[name].density * cells for name, cells in self.sprite.counts.items())
        return materials[self.material].density * (math.prod(self.size) if self.size else math.pi * self.reach**2)

    def moment(self, materials: MaterialTable) -> float:
        """Of inertia, about its centre."""
        if self.sprite:
            return sum(materials[name].density * moment for name, moment in self.sprite.moments.items())
        return self.mass(materials) * self.reach**2 / (3 if self.size else 2)


def materials_of(bodies: Sequence[Body]) -> dict[str, str]:
    """The materials that they name, by their places in the list."""
    names = {}
    for nth, body in enumerate(bodies):
        names[f"[{nth}].material"] = body.material
        for position, name in enumerate(body.sprite.materials if body.sprite else ()):
            names[f"[{nth}].sprite.materials[{position}]"] = name
    return names


def check_bodies(bodies: Sequence[Body]) -> None:
    """Refuses what a file's types allow and the physics does not."""
    names = set()
    for nth, body in enumerate(bodies):
        given = {"radius": body.radius, "size": body.size, "sprite": body.sprite}
        check_shape(body.shape, _MEASURED_BY[body.shape], given, f"[{nth}]")
        if body.sprite:
            body.sprite.check(f"[{nth}].sprite")
        if body.warmth:
            body.warmth.check(math.prod(body.lattice_shape), f"[{nth}].warmth")
        if body.name in names:
            raise InputError(f"two bodies are named {body.name[:80]!r}", f"[{nth}].name")
        names.add(body.name)


def check_shape(shape: str, needed: str, given: Mapping[str, object], place: str = "") -> None:
    """Of the keys in `given`, the shape must have the one that is `needed` and no other."""
    if [key for key, value in given.items() if value] != [needed]:
        others = " or ".join(f"`{key}`" for key in given if key != needed)
        raise InputError(f"a {shape} has `{needed}`, and no {others}", place)
