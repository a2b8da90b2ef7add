"""Tools that place emitters, drains and markers."""

from collections.abc import Sequence

from editor.marks import LineMark, Mark, RingMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, Option, bound
from editor.tools.tool import Cell, DragTool, Tool, centre, region_between
from sim.edits.fixtures import Drain, Emitter, Marker


class EmitterTool(DragTool):
    name = "Emitter"
    key = "W"
    icon = "mdi6.water-pump"
    hint = "Drag a rectangle that refills with the chosen material every tick, or that drains."
    drains = False

    def options(self) -> Sequence[Option]:
        return [BoolOption("Drain", *bound(self, "drains"), "Empties the rectangle of loose matter instead.")]

    def finish(self, start: Cell, end: Cell) -> None:
        x, y, width, height = region_between(start, end)
        at, size = (x, y), (width, height)
        source = Drain(at=at, size=size) if self.drains else Emitter(material=self.context.material, at=at, size=size)
        self.context.submit([source], Gesture.named("Add a drain" if self.drains else "Add an emitter"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        return [
            LineMark.around(
                region_between(start, end),
                "muted" if self.drains else self.context.materials[self.context.material].color,
            )
        ]


class MarkerTool(Tool):
    name = "Marker"
    key = "K"
    icon = "mdi6.flag-variant-outline"
    hint = "Click to mark a point that the game cares about, such as a spawn. Markers are exported."

    def release(self, cell: Cell) -> None:
        def add(name: str) -> None:
            self.context.submit([Marker(name=name, at=centre(cell))], Gesture.named("Add a marker"))

        self.context.host.ask_name("Add a marker", add)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [RingMark(centre(cell), 4 / self.context.zoom, "accent")]
