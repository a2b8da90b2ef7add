"""Chooses what a check or a plot looks at."""

from collections.abc import Sequence

from editor.marks import Line, Mark, Note
from editor.tools.tool import Cell, Dragged, spanned
from sim.measures import Subject


class Measure(Dragged):
    name = "Measure"
    key = "M"
    icon = "mdi6.ruler-square"
    hint = (
        "Drag a region or click a body, then pin a measure of it in Checks. A click on nothing takes the whole world."
    )

    def finish(self, start: Cell, end: Cell) -> None:
        body = self.bench.body_at(end)
        clicked = Subject(body=body.name if body else None)
        self.bench.choose_subject(clicked if start == end else Subject(region=spanned(start, end)))

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        region = spanned(start, end)
        return [Line.around(region), Note(end, f"{region.width} × {region.height}")]

    def idle(self, cell: Cell) -> Sequence[Mark]:
        body = self.bench.body_at(cell)
        return [Line.around(body.bounds), Note(cell, body.name)] if body else []
