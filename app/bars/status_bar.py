"""The status bar: the tool's hint, warnings, the cell under the pointer and the zoom."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QStatusBar, QToolButton

from app.bridge.worker_bridge import WorkerBridge
from app.docks.inspector import describe
from app.ui import widgets
from app.viewport.viewport import Viewport
from editor.model.device_choice import DeviceStatus
from scenes.phrases import counted
from sim.actors.ants.ants import Census


class StatusBar(QStatusBar):
    def __init__(self, bridge: WorkerBridge, viewport: Viewport, clear_later: QAction) -> None:
        super().__init__(sizeGripEnabled=False)
        self._bridge, self._viewport = bridge, viewport
        self.hint = widgets.label(wrap=True)
        self.hint.setWordWrap(False)
        self.slowed = widgets.label(role="warning")
        self.device = widgets.label()
        self.later = widgets.label(role="warning")
        self.clear = QToolButton()
        self.clear.setDefaultAction(clear_later)
        self.clear.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clear.setStyleSheet("padding: 0 4px; text-decoration: underline")
        self.ants = widgets.label()
        self.view = widgets.label()
        self.addWidget(self.hint, 1)
        # Only the last never moves.
        for part in (self.slowed, self.device, self.ants, self.view, self.later, self.clear):
            self.addPermanentWidget(part)
        self._refresh()
        bridge.refresh_due.connect(self._refresh)

    def _refresh(self) -> None:
        status, viewport = self._bridge.status, self._viewport
        cell_info = self._bridge.frame.cell_info if self._bridge.frame else None
        self.hint.setText(viewport.tool.hint)
        self.view.setText(
            f"{describe(cell_info) if cell_info else ''}     {viewport.camera.zoom:.0%}   {viewport.surface.name}"
        )
        self.ants.setText(_ants_text(self._bridge.frame.ants) if self._bridge.frame else "")
        self._show_device(status.device if status else None)
        rate = self._bridge.profiles[0].ticks_per_second
        self.slowed.setText(f"Cannot keep up: slowed to {rate:.0f} ticks a second" if status and status.slowed else "")
        later = sum(entry.last_tick > status.tick for entry in status.entries) if status and status.later_edits else 0
        self.later.setText(
            f"{counted(later, 'later edit')}, from tick {status.next_edit_tick:,}" if status and later else ""
        )
        self.clear.setVisible(later > 0)

    def _show_device(self, device: DeviceStatus | None) -> None:
        obstacles = device.obstacles if device else ()
        places = [f"On the processor: {why}" if why else "On the graphics card" for why in obstacles]
        if len(set(places)) > 1:
            places = [f"A: {places[0]}.  B: {places[1]}"]
        text = "".join(places[:1])
        self.device.setText(self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, self.width() // 2))
        self.device.setToolTip(widgets.tooltip(text, device.name) if device else "")
        widgets.restyle(self.device, "role", "warning" if any(obstacles) else "")


def _ants_text(ants: Census) -> str:
    if not any(ants):
        return ""
    return f"{counted(ants.living, 'ant')}, {ants.carrying:,} carrying, {ants.delivered:,} food delivered"
