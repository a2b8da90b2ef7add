"""Offers to reload the scene when another program changes its file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts
from editor.frame import Status
from editor.requests import file_requests
from scenes.io import files

_POLL_MS = 1_000


class FileWatcher:
    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self._told: object = None
        timer = QTimer(window, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()
        bridge.document_opened.connect(self._note_recovered)

    def _note_recovered(self, status: Status) -> None:
        """The offer to recover has already told of a change."""
        if status.path and status.unsaved:
            self._told = files.signature(status.path)

    def _poll(self) -> None:
        if (status := self._bridge.status) and self._is_news(status) and not QApplication.activeModalWidget():
            self._bridge.with_status(self._ask)  # the frame may be older than a save of our own

    def _is_news(self, status: Status) -> bool:
        return bool(status.path and files.signature(status.path) not in (status.disk_signature, self._told, None))

    def _ask(self, status: Status) -> None:
        if status.path and self._is_news(status):
            self._told = files.signature(status.path)
            loss = " Reloading loses your unsaved changes." if status.unsaved else ""
            answers: dict[str, Callable[..., Any]] = {
                "Keep mine": lambda: None,
                "Reload": partial(self._bridge.send, file_requests.open_file, status.path),
            }
            prompts.ask(self._window, f"{status.path.name} has been changed by another program.{loss}", answers)
