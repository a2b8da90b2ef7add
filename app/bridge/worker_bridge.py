"""Connects the window to the worker thread: it sends requests, and turns frames and messages into Qt signals."""

from collections.abc import Callable
from concurrent.futures import Future
from time import perf_counter
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from app.bridge.tool_host import WindowToolHost
from editor.frame import Frame, Status
from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.requests import timeline_requests
from editor.tools.context import ToolContext
from editor.view.canvas import Canvas
from editor.view.profile import Profile
from editor.worker.worker import Worker
from sim.edits.settings import change
from sim.engine import catalogue
from sim.engine.catalogue import FAMILIES

_SECONDS_BETWEEN_FRAMES = 1 / 80
_REFRESH_MS = 125


class WorkerBridge(QObject):
    document_opened = Signal(object)  # the Status of a new document, before its first frame
    frame_received = Signal(object)  # each Frame
    settings_changed = Signal(object)  # the Settings, whenever they are different
    refresh_due = Signal()  # a few times a second, for numbers that are to be read
    task_changed = Signal()
    answered = Signal()  # after each call that `then` makes
    message_received = Signal(object)  # each Message
    _woken = Signal()
    _called = Signal(object)

    def __init__(self, parent: QWidget, document: Document, playing: bool) -> None:
        super().__init__(parent)
        self.frame: Frame | None = None
        self.canvases = [Canvas((1, 1))]  # one for each side
        self.profiles = [Profile()]
        self._seek_target: int | None = None
        self._seeking = False
        self._awaiting: list[tuple[int, Future[Any], Callable[[], Any]]] = []
        self._taken_at = 0.0
        self._closed = False
        self._frame_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frame_timer.timeout.connect(self._take_frame)
        self._refresh_timer = QTimer(self, interval=_REFRESH_MS)
        self._refresh_timer.timeout.connect(self.refresh_due)
        self._refresh_timer.start()
        self._woken.connect(self._collect, Qt.ConnectionType.QueuedConnection)
        self._called.connect(self._call, Qt.ConnectionType.QueuedConnection)
        self.worker = Worker(document, playing, self._woken.emit)
        QTimer.singleShot(0, self, self.worker.start)  # once the window is up: loading kernels holds the GIL
        self.send = self.worker.send
        self.tool_host = WindowToolHost(parent)
        self.context = ToolContext(self.worker, self.tool_host, self.then, self.when_shown)

    @property
    def status(self) -> Status | None:
        return self.frame.status if self.frame else None

    @property
    def unsaved(self) -> bool:
        return bool(self.context.pending or (self.status and self.status.unsaved))

    def change_setting(self, key: str, value: Any) -> None:
        """Changes a version or a setting, as one step of undo."""
        words = key.removeprefix("materials.").replace(".", " ").replace("_", " ")
        label = f"Use {key} {value}" if key in catalogue.FAMILIES else f"Change {words}"
        self.context.submit([change(FAMILIES, key, value)], Gesture.named(label))

    def seek(self, tick: int) -> None:
        """Goes to a tick. While the worker is on its way to one, only the latest that is asked for counts."""
        self._seek_target = tick
        if self._seeking:
            self.worker.cancel()
        else:
            self._seek_next()

    def then(self, future: Future[Any], run: Callable[[], Any], even_if_failed: bool = False) -> None:
        """Calls `run` on this thread once a request has succeeded."""
        future.add_done_callback(
            lambda done: self._called.emit(run) if even_if_failed or not done.exception() else None
        )

    def when_shown(self, future: Future[Any], run: Callable[[], Any]) -> None:
        """Like `then`, but only once a frame includes the request."""
        self._awaiting.append((self.worker.sent, future, run))

    def with_status(self, run: Callable[[Status], Any]) -> None:
        """Calls `run` with a status that includes every request so far."""
        future = self.worker.request_status()
        self.then(future, lambda: run(future.result()))

    def close(self) -> None:
        self._closed = True
        self._frame_timer.stop()
        self._refresh_timer.stop()
        self.worker.close()

    def _seek_next(self) -> None:
        tick, self._seek_target = self._seek_target, None
        self._seeking = tick is not None
        if tick is not None:
            self.then(self.send(timeline_requests.seek, tick), self._seek_next, even_if_failed=True)

    def _call(self, run: Callable[[], Any]) -> None:
        if not self._closed:
            run()
            self.answered.emit()

    def _collect(self) -> None:
        if self._closed:
            return
        for message in self.worker.take_messages():
            self.message_received.emit(message)
        self.task_changed.emit()
        if (early := self._taken_at + _SECONDS_BETWEEN_FRAMES - perf_counter()) <= 0:
            self._take_frame()
        elif not self._frame_timer.isActive():
            self._frame_timer.start(round(1000 * early))

    def _take_frame(self) -> None:
        if (frame := self.worker.take_frame()) is None:
            return
        before, self.frame, self._taken_at = self.status, frame, perf_counter()
        status = frame.status
        is_new = before is None or (before.opened, before.size) != (status.opened, status.size)
        del self.canvases[0 if is_new else len(frame.sides) :], self.profiles[0 if is_new else len(frame.sides) :]
        self.canvases += [Canvas(status.size) for _ in frame.sides[len(self.canvases) :]]
        self.profiles += [Profile() for _ in frame.sides[len(self.profiles) :]]
        for side, canvas, profile in zip(frame.sides, self.canvases, self.profiles, strict=True):
            for patch in side.patches:
                canvas.apply(patch)
            profile.add_frame(side, frame.paint_ms + 1000 * (perf_counter() - self._taken_at))
        self.context.size, self.context.bodies, self.context.playing = status.size, frame.bodies, status.playing
        self.context.player, self.context.objects = frame.player, frame.objects
        self.context.has_ants = frame.ants.living > 0
        self.context.confirm(frame.answered)
        self.context.use_materials(status.settings.materials)
        if is_new:
            self.context.picks.recording, self.context.style.keep_art = None, False
            self.context.select_objects([])
            self.context.select(None)
            self.document_opened.emit(status)
        elif before and len(before.undone) != len(status.undone) and status.revision in self.context.selections:
            self.context.select(self.context.selections[status.revision])
        if before is None or before.settings is not status.settings:
            self.settings_changed.emit(status.settings)
        self.frame_received.emit(frame)
        while self._awaiting and self._awaiting[0][0] <= frame.answered:
            self.then(*self._awaiting.pop(0)[1:])


class WorkerQuery:
    """Asks the worker about a state of the scene: once for each state, and never while an answer is awaited."""

    def __init__(self, bridge: WorkerBridge) -> None:
        self._bridge = bridge
        self._asked: tuple[object, Future[Any]] | None = None

    def ask(self, state: object, show: Callable[[Any], Any], request: Callable[..., Any], *args: Any) -> None:
        if self._asked is None or (self._asked[0] != state and self._asked[1].done()):
            self._asked = state, (answer := self._bridge.send(request, *args))
            self._bridge.then(answer, lambda: show(answer.result()))
