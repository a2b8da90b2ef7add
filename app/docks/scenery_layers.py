"""The Look dock's layers: what is on the chosen one, from the front, and the keys of the selected item."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QAbstractSpinBox, QListWidget, QMenu, QToolButton, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.ui import widgets
from app.ui.fields import tick_box
from app.ui.record_form import RecordForm
from editor.model.gestures import Gesture
from editor.requests import look_requests
from editor.requests.look_requests import LAYER_TITLES
from scenes.model.look_changes import Item, items_of
from sim.model.look import PATTERN_NAMES, Decal, LayerName, Look

_EMPTY = "Add an image, or paint here with the Scenery tool."
_MOST_ROWS = 5


class SceneryLayers(QWidget):
    """The chosen layer is the one that the Scenery tool paints."""

    def __init__(self, bridge: WorkerBridge, chooser: FileChooser, send: Callable[..., None]) -> None:
        super().__init__()
        self._bridge, self._context, self._send = bridge, bridge.context, send
        self._shown: tuple[Look | None, LayerName | None] = (None, None)
        self._items: list[Item] = []
        self._formed: tuple[LayerName, int, Decal | None] | None = None
        self._editor = QWidget()
        self.form: RecordForm | None = None
        self.tabs = {
            name: widgets.toggle(title.capitalize(), partial(self._choose, name))
            for name, title in LAYER_TITLES.items()
        }
        self.visible = tick_box(True, lambda on: send(look_requests.show_layer, self._layer, on), "Shown")
        self.natural = tick_box(True, self._switch_natural_wall, "Natural wall")
        self.natural.setToolTip(widgets.tooltip("Natural wall", "A wall stays wherever there is ground at tick 0."))
        self.clear = widgets.button("Clear painting", lambda: send(look_requests.clear_painting, self._layer))
        self._hint = widgets.label(_EMPTY, "muted", wrap=True)
        self.list = QListWidget()
        self.list.setUniformItemSizes(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(lambda: self._show_item())
        for each in (self.visible, self.natural, self.list):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.add_image = widgets.button("Image…", partial(chooser.choose_image, "Add an image", self._add_image))
        self.patterns = QMenu(self)
        for name in PATTERN_NAMES:
            self.patterns.addAction(name.capitalize(), partial(self._add, look_requests.add_pattern, name))
        self.add_pattern = widgets.button("Pattern…", self._offer_patterns)
        self.forward = self._icon_button("Move forward", partial(self._reorder, 1), "mdi6.arrow-up")
        self.back = self._icon_button("Move back", partial(self._reorder, -1), "mdi6.arrow-down")
        self.remove = self._icon_button("Remove", self._remove, "mdi6.trash-can-outline")
        self._column = widgets.column(
            widgets.row(self.visible, 1, self.clear),
            self.natural,
            self._hint,
            self.list,
            widgets.row(self.add_image, self.add_pattern, 1, self.forward, self.back, self.remove, spacing=3),
            self._editor,
            margin=6,
        )
        self.setLayout(widgets.column(widgets.row(*self.tabs.values(), spacing=3), widgets.card(self._column)))

    def show_look(self, look: Look, afresh: bool = False) -> None:
        (old, was), layer = self._shown, self._layer
        if afresh or look is not old or layer != was:
            place, self._shown = self._place if layer == was else -1, (look, layer)
            self._items = items_of(look, layer)
            for name, tab in self.tabs.items():
                tab.setChecked(name == layer)
            self.visible.setChecked(layer not in look.hidden)
            self.natural.setChecked(look.natural_wall)
            self.natural.setVisible(layer == "wall")
            self.add_pattern.setVisible(layer == "backdrop")
            self.clear.setEnabled(any(item[0].points for item in self._items))
            self._refill(place)
        self._show_item(afresh)

    @property
    def _layer(self) -> LayerName:
        return self._context.scenery_layer

    @property
    def _place(self) -> int:
        """Of the selected item, from the back, or −1."""
        return self.list.count() - 1 - self.list.currentRow() if self.list.currentRow() >= 0 else -1

    @property
    def _ends_painted(self) -> bool:
        return bool(self._items and self._items[-1][0].points)

    def _select(self, place: int) -> None:
        self.list.setCurrentRow(self.list.count() - 1 - place if 0 <= place < self.list.count() else -1)

    def _refill(self, place: int) -> None:
        titles = [look_requests.title_of(item) for item in reversed(self._items)]
        with QSignalBlocker(self.list):
            if titles != [self.list.item(row).text() for row in range(self.list.count())]:
                self.list.clear()
                self.list.addItems(titles)
            self._select(place)
        self.list.setVisible(bool(titles))
        self._hint.setVisible(not titles)
        self.list.setFixedHeight(min(len(titles), _MOST_ROWS) * self.list.sizeHintForRow(0) + 2)

    def _show_item(self, afresh: bool = False) -> None:
        """The fields hold still while one of them is being typed in."""
        layer, place, focus = self._layer, self._place, self.window().focusWidget()
        movable = len(self._items) - (layer == "backdrop" and self._ends_painted)
        self.forward.setEnabled(0 <= place < movable - 1)
        self.back.setEnabled(0 < place < movable)
        self.remove.setEnabled(place >= 0)
        decal = self._items[place][0] if place >= 0 else None
        if afresh and self._formed:
            self._formed = (*self._formed[:2], None)
        typing = isinstance(focus, QAbstractSpinBox) and self._editor.isAncestorOf(focus)
        if (layer, place, decal) == self._formed or (typing and self._formed and self._formed[:2] == (layer, place)):
            return
        self._formed, self.form = (layer, place, decal), None
        if decal and not decal.points:
            keys = ["at", *["scale"] * (not decal.pattern)]
            keys += ["parallax", *["repeat"] * (not decal.pattern)] if layer == "backdrop" else []
            change = partial(self._send, look_requests.change_item, layer, place)
            self.form = RecordForm(Decal, {key: getattr(decal, key) for key in keys}, {}, change)
            self.form.setContentsMargins(0, 0, 0, 0)
            if box := self.form.fields.get("repeat"):  # or replacing the form would pass its focus to a text field
                box.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        editor = widgets.container(self.form) if self.form else QWidget()
        self._editor = widgets.replace_widget(self._column, self._editor, editor)
        editor.setVisible(self.form is not None)

    def _icon_button(self, text: str, run: Callable[[], Any], icon: str) -> QToolButton:
        button = QToolButton()
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.setDefaultAction(widgets.action(self, text, run, icon=icon))
        return button

    def _choose(self, layer: LayerName) -> None:
        self._context.scenery_layer = layer
        if look := self._shown[0]:
            self.show_look(look, afresh=True)

    def _switch_natural_wall(self, on: bool) -> None:
        self._send(look_requests.change, "natural_wall", on, Gesture.named("Switch the natural wall"))

    def _offer_patterns(self) -> None:
        self.patterns.popup(self.add_pattern.mapToGlobal(self.add_pattern.rect().bottomLeft()))

    def _add_image(self, path: Path) -> None:
        self._add(look_requests.add_image, self._layer, path)

    def _add(self, request: Callable[..., None], *args: Any) -> None:
        self._bridge.when_shown(self._bridge.send(request, *args), lambda: self.list.setCurrentRow(self._ends_painted))

    def _reorder(self, by: int) -> None:
        self._send(look_requests.reorder, self._layer, self._place, to := self._place + by)
        self._select(to)

    def _remove(self) -> None:
        self._send(look_requests.remove, self._layer, self._place)
        self._select(-1)
