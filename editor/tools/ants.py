"""The tool that paints ants."""

import math
from collections.abc import Sequence
from functools import partial

from editor.marks import Mark, Ring
from editor.model.gestures import Gesture
from editor.tools.options import Amount, Option
from editor.tools.tool import Bench, Cell, Tool, centre
from sim.edits.ants import AddAnts

_MOST_A_DAB = 1_000


class AntBrush(Tool):
    name = "Ants"
    key = "A"
    icon = "mdi6.bug-outline"
    hint = "Click or drag to scatter ants. They carry food to a home, and dig in dirt. The eraser removes them."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.count = 10
        self._last: tuple[Gesture, Cell] | None = None

    def options(self) -> Sequence[Option]:
        count = Amount("Each dab", (1, _MOST_A_DAB), self.count, partial(setattr, self, "count"), "ants")
        return [self.bench.size_option(), count, *self.bench.style.mirror_options()]

    def press(self, cell: Cell) -> None:
        self._dab(Gesture.named("Paint ants"), cell)

    def drag(self, cell: Cell) -> None:
        if self._last and math.dist(cell, self._last[1]) > self.bench.radius:
            self._dab(self._last[0], cell)

    def release(self, cell: Cell) -> None:
        self._last = None

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [Ring(centre(cell), self.bench.radius + 0.5, "accent")]

    def _dab(self, gesture: Gesture, cell: Cell) -> None:
        bench, self._last = self.bench, (gesture, cell)
        bench.submit(
            bench.mirrored(lambda mirror: AddAnts(at=mirror(cell), count=self.count, radius=bench.radius)), gesture
        )
