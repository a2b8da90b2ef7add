"""Tools that place emitters, drains and markers."""

from collections.abc import Sequence

from editor.marks import LineMark, Mark, RingMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, ChoiceOption, Option, bound
from editor.tools.tool import Cell, DragTool, centre, region_between
from sim.edits.fixtures import Drain, Emitter, Marker

_NO_TYPE = "none"
_TYPES = (_NO_TYPE, "spawn", "exit", "checkpoint", "pickup", "enemy", "zone")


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


class MarkerTool(DragTool):
    name = "Marker"
    key = "K"
    icon = "mdi6.flag-variant-outline"
    hint = (
        "Click to mark a point that the game cares about, such as a spawn, or drag for an area. Markers are exported."
    )
    type = _NO_TYPE

    def options(self) -> Sequence[Option]:
        used = (each.edit.type for each in self.context.objects.logged if isinstance(each.edit, Marker))
        types = [*dict.fromkeys([*_TYPES, *filter(None, used), self.type])]
        return [ChoiceOption("Type", types, *bound(self, "type"), "The Objects dock takes any other, and properties.")]

    def finish(self, start: Cell, end: Cell) -> None:
        def add(name: str) -> None:
            x, y, width, height = region_between(start, end)
            at, size = (centre(end), None) if start == end else ((x, y), (width, height))
            marker = Marker(name=name, at=at, size=size, type="" if self.type == _NO_TYPE else self.type)
            self.context.add_objects([marker], "Add a marker")

        self.context.host.ask_name("Add a marker", add)

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        return self.idle(end) if start == end else [LineMark.around(region_between(start, end), "accent")]

    def idle(self, cell: Cell) -> Sequence[Mark]:
        return [RingMark(centre(cell), 4 / self.context.zoom, "accent")]
