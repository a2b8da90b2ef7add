"""Edits that act on rigid bodies."""

import math
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta
from msgspec.structs import replace

from sim.actors.bodies.body import Body, Side, Speed, Velocity, check_shape
from sim.actors.bodies.holds import Hold
from sim.actors.bodies.space import Force
from sim.actors.bodies.sprite import Sprite
from sim.actors.bodies.warmth import Warmth
from sim.base.errors import within
from sim.base.limits import MAX_BODY_SIDE
from sim.base.references import Refers
from sim.base.units import TICKS_PER_SECOND, Kelvin, Label, Name, Point, Position
from sim.edits.edit import Edit
from sim.edits.painting import Character, check_legend
from sim.model.materials import MaterialTable
from sim.model.settings import Settings
from sim.physics.heat import assignment
from sim.physics.holding import carry
from sim.world.world import World

Row = Annotated[str, Meta(max_length=MAX_BODY_SIDE)]

_PULL_TICKS = 4
_PULL_SPEED = 600.0  # cells a second
_PULL_SPIN_LOST = 0.15  # each tick


class AddBody(Edit, frozen=True, kw_only=True, tag="body"):
    """A ball has a `radius` and a box a `size`. A sprite is drawn in `rows`, or comes from a picture as a `sprite`."""

    refers: ClassVar[Refers] = {"replaces": "body"}

    name: Label = ""  # left out, it is the shape and a number; a name that is taken gets a number too
    shape: Literal["ball", "box", "sprite"]
    radius: Side | None = None
    size: tuple[Side, Side] | None = None
    rows: Annotated[tuple[Row, ...], Meta(max_length=MAX_BODY_SIDE)] = ()
    legend: dict[Character, Name] = {}  # noqa: RUF012 (msgspec copies an empty default)
    sprite: Sprite | None = None
    at: Point  # its centre of mass
    material: Name = "wood"  # in `rows`, that of a `#` which is not in the legend
    velocity: Velocity = (0.0, 0.0)
    angle: Position = 0.0
    spin: Speed = 0.0
    held: bool = False  # as by a `hold` edit
    temperature: Kelvin | None = None
    warmth: Warmth | None = None  # the heat of each cell, as a copy has it
    replaces: Label | None = None  # a body whose place it takes, in the list and in its joints

    def named_materials(self) -> dict[str, str]:
        drawn = {f".legend.{key}": name for key, name in self.legend.items()}
        listed = enumerate(self.sprite.materials if self.sprite else ())
        return {".material": self.material, **drawn, **{f".sprite.materials[{nth}]": name for nth, name in listed}}

    def revise(self, settings: Settings) -> Settings:
        needed = {"ball": "radius", "box": "size", "sprite": "sprite" if self.sprite else "rows"}[self.shape]
        check_shape(self.shape, needed, {key: getattr(self, key) for key in ("radius", "size", "rows", "sprite")})
        super().revise(settings)
        if self.sprite:
            self.sprite.check(".sprite")
        if self.rows:
            check_legend(self.rows, ["#", *self.legend])
            with within(".rows"):
                self._drawn(settings.materials)
        if self.warmth:
            self.warmth.check(math.prod(self.body(settings.materials).lattice_shape), ".warmth")
        return settings

    def body(self, table: MaterialTable) -> Body:
        sprite = self._drawn(table) if self.rows else self.sprite
        material = sprite.chief_material if sprite else self.material
        radius = float(self.radius) if self.radius else None
        size = (float(self.size[0]), float(self.size[1])) if self.size else None
        motion = (*self.at, self.angle, *self.velocity, self.spin)
        return Body(self.name, self.shape, material, radius, size, *motion, sprite=sprite, warmth=self.warmth)

    def apply(self, world: World) -> None:
        old = None if self.replaces is None else world.bodies.get(self.replaces)
        name = self.name or (old.name if old else world.bodies.unused_name(self.shape))
        body = replace(self.body(world.settings.materials), name=name)
        body = world.bodies.substitute(old, body) if old else world.bodies.add(body)
        world.bodies.holds.pop(body.name, None)  # what is remembered of an earlier body of that name
        world.bodies.magnetised.pop(body.name, None)
        if self.held:
            world.bodies.holds[body.name] = Hold.of(body)
        if self.temperature is not None:
            assignment.set_body(world, body, self.temperature)

    def _drawn(self, table: MaterialTable) -> Sprite:
        ids = {key: table.id_of(name) for key, name in {"#": self.material, **self.legend}.items()}
        width = max(map(len, self.rows))
        cells = [[ids.get(key, 0) for key in row] + [0] * (width - len(row)) for row in self.rows]
        return Sprite.drawn(np.array(cells, np.uint8), table)


class BodyChange(Edit, frozen=True, kw_only=True):
    """An edit to a body that is there already."""

    refers: ClassVar[Refers] = {"body": "body"}

    body: Label


class RemoveBody(BodyChange, frozen=True, kw_only=True, tag="remove"):
    """Takes a body away. It does nothing if there is none of that name by then."""

    def apply(self, world: World) -> None:
        world.bodies.remove(self.body)


class MoveBody(BodyChange, frozen=True, kw_only=True, tag="move"):
    """Places, turns, throws or drags a body. It does nothing if there is none of that name by then."""

    at: Point | None = None  # where its centre is put
    angle: Position | None = None
    velocity: Velocity | None = None
    toward: Point | None = None  # a point that it is pulled to for one tick; repeat the edit to drag it

    def apply(self, world: World) -> None:
        if not (body := world.bodies.get(self.body)):
            return
        if self.at or self.velocity:
            (x, y), (vx, vy) = self.at or (body.x, body.y), self.velocity or (body.vx, body.vy)
            world.bodies.update(body := replace(body, x=x, y=y, vx=vx, vy=vy))
        if self.angle is not None:
            world.bodies.update(body := replace(body, angle=self.angle))
            if hold := world.bodies.holds.get(self.body):
                world.bodies.holds[self.body] = replace(hold, angle=self.angle + 0.0)
        if (goal := self.toward or self.at) and carry(world, self.body, goal, at_once=not self.toward):
            return
        if self.toward:
            _pull(world, body, self.toward)


def _pull(world: World, body: Body, goal: Point) -> None:
    """It is a force, which a wall can resist. A velocity would carry the body a little farther in at every tick."""
    dx, dy, materials = goal[0] - body.x, goal[1] - body.y, world.settings.materials
    rate = min(TICKS_PER_SECOND / _PULL_TICKS, _PULL_SPEED / (math.hypot(dx, dy) or 1))
    mass, moment = body.mass(materials), body.moment(materials)
    ax, ay = (dx * rate - body.vx) * TICKS_PER_SECOND, (dy * rate - body.vy) * TICKS_PER_SECOND - world.settings.gravity
    torque = -moment * body.spin * _PULL_SPIN_LOST * TICKS_PER_SECOND
    world.bodies.steer(body.name, Force(mass * ax, mass * ay, torque))


BodyEdit = AddBody | RemoveBody | MoveBody
"""Every edit in this module."""
