"""The brush and the eraser."""

from collections.abc import Sequence

from editor.model.gestures import Gesture
from editor.tools.options import Choice, Option
from editor.tools.tool import Bench, Cell, Tool
from editor.worker.session import Session
from sim.edits.ants import AddAnts, RemoveAnts
from sim.edits.edit import Edit
from sim.edits.painting import BRUSHES, Stroke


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

    def options(self) -> Sequence[Option]:
        bench = self.bench
        shape = Choice("Shape", BRUSHES, bench.brush, lambda brush: setattr(bench, "brush", brush))
        return [bench.size_option(), shape, *bench.style.options(bench.materials)]

    def press(self, cell: Cell) -> None:
        self._stroke = Gesture.named("Erase" if self.material == "air" else f"Paint {self.material}"), cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._stroke:
            gesture, last = self._stroke
            self._stroke = gesture, cell
            strokes = self._through(*dict.fromkeys((last, cell)))
            self.bench.submit([*strokes, *self._sweepings(strokes)], gesture)
            pours = self.bench.materials[self.material].kind != "static"
            self.bench.worker.send(Session.pour, (self._through(cell), gesture) if pours else None)

    def release(self, cell: Cell) -> None:
        self._stroke = None
        self.bench.worker.send(Session.pour, None)

    def outlines(self, cell: Cell) -> Sequence[Edit]:
        return self._through(cell)

    def _sweepings(self, strokes: Sequence[Edit]) -> list[Edit]:
        """What else the strokes take away. A log gains nothing while there are no ants to erase."""
        bench = self.bench
        has_ants = bench.has_ants or any(isinstance(edit, AddAnts) for _, edit in bench.pending)
        return [
            RemoveAnts(points=stroke.points, radius=stroke.radius, brush=stroke.brush)
            for stroke in strokes
            if has_ants and isinstance(stroke, Stroke) and (stroke.material, stroke.over) == ("air", "all")
        ]

    def _through(self, *cells: Cell) -> list[Edit]:
        bench, material = self.bench, self.material
        over, radius = bench.over(material), bench.radius + 0.5
        return bench.mirrored(
            lambda mirror: Stroke(
                material=material, points=tuple(map(mirror, cells)), radius=radius, brush=bench.brush, over=over
            )
        )


class Eraser(Brush):
    name = "Eraser"
    key = "E"
    icon = "mdi6.eraser"
    hint = "Drag to carve, and to remove ants. The right button erases with any tool."

    @property
    def material(self) -> str:
        return "air"
