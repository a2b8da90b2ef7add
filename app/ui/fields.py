"""Controls that each hold one value, and report only the user's finished changes."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QWidget

from app.ui import widgets
from app.ui.color_well import ColorWell

Change = Callable[[Any], Any]

NONE = "none"


class ColorField(QWidget):
    def __init__(self, color: str | None, change: Change, optional: bool) -> None:
        super().__init__()
        self._change = change
        self.text = QLineEdit(color or "", placeholderText=NONE if optional else "")
        self.text.editingFinished.connect(self._typed)
        self._well = ColorWell(color or "", self._use)
        self._well.setFixedWidth(36)
        self.setLayout(widgets.row(self._well, self.text, spacing=3))

    def show_value(self, color: str) -> None:
        """Unless it is being typed in."""
        if not self.text.isModified() and color != self.text.text():
            self._show(color)

    def _typed(self) -> None:
        if self.text.isModified():
            self._use(self.text.text().strip() or None)
        self.text.clearFocus()  # so that the tools' keys work again

    def _use(self, color: str | None) -> None:
        self._show(color or "")
        self._change(color)

    def _show(self, color: str) -> None:
        self.text.setText(color)
        self._well.show_value(color)


def text_field(text: str, change: Change, placeholder: str = "") -> QLineEdit:
    """It gives up the focus once it is filled in, so that the tools' keys work again."""

    def finish() -> None:
        if line.isModified():
            line.setModified(False)
            change(line.text())
        line.clearFocus()

    line = QLineEdit(text, placeholderText=placeholder)
    line.editingFinished.connect(finish)
    return line


def tick_box(ticked: bool, change: Change, title: str = "") -> QCheckBox:
    box = QCheckBox(title)
    box.setChecked(ticked)
    box.clicked.connect(lambda: change(box.isChecked()))
    return box


def chooser(choices: Sequence[str | None], value: str | None, change: Change) -> QComboBox:
    box = QComboBox(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    box.setMinimumContentsLength(4)
    for choice in choices:
        box.addItem(NONE if choice is None else choice, choice)
    box.setCurrentIndex(max(box.findData(value), 0))
    return reporting(box, change)


def reporting(box: QComboBox, change: Change) -> QComboBox:
    box.activated.connect(lambda: change(box.currentData()))
    return box
