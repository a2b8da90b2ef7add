"""Offers to reload the scene when another program changes its file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QWidget

from app.bridge.worker_bridge import Link
from app.ui import prompts
from editor.frame import Status
from editor.requests import file_requests
from scenes.io import files

_POLL_MS = 1_000


class DiskWatch:
    def __init__(self, window: QWidget, link: Link) -> None:
        self._window, self._link = window, link
        self._told: object = None
        timer = QTimer(window, interval=_POLL_MS)
        timer.timeout.connect(self._poll)
        timer.start()

    def _poll(self) -> None:
        if (status := self._link.status) and self._is_news(status) and not QApplication.activeModalWidget():
            self._link.with_status(self._ask)  # the frame may be older than a save of our own

    def _is_news(self, status: Status) -> bool:
        return bool(status.path and files.stamp(status.path) not in (status.disk_stamp, self._told, None))

    def _ask(self, status: Status) -> None:
        if status.path and self._is_news(status):
            self._told = files.stamp(status.path)
            loss = " Reloading loses your unsaved changes." if status.unsaved else ""
            answers: dict[str, Callable[..., Any]] = {
                "Keep mine": lambda: None,
                "Reload": partial(self._link.send, file_requests.open_file, status.path),
            }
            prompts.ask(self._window, f"{status.path.name} has been changed by another program.{loss}", answers)
