"""The View menu's actions, whose choices are remembered from one start to the next."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QComboBox, QMainWindow, QMenu

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.ui import theme, widgets
from app.viewport.ground_strip import GroundStrip
from app.viewport.viewport import Viewport
from editor.view.camera import Camera
from editor.worker.session import Session
from scenes.picture.overlays import MATERIALS, every_overlay
from sim.base.units import STANDARD_GRAVITY
from sim.model.settings import Settings


class ViewActions:
    def __init__(self, window: QMainWindow, bridge: WorkerBridge, viewport: Viewport) -> None:
        self._window, self._bridge, self._viewport = window, bridge, viewport
        self._side_gravity = STANDARD_GRAVITY
        self._keeps_art = False
        act, move = partial(widgets.action, window), viewport.move_camera
        self.fit = act("&Fit", partial(move, Camera.fit), ["F", "Ctrl+0"], "mdi6.fit-to-screen-outline")
        self.zoom_in = act("Zoom &in", partial(move, lambda camera: camera.zoom_by(1)), ["+", "=", "Ctrl++", "Ctrl+="])
        self.zoom_out = act("Zoom &out", partial(move, lambda camera: camera.zoom_by(-1)), ["-", "Ctrl+-"])
        self.actual_size = act("O&ne pixel a cell", partial(move, lambda camera: camera.zoom_to(1)), ["Ctrl+1"])
        self.grid = _checkable(
            act("Cell &grid when zoomed in", self._show_grid, ["#"]), preferences.is_on("grid", True)
        )
        self.light = _checkable(act("&Light theme", self._change_theme), preferences.text("theme", "dark") == "light")
        about = "Turns gravity off, so that the world is a floor seen from above. Ants then walk anywhere on it."
        self.top_down = _checkable(
            act("&Top-down view", self._toggle_gravity, icon="mdi6.map-outline", about=about), False
        )
        about = "Shows the scene unlit, for editing. The scene, its exports and its recordings keep their light."
        self.lighting = _checkable(act("Lig&hting", self._show_lighting, ["Shift+L"], about=about), True)
        self.surface = _checkable(act("&Surface from above", self._show_strip), False)
        self.strip = GroundStrip(bridge, viewport)
        self.overlay = QComboBox()
        self.overlay.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.overlay.addItem("No overlay", None)
        for nth, (name, overlay) in enumerate(every_overlay().items(), 1):
            self.overlay.addItem(name.capitalize(), name)
            self.overlay.setItemData(nth, overlay.about, Qt.ItemDataRole.ToolTipRole)
        self.overlay.currentIndexChanged.connect(lambda: viewport.show_overlay(self.overlay.currentData()))
        self.overlays = QMenu("O&verlay", window)
        self.overlays.aboutToShow.connect(self._list_overlays)
        self.materials = act("&Materials or artwork", self._toggle_materials, ["Shift+M"], about=MATERIALS.about)
        bridge.refresh_due.connect(self._follow_keep_art)
        viewport.shows_grid = self.grid.isChecked()
        bridge.document_opened.connect(self._on_scene_opened)
        bridge.settings_changed.connect(self._follow_gravity)

    def _list_overlays(self) -> None:
        self.overlays.clear()
        for nth in range(self.overlay.count()):
            action = self.overlays.addAction(self.overlay.itemText(nth), partial(self.overlay.setCurrentIndex, nth))
            _checkable(action, nth == self.overlay.currentIndex())

    def _follow_keep_art(self) -> None:
        """Such painting changes no pixel, so the overlay comes on with it, unless another one is shown."""
        if (keeps_art := self._bridge.context.style.keep_art) != self._keeps_art:
            self._keeps_art = keeps_art
            if self.overlay.currentData() in (None, MATERIALS.name):
                self.overlay.setCurrentIndex(self.overlay.findData(MATERIALS.name) if keeps_art else 0)

    def _toggle_materials(self) -> None:
        shown = self.overlay.currentData() == MATERIALS.name
        self.overlay.setCurrentIndex(0 if shown else self.overlay.findData(MATERIALS.name))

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

    def _show_lighting(self) -> None:
        self._bridge.send(Session.show_lighting, self.lighting.isChecked())

    def _show_grid(self) -> None:
        preferences.set_on("grid", self.grid.isChecked())
        self._viewport.shows_grid = self.grid.isChecked()
        self._viewport.redraw()

    def _change_theme(self) -> None:
        preferences.store().setValue("theme", name := "light" if self.light.isChecked() else "dark")
        theme.apply(name)
        for action in self._window.findChildren(QAction):
            widgets.refresh_icon(action)


def _checkable(action: QAction, on: bool) -> QAction:
    action.setCheckable(True)
    action.setChecked(on)
    return action
