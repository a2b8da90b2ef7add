"""The arrangements of the docks: Build, for making a level, and Lab, for comparing rules."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QMainWindow

from app import preferences
from app.ui import widgets

_STATE_VERSION = 1  # a dock that a saved state lacks stays where the standard layout has it
_LEFT, _RIGHT = Qt.DockWidgetArea.LeftDockWidgetArea, Qt.DockWidgetArea.RightDockWidgetArea
_BOTTOM = Qt.DockWidgetArea.BottomDockWidgetArea
_WIDTHS = {_LEFT: 312, _RIGHT: 312}


class Stack(NamedTuple):
    """Docks that share a place, as tabs, with the first in front."""

    area: Qt.DockWidgetArea
    share: float  # of the window's height, or 0 if they start closed
    titles: tuple[str, ...]


_LAYOUTS = {
    "Build": (
        Stack(_LEFT, 0.7, ("Materials", "Library")),
        Stack(_LEFT, 0.2, ("Map", "History")),
        Stack(_RIGHT, 0.55, ("Objects", "Look", "Versions")),
        Stack(_RIGHT, 0.35, ("Scene", "Checks")),
        Stack(_BOTTOM, 0, ("Profiler", "A/B plots")),
    ),
    "Lab": (
        Stack(_LEFT, 0.55, ("Materials", "Library")),
        Stack(_LEFT, 0.35, ("Scene", "Objects", "Map")),
        Stack(_RIGHT, 0.9, ("Versions", "Checks", "History", "Look")),
        Stack(_BOTTOM, 0.14, ("Profiler", "A/B plots")),
    ),
}
_KEYS = {"Build": "F5", "Lab": "F6"}
_ABOUT = {"Build": "Lays the window out for making a level.", "Lab": "Lays the window out for comparing rules."}


class Layouts:
    """Each remembers how the user has rearranged it."""

    def __init__(self, window: QMainWindow) -> None:
        self._window, self._name = window, "Build"
        self.choices = {
            name: widgets.action(window, f"{name} layout", partial(self.use, name), [_KEYS[name]], about=_ABOUT[name])
            for name in _LAYOUTS
        }
        group = QActionGroup(window)
        for name, action in self.choices.items():
            action.setCheckable(True)
            action.setIconText(name)
            group.addAction(action)
        self.reset = widgets.action(window, "&Reset the layout", self._arrange)

    def restore(self) -> None:
        """A layout that was saved without a name is the lab's."""
        store = preferences.store()
        if isinstance(geometry := store.value("geometry"), QByteArray):
            self._window.restoreGeometry(geometry)
        name = preferences.text("layout name", "Lab" if store.contains("layout") else "Build")
        self._show(name if name in _LAYOUTS else "Build")

    def remember(self) -> None:
        store = preferences.store()
        store.setValue("geometry", self._window.saveGeometry())
        store.setValue("layout name", self._name)
        store.setValue(self._key, self._window.saveState(_STATE_VERSION))

    def use(self, name: str) -> None:
        self.remember()
        self._show(name)

    @property
    def _key(self) -> str:
        return "layout" if self._name == "Lab" else f"layouts/{self._name}"

    def _show(self, name: str) -> None:
        self._name = name
        self.choices[name].setChecked(True)
        self._arrange()
        if isinstance(saved := preferences.store().value(self._key), QByteArray):
            self._window.restoreState(saved, _STATE_VERSION)

    def _arrange(self) -> None:
        window, docks = self._window, {dock.objectName(): dock for dock in self._window.findChildren(widgets.Dock)}
        for dock in docks.values():
            dock.setFloating(False)
            window.removeDockWidget(dock)
        fronts = {}
        for stack in _LAYOUTS[self._name]:
            front, *behind = members = [docks.pop(title) for title in stack.titles if title in docks]
            window.addDockWidget(stack.area, front)
            for dock in behind:
                window.tabifyDockWidget(front, dock)
            for dock in members:
                dock.setVisible(stack.share > 0)
            fronts[front] = stack
        for dock in docks.values():  # one that no layout names
            window.tabifyDockWidget(next(each for each in fronts if fronts[each].area == _RIGHT), dock)
            dock.show()
        sides = {dock: _WIDTHS[stack.area] for dock, stack in fronts.items() if stack.area in _WIDTHS}
        heights = {dock: round(stack.share * window.height()) for dock, stack in fronts.items() if stack.share}
        for front in fronts:
            front.raise_()
        window.resizeDocks([*sides], [*sides.values()], Qt.Orientation.Horizontal)
        window.resizeDocks([*heights], [*heights.values()], Qt.Orientation.Vertical)
