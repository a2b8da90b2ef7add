"""Tools that paint a shape once it is drawn: line, rectangle, ellipse and polygon."""

import math
from collections.abc import Sequence

from editor.marks import LineMark, Mark, RingMark, TextMark
from editor.model.gestures import Gesture
from editor.tools.options import BoolOption, ButtonOption, Option, bound
from editor.tools.paint_style import Mirror
from editor.tools.tool import Cell, DragTool, Tool, ToolContext, centre, region_between
from sim.edits import painting
from sim.edits.edit import Edit

_CLOSING_PIXELS = 7


class _CarvingTool(Tool):
    """It paints the chosen material, or air."""

    carves = False

    @property
    def _material(self) -> str:
        return "air" if self.carves else self.context.material

    def options(self) -> Sequence[Option]:
        carve = BoolOption("Carve", *bound(self, "carves"), "Paints air instead of the material.")
        return [carve, *self.context.style.options(self.context.materials)]


class ShapeTool(_CarvingTool, DragTool):
    """Shift keeps it square."""

    def finish(self, start: Cell, end: Cell) -> None:
        self.context.submit(self._edits(start, end), Gesture.named(f"{self.name} of {self._material}"))

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit | Mark]:
        region = region_between(start, self._constrained(start, end))
        return [*self._edits(start, end), TextMark(end, f"{region.width} × {region.height}")]

    def make(self, start: Cell, end: Cell, material: str, over: str) -> Edit:
        raise NotImplementedError

    def _edits(self, start: Cell, end: Cell) -> list[Edit]:
        end, over = self._constrained(start, end), self.context.over(self._material)
        return self.context.mirrored(lambda mirror: self.make(mirror(start), mirror(end), self._material, over))

    def _constrained(self, start: Cell, end: Cell) -> Cell:
        dx, dy = end[0] - start[0], end[1] - start[1]
        side = max(abs(dx), abs(dy))
        if not self.context.shift:
            return end
        return start[0] + int(math.copysign(side, dx)), start[1] + int(math.copysign(side, dy))


class LineTool(ShapeTool):
    name = "Line"
    key = "L"
    icon = "mdi6.vector-line"
    hint = "Drag to draw a line as wide as the brush. Shift keeps it to 45°."

    def options(self) -> Sequence[Option]:
        return [self.context.size_option(), *super().options()]

    def make(self, start: Cell, end: Cell, material: str, over: str) -> Edit:
        return painting.Stroke(material=material, points=(start, end), radius=self.context.radius + 0.5, over=over)

    def idle(self, cell: Cell) -> Sequence[Edit]:
        return self._edits(cell, cell)

    def _constrained(self, start: Cell, end: Cell) -> Cell:
        across, down = abs(end[0] - start[0]), abs(end[1] - start[1])
        if self.context.shift and 2 * min(across, down) < max(across, down):
            return (end[0], start[1]) if across > down else (start[0], end[1])
        return super()._constrained(start, end)


class RectangleTool(ShapeTool):
    name = "Rectangle"
    key = "U"
    icon = "mdi6.rectangle-outline"
    hint = "Drag to fill a rectangle. Shift keeps it square."

    def make(self, start: Cell, end: Cell, material: str, over: str) -> Edit:
        region = region_between(start, end)
        return painting.Rect(material=material, at=region[:2], size=region[2:], over=over)


class EllipseTool(ShapeTool):
    name = "Ellipse"
    key = "C"
    icon = "mdi6.ellipse-outline"
    hint = "Drag to fill an ellipse. Shift keeps it round."

    def make(self, start: Cell, end: Cell, material: str, over: str) -> Edit:
        region = region_between(start, end)
        return painting.Ellipse(material=material, at=region[:2], size=region[2:], over=over)


class PolygonTool(_CarvingTool):
    name = "Polygon"
    key = "Y"
    icon = "mdi6.pentagon-outline"
    hint = "Click each corner. Click the first or the last again, or press Enter, to fill it; Esc gives it up."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.corners: list[Cell] = []

    def options(self) -> Sequence[Option]:
        return [*super().options(), ButtonOption("Finish", self.confirm)]

    def press(self, cell: Cell) -> None:
        closes = len(self.corners) > 2 and (
            cell == self.corners[-1] or math.dist(cell, self.corners[0]) <= self._closing_cells
        )
        if closes:
            self.confirm()
        elif cell not in self.corners[-1:]:
            self.corners.append(cell)

    def confirm(self) -> None:
        if len(self.corners) > 2:
            self.context.submit(self.context.mirrored(self._make), Gesture.named(f"Polygon of {self._material}"))
        self.cancel()

    def cancel(self) -> None:
        self.corners = []

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        points = [*map(centre, (*self.corners, cell))]
        return [
            LineMark(points),
            LineMark([points[-1], points[0]], dashed=True),
            RingMark(points[0], self._closing_cells, "accent"),
        ]

    @property
    def _closing_cells(self) -> float:
        return _CLOSING_PIXELS / self.context.zoom

    def _make(self, mirror: Mirror) -> Edit:
        points = tuple(centre(mirror(corner)) for corner in self.corners)
        return painting.Polygon(material=self._material, points=points, over=self.context.over(self._material))
