"""A button that shows a colour, and asks for another."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog, QPushButton


class ColorWell(QPushButton):
    def __init__(self, color: str, chosen: Callable[[str], Any]) -> None:
        super().__init__(autoDefault=False)
        self._chosen, self._color = chosen, QColor()
        self.setProperty("role", "button")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(self._ask)
        self.show_value(color)

    def show_value(self, color: str) -> None:
        if QColor(color) != self._color:
            self._color = QColor(color)
            self.setStyleSheet(f"ColorWell {{ background: {self._color.name()} }}" if self._color.isValid() else "")

    def _ask(self) -> None:
        dialog = QColorDialog(self._color, self)
        dialog.colorSelected.connect(lambda color: self._chosen(color.name()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()
