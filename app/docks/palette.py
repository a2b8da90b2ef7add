"""The materials to paint with."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QPushButton, QSizePolicy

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

    def __init__(self, link: Link) -> None:
        super().__init__("Materials")
        self.buttons: dict[str, QPushButton] = {}
        self._bench = link.bench
        self._shown: MaterialTable | None = None
        self._show(link.bench.materials)
        link.tuned.connect(self._follow)

    def choose(self, name: str) -> None:
        self._bench.material = name
        self.buttons[name].setChecked(True)
        self.chosen.emit()

    def choose_by_key(self, key: str) -> None:
        for name in self._bench.materials.names[1 + KEYS.index(key) :][:1]:
            self.choose(name)

    def _follow(self, settings: Settings) -> None:
        if settings.materials is not self._shown and settings.materials != self._shown:
            self._show(settings.materials)

    def _show(self, materials: MaterialTable) -> None:
        self._shown, self.buttons = materials, {}
        keys = dict(zip(materials.names[1:], KEYS, strict=False))
        layout = widgets.column(spacing=2)
        layout.setContentsMargins(8, 0, 6, 6)
        group = QButtonGroup(layout)
        for heading, kinds in _GROUPS.items():
            grid = QGridLayout()
            grid.setSpacing(0)
            for nth, name in enumerate(name for name in materials if materials[name].kind in kinds):
                self.buttons[name] = self._button(name, materials, keys.get(name, ""))
                group.addButton(self.buttons[name])
                grid.addWidget(self.buttons[name], *divmod(nth, _COLUMNS))
            for column in range(_COLUMNS):
                grid.setColumnStretch(column, 1)
            layout.addWidget(widgets.label(heading, "heading"))
            layout.addLayout(grid)
        layout.addStretch()
        self.fill(layout)

    def _button(self, name: str, materials: MaterialTable, key: str) -> QPushButton:
        material = materials[name]
        button = QPushButton(swatch(material, key), widgets.caption(name))
        button.setProperty("role", "chip")
        button.setCheckable(True)
        button.setChecked(name == self._bench.material)
        button.setIconSize(QSize(18, 18))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        button.setToolTip(
            widgets.tooltip(f"{name}  ({key})" if key else name, material.about, f"Density {material.density:g}")
        )
        button.clicked.connect(partial(self._clicked, name))
        return button

    def _clicked(self, name: str, _checked: bool = False) -> None:
        self.choose(name)
