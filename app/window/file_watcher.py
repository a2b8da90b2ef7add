"""Offers to reload the scene, or to import its image again, when another program changes the file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts
from editor.frame import Status
from editor.requests import file_requests, scene_requests
from scenes.io import files

_POLL_MS = 1_000


class FileWatcher:
    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self._reported: object = None
        timer = QTimer(window, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()
        bridge.document_opened.connect(self._note_recovered)

    def _note_recovered(self, status: Status) -> None:
        """The offer to recover has already told of a change."""
        if status.path and status.unsaved:
            self._reported = files.signature(status.path)

    def _poll(self) -> None:
        if (status := self._bridge.status) and self._has_changed(status) and not QApplication.activeModalWidget():
            self._bridge.with_status(self._ask)  # the frame may be older than a save of our own

    def _has_changed(self, status: Status) -> bool:
        return bool(status.path and files.signature(status.path) not in (status.disk_signature, self._reported, None))

    def _ask(self, status: Status) -> None:
        if status.path and self._has_changed(status):
            self._reported = files.signature(status.path)
            loss = " Reloading loses your unsaved changes." if status.unsaved else ""
            answers: dict[str, Callable[..., Any]] = {
                "Keep mine": lambda: None,
                "Reload": partial(self._bridge.send, file_requests.open_file, status.path),
            }
            prompts.ask(self._window, f"{status.path.name} has been changed by another program.{loss}", answers)


class ImageWatcher:
    """It asks once the files have stayed the same for a moment, since a paint program may still be writing them."""

    def __init__(self, window: QWidget, bridge: WorkerBridge, import_again: QAction) -> None:
        self._window, self._bridge, self._import_again = window, bridge, import_again
        self._seen: object = None
        self._reported: object = None
        timer = QTimer(window, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()

    def _poll(self) -> None:
        if (status := self._bridge.status) and (origin := status.origin) and not QApplication.activeModalWidget():
            before, self._seen = self._seen, (status.opened, *map(files.signature, origin.paths))
            if before == self._seen != self._reported:
                self._reported = self._seen
                names = " or ".join(path.name for path in origin.paths)
                self._bridge.context.ask(scene_requests.image_changed, partial(self._ask, names))

    def _ask(self, names: str, is_stale: bool) -> None:
        if is_stale:
            question = f"{names} has changed since it was imported. Importing it again keeps your own changes."
            prompts.ask(self._window, question, {"Import again": self._import_again.trigger})
