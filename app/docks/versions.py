"""A toggle for each family of rules, made from the catalogue."""

import html
from functools import partial

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QToolButton, QWidget

from app import theme, widgets
from app.link import Link
from sim import catalogue
from sim.rules.version import Family, Parameter, Version
from sim.settings import Settings

_FLASH_MS = 2_500
_BADGES = {
    "default": "What a new scene uses.",
    "selectable": "Does something that the default cannot.",
    "superseded": "Kept for comparison.",
}


class VersionsDock(widgets.Dock):
    def __init__(self, link: Link) -> None:
        super().__init__("Versions")
        self.cards = {name: FamilyCard(family, link) for name, family in catalogue.FAMILIES.items()}
        layout = widgets.column(*self.cards.values(), 1)
        layout.setContentsMargins(6, 4, 6, 8)
        self.fill(layout)
        link.tuned.connect(self._show)

    def _show(self, settings: Settings) -> None:
        for card in self.cards.values():
            card.show_settings(settings)


class FamilyCard(QFrame):
    """It lights up when something other than a click moves its toggle: a scene opening, its log, or undo."""

    def __init__(self, family: Family, link: Link) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._family, self._link = family, link
        self._version = family.default
        self._flash = QTimer(self, singleShot=True, interval=_FLASH_MS)
        self._flash.timeout.connect(partial(widgets.restyle, self, "flash", False))
        self._group = QButtonGroup(self)
        self.toggles = {version.id: self._toggle(version) for version in family.versions}
        self.fields = {key: self._field(key, parameter) for key, parameter in family.parameters.items()}
        self._rows = {key: self._row(family.parameters[key], field) for key, field in self.fields.items()}
        self.badge = widgets.label()
        self.summary = widgets.label(role="muted", wrap=True)
        self.details = widgets.label(role="muted", wrap=True)
        self.details.setTextFormat(Qt.TextFormat.RichText)
        self.details.hide()
        title = widgets.label(family.name.capitalize(), "title")
        title.setToolTip(widgets.tooltip(family.name.capitalize(), family.about))
        header, toggles = (
            widgets.row(title, 1, self.badge, self._more()),
            widgets.row(*self.toggles.values(), spacing=3),
        )
        self.setLayout(
            widgets.column(header, toggles, self.summary, self.details, *self._rows.values(), margin=8, spacing=5)
        )
        self._describe(family.default)

    def show_settings(self, settings: Settings) -> None:
        version = settings.version(self._family.name)
        if not self.toggles[version.id].isChecked():
            widgets.restyle(self, "flash", True)
            self._flash.start()
        self._describe(version)
        for key, field in self.fields.items():
            field.show_value(settings.parameters.get(key, self._family.parameters[key].default))

    def _describe(self, version: Version) -> None:
        self._version = version
        self.toggles[version.id].setChecked(True)
        self.badge.setText(version.badge)
        self.badge.setToolTip(_BADGES[version.badge])
        widgets.restyle(self.badge, "badge", version.badge)
        self.summary.setText(version.summary)
        notes = _notes(version).items()
        self.details.setText(
            "".join(f"<p style='margin: 3px 0'><b>{name}.</b> {html.escape(text)}</p>" for name, text in notes)
        )
        for key, row in self._rows.items():
            row.setVisible(self._family.parameters[key] in version.parameters)

    def _toggle(self, version: Version) -> QPushButton:
        button = QPushButton(widgets.caption(version.id))
        button.setCheckable(True)
        button.setProperty("role", "toggle")
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        notes = (f"{name}: {text}" for name, text in _notes(version).items())
        button.setToolTip(widgets.tooltip(f"{version.id} ({version.badge})", version.summary, *notes))
        button.clicked.connect(lambda: self._choose(version))
        self._group.addButton(button)
        return button

    def _choose(self, version: Version) -> None:
        if version is not self._version:
            self._describe(version)
            self._link.tune(self._family.name, version.id)

    def _field(self, key: str, parameter: Parameter) -> widgets.Number:
        def change(value: float) -> None:
            self._link.tune(key, int(value) if parameter.whole else value)

        field = widgets.Number(
            parameter.minimum, parameter.maximum, 0 if parameter.whole else 3, change, parameter.unit
        )
        field.setSingleStep(1 if parameter.whole else 0.1)
        field.setFixedWidth(130)
        field.show_value(parameter.default)
        return field

    def _row(self, parameter: Parameter, field: QWidget) -> QWidget:
        row = widgets.holding(widgets.row(widgets.label(parameter.name.replace("_", " ")), 1, field))
        row.setToolTip(
            widgets.tooltip(f"{self._family.name}.{parameter.name}", parameter.about, f"Default: {parameter.default:g}")
        )
        return row

    def _more(self) -> QToolButton:
        self.more = QToolButton()
        self.more.setIcon(theme.icon("mdi6.information-outline"))
        self.more.setIconSize(QSize(15, 15))
        self.more.setStyleSheet("padding: 0")
        self.more.setCheckable(True)
        self.more.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.setToolTip("Why this version exists, its flaws, and when to choose it")
        self.more.toggled.connect(self.details.setVisible)
        return self.more


def _notes(version: Version) -> dict[str, str]:
    return {"Why": version.why, "Flaws": version.flaws or "None known.", "Choose it when": version.choose_when}
