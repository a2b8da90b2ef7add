"""The actions that copy or save a picture of the world."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QMainWindow

from app.bridge.worker_bridge import WorkerBridge
from app.dialogs.file_chooser import FileChooser
from app.dialogs.picture_dialogs import SELECTION, VIEW, WHOLE, ScreenshotDialog, areas
from app.ui import prompts, widgets
from app.viewport.viewport import Viewport
from editor.requests import picture_requests
from scenes.output.framing import Framing

_LONGEST_COPY = 4096  # pixels, since a selection can reach far beyond a close view


class ScreenshotActions:
    def __init__(self, window: QMainWindow, bridge: WorkerBridge, viewport: Viewport, chooser: FileChooser) -> None:
        self._window, self._bridge, self._viewport, self._chooser = window, bridge, viewport, chooser
        act = partial(widgets.action, window)
        about = "Puts a picture of the selection, or else of the view, on the clipboard."
        self.copy = act("&Copy screenshot", self._copy_as_seen, ["Ctrl+Shift+C"], about=about)
        about = "Saves or copies a PNG picture of the world, the view or the selection, at any scale."
        self.save = act("Save screensho&t…", self._ask, ["F12"], "mdi6.camera-outline", about)

    def _copy_as_seen(self) -> None:
        offered = areas(self._bridge, camera := self._viewport.camera)
        region = offered.get(SELECTION) or offered.get(VIEW) or offered[WHOLE]
        scale = min(round(camera.zoom), _LONGEST_COPY // max(region.width, region.height))
        self._copy(Framing(region, max(scale, 1)))

    def _copy(self, framing: Framing) -> None:
        def offer() -> None:
            QApplication.clipboard().setImage(image := widgets.image_of(taken.result()).copy())
            prompts.show_status(self._window, f"Copied a screenshot of {image.width():,}×{image.height():,} pixels")

        self._bridge.then(taken := self._bridge.send(picture_requests.screenshot, framing), offer)

    def _ask(self) -> None:
        if frame := self._bridge.frame:
            dialog = ScreenshotDialog(self._window, frame, areas(self._bridge, self._viewport.camera))
            dialog.accepted.connect(lambda: self._choose_file(dialog.framing))
            dialog.copy.clicked.connect(lambda: self._copy(dialog.framing))
            dialog.copy.clicked.connect(dialog.reject)
            dialog.open()

    def _choose_file(self, framing: Framing) -> None:
        """The name that is offered has the tick, which keeps it off the image that the scene came from."""
        stem = f"{self._chooser.stem}-tick-{self._bridge.status.tick if self._bridge.status else 0}"
        self._chooser.choose_output("Save screenshot", "PNG", ".png", partial(self._save, framing), stem)

    def _save(self, framing: Framing, path: Path) -> None:
        saved = self._bridge.send(picture_requests.save_screenshot, framing, path)
        self._bridge.then(saved, partial(prompts.show_status, self._window, f"Saved {path.name}"))
