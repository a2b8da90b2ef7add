"""The materials to paint with."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLineEdit, QPushButton, QSizePolicy, QWidget

from app import widgets
from app.docks.swatches import swatch
from app.link import Link
from sim.materials import MaterialTable
from sim.settings import Settings

KEYS = "1234567890"

_GROUPS = {"POWDERS": ("powder",), "LIQUIDS": ("liquid",), "SOLIDS": ("static",), "GASES AND FIRE": ("gas", "fire")}
_COLUMNS = 3


class PaletteDock(widgets.Dock):
    chosen = Signal()
    edit_wanted = Signal()

    def __init__(self, link: Link) -> None:
        super().__init__("Materials")
        self.buttons: dict[str, QPushButton] = {}
        self._bench = link.bench
        self._shown = link.bench.materials
        self.search = QLineEdit(placeholderText="Search  (/)", clearButtonEnabled=True)
        self.search.textChanged.connect(self._list)
        self.search.returnPressed.connect(self._take_first)
        self.edit = widgets.button(
            "Edit…", self.edit_wanted.emit, "Changes the chosen material and its reactions, or adds one."
        )
        self._chips = QWidget()
        self._column = widgets.column(widgets.row(self.search, self.edit), self._chips, 1, spacing=0)
        self._column.setContentsMargins(8, 2, 6, 6)
        self.fill(self._column)
        self._list()
        link.tuned.connect(self._follow)
        link.desk.material_chosen.connect(self.choose)

    def choose(self, name: str) -> None:
        self._bench.material = name
        if name not in self.buttons:
            self.search.clear()
        self.buttons[name].setChecked(True)
        self.chosen.emit()

    def choose_by_key(self, key: str) -> None:
        for name in self._bench.materials.names[1 + KEYS.index(key) :][:1]:
            self.choose(name)

    def _take_first(self) -> None:
        for name in sorted(self.buttons, key=lambda name: not name.startswith(self.search.text().casefold()))[:1]:
            self.choose(name)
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
        self.buttons, layout = {}, widgets.column(spacing=2)
        group = QButtonGroup(layout)
        for heading, kinds in _GROUPS.items():
            if names := [name for name in found if materials[name].kind in kinds]:
                grid = QGridLayout()
                grid.setSpacing(0)
                for nth, name in enumerate(names):
                    self.buttons[name] = self._button(name, materials)
                    group.addButton(self.buttons[name])
                    grid.addWidget(self.buttons[name], *divmod(nth, _COLUMNS))
                for column in range(_COLUMNS):
                    grid.setColumnStretch(column, 1)
                layout.addWidget(widgets.label(heading, "heading"))
                layout.addLayout(grid)
        self._chips = widgets.swap(self._column, self._chips, widgets.holding(layout))

    def _button(self, name: str, materials: MaterialTable) -> QPushButton:
        material, key = materials[name], KEYS[materials.id_of(name) - 1 :][:1]
        button = widgets.toggle(name, partial(self.choose, name))
        button.setProperty("role", "chip")
        button.setChecked(name == self._bench.material)
        button.setIcon(swatch(material, key))
        button.setIconSize(QSize(18, 18))
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setToolTip(
            widgets.tooltip(f"{name}  ({key})" if key else name, material.about, f"Density {material.density:g}")
        )
        return button
