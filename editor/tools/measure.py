"""The tool that picks what a check or a plot measures."""

from collections.abc import Sequence

from editor.marks import LineMark, Mark, TextMark
from editor.tools.tool import Cell, DragTool, region_between
from sim.measures.subject import Subject


class MeasureTool(DragTool):
    name = "Measure"
    key = "M"
    icon = "mdi6.ruler-square"
    hint = (
        "Drag a region or click a body, then pin a measure of it in Checks. A click on nothing takes the whole world."
    )

    def finish(self, start: Cell, end: Cell) -> None:
        body = self.context.body_at(end)
        clicked = Subject(body=body.name if body else None)
        self.context.choose_subject(clicked if start == end else Subject(region=region_between(start, end)))

    def preview(self, start: Cell, end: Cell) -> Sequence[Mark]:
        region = region_between(start, end)
        return [LineMark.around(region), TextMark(end, f"{region.width} × {region.height}")]

    def idle(self, cell: Cell) -> Sequence[Mark]:
        body = self.context.body_at(cell)
        return [LineMark.around(body.bounds), TextMark(cell, body.name)] if body else []
