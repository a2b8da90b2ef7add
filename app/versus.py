"""The controls of an A/B: what B is, how the two are shown, and how it ends."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QPushButton, QWidget

from app import widgets
from app.link import Link
from app.viewport.viewport import Viewport
from editor import lab
from editor.frame import Frame
from editor.panes import Layout
from scenes.probes import MeasureSpec


class Versus:
    """What has been asked for. The worker's frames say what has been done."""

    def __init__(self, link: Link) -> None:
        self.changes: dict[str, Any] | None = None
        self.watches = [MeasureSpec("centre.y"), MeasureSpec("active")]
        self._link, self._asked = link, 0
        link.framed.connect(self._follow)

    def compare(self, changes: Mapping[str, Any]) -> None:
        self._ask(dict(changes), lab.compare, dict(changes), tuple(self.watches))

    def change(self, key: str, value: Any) -> None:
        self.compare({**(self.changes or {}), key: value})

    def leave_out(self, family: str) -> None:
        """Makes a family the same in both. With nothing left that differs, the A/B ends."""
        rest = {key: value for key, value in (self.changes or {}).items() if key.partition(".")[0] != family}
        self.compare(rest) if rest else self.keep("A")

    def keep(self, side: str) -> None:
        self._ask(None, lab.keep_a if side == "A" else lab.keep_b)

    def watch(self, nth: int, watch: MeasureSpec) -> None:
        self.watches[nth] = watch
        if self.changes is not None:
            self.compare(self.changes)

    def _ask(self, changes: dict[str, Any] | None, request: Any, *args: Any) -> None:
        self._link.send(request, *args)
        self.changes, self._asked = changes, self._link.worker.sent

    def _follow(self, frame: Frame) -> None:
        if frame.answered >= self._asked:
            self.changes = dict(frame.versus.changes) if frame.versus else None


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
        self._link.send(lab.show_difference, layout is Layout.DIFFERENCE)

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
