"""The tool that paints ants."""

import math
from collections.abc import Sequence

from editor.marks import Mark, RingMark
from editor.model.gestures import Gesture
from editor.tools.options import NumberOption, Option, bound
from editor.tools.tool import Cell, Tool, centre
from sim.edits.ants import AddAnts

_MOST_A_DAB = 1_000


class AntTool(Tool):
    name = "Ants"
    key = "A"
    icon = "mdi6.bug-outline"
    hint = "Click or drag to scatter ants. They carry food to a home, and dig in dirt. The eraser removes them."
    count = 10
    _last: tuple[Gesture, Cell] | None = None

    def options(self) -> Sequence[Option]:
        count = NumberOption("Each dab", (1, _MOST_A_DAB), *bound(self, "count"), "ants")
        return [self.context.size_option(), count, *self.context.style.mirror_options()]

    def press(self, cell: Cell) -> None:
        self._dab(Gesture.named("Paint ants"), cell)

    def drag(self, cell: Cell) -> None:
        if self._last and math.dist(cell, self._last[1]) > self.context.radius:
            self._dab(self._last[0], cell)

    def release(self, cell: Cell) -> None:
        self._last = None

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [RingMark(centre(cell), self.context.radius + 0.5, "accent")]

    def _dab(self, gesture: Gesture, cell: Cell) -> None:
        context, self._last = self.context, (gesture, cell)
        context.submit(
            context.mirrored(lambda mirror: AddAnts(at=mirror(cell), count=self.count, radius=context.radius)), gesture
        )
