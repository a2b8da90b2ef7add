"""A widget that maps an image's alpha bands, or its colours, to materials."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QRegularExpression, Signal
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from app.ui import widgets
from app.ui.swatches import material_box
from sim.model.materials import built_in


class MaterialMapEditor(QWidget):
    changed = Signal()

    def __init__(self, pattern: str, example: Callable[[], str]) -> None:
        super().__init__()
        self.rows: dict[QWidget, tuple[QLineEdit, QComboBox]] = {}
        self._pattern = pattern
        self._list = widgets.column(spacing=3)
        self.more = widgets.button("Add", lambda: self.add(example(), "stone"))
        self.setLayout(widgets.column(self._list, widgets.row(self.more, 1), spacing=3))

    @property
    def values(self) -> dict[str, str]:
        return {
            field.text().casefold(): box.currentText()
            for field, box in self.rows.values()
            if field.hasAcceptableInput()
        }

    def fill(self, values: Mapping[str, str]) -> None:
        for row in list(self.rows):
            self._remove(row)
        for key, material in values.items():
            self.add(key, material)

    def pick(self, key: str) -> None:
        """Lists a key if it is new, and leaves the keyboard at its material."""
        if key not in self.values:
            self.add(key, "stone")
        next(box for field, box in self.rows.values() if field.text().casefold() == key).setFocus()

    def add(self, key: str, material: str) -> None:
        field, box = QLineEdit(key), material_box(built_in(), material)
        field.setValidator(QRegularExpressionValidator(QRegularExpression(self._pattern), field))
        field.setFixedWidth(70)
        field.textChanged.connect(self.changed)
        box.currentIndexChanged.connect(self.changed)
        row: QWidget = widgets.container(
            widgets.row(field, box, widgets.button("×", lambda: self._remove(row)), spacing=3)
        )
        self.rows[row] = field, box
        self._list.addWidget(row)
        self.changed.emit()

    def _remove(self, row: QWidget) -> None:
        del self.rows[row]
        row.hide()
        row.deleteLater()
        self.changed.emit()
