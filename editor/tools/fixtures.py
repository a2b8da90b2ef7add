"""Tools that place emitters, drains and markers."""

from collections.abc import Sequence
from functools import partial

from editor.marks import Line, Mark, Ring
from editor.model.gestures import Gesture
from editor.tools.options import Option, Switch
from editor.tools.tool import Bench, Cell, Dragged, Tool, centre, spanned
from sim.edits.fixtures import Drain, Emitter, Marker


class Source(Dragged):
    name = "Emitter"
    key = "W"
    icon = "mdi6.water-pump"
    hint = "Drag a rectangle that refills with the chosen material every tick, or that drains."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.drains = False

    def options(self) -> Sequence[Option]:
        return [
            Switch(
                "Drain", self.drains, partial(setattr, self, "drains"), "Empties the rectangle of loose matter instead."
            )
        ]

    def finish(self, start: Cell, end: Cell) -> None:
        x, y, width, height = spanned(start, end)
        at, size = (x, y), (width, height)
        source = Drain(at=at, size=size) if self.drains else Emitter(material=self.bench.material, at=at, size=size)
        self.bench.submit([source], Gesture.named("Add a drain" if self.drains else "Add an emitter"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        return [
            Line.around(
                spanned(start, end), "muted" if self.drains else self.bench.materials[self.bench.material].color
            )
        ]


class Flag(Tool):
    name = "Marker"
    key = "K"
    icon = "mdi6.flag-variant-outline"
    hint = "Click to mark a point that the game cares about, such as a spawn. Markers are exported."

    def release(self, cell: Cell) -> None:
        def add(name: str) -> None:
            self.bench.submit([Marker(name=name, at=centre(cell))], Gesture.named("Add a marker"))

        self.bench.desk.ask_name("Add a marker", add)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [Ring(centre(cell), 4 / self.bench.zoom, "accent")]
