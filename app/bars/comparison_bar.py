"""The bar that is shown during an A/B: its layout, its first difference, and which side to keep."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from app.bridge.comparison_controller import Versus
from app.bridge.worker_bridge import Link
from app.ui import widgets
from app.viewport.viewport import Viewport
from editor.frame import Frame
from editor.requests import comparison_requests
from editor.view.panes import Layout


class VersusBar(QWidget):
    began = Signal()

    def __init__(self, link: Link, versus: Versus, viewport: Viewport) -> None:
        super().__init__()
        self._link, self._viewport = link, viewport
        self._group = QButtonGroup(self)
        self.layouts = {layout: widgets.toggle(layout.value, partial(self._lay_out, layout)) for layout in Layout}
        for button in self.layouts.values():
            self._group.addButton(button)
        self.layouts[Layout.SIDE_BY_SIDE].setChecked(True)
        self.difference = QPushButton(flat=True)
        self.difference.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.difference.setToolTip("Go to that tick")
        self.difference.clicked.connect(self._go_to_difference)
        self.keep = {side: widgets.button(f"Keep {side}", partial(versus.keep, side)) for side in "AB"}
        self.setLayout(
            widgets.row(*self.layouts.values(), 1, self.difference, 1, *self.keep.values(), margin=5, spacing=3)
        )
        self.hide()
        link.framed.connect(self._show)

    def _lay_out(self, layout: Layout) -> None:
        self._viewport.split(layout)
        self._link.send(comparison_requests.show_difference, layout is Layout.DIFFERENCE)

    def _go_to_difference(self) -> None:
        if (frame := self._link.frame) and frame.versus and frame.versus.first_difference is not None:
            self._link.seek(frame.versus.first_difference)

    def _show(self, frame: Frame) -> None:
        if self.isHidden() == bool(frame.versus):
            self.setVisible(bool(frame.versus))
            chosen = next(layout for layout, button in self.layouts.items() if button.isChecked())
            self._viewport.split(chosen if frame.versus else None)
            if frame.versus:
                self.began.emit()
        if frame.versus:
            first = frame.versus.first_difference
            self.difference.setText("No difference so far" if first is None else f"First difference at tick {first:,}")
            self.difference.setEnabled(first is not None)
