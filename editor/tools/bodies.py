"""Tools that drop rigid bodies."""

from collections.abc import Sequence

from editor.log import Gesture
from editor.tools.options import Option
from editor.tools.tool import Cell, Dragged
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.limits import MAX_BODY_SPEED

SECONDS_OF_THROW = 0.25
"""A drag shows how far the body would go in this time."""


class Ball(Dragged):
    name = "Ball"
    key = "O"
    icon = "mdi6.basketball"
    hint = "Click to drop a ball, or drag to throw it. It is made of the chosen solid, or else of rubber."
    fallback = "rubber"

    def options(self) -> Sequence[Option]:
        return [self.bench.size_option()]

    def finish(self, start: Cell, end: Cell) -> None:
        self.bench.submit(self.preview(start, end), Gesture.named(f"Drop {self.name.lower()}"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit]:
        return [self._body(start, end)]

    def idle(self, cell: Cell) -> Sequence[Edit]:
        return self.preview(cell, cell)

    def _body(self, origin: Cell, cell: Cell) -> AddBody:
        bench = self.bench
        vx, vy = (
            min(max((to - start) / SECONDS_OF_THROW, -MAX_BODY_SPEED), MAX_BODY_SPEED)
            for start, to in zip(origin, cell, strict=True)
        )
        half, ball = max(bench.radius, 1) + 0.5, self.name == "Ball"
        return AddBody(
            shape="ball" if ball else "box",
            radius=half if ball else None,
            size=None if ball else (2 * half, 2 * half),
            at=(origin[0] + 0.5, origin[1] + 0.5),
            material=bench.solid(self.fallback),
            velocity=(vx, vy),
        )


class Box(Ball):
    name = "Box"
    key = "X"
    icon = "mdi6.cube-outline"
    hint = "Click to drop a box, or drag to throw it. It is made of the chosen solid, or else of wood."
    fallback = "wood"
