"""The brush that heats and cools."""

from collections.abc import Sequence
from functools import partial

from editor.marks import Mark, Ring
from editor.model.gestures import Gesture
from editor.tools.options import Amount, Choice, Option
from editor.tools.tool import Bench, Cell, Tool, centre
from editor.worker.session import Session
from sim.edits.edit import Edit
from sim.edits.heating import Heat

_HEATS, _COOLS = "heat", "cool"
_TICKS_TO_TARGET = 20  # from room temperature, while the button is held
_ROOM_KELVIN, _LEAST_STEP = 293, 30


class HeatBrush(Tool):
    name = "Heat"
    key = "Q"
    icon = "mdi6.thermometer"
    hint = "Hold to heat matter and bodies, or with Shift to do the opposite. The temperature overlay shows the result."

    def __init__(self, bench: Bench) -> None:
        super().__init__(bench)
        self.mode = _HEATS
        self.targets = {_HEATS: 1_800.0, _COOLS: 150.0}
        self._stroke: tuple[Gesture, Cell] | None = None

    def options(self) -> Sequence[Option]:
        return [
            self.bench.size_option(),
            Choice("Does", (_HEATS, _COOLS), self.mode, partial(setattr, self, "mode")),
            Amount("Heats to", (300, 10_000), self.targets[_HEATS], partial(self.targets.__setitem__, _HEATS), "K"),
            Amount("Cools to", (1, 1_000), self.targets[_COOLS], partial(self.targets.__setitem__, _COOLS), "K"),
        ]

    def press(self, cell: Cell) -> None:
        self._stroke = Gesture.named(self._doing.capitalize()), cell
        self.drag(cell)

    def drag(self, cell: Cell) -> None:
        if self._stroke:
            (gesture, last), self._stroke = self._stroke, (self._stroke[0], cell)
            self.bench.submit(self._through(*dict.fromkeys((last, cell))), gesture)
            self.bench.worker.send(Session.pour, (self._through(cell), gesture))

    def release(self, cell: Cell) -> None:
        self._stroke = None
        self.bench.worker.send(Session.pour, None)

    def outlines(self, cell: Cell) -> Sequence[Mark]:
        return [Ring(centre(cell), self.bench.radius + 0.5, "bad" if self._doing == _HEATS else "cool")]

    @property
    def _doing(self) -> str:
        return _HEATS if (self.mode == _HEATS) != self.bench.shift else _COOLS

    def _through(self, *cells: Cell) -> list[Edit]:
        """While time stands still, holding the button does nothing, so one stroke goes all the way."""
        target = float(self.targets[self._doing])
        step = max(abs(target - _ROOM_KELVIN) / _TICKS_TO_TARGET, _LEAST_STEP) if self.bench.playing else None
        return [Heat(points=cells, radius=self.bench.radius + 0.5, temperature=target, step=step)]
