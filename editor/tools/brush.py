"""The brush and the eraser."""

from collections.abc import Sequence

from editor.model.gestures import Gesture
from editor.tools.options import ChoiceOption, Option, bound
from editor.tools.tool import Cell, Tool
from editor.worker.session import Session
from sim.edits.ants import AddAnts, RemoveAnts
from sim.edits.edit import Edit
from sim.edits.painting import BRUSHES, Stroke


class BrushTool(Tool):
    name = "Brush"
    key = "B"
    icon = "mdi6.brush"
    hint = "Drag to paint. Loose matter fills only air, and pours while you hold the button."
    _stroke: tuple[Gesture, Cell] | None = None

    @property
    def material(self) -> str:
        return self.context.material

    def options(self) -> Sequence[Option]:
        context = self.context
        shape = ChoiceOption("Shape", BRUSHES, *bound(context, "brush"))
        return [context.size_option(), shape, *context.style.options(context.materials)]

    def press(self, cell: Cell) -> None:
        self._stroke = Gesture.named("Erase" if self.material == "air" else f"Paint {self.material}"), cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._stroke:
            gesture, last = self._stroke
            self._stroke = gesture, cell
            strokes = self._through(*dict.fromkeys((last, cell)))
            self.context.submit([*strokes, *self._ant_removals(strokes)], gesture)
            pours = self.context.materials[self.material].kind != "static"
            self.context.worker.send(Session.repeat_edits, (self._through(cell), gesture) if pours else None)

    def release(self, cell: Cell) -> None:
        self._stroke = None
        self.context.worker.send(Session.repeat_edits, None)

    def outlines(self, cell: Cell) -> Sequence[Edit]:
        return self._through(cell)

    def _ant_removals(self, strokes: Sequence[Edit]) -> list[Edit]:
        """What else the strokes take away. A log gains nothing while there are no ants to erase."""
        context = self.context
        has_ants = context.has_ants or any(isinstance(edit, AddAnts) for _, edit in context.pending)
        return [
            RemoveAnts(points=stroke.points, radius=stroke.radius, brush=stroke.brush)
            for stroke in strokes
            if has_ants and isinstance(stroke, Stroke) and (stroke.material, stroke.over) == ("air", "all")
        ]

    def _through(self, *cells: Cell) -> list[Edit]:
        context, material = self.context, self.material
        over, radius = context.over(material), context.radius + 0.5
        return context.mirrored(
            lambda mirror: Stroke(
                material=material, points=tuple(map(mirror, cells)), radius=radius, brush=context.brush, over=over
            )
        )


class EraserTool(BrushTool):
    name = "Eraser"
    key = "E"
    icon = "mdi6.eraser"
    hint = "Drag to carve, and to remove ants. The right button erases with any tool."

    @property
    def material(self) -> str:
        return "air"
