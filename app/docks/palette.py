"""The Materials dock, which chooses a material, or ants, to paint with."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.command_search import Command
from app.ui import widgets
from app.ui.swatches import ant_swatch, swatch
from editor.tools.ants import AntTool
from editor.tools.tool import Tool
from sim.model.materials import MaterialTable
from sim.model.settings import Settings

KEYS = "1234567890"

_GROUPS = {"POWDERS": ("powder",), "LIQUIDS": ("liquid",), "GASES AND FIRE": ("gas", "fire"), "SOLIDS": ("static",)}
_COLUMNS = 6
_SPANS = (2, 3, _COLUMNS)
_BESIDE_NAME, _BESIDE_CHIPS = 30, 24  # pixels, for a swatch, and for margins and a scroll bar
_WIDTH_STEP = 12
_ANTS = "ants"


class PaletteDock(widgets.Dock):
    chosen = Signal()
    ants_chosen = Signal()
    edit_wanted = Signal()

    def __init__(self, bridge: WorkerBridge) -> None:
        super().__init__("Materials")
        self.buttons: dict[str, QPushButton] = {}
        self.ants: QPushButton | None = None
        self._paints_ants = False
        self._room = 288
        self._context = bridge.context
        self._shown = bridge.context.materials
        self.search = QLineEdit(placeholderText="Search  (/)", clearButtonEnabled=True)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._take_first)
        self.edit = widgets.button(
            "Edit…", self.edit_wanted.emit, "Changes the chosen material and its reactions, or adds one."
        )
        self._chips = QWidget()
        self._column = widgets.column(widgets.row(self.search, self.edit), self._chips, 1, spacing=0)
        self._column.setContentsMargins(8, 2, 6, 6)
        self.set_contents(self._column)
        self._list()
        bridge.settings_changed.connect(self._follow)
        bridge.tool_host.material_chosen.connect(self.choose)

    def choose(self, name: str) -> None:
        self._context.material = name
        if name not in self.buttons:
            self.search.clear()
        self.buttons[name].setChecked(True)
        self.chosen.emit()

    def choose_by_key(self, key: str) -> None:
        for name in self._context.materials.names[1 + KEYS.index(key) :][:1]:
            self.choose(name)

    def show_tool(self, tool: Tool) -> None:
        """The chip that is lit is the one that the active tool would paint."""
        self._paints_ants = isinstance(tool, AntTool)
        if chip := self.ants if self._paints_ants else self.buttons.get(self._context.material):
            chip.setChecked(True)

    def commands(self) -> list[Command]:
        materials = self._context.materials
        return [
            Command(name, "Materials", partial(self.choose, name), swatch(materials[name]), about=materials[name].about)
            for name in materials.names[1:]
        ]

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if (room := (self.width() - _BESIDE_CHIPS) // _WIDTH_STEP * _WIDTH_STEP) != self._room:
            self._room = room
            self._list()

    def _take_first(self) -> None:
        chips, text = {**({_ANTS: self.ants} if self.ants else {}), **self.buttons}, self.search.text().casefold()
        for name in sorted(chips, key=lambda name: (not name.startswith(text), name not in self.buttons))[:1]:
            chips[name].click()
        self.search.clear()

    def _follow(self, settings: Settings) -> None:
        if settings.materials is not self._shown and settings.materials != self._shown:
            self._shown = settings.materials
            self._list()

    def _list(self) -> None:
        materials, words = self._shown, self.search.text().casefold().split()
        found = [
            name
            for name, each in materials.items()
            if all(word in f"{name} {each.kind} {each.about}".casefold() for word in words)
        ]
        self.buttons = {
            name: self._button(name, materials)
            for kinds in _GROUPS.values()
            for name in found
            if materials[name].kind in kinds
        }
        self.ants = self._ants_button() if all(word in f"{_ANTS} life" for word in words) else None
        sections = {
            heading: [chip for name, chip in self.buttons.items() if materials[name].kind in kinds]
            for heading, kinds in _GROUPS.items()
        }
        layout = widgets.column(spacing=2)
        group = QButtonGroup(layout)
        for heading, chips in (sections | {"LIFE": [self.ants] if self.ants else []}).items():
            if chips:
                for chip in chips:
                    group.addButton(chip)
                layout.addWidget(widgets.label(heading, "heading"))
                layout.addLayout(_grid(chips, self._room))
        self._chips = widgets.replace_widget(self._column, self._chips, widgets.container(layout))

    def _button(self, name: str, materials: MaterialTable) -> QPushButton:
        material, key = materials[name], KEYS[materials.id_of(name) - 1 :][:1]
        button = _chip(name, swatch(material, key), partial(self.choose, name))
        button.setChecked(name == self._context.material and not self._paints_ants)
        button.setToolTip(
            widgets.tooltip(f"{name}  ({key})" if key else name, material.about, f"Density {material.density:g}")
        )
        return button

    def _ants_button(self) -> QPushButton:
        button = _chip(_ANTS, ant_swatch(), self.ants_chosen.emit)
        button.setChecked(self._paints_ants)
        button.setToolTip(widgets.tooltip(f"{_ANTS}  ({AntTool.key})", AntTool.hint))
        return button


def _grid(chips: list[QPushButton], room: int) -> QGridLayout:
    """Three to a row, and then those with longer names, two or one to a row."""

    def span_of(chip: QPushButton) -> int:
        width = chip.fontMetrics().horizontalAdvance(chip.text()) + _BESIDE_NAME
        return next((span for span in _SPANS if width <= room * span / _COLUMNS), _COLUMNS)

    grid, row, column = QGridLayout(), 0, 0
    grid.setSpacing(0)
    for chip in sorted(chips, key=span_of):
        if column + (span := span_of(chip)) > _COLUMNS or column % span:
            row, column = row + 1, 0
        grid.addWidget(chip, row, column, 1, span)
        column += span
    for column in range(_COLUMNS):
        grid.setColumnStretch(column, 1)
    return grid


def _chip(name: str, icon: QIcon, choose: Callable[[], None]) -> QPushButton:
    button = widgets.toggle(name, choose)
    button.setProperty("role", "chip")
    button.setIcon(icon)
    button.setIconSize(QSize(18, 18))
    button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
    return button
