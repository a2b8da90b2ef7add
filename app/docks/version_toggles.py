"""The buttons that choose one family's version, and the fields of its parameters."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QWidget

from app.ui import theme, widgets
from sim.engine.catalogue import default_settings
from sim.model.settings import Settings
from sim.model.version import Family, Parameter, Version

_MOST_IN_A_ROW = 4


class VersionToggles(QWidget):
    chosen = Signal()

    def __init__(self, family: Family, side: str, change_setting: Callable[[str, Any], None]) -> None:
        super().__init__()
        self.version = family.default
        self._family, self._change_setting = family, change_setting
        self._group = QButtonGroup(self)
        self.buttons = {version.id: self._button(version) for version in family.versions}
        self.fields = {key: self._field(key, parameter) for key, parameter in family.parameters.items()}
        self._rows = {key: self._row(key, family.parameters[key]) for key in self.fields}
        self._side = widgets.label(side)
        self._side.setStyleSheet(f"color: {theme.color(theme.SIDES[side]).name()}; font-weight: 700")
        grid = QGridLayout()
        grid.setSpacing(3)
        for nth, button in enumerate(self.buttons.values()):
            grid.addWidget(button, *divmod(nth, _MOST_IN_A_ROW))
        choice = widgets.row(self._side, grid)
        choice.setStretch(1, 1)
        self.setLayout(widgets.column(choice, *self._rows.values(), spacing=4))
        self.show_settings(default_settings(), labelled=False)

    def show_settings(self, settings: Settings, labelled: bool) -> None:
        self._side.setVisible(labelled)
        named = settings.versions[self._family.name]
        self._show(next((version for version in self._family.versions if version.id == named), self.version))
        for key, field in self.fields.items():
            field.show_value(settings.parameters.get(key, self._family.parameters[key].default))

    def _show(self, version: Version) -> None:
        self.version = version
        self.buttons[version.id].setChecked(True)
        for key, row in self._rows.items():
            row.setVisible(self._family.parameters[key] in version.parameters)

    def _choose(self, version: Version) -> None:
        if version is not self.version:
            self._show(version)
            self._change_setting(self._family.name, version.id)
            self.chosen.emit()

    def _button(self, version: Version) -> QPushButton:
        button = widgets.toggle(version.id, partial(self._choose, version))
        lines = (f"{name}: {text}" for name, text in notes(version).items())
        button.setToolTip(widgets.tooltip(f"{version.id} ({version.standing})", version.summary, *lines))
        self._group.addButton(button)
        return button

    def _field(self, key: str, parameter: Parameter) -> widgets.NumberField:
        def change(value: float) -> None:
            self._change_setting(key, int(value) if parameter.whole else value)

        field = widgets.NumberField(
            parameter.minimum, parameter.maximum, 0 if parameter.whole else 3, change, parameter.unit
        )
        field.setSingleStep(1 if parameter.whole else 0.1)
        field.setFixedWidth(136)
        return field

    def _row(self, key: str, parameter: Parameter) -> QWidget:
        row = widgets.container(widgets.row(widgets.label(parameter.name.replace("_", " ")), 1, self.fields[key]))
        row.setToolTip(widgets.tooltip(key, parameter.about, f"Default: {parameter.default:g}"))
        return row


def notes(version: Version) -> dict[str, str]:
    return {"Why": version.why, "Flaws": version.flaws or "None known.", "Choose it when": version.choose_when}
