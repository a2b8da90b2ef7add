"""The brush and the eraser."""

from collections.abc import Sequence

from editor.log import Gesture
from editor.session import Session
from editor.tools.options import Option
from editor.tools.tool import Bench, Cell, Tool
from sim.edits.edit import Edit
from sim.edits.painting import Stroke


class Brush(Tool):
    name = "Brush"
    key = "B"
    icon = "mdi6.brush"
    hint = "Drag to paint. Loose matter fills only air, and pours while you hold the button."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._stroke: tuple[Gesture, Cell] | None = None

    @property
    def material(self) -> str:
        return self.bench.material

    def press(self, cell: Cell) -> None:
        self._stroke = Gesture.named("Erase" if self.material == "air" else f"Paint {self.material}"), cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._stroke:
            gesture, last = self._stroke
            self._stroke = gesture, cell
            self.bench.submit(self._through(*dict.fromkeys((last, cell))), gesture)
            pours = self.bench.materials[self.material].kind != "static"
            self.bench.worker.send(Session.pour, (self._through(cell), gesture) if pours else None)

    def release(self, cell: Cell) -> None:
        self._stroke = None
        self.bench.worker.send(Session.pour, None)

    def options(self) -> Sequence[Option]:
        return [self.bench.size_option()]

    def outlines(self, cell: Cell) -> Sequence[Edit]:
        return [self._through(cell)]

    def _through(self, *points: Cell) -> Stroke:
        loose = self.bench.materials[self.material].kind not in ("static", "air")
        return Stroke(
            material=self.material, points=points, radius=self.bench.radius + 0.5, over="air" if loose else "all"
        )


class Eraser(Brush):
    name = "Eraser"
    key = "E"
    icon = "mdi6.eraser"
    hint = "Drag to carve. The right button erases with any tool."

    @property
    def material(self) -> str:
        return "air"
