"""Tools that drop rigid bodies, and hold them."""

import math
from collections.abc import Sequence
from functools import partial
from typing import ClassVar, Literal

from msgspec.structs import replace

from editor.marks import LineMark, Mark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, Option, bound
from editor.tools.tool import Cell, DragTool, Tool, centre, region_between
from scenes.objects.listing import outline_of
from sim.actors.bodies.body import Body
from sim.base.limits import MAX_BODY_SIDE, MAX_BODY_SPEED
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.holding import HoldBody, ReleaseBody

SECONDS_OF_THROW = 0.25
"""A drag shows how far the body would go in this time."""

_CLICK_CELLS = 2


class BallTool(DragTool):
    name = "Ball"
    key = "O"
    icon = "mdi6.basketball"
    hint = "Click to drop a ball, or drag to throw it. It is made of the chosen solid, or else of rubber."
    shape: ClassVar[Literal["ball", "box"]] = "ball"
    fallback = "rubber"

    def options(self) -> Sequence[Option]:
        return [self.context.size_option()]

    def finish(self, start: Cell, end: Cell) -> None:
        self.context.submit(self.preview(start, end), Gesture.named(f"Drop {self.shape}"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit]:
        return [self._body(start, end)]

    def idle(self, cell: Cell) -> Sequence[Edit]:
        return self.preview(cell, cell)

    def _body(self, origin: Cell, cell: Cell) -> AddBody:
        context = self.context
        vx, vy = (
            min(max((to - start) / SECONDS_OF_THROW, -MAX_BODY_SPEED), MAX_BODY_SPEED)
            for start, to in zip(origin, cell, strict=True)
        )
        half, ball = max(context.radius, 1) + 0.5, self.shape == "ball"
        return AddBody(
            shape=self.shape,
            radius=half if ball else None,
            size=None if ball else (2 * half, 2 * half),
            at=centre(origin),
            material=context.solid(self.fallback),
            velocity=(vx, vy),
        )


class BoxTool(BallTool):
    name = "Box"
    key = "X"
    icon = "mdi6.cube-outline"
    hint = (
        "Click to drop a box, drag to throw it, or Shift+drag to draw it. It is of the chosen solid, or else of wood."
    )
    shape = "box"
    fallback = "wood"
    draws = False

    def options(self) -> Sequence[Option]:
        return [
            *super().options(),
            BoolOption("Draw", *bound(self, "draws"), "A drag gives its corners, as with Shift."),
        ]

    def _body(self, origin: Cell, cell: Cell) -> AddBody:
        body = super()._body(origin, cell)
        if origin == cell or self.draws == self.context.shift:
            return body
        x, y, width, height = region_between(origin, cell)
        size = min(width, MAX_BODY_SIDE), min(height, MAX_BODY_SIDE)
        return replace(body, at=(x + width / 2, y + height / 2), size=size, velocity=(0.0, 0.0))


class MagnetTool(DragTool):
    name = "Magnet"
    key = "N"
    icon = "mdi6.magnet"
    hint = "Drag from the south pole to the north to make a bar magnet, or click for a short one. Grab moves it."
    held = True

    def options(self) -> Sequence[Option]:
        about = "It stays where it is put, or where Grab drags it, until the Hold tool lets it go."
        return [self.context.size_option(), BoolOption("Held", *bound(self, "held"), about)]

    def finish(self, start: Cell, end: Cell) -> None:
        if not (bar := self._bar(start, end)):
            self.context.host.show_error("This scene has no solid whose `magnet_tesla` is above 0.")
        elif self.held:
            self.context.submit([replace(bar, held=True)], Gesture.named("Place magnet"))
        else:
            self.context.submit([bar], Gesture.named("Drop magnet"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit | Mark]:
        if not (bar := self._bar(start, end)):
            return []
        corners = outline_of(Body("", "box", bar.material, None, bar.size, *bar.at, bar.angle))
        outline = LineMark([*corners, corners[0]], "accent")
        return [outline] if start == end else [outline, TextMark(end, "N")]

    def idle(self, cell: Cell) -> Sequence[Edit | Mark]:
        return self.preview(cell, cell)

    def _bar(self, start: Cell, end: Cell) -> AddBody | None:
        """It is of the chosen material if that is a magnet, and is turned so that its north follows the drag."""
        table, thickness = self.context.materials, 2.0 * max(self.context.radius, 1) + 1
        magnets = [name for name, each in table.items() if each.magnet_tesla and each.kind == "static"]
        if not magnets:
            return None
        name = self.context.material if self.context.material in magnets else magnets[0]
        dx, dy, north = end[0] - start[0], end[1] - start[1], table[name].north_degrees
        length = min(max(math.hypot(dx, dy), thickness) if dx or dy else 2 * thickness, MAX_BODY_SIDE)
        return AddBody(
            name="magnet",
            shape="box",
            size=(length, thickness) if round(north / 90) % 2 else (thickness, length),
            at=((start[0] + end[0] + 1) / 2, (start[1] + end[1] + 1) / 2),
            material=name,
            angle=math.atan2(dx, -dy) - math.radians(north) if dx or dy else 0.0,
        )


class HoldTool(Tool):
    name = "Hold"
    key = "Shift+D"
    icon = "mdi6.pin-outline"
    hint = "Click a body to hold it where it is, or to let it go. Drag round its centre to turn it."
    _taken: tuple[Body, Cell] | None = None

    def press(self, cell: Cell) -> None:
        self._taken = (body, cell) if (body := self.context.body_at(cell)) else None

    def release(self, cell: Cell) -> None:
        taken, self._taken = self._taken, None
        if taken:
            body, start = taken
            turned = _bearing(body, cell) - _bearing(body, start) if math.dist(start, cell) > _CLICK_CELLS else None
            self.context.ask(
                lambda session: body.name in session.world.bodies.holds, partial(self._change, body, turned)
            )

    def cancel(self) -> None:
        self._taken = None

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if self._taken:
            return [LineMark([centre(cell), (self._taken[0].x, self._taken[0].y)], "accent")]
        return [LineMark.around(body.bounds)] if (body := self.context.body_at(cell)) else []

    def _change(self, body: Body, turned: float | None, held: bool) -> None:
        if held and turned is None:
            self.context.submit([ReleaseBody(body=body.name)], Gesture.named(f"Release {body.name}"))
        else:
            hold = HoldBody(body=body.name, angle=None if turned is None else body.angle + turned)
            self.context.submit([hold], Gesture.named(f"Hold {body.name}"))


def _bearing(body: Body, cell: Cell) -> float:
    return math.atan2(cell[1] + 0.5 - body.y, cell[0] + 0.5 - body.x)
