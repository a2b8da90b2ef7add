"""Autosaves unsaved work, and offers to recover it after a crash."""

import secrets
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QDateTime, QLockFile, QTimer
from PySide6.QtWidgets import QWidget

from app import preferences
from app.bridge.worker_bridge import WorkerBridge
from app.ui import prompts
from editor.requests import file_requests
from editor.worker.session import Session
from scenes.format import writer
from scenes.io import files
from scenes.model.scene import Scene

AUTOSAVE_MS = 15_000


class Autosave:
    """Each window keeps a copy under a lock. A copy whose lock is stale was left by an editor that did not close."""

    def __init__(self, window: QWidget, bridge: WorkerBridge) -> None:
        self._window, self._bridge = window, bridge
        self.copy = preferences.folder("recovery") / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_on(self.copy)
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self._revision: int | None = None  # of the copy, if there is one
        self._complained = False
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
            self._bridge.context.ask(_take, self._write)

    def offer_recovery(self, maybe_save: Callable[[Callable[[], Any]], None]) -> None:
        """The newest abandoned copy. Cancel leaves it for the next start."""
        for copy in sorted(self.copy.parent.glob("*.json"), key=lambda path: files.signature(path) or (), reverse=True):
            if copy != self.copy and (lock := _lock_on(copy)).isLocked():
                path, when = _source_of(copy), QDateTime.fromSecsSinceEpoch(int(copy.stat().st_mtime)).toString()
                question = f"{path.name if path else 'A new scene'} was left unsaved. There is a copy from {when}."
                recover = partial(maybe_save, partial(self._recover, copy, path, lock))
                prompts.ask(self._window, question, {"Recover": recover, "Discard": partial(_discard, copy, lock)})
                return

    def close(self) -> None:
        self._timer.stop()
        self._writer.shutdown()
        _discard(self.copy, self._lock)

    def _recover(self, copy: Path, path: Path | None, lock: QLockFile) -> None:
        def adopt() -> None:
            _discard(self.copy, self._lock)
            self.copy, self._lock, self._revision = copy, lock, -1

        self._bridge.then(self._bridge.send(file_requests.recover, copy, path), adopt)

    def _write(self, taken: tuple[Scene, Path | None]) -> None:
        self._writing = writing = self._writer.submit(_write_copy, self.copy, *taken)
        self._bridge.then(writing, partial(self._check, writing), even_if_failed=True)

    def _check(self, writing: Future[None]) -> None:
        if error := writing.exception():
            self._revision = None
            if not self._complained:
                self._complained = True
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
            self._writer.submit(_remove, self.copy)


def _take(session: Session) -> tuple[Scene, Path | None]:
    """A scene is immutable, so the worker goes on while it is written."""
    return session.document.to_save(), session.document.path


def _write_copy(copy: Path, scene: Scene, path: Path | None) -> None:
    with files.atomic_write(copy.with_suffix(".source")) as stream:
        stream.write(bytes(path.absolute()) if path else b"")
    writer.write(scene, copy)


def _source_of(copy: Path) -> Path | None:
    with suppress(OSError):
        if name := copy.with_suffix(".source").read_text("utf-8", "surrogateescape"):
            return Path(name)
    return None


def _lock_on(copy: Path) -> QLockFile:
    lock = QLockFile(str(copy.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # only the death of its process frees it, not its age
    lock.tryLock(0)
    return lock


def _remove(copy: Path) -> None:
    for path in (copy, copy.with_suffix(".source")):
        with suppress(OSError):
            path.unlink()


def _discard(copy: Path, lock: QLockFile) -> None:
    _remove(copy)
    lock.unlock()
