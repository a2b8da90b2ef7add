"""Autosaves unsaved work, and offers to recover it after a crash."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from time import monotonic
from typing import Any

from PySide6.QtCore import QDateTime, QTimer
from PySide6.QtWidgets import QWidget

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts
from app.window.recovery_copy import RecoveryCopy, Source
from editor.requests import file_requests
from editor.worker.session import Session
from scenes.io import drafts, files
from scenes.model.scene import Scene

AUTOSAVE_MS = 15_000

_WAIT_TO_WRITING, _LONGEST_WAIT_MS = 10, 120_000  # writing a long log takes the GIL from the ticks and the window
_TIMEOUT_SECONDS = 20  # for a worker that a rule of the user's own may have hung


class Autosave:
    """Each window keeps one copy, and discards it on closing."""

    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self.copy = RecoveryCopy(preferences.folder("recovery") / f"{secrets.token_hex(8)}.json")
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._revision: int | None = None  # of the copy, if there is one
        self._warned = False
        self._timer = QTimer(window, interval=AUTOSAVE_MS)
        self._timer.timeout.connect(self.save)
        self._timer.start()
        bridge.refresh_due.connect(self._drop_if_saved)

    def save(self) -> None:
        status = self._bridge.status
        if (
            status
            and status.unsaved
            and status.revision != self._revision
            and (not self._writing or self._writing.done())
        ):
            self._revision = status.revision
            self._bridge.context.ask(_snapshot, self._write)

    def save_and_leave(self) -> None:
        """Brings the copy up to date before it returns, and leaves it for the next start to offer."""
        self._timer.stop()
        self._writer.shutdown()
        self._bridge.worker.cancel()
        pending = self._bridge.worker.send(lambda session: _snapshot(session) if session.document.unsaved else None)
        if snapshot := pending.result(_TIMEOUT_SECONDS):
            self.copy.write(*snapshot)
        else:
            self.copy.remove()
        self.copy.lock.unlock()

    def offer_recovery(self, maybe_save: Callable[[Callable[[], Any]], None]) -> None:
        """The newest abandoned copy. Cancel leaves it for the next start."""
        drafts.clear_abandoned(folder := self.copy.path.parent)
        for path in sorted(folder.glob("*.json"), key=lambda path: files.signature(path) or (), reverse=True):
            if path != self.copy.path and (copy := RecoveryCopy(path)).lock.isLocked():
                source = copy.source()
                if source.path:
                    drafts.clear_abandoned(source.path.parent)
                recover = partial(maybe_save, partial(self._recover, copy, source))
                prompts.ask(self._window, _offer(copy, source), {"Recover": recover, "Discard": copy.discard})
                return

    def close(self) -> None:
        self._timer.stop()
        self._writer.shutdown()
        self.copy.discard()

    def _recover(self, copy: RecoveryCopy, source: Source) -> None:
        def adopt() -> None:
            self.copy.discard()
            self.copy, self._revision = copy, -1

        self._bridge.then(self._bridge.send(file_requests.recover, copy.path, source.path, source.signature), adopt)

    def _write(self, snapshot: tuple[Scene, Source]) -> None:
        self._writing = writing = self._writer.submit(self.copy.write, *snapshot)
        self._bridge.then(writing, partial(self._check, writing, monotonic()), even_if_failed=True)

    def _check(self, writing: Future[None], began: float) -> None:
        if (wait_ms := round(1000 * _WAIT_TO_WRITING * (monotonic() - began))) > AUTOSAVE_MS:
            self._timer.setInterval(min(wait_ms, _LONGEST_WAIT_MS))
        elif self._timer.interval() > AUTOSAVE_MS:
            self._timer.setInterval(AUTOSAVE_MS)
        if error := writing.exception():
            self._revision = None
            if not self._warned:
                self._warned = True
                prompts.show_message(self._window, f"Autosave is not working, so save often.\n\n{error}", is_error=True)

    def _drop_if_saved(self) -> None:
        frame = self._bridge.frame
        if (
            frame
            and self._revision is not None
            and frame.answered == self._bridge.worker.sent
            and not frame.status.unsaved
        ):
            self._revision = None
            self._writer.submit(self.copy.remove)


def _snapshot(session: Session) -> tuple[Scene, Source]:
    """A scene is immutable, so the worker goes on while it is written."""
    document = session.document
    return document.to_save(), Source(document.path and document.path.absolute(), document.disk_signature)


def _offer(copy: RecoveryCopy, source: Source) -> str:
    name = source.path.name if source.path else "A new scene"
    when = QDateTime.fromSecsSinceEpoch(int(copy.path.stat().st_mtime)).toString()
    offer = f"{name} was left unsaved. There is a copy from {when}."
    if source.changed:
        offer += f"\n\n{name} has since been changed on disk, and the copy does not have those changes."
        offer += " Saving will ask before it replaces the file."
    return offer
