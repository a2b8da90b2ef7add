"""The choice of tool, its size, and the controls of the view."""

from functools import partial
from typing import TypeVar, cast

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QComboBox, QWidget

from app import widgets
from app.link import Link
from app.viewport.viewport import Viewport
from editor.camera import Camera
from editor.tools.brush import Brush, Eraser
from editor.tools.every import TOOLS, Hand
from editor.tools.tool import Tool
from sim import catalogue

T = TypeVar("T", bound=Tool)


class Toolbox:
    def __init__(self, window: QWidget, link: Link, viewport: Viewport) -> None:
        self._window, self._bench, self._viewport = window, link.bench, viewport
        self._group = QActionGroup(window)
        self._instances = {kind: kind(link.bench) for kind in TOOLS}
        self.tools = {tool.name: self._tool_action(tool) for tool in TOOLS}
        self.tools[viewport.tool.name].setChecked(True)
        self.smaller = widgets.action(window, "Smaller brush", partial(self._resize, -1), ["["])
        self.larger = widgets.action(window, "Larger brush", partial(self._resize, 1), ["]"])

    def instance(self, kind: type[T]) -> T:
        return cast(T, self._instances[kind])

    def take_up_brush(self) -> None:
        """Choosing a material means painting with it, unless the tool can use it."""
        if isinstance(self._viewport.tool, Eraser | Hand):
            self.tools[Brush.name].trigger()

    def _tool_action(self, tool: type[Tool]) -> QAction:
        use = partial(self._viewport.use_tool, self._instances[tool])
        action = widgets.action(self._window, tool.name, use, [tool.key], tool.icon, tool.hint)
        action.setCheckable(True)
        return self._group.addAction(action)

    def _resize(self, steps: int) -> None:
        self._bench.resize(steps)
        self._viewport.redraw()


class ViewControls:
    def __init__(self, window: QWidget, viewport: Viewport) -> None:
        act, move = partial(widgets.action, window), viewport.move_camera
        self.fit = act("&Fit", partial(move, Camera.fit), ["F", "Ctrl+0"], "mdi6.fit-to-screen-outline")
        self.zoom_in = act("Zoom &in", partial(move, lambda camera: camera.zoom_by(1)), ["+", "=", "Ctrl++", "Ctrl+="])
        self.zoom_out = act("Zoom &out", partial(move, lambda camera: camera.zoom_by(-1)), ["-", "Ctrl+-"])
        self.actual_size = act("&One pixel a cell", partial(move, lambda camera: camera.zoom_to(1)), ["Ctrl+1"])
        self.overlay = QComboBox()
        self.overlay.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.overlay.addItem("No overlay", None)
        for nth, (name, overlay) in enumerate(catalogue.overlays().items(), 1):
            self.overlay.addItem(name.capitalize(), name)
            self.overlay.setItemData(nth, overlay.about, Qt.ItemDataRole.ToolTipRole)
        self.overlay.currentIndexChanged.connect(lambda: viewport.show_overlay(self.overlay.currentData()))
