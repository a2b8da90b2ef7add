"""The brush that heats and cools."""

from collections.abc import Sequence
from functools import partial

from editor.marks import Mark, RingMark
from editor.model.gestures import Gesture
from editor.tools.options import ChoiceOption, NumberOption, Option, bound
from editor.tools.tool import Cell, Tool, ToolContext, centre
from editor.worker.session import Session
from sim.edits.edit import Edit
from sim.edits.heating import Heat

_HEATS, _COOLS = "heat", "cool"
_TICKS_TO_TARGET = 20  # from room temperature, while the button is held
_ROOM_KELVIN, _LEAST_STEP = 293, 30


class HeatTool(Tool):
    name = "Heat"
    key = "Q"
    icon = "mdi6.thermometer"
    hint = "Hold to heat matter and bodies, or with Shift to do the opposite. The temperature overlay shows the result."

    def __init__(self, context: ToolContext) -> None:
        super().__init__(context)
        self.mode = _HEATS
        self.targets = {_HEATS: 1_800.0, _COOLS: 150.0}
        self._stroke: tuple[Gesture, Cell] | None = None

    def options(self) -> Sequence[Option]:
        return [
            self.context.size_option(),
            ChoiceOption("Does", (_HEATS, _COOLS), *bound(self, "mode")),
            NumberOption(
                "Heats to", (300, 10_000), self.targets[_HEATS], partial(self.targets.__setitem__, _HEATS), "K"
            ),
            NumberOption("Cools to", (1, 1_000), self.targets[_COOLS], partial(self.targets.__setitem__, _COOLS), "K"),
        ]

    def press(self, cell: Cell) -> None:
        self._stroke = Gesture.named(self._doing.capitalize()), cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._stroke:
            (gesture, last), self._stroke = self._stroke, (self._stroke[0], cell)
            self.context.submit(self._through(*dict.fromkeys((last, cell))), gesture)
            self.context.worker.send(Session.repeat_edits, (self._through(cell), gesture))

    def release(self, cell: Cell) -> None:
        self._stroke = None
        self.context.worker.send(Session.repeat_edits, None)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [RingMark(centre(cell), self.context.radius + 0.5, "bad" if self._doing == _HEATS else "cool")]

    @property
    def _doing(self) -> str:
        return _HEATS if (self.mode == _HEATS) != self.context.shift else _COOLS

    def _through(self, *cells: Cell) -> list[Edit]:
        """While time stands still, holding the button does nothing, so one stroke goes all the way."""
        target = float(self.targets[self._doing])
        step = max(abs(target - _ROOM_KELVIN) / _TICKS_TO_TARGET, _LEAST_STEP) if self.context.playing else None
        return [Heat(points=cells, radius=self.context.radius + 0.5, temperature=target, step=step)]
