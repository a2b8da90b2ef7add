"""The tool that paints a fan."""

import math
from collections.abc import Sequence

from editor.marks import LineMark, Mark
from editor.model.gestures import Gesture
from editor.tools.options import Option
from editor.tools.tool import Cell, DragTool, centre
from sim.edits.edit import Edit
from sim.edits.painting import Rect
from sim.model.material import Material

_THICKNESS, _LEAST_WIDTH = 4, 8
_ARROW, _BARB = 16, 3  # cells


class FanTool(DragTool):
    name = "Fan"
    key = "Shift+F"
    icon = "mdi6.fan"
    hint = "Press where the fan goes, and drag the way it is to blow. It is as wide as the brush."

    def options(self) -> Sequence[Option]:
        return [self.context.size_option()]

    def finish(self, start: Cell, end: Cell) -> None:
        if name := self._material(start, end):
            self.context.submit([self._fan(start, name)], Gesture.named("Place fan"))
        else:
            self.context.host.show_error("This scene has no solid whose `blows` is above 0.")

    def preview(self, start: Cell, end: Cell) -> Sequence[Edit | Mark]:
        if not (name := self._material(start, end)):
            return []
        way, origin = _way(self.context.materials[name]), complex(*centre(start))
        tip = origin + _ARROW * way
        points = origin, tip, tip - _BARB * way * (1 + 1j), tip, tip - _BARB * way * (1 - 1j)
        return [self._fan(start, name), LineMark([(each.real, each.imag) for each in points], "accent")]

    def idle(self, cell: Cell) -> Sequence[Edit | Mark]:
        return self.preview(cell, cell)

    def _material(self, start: Cell, end: Cell) -> str | None:
        """The fan that blows most nearly along the drag, or up after a click. The chosen material wins a tie."""
        table, drag = self.context.materials, complex(end[0] - start[0], end[1] - start[1]) or -1j
        fans = [name for name, each in table.items() if each.blows and each.kind == "static"]
        return max(
            fans,
            key=lambda name: (round((drag / _way(table[name])).real, 6), name == self.context.material),
            default=None,
        )

    def _fan(self, cell: Cell, name: str) -> Rect:
        way, width = _way(self.context.materials[name]), max(2 * self.context.radius + 1, _LEAST_WIDTH)
        size = (_THICKNESS, width) if abs(way.real) > abs(way.imag) else (width, _THICKNESS)
        return Rect(material=name, at=(cell[0] - size[0] // 2, cell[1] - size[1] // 2), size=size)


def _way(material: Material) -> complex:
    angle = math.radians(material.blow_degrees)
    return complex(math.sin(angle), -math.cos(angle))
