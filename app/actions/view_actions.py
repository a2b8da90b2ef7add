"""The View menu's actions, whose choices are remembered from one start to the next."""

from functools import partial

from PySide6.QtCore import QByteArray, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMainWindow

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from app.viewport.ground_strip import GroundStrip
from app.viewport.viewport import Viewport
from editor.view.camera import Camera
from sim.base.units import STANDARD_GRAVITY
from sim.engine import catalogue
from sim.model.settings import Settings

_LAYOUT_EDITION = 1  # raised when the set of docks changes, so that an old layout is not half applied


class ViewActions:
    def __init__(self, window: QMainWindow, bridge: WorkerBridge, viewport: Viewport) -> None:
        self._window, self._bridge, self._viewport = window, bridge, viewport
        self._side_gravity = STANDARD_GRAVITY
        self._standard_layout = QByteArray()
        act, move = partial(widgets.action, window), viewport.move_camera
        self.fit = act("&Fit", partial(move, Camera.fit), ["F", "Ctrl+0"], "mdi6.fit-to-screen-outline")
        self.zoom_in = act("Zoom &in", partial(move, lambda camera: camera.zoom_by(1)), ["+", "=", "Ctrl++", "Ctrl+="])
        self.zoom_out = act("Zoom &out", partial(move, lambda camera: camera.zoom_by(-1)), ["-", "Ctrl+-"])
        self.actual_size = act("O&ne pixel a cell", partial(move, lambda camera: camera.zoom_to(1)), ["Ctrl+1"])
        self.grid = _switch(
            act("Cell &grid when zoomed in", self._show_grid, ["#"]), preferences.text("grid", "on") == "on"
        )
        self.light = _switch(act("&Light theme", self._change_theme), preferences.text("theme", "dark") == "light")
        self.reset_layout = act(
            "&Reset the layout", lambda: window.restoreState(self._standard_layout, _LAYOUT_EDITION)
        )
        about = "Turns gravity off, so that the world is a floor seen from above. Ants then walk anywhere on it."
        self.top_down = _switch(
            act("&Top-down view", self._toggle_gravity, icon="mdi6.map-outline", about=about), False
        )
        self.surface = _switch(act("&Surface from above", self._show_strip), False)
        self.strip = GroundStrip(bridge, viewport)
        self.overlay = QComboBox()
        self.overlay.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.overlay.addItem("No overlay", None)
        for nth, (name, overlay) in enumerate(catalogue.FAMILIES.overlays().items(), 1):
            self.overlay.addItem(name.capitalize(), name)
            self.overlay.setItemData(nth, overlay.about, Qt.ItemDataRole.ToolTipRole)
        self.overlay.currentIndexChanged.connect(lambda: viewport.show_overlay(self.overlay.currentData()))
        viewport.shows_grid = self.grid.isChecked()
        bridge.document_opened.connect(self._on_scene_opened)
        bridge.settings_changed.connect(self._follow_gravity)

    def restore_layout(self) -> None:
        self._standard_layout, store = self._window.saveState(_LAYOUT_EDITION), preferences.store()
        geometry, layout = store.value("geometry"), store.value("layout")
        if isinstance(geometry, QByteArray) and isinstance(layout, QByteArray):
            self._window.restoreGeometry(geometry)
            self._window.restoreState(layout, _LAYOUT_EDITION)

    def remember_layout(self) -> None:
        store = preferences.store()
        store.setValue("geometry", self._window.saveGeometry())
        store.setValue("layout", self._window.saveState(_LAYOUT_EDITION))

    def _on_scene_opened(self) -> None:
        """The strip comes by itself only now. In the middle of a stroke, it would move the view."""
        self._side_gravity = STANDARD_GRAVITY
        self.surface.setChecked(bool(self._bridge.frame and self._bridge.frame.ants.living))
        self._show_strip()

    def _toggle_gravity(self) -> None:
        self._bridge.change_setting("gravity", "none" if self.top_down.isChecked() else self._side_gravity)

    def _follow_gravity(self, settings: Settings) -> None:
        self._side_gravity = settings.gravity or self._side_gravity
        self.top_down.setChecked(not settings.gravity)
        self.surface.setEnabled(bool(settings.gravity))
        self._show_strip()

    def _show_strip(self) -> None:
        self.strip.setVisible(self.surface.isChecked() and self.surface.isEnabled())

    def _show_grid(self) -> None:
        preferences.store().setValue("grid", "on" if self.grid.isChecked() else "off")
        self._viewport.shows_grid = self.grid.isChecked()
        self._viewport.redraw()

    def _change_theme(self) -> None:
        preferences.store().setValue("theme", name := "light" if self.light.isChecked() else "dark")
        theme.apply(name)
        for action in self._window.findChildren(QAction):
            widgets.refresh_icon(action)


def _switch(action: QAction, on: bool) -> QAction:
    action.setCheckable(True)
    action.setChecked(on)
    return action
