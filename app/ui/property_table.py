"""Rows that each give a property a name, a type and a value."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from app.ui import widgets
from app.ui.fields import chooser, text_field, tick_box
from sim.actors.bodies.naming import Names

Value = bool | int | float | str

_TYPES = ("text", "number", "flag")


class PropertyTable(QWidget):
    def __init__(self, properties: Mapping[str, Value], changed: Callable[[dict[str, Value]], Any]) -> None:
        super().__init__()
        self._properties, self._changed = dict(properties), changed
        self.fields: dict[str, tuple[QWidget, QComboBox, QWidget]] = {}
        self.add = widgets.button("Add", partial(self._set, Names(properties).unused("property"), ""))
        grid = QGridLayout()
        grid.setSpacing(3)
        for row, (name, value) in enumerate(properties.items()):
            kind = chooser(_TYPES, _type_of(value), partial(self._retype, name))
            self.fields[name] = text_field(name, partial(self._rename, name)), kind, self._value(name, value)
            remove = widgets.button("×", partial(self._rename, name, ""))
            for column, widget in enumerate((*self.fields[name], remove)):
                grid.addWidget(widget, row, column)
        self.setLayout(widgets.column(widgets.row(widgets.label("Properties", "title"), 1, self.add), grid))

    def _value(self, name: str, value: Value) -> QWidget:
        if isinstance(value, bool):
            return tick_box(value, partial(self._set, name))
        return text_field(str(value), lambda text: self._set(name, _as(_type_of(value), text, value)))

    def _set(self, name: str, value: Value) -> None:
        self._changed(self._properties | {name: value})

    def _retype(self, name: str, kind: str) -> None:
        self._set(name, _as(kind, str(self._properties[name]), 0))

    def _rename(self, old: str, new: str) -> None:
        """No name removes it, and one that is taken changes nothing."""
        new = old if new.strip() in self._properties else new.strip()
        self._changed(
            {new if key == old else key: value for key, value in self._properties.items() if key != old or new}
        )


def _type_of(value: Value) -> str:
    return "flag" if isinstance(value, bool) else "text" if isinstance(value, str) else "number"


def _as(kind: str, text: str, otherwise: Value) -> Value:
    if kind == "number":
        with suppress(ValueError):
            return float(text)
        return otherwise
    return text if kind == "text" else text.casefold() in ("true", "yes", "1")
