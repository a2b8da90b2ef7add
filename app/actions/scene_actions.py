"""The actions that change the scene as a whole."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.dialogs.material_editor import MaterialEditor
from app.dialogs.size_dialogs import ResizeDialog
from app.docks.palette import PaletteDock
from app.ui import prompts, widgets
from editor.requests import scene_requests
from scenes.model.reimport import Reimport
from sim.base.units import Region


class SceneActions:
    def __init__(self, window: QWidget, bridge: WorkerBridge, chooser: FileChooser, palette: PaletteDock) -> None:
        self._window, self._bridge, self._palette = window, bridge, palette
        self.material_editor = MaterialEditor(window, bridge, chooser)
        act = partial(widgets.action, window)
        self.resize = act("&Resize…", self._ask_size)
        self.crop = act("&Crop to the selection", self._crop)
        self.import_again = act(
            "Import a&gain",
            partial(bridge.context.ask, scene_requests.import_again, self._offer_resize),
            ["Ctrl+Shift+I"],
        )
        self.materials = act("&Edit materials…", self.material_editor.show_and_raise, ["Ctrl+M"])
        self.find_material = act("&Find a material", self._find_material, ["/"])
        palette.edit_wanted.connect(self.material_editor.show_and_raise)
        bridge.refresh_due.connect(self._enable)

    def _ask_size(self) -> None:
        bridge = self._bridge
        ResizeDialog(
            self._window, bridge.context.size, lambda frame: bridge.send(scene_requests.resize, frame, "Resize")
        ).open()

    def _offer_resize(self, reimport: Reimport | None) -> None:
        if reimport is None:
            return
        image, old, new, frame = reimport
        world = Region(0, 0, *self._bridge.context.size)

        def finish(resize: bool) -> None:
            self._bridge.send(scene_requests.finish_import, reimport, resize)

        was, now, fitted = (f"{each.width:,} × {each.height:,}" for each in (old, new, frame))
        question = f"{Path(image.path).name} has changed from {was} to {now} cells. Resize the scene to {fitted}?"
        if frame.clipped(world) != frame:
            question += "\n\nKeeping the scene's size crops the image."
        if world.clipped(frame) != world:
            question += "\n\nResizing cuts off anything that you have painted beyond the image's new edge."
        prompts.ask(self._window, question, {"Resize": partial(finish, True), "Keep the size": partial(finish, False)})

    def _crop(self) -> None:
        context = self._bridge.context
        if context.selection and (inside := context.selection.clipped(Region(0, 0, *context.size))):
            self._bridge.send(scene_requests.resize, inside.region, "Crop")

    def _find_material(self) -> None:
        self._palette.show_and_raise()
        self._palette.search.setFocus()

    def _enable(self) -> None:
        self.crop.setEnabled(self._bridge.context.selection is not None)
        self.import_again.setEnabled(bool(self._bridge.status and self._bridge.status.origin))
