"""Message boxes and short forms. None blocks the event loop; each calls back with its answer."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QMainWindow,
    QMessageBox,
    QSpinBox,
    QWidget,
)

from app.ui import widgets

_Buttons = QDialogButtonBox.StandardButton

_STATUS_MS = 5000


def show_message(parent: QWidget, text: str, is_error: bool = False) -> None:
    box = _box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning if is_error else QMessageBox.Icon.Information)
    box.open()


def show_status(window: QMainWindow, text: str) -> None:
    """Says for a moment, in the status bar, that something is done."""
    window.statusBar().showMessage(text, _STATUS_MS)


def ask(parent: QWidget, question: str, answers: Mapping[str, Callable[[], Any]]) -> None:
    """The first answer is the default, and Cancel is always offered."""
    box = _box(parent, question)
    buttons = [box.addButton(text, QMessageBox.ButtonRole.AcceptRole) for text in answers]
    for button, run in zip(buttons, answers.values(), strict=True):
        button.clicked.connect(lambda _=False, run=run: run(), Qt.ConnectionType.DirectConnection)
    box.setDefaultButton(buttons[0])
    box.setEscapeButton(box.addButton(QMessageBox.StandardButton.Cancel))
    box.open()


def ask_number(
    parent: QWidget, title: str, name: str, value: int, allowed: range, chosen: Callable[[int], Any], note: str = ""
) -> None:
    field = QSpinBox(minimum=allowed[0], maximum=allowed[-1], value=value)
    field.selectAll()
    form = FormDialog(parent, title, {name: field}, "OK")
    form.note.setText(note)
    form.accepted.connect(lambda: chosen(field.value()))
    form.open()


def ask_name(parent: QWidget, title: str, chosen: Callable[[str], Any]) -> None:
    field = QLineEdit(maxLength=60)
    form = FormDialog(parent, title, {"Name": field}, "OK")
    form.confirm.setEnabled(False)
    field.textChanged.connect(lambda text: form.confirm.setEnabled(bool(text.strip())))
    form.accepted.connect(lambda: chosen(field.text().strip()))
    form.open()


def _box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText, text=text)
    box.setWindowTitle("Siltworks")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


class FormDialog(QDialog):
    def __init__(
        self, parent: QWidget, title: str, fields: Mapping[str, QWidget], verb: str, beside: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        form, self.buttons = QFormLayout(), QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel)
        for name, field in fields.items():
            form.addRow(name, field)
        self.note = widgets.label(role="muted", wrap=True)
        self.note.setMinimumWidth(330)
        self.confirm = self.buttons.button(_Buttons.Ok)
        self.confirm.setText(verb)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        body = widgets.row(form, *([beside] if beside else []), spacing=16)
        body.setStretch(1, 1)
        self.setLayout(widgets.column(body, self.note, self.buttons, margin=16, spacing=12))
