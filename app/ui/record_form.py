"""A form for a record's values, made from its types, so that its ranges are those that a file allows."""

from collections.abc import Callable, Collection, Mapping
from functools import partial
from typing import Any

from msgspec import inspect
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QCheckBox, QColorDialog, QComboBox, QFormLayout, QLineEdit, QWidget

from app.ui import widgets
from app.ui.swatches import material_box
from sim.model.material import Material

Change = Callable[[Any], Any]

_NONE = "none"


class RecordForm(QFormLayout):
    """`changed(key, value)` is called for each finished change."""

    def __init__(
        self,
        record: type,
        values: Mapping[str, Any],
        materials: Mapping[str, Material],
        changed: Callable[[str, Any], Any],
        labels: Collection[str] = (),
    ) -> None:
        """A name is taken for a material's, unless its key is among `labels`."""
        super().__init__()
        self.fields: dict[str, QWidget] = {}
        self._materials, self._labels = materials, labels
        info = inspect.type_info(record)
        kinds = {field.name: field.type for field in info.fields} if isinstance(info, inspect.StructType) else {}
        for key, value in values.items():
            self.fields[key] = self._field(key, kinds[key], value, partial(changed, key))
            self.addRow(
                widgets.label(key.replace("_", " ").replace("color", "colour").capitalize(), "muted"), self.fields[key]
            )

    def _field(self, key: str, kind: inspect.Type, value: Any, change: Change, optional: bool = False) -> QWidget:
        match kind:
            case inspect.UnionType(types=(inner, inspect.NoneType())):
                return self._field(key, inner, value, change, optional=True)
            case inspect.TupleType(item_types=items):
                return self._pair(key, items, list(value), change)
            case inspect.IntType() | inspect.FloatType():
                return _number(kind, value, change, optional)
            case inspect.BoolType():
                box = QCheckBox()
                box.setChecked(value)
                box.clicked.connect(change)
                return box
            case inspect.LiteralType(values=choices):
                return _chooser(_listing([str(each) for each in choices if each != "air"], value), change)
            case inspect.Metadata(type=inspect.StrType(pattern=str())):
                return ColorField(value, change, optional)
            case inspect.Metadata() if key not in self._labels:
                return _chooser(material_box(self._materials, value, _NONE if optional else None), change)
        line = QLineEdit(value)
        line.editingFinished.connect(lambda: line.isModified() and change(line.text()))
        return line

    def _pair(self, key: str, kinds: tuple[inspect.Type, ...], values: list[Any], change: Change) -> QWidget:
        def change_one(nth: int, value: Any) -> None:
            values[nth] = value
            change(list(values))

        parts = (self._field(key, kind, values[nth], partial(change_one, nth)) for nth, kind in enumerate(kinds))
        return widgets.container(widgets.row(*parts, spacing=3))


class ColorField(QWidget):
    def __init__(self, color: str | None, change: Change, optional: bool) -> None:
        super().__init__()
        self._change = change
        self.text = QLineEdit(color or "", placeholderText=_NONE if optional else "")
        self.text.editingFinished.connect(self._typed)
        self._well = widgets.button("", self._choose)
        self._well.setFixedWidth(36)
        self.setLayout(widgets.row(self._well, self.text, spacing=3))
        self._tint()

    def _typed(self) -> None:
        if self.text.isModified():
            self._use(self.text.text().strip() or None)

    def _choose(self) -> None:
        dialog = QColorDialog(QColor(self.text.text()), self)
        dialog.colorSelected.connect(lambda color: self._use(color.name()))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def _use(self, color: str | None) -> None:
        self.text.setText(color or "")
        self._tint()
        self._change(color)

    def _tint(self) -> None:
        color = QColor(self.text.text())
        self._well.setStyleSheet(f"background: {color.name()}" if color.isValid() else "")


def _number(kind: inspect.IntType | inspect.FloatType, value: float | None, change: Change, optional: bool) -> QWidget:
    """An optional one reads "none" just below its least value."""
    whole = isinstance(kind, inspect.IntType)
    least, most = (kind.ge if kind.ge is not None else (kind.gt or 0) + 0.0001), kind.le or 0
    field = widgets.NumberField(
        least - optional,
        most,
        0 if whole else 4,
        lambda new: change(None if new < least else int(new) if whole else new),
    )
    field.setSingleStep(1 if whole or most > 1_000 else 0.05 if most <= 10 else 0.5)
    field.setSpecialValueText(_NONE if optional else "")
    field.show_value(least - 1 if value is None else value)
    return field


def _listing(choices: list[str], value: str) -> QComboBox:
    box = QComboBox()
    for choice in choices:
        box.addItem(choice, choice)
    box.setCurrentText(value)
    return box


def _chooser(box: QComboBox, change: Change) -> QComboBox:
    box.activated.connect(lambda: change(box.currentData()))
    return box
