"""The Scene dock: its settings, what it holds, and the cell under the pointer."""

import msgspec
from PySide6.QtCore import QRegularExpression
from PySide6.QtGui import QIcon, QRegularExpressionValidator
from PySide6.QtWidgets import QFormLayout

from app.bridge.worker_bridge import WorkerBridge
from app.ui import widgets
from app.ui.fields import text_field
from app.ui.record_table import RecordModel, RecordTable
from app.ui.swatches import swatch
from editor.frame import CellInfo, Frame, Status
from editor.model.gestures import Gesture
from editor.requests import scene_requests
from sim.base.limits import MAX_WIND
from sim.base.units import Edges
from sim.edits.settings import Set
from sim.model.material import Material
from sim.model.settings import Settings

_EDGES = "Matter leaves by an open edge, and a closed one is a wall."
_WIND = "It blows to the right, or to the left if it is below 0."
_SEA = "The row up to which water comes in by the open sides."


class InspectorDock(widgets.Dock):
    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__("Scene")
        self._bridge = bridge
        self._shown: Frame | None = None
        self.about = widgets.label(role="muted", wrap=True)
        self.size_text = widgets.label()
        self.pointer = widgets.label(wrap=True)
        self.seed = text_field("", lambda text: bridge.change_setting("seed", int(text)))
        self.seed.setValidator(QRegularExpressionValidator(QRegularExpression(r"-?\d{1,18}"), self))
        self.gravity = widgets.NumberField(
            0, 100_000, 1, lambda value: bridge.change_setting("gravity", value), "cells/s²"
        )
        self.gravity.setSpecialValueText("none")
        self.gravity.setSingleStep(60)
        self.ambient = widgets.NumberField(1, 100_000, 0, lambda value: bridge.change_setting("ambient", value), "K")
        self.ambient.setSingleStep(10)
        self.wind = widgets.NumberField(
            -MAX_WIND, MAX_WIND, 0, lambda value: bridge.change_setting("wind", value), "cells/s"
        )
        self.wind.setSingleStep(10)
        self.wind.setToolTip(_WIND)
        self.sea_level = text_field("", self._change_sea_level, "none")
        self.sea_level.setToolTip(_SEA)
        self.sea_level.setValidator(QRegularExpressionValidator(QRegularExpression(r"(-?\d{1,6})?"), self))
        self.edges = {side: widgets.toggle(side, self._change_edges, _EDGES) for side in Edges.__struct_fields__}
        self.volumes = RecordTable(
            RecordModel(("Material", "Cells"), _volume_texts, lambda entry: self._swatch(entry[0])), 100
        )
        self.name = text_field("", lambda text: bridge.send(scene_requests.rename, text))
        self.name.setMaxLength(200)
        layout = widgets.column(self._form(), self.volumes, self.about, 1, spacing=8)
        layout.setContentsMargins(10, 4, 8, 8)
        self.set_contents(layout)
        bridge.document_opened.connect(self._show_document)
        bridge.settings_changed.connect(self._show_settings)
        bridge.refresh_due.connect(self._show_contents)

    def _form(self) -> QFormLayout:
        form = QFormLayout()
        form.setVerticalSpacing(5)
        fields = {
            "Pointer": self.pointer,
            "Name": self.name,
            "Size": self.size_text,
            "Seed": self.seed,
            "Gravity": self.gravity,
            "Ambient": self.ambient,
            "Wind": self.wind,
            "Sea level": self.sea_level,
            "Open": widgets.container(widgets.row(*self.edges.values(), spacing=3)),
        }
        for name, field in fields.items():
            form.addRow(widgets.label(name, "muted"), field)
        self.pointer.setWordWrap(False)
        return form

    def _swatch(self, name: str) -> QIcon:
        return swatch(self._bridge.context.materials.get(name, Material()))

    def _change_sea_level(self, text: str) -> None:
        """A sea comes in by an open side, so the first one opens both."""
        if status := self._bridge.status:
            edges = msgspec.structs.asdict(status.settings.edges)
            edits = [Set(key="sea_level", value=int(text) if text else None)]
            if text and "open" not in (edges["left"], edges["right"]):
                edits.append(Set(key="edges", value=edges | {"left": "open", "right": "open"}))
            self._bridge.context.submit(edits, Gesture.named("Change sea level"))

    def _change_edges(self) -> None:
        self._bridge.change_setting(
            "edges", {side: "open" if button.isChecked() else "closed" for side, button in self.edges.items()}
        )

    def _show_document(self, status: Status) -> None:
        self.size_text.setText("{:,} × {:,} cells".format(*status.size))
        self.about.setText(status.about)

    def _show_settings(self, settings: Settings) -> None:
        self.seed.setText(str(settings.seed))
        self.gravity.show_value(settings.gravity)
        self.ambient.show_value(settings.ambient)
        self.wind.show_value(settings.wind)
        self.sea_level.setText("" if settings.sea_level is None else str(settings.sea_level))
        for side, edge in msgspec.structs.asdict(settings.edges).items():
            self.edges[side].setChecked(edge == "open")

    def _show_contents(self) -> None:
        if (frame := self._bridge.frame) and frame is not self._shown and self.isVisible():
            self._shown = frame
            self.pointer.setText(describe(frame.cell_info))
            self.volumes.refill(list(frame.volumes.items()))
            if not self.name.hasFocus() and self.name.text() != frame.status.title:
                self.name.setText(frame.status.title)


def describe(cell_info: CellInfo | None) -> str:
    if cell_info is None:
        return "outside the world"
    fill = f" {cell_info.amount:.0%}" if cell_info.amount not in (0, 1) else ""
    overlay = "" if cell_info.overlay is None else f" [{cell_info.overlay:.4g}]"
    return f"{cell_info.x}, {cell_info.y}: {cell_info.material}{fill}{overlay}, {cell_info.kelvin:.0f} K"


def _volume_texts(entry: tuple[str, float]) -> tuple[str, str]:
    return entry[0], f"{entry[1]:,.2f}".removesuffix(".00")
