"""Chooses what a check or a plot looks at."""

from collections.abc import Sequence

from editor.marks import Line, Mark, Note
from editor.tools.tool import Bench, Cell, Tool, spanned
from sim.measures import Subject


class Measure(Tool):
    name = "Measure"
    key = "M"
    icon = "mdi6.ruler-square"
    hint = (
        "Drag a region or click a body, then pin a measure of it in Checks. A click on nothing takes the whole world."
    )

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self._corner: Cell | None = None

    def press(self, cell: Cell) -> None:
        self._corner = cell

    def release(self, cell: Cell) -> None:
        if self._corner and self._corner != cell:
            self.bench.choose_subject(Subject(region=spanned(self._corner, cell)))
        elif self._corner:
            body = self.bench.body_at(cell)
            self.bench.choose_subject(Subject(body=body.name if body else None))
        self._corner = None

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        if self._corner:
            region = spanned(self._corner, cell)
            return [Line.around(region), Note(cell, f"{region.width} × {region.height}")]
        body = self.bench.body_at(cell)
        return [Line.around(body.bounds), Note(cell, body.name)] if body else []
