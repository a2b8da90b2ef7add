"""Questions and messages. None blocks the event loop; each calls back with its answer."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QFormLayout, QMessageBox, QSpinBox, QWidget

from app import widgets
from app.docks.swatches import swatch
from scenes.images import DEFAULT_MATERIAL, DEFAULT_THRESHOLD, ImageEdit
from sim.errors import InputError
from sim.limits import MAX_SIDE, check_size
from sim.materials import built_in

_Buttons = QDialogButtonBox.StandardButton


def tell(parent: QWidget, text: str, is_error: bool = False) -> None:
    box = _box(parent, text)
    box.setIcon(QMessageBox.Icon.Warning if is_error else QMessageBox.Icon.Information)
    box.open()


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
    form = Form(parent, title, {name: field}, "OK")
    form.note.setText(note)
    form.accepted.connect(lambda: chosen(field.value()))
    form.open()


def _box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText, text=text)
    box.setWindowTitle("Siltworks")
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


class Form(QDialog):
    def __init__(self, parent: QWidget, title: str, fields: Mapping[str, QWidget], verb: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(360)
        form, buttons = QFormLayout(), QDialogButtonBox(_Buttons.Ok | _Buttons.Cancel)
        for name, field in fields.items():
            form.addRow(name, field)
        self.note = widgets.label(role="muted", wrap=True)
        self.confirm = buttons.button(_Buttons.Ok)
        self.confirm.setText(verb)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(widgets.column(form, self.note, buttons, margin=16, spacing=12))


class NewDialog(Form):
    def __init__(self, parent: QWidget, create: Callable[[tuple[int, int]], Any]) -> None:
        self.sides = [QSpinBox(minimum=1, maximum=MAX_SIDE, value=side, suffix=" cells") for side in (480, 270)]
        super().__init__(parent, "New scene", {"Width": self.sides[0], "Height": self.sides[1]}, "Create")
        for side in self.sides:
            side.valueChanged.connect(self._check)
        self.accepted.connect(lambda: create(self._size))
        self._check()

    @property
    def _size(self) -> tuple[int, int]:
        return self.sides[0].value(), self.sides[1].value()

    def _check(self) -> None:
        try:
            check_size(*self._size)
        except InputError as error:
            self.note.setText(f"{error}.")
            self.confirm.setEnabled(False)
        else:
            self.note.setText("It opens in Build, where nothing moves until you play.")
            self.confirm.setEnabled(True)


class ImportDialog(Form):
    def __init__(self, parent: QWidget, path: Path, run: Callable[[ImageEdit], Any]) -> None:
        self.material, self.mask_choice = QComboBox(), QComboBox()
        self.threshold = QSpinBox(minimum=0, maximum=255, value=DEFAULT_THRESHOLD)
        for name, material in built_in().items():
            if name != "air":
                self.material.addItem(swatch(material), name)
        self.material.setCurrentText(DEFAULT_MATERIAL)
        for text, mask in (("Opaque pixels", "alpha"), ("Light pixels", "light"), ("Dark pixels", "dark")):
            self.mask_choice.addItem(text, mask)
        fields = {"Terrain is": self.mask_choice, "Threshold": self.threshold, "Material": self.material}
        super().__init__(parent, "Import image", fields, "Import")
        self.note.setText(f"{path.name} becomes a new scene, one cell to a pixel, and keeps its artwork.")
        self.accepted.connect(lambda: run(self._image(path)))

    def _image(self, path: Path) -> ImageEdit:
        mask, threshold = self.mask_choice.currentData(), self.threshold.value()
        return ImageEdit(path=str(path), material=self.material.currentText(), mask=mask, threshold=threshold)
