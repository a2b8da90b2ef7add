"""The bar that is shown during an A/B: its layout, its first difference, and which side to keep."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from app.bridge.comparison_controller import ComparisonController
from app.bridge.worker_bridge import WorkerBridge
from app.ui import widgets
from app.viewport.viewport import Viewport
from editor.frame import Frame
from editor.requests import comparison_requests
from editor.view.panes import PaneLayout


class ComparisonBar(QWidget):
    began = Signal()

    def __init__(self, bridge: WorkerBridge, comparison: ComparisonController, viewport: Viewport) -> None:
        super().__init__()
        self._bridge, self._viewport = bridge, viewport
        self._group = QButtonGroup(self)
        self.layouts = {layout: widgets.toggle(layout.value, partial(self._lay_out, layout)) for layout in PaneLayout}
        for button in self.layouts.values():
            self._group.addButton(button)
        self.layouts[PaneLayout.SIDE_BY_SIDE].setChecked(True)
        self.difference = QPushButton(flat=True)
        self.difference.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.difference.setToolTip("Go to that tick")
        self.difference.clicked.connect(self._go_to_difference)
        self.keep = {side: widgets.button(f"Keep {side}", partial(comparison.keep, side)) for side in "AB"}
        self.setLayout(
            widgets.row(*self.layouts.values(), 1, self.difference, 1, *self.keep.values(), margin=5, spacing=3)
        )
        self.hide()
        bridge.frame_received.connect(self._show)

    def _lay_out(self, layout: PaneLayout) -> None:
        self._viewport.split(layout)
        self._bridge.send(comparison_requests.show_difference, layout is PaneLayout.DIFFERENCE)

    def _go_to_difference(self) -> None:
        if (frame := self._bridge.frame) and frame.comparison and frame.comparison.first_difference is not None:
            self._bridge.seek(frame.comparison.first_difference)

    def _show(self, frame: Frame) -> None:
        if self.isHidden() == bool(frame.comparison):
            self.setVisible(bool(frame.comparison))
            chosen = next(layout for layout, button in self.layouts.items() if button.isChecked())
            self._viewport.split(chosen if frame.comparison else None)
            if frame.comparison:
                self.began.emit()
        if frame.comparison:
            first = frame.comparison.first_difference
            self.difference.setText("No difference so far" if first is None else f"First difference at tick {first:,}")
            self.difference.setEnabled(first is not None)
