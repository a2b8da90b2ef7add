"""The dialogs that frame a screenshot or a recording."""

from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QComboBox, QDialogButtonBox, QSpinBox, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts, widgets
from editor.frame import Frame
from editor.view.camera import Camera
from scenes.output.framing import MAX_SCALE, STILL, Framing, SizeLimit
from scenes.output.recording import Recorder
from scenes.phrases import capitalized
from sim.base.errors import InputError
from sim.base.limits import MAX_TICK
from sim.base.units import TICKS_PER_SECOND, Region

WHOLE, VIEW, SELECTION, CUSTOM = "The whole world", "The view", "The selection", "These cells"
LIVE, RANGE = "What is played from now on", "A range"

_SHARED_SIZE = 1280, 960  # which the scale that is offered stays within
_OFFERED_TICKS = 5 * TICKS_PER_SECOND


def areas(bridge: WorkerBridge, camera: Camera) -> dict[str, Region]:
    """Those that hold any of the world."""
    whole, selection = Region(0, 0, *bridge.context.size), bridge.context.selection
    named = {WHOLE: whole, VIEW: camera.visible} | ({SELECTION: selection.region} if selection else {})
    return {name: part for name, region in named.items() if not (part := region.clipped(whole)).empty}


class _FramingDialog(prompts.FormDialog):
    """Its note gives the size in pixels, or says why that is refused."""

    def __init__(
        self,
        window: QWidget,
        title: str,
        verb: str,
        frame: Frame,
        offered: Mapping[str, Region],
        limit: SizeLimit,
        more: Mapping[str, QWidget],
    ) -> None:
        self._areas, self._limit, self._size = offered, limit, frame.status.size
        self._keys = list(frame.comparison.changes) if frame.comparison else None
        self.area = QComboBox()
        self.area.addItems([*offered, CUSTOM])
        self.area.setCurrentText(SELECTION)
        width, height = self._size
        self.crop = [
            QSpinBox(prefix=f"{name} ", minimum=least, maximum=most)
            for name, least, most in (("x", 0, width - 1), ("y", 0, height - 1), ("w", 1, width), ("h", 1, height))
        ]
        self.scale = QSpinBox(minimum=1, maximum=MAX_SCALE, suffix="×")
        self.scale.setToolTip("Pixels a cell")
        fields = {"Area": self.area, "Cells": widgets.container(widgets.row(*self.crop)), "Scale": self.scale}
        super().__init__(window, title, {**fields, **more}, verb)
        self.note.setMinimumHeight(3 * self.fontMetrics().lineSpacing())
        self._take_area()
        self.area.currentTextChanged.connect(self._take_area)
        self.scale.valueChanged.connect(self._explain)
        for field in self.crop:
            field.valueChanged.connect(self._take_cells)

    @property
    def framing(self) -> Framing:
        return Framing(Region(*(field.value() for field in self.crop)), self.scale.value())

    def _take_area(self) -> None:
        if region := self._areas.get(self.area.currentText()):
            for field, value in zip(self.crop, region, strict=True):
                with QSignalBlocker(field):
                    field.setValue(value)
            fitting = min(_SHARED_SIZE[0] // region.width, _SHARED_SIZE[1] // region.height, 16)
            self.scale.setValue(fitting // 2 * 2)  # video keeps one colour for each two pixels
        self._explain()

    def _take_cells(self) -> None:
        self.area.setCurrentText(CUSTOM)
        self._explain()

    def _explain(self) -> None:
        try:
            text, allowed = self._summary(), True
        except InputError as error:
            text, allowed = f"{capitalized(error.cause)}.", False
        self.note.setText(text)
        widgets.restyle(self.note, "role", "muted" if allowed else "warning")
        for button in self.buttons.buttons():
            button.setEnabled(allowed or self.buttons.buttonRole(button) == QDialogButtonBox.ButtonRole.RejectRole)

    def _summary(self) -> str:
        width, height = self.framing.checked_size(self._size, self._keys, self._limit)
        return f"{width:,}×{height:,} pixels{'' if self._keys is None else ', with A and B labelled'}."


class ScreenshotDialog(_FramingDialog):
    def __init__(self, window: QWidget, frame: Frame, offered: Mapping[str, Region]) -> None:
        super().__init__(window, "Screenshot", "Save…", frame, offered, STILL, {})
        self.copy = self.buttons.addButton("&Copy", QDialogButtonBox.ButtonRole.ActionRole)
        self._explain()


class RecordDialog(_FramingDialog):
    def __init__(
        self, window: QWidget, title: str, frame: Frame, offered: Mapping[str, Region], kind: type[Recorder]
    ) -> None:
        self.span = QComboBox()
        self.span.addItems([LIVE, RANGE])
        self.first = QSpinBox(prefix="from ", maximum=MAX_TICK)
        self.last = QSpinBox(prefix="to ", maximum=MAX_TICK, value=frame.status.furthest_tick or _OFFERED_TICKS)
        ends = widgets.container(widgets.row(self.first, self.last))
        ends.setEnabled(False)
        super().__init__(window, title, "Record…", frame, offered, kind.limit, {"Record": self.span, "Ticks": ends})
        self.span.currentTextChanged.connect(lambda text: ends.setEnabled(text == RANGE))
        for changed in (self.span.currentTextChanged, self.first.valueChanged, self.last.valueChanged):
            changed.connect(self._explain)

    @property
    def framing(self) -> Framing:
        """At the least scale, a huge area is scaled down to fit."""
        framing = super().framing
        return Framing(framing.crop) if framing.scale == 1 else framing

    @property
    def ticks(self) -> range | None:
        return range(self.first.value(), self.last.value() + 1) if self.span.currentText() == RANGE else None

    def _summary(self) -> str:
        if (ticks := self.ticks) is None:
            return f"{super()._summary()} The scene plays, and is recorded until you choose Stop recording."
        if not ticks:
            raise InputError("the last tick is before the first")
        return f"{super()._summary()} It lasts {len(ticks) / TICKS_PER_SECOND:,.1f} s, and the scene stays where it is."
