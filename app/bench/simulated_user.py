"""Works the real window with a simulated mouse, and reads the screen. It leaves the user's settings alone."""

import itertools
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication

from app import launch
from app.bench.measurement import Measurement
from app.bench.workloads import LARGE
from app.viewport.viewport import Viewport
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.view.camera import ZOOMS, Camera
from editor.worker.session import Session
from scenes.model.scene import Scene
from sim.base.units import Point

_MOUSE_MS = 8
_CROSSING_SECONDS, _DAB_SECONDS = 2, 1

_Move = Callable[[float], None]  # takes the mouse a share of the way across the view


class Sweep:
    """Moves the mouse to and fro for a while, and counts how often the screen's own pixels change in its row."""

    def __init__(self, window: MainWindow, gesture: AbstractContextManager[_Move], seconds: float) -> None:
        self._window, self._seconds, bridge = window, seconds, window.bridge
        self._began = self._latest = time.monotonic()
        self._longest_stall, self._frames, self._row = 0.0, 0, QImage()
        first = bridge.status.tick if bridge.status else 0
        with gesture as self._move:
            run_until(lambda: time.monotonic() > self._began + seconds, self._step)
        self._ticks = (bridge.status.tick if bridge.status else 0) - first
        sent, ended = bridge.worker.sent, time.monotonic()
        run_until(lambda: bool(bridge.frame and bridge.frame.answered >= sent))
        self._lag = time.monotonic() - ended

    def measurement(self, name: str, setting: str) -> Measurement:
        """Frames a second. The lag is how long after the last move the worker's own picture followed."""
        parts = {
            "ticks/s": self._ticks / self._seconds,
            "stall ms": 1e3 * self._longest_stall,
            "lag ms": 1e3 * self._lag,
        }
        return Measurement(name, setting, self._frames / self._seconds, "/s", parts)

    def _step(self) -> None:
        window, view, before = self._window, self._window.viewport, self._latest
        self._latest = time.monotonic()
        self._longest_stall = max(self._longest_stall, self._latest - before)
        left = view.mapTo(window, _in_row(view, 0).toPoint())
        row = window.screen().grabWindow(window.winId(), left.x(), left.y(), view.width(), 1).toImage()
        self._frames, self._row = self._frames + (row != self._row), row
        self._move(0.1 + 0.8 * abs((self._latest / _CROSSING_SECONDS) % 2 - 1))


@contextmanager
def _dragging(view: Viewport, button: Qt.MouseButton) -> Iterator[_Move]:
    at = _in_row(view, 0.5)

    def move(share: float) -> None:
        nonlocal at
        _send_mouse(view, QEvent.Type.MouseMove, at := _in_row(view, share), button)

    _send_mouse(view, QEvent.Type.MouseButtonPress, at, button)
    yield move
    _send_mouse(view, QEvent.Type.MouseButtonRelease, at, button)


def stroking(window: MainWindow, material: str) -> AbstractContextManager[_Move]:
    window.bridge.context.material = material
    return _dragging(window.viewport, Qt.MouseButton.LeftButton)


def panning(window: MainWindow) -> AbstractContextManager[_Move]:
    """Over the ground, since a row of sky looks the same wherever it is."""
    window.viewport.move_camera(lambda camera: camera.zoom_to(1))
    window.viewport.move_camera(lambda camera: camera.centre_on(LARGE[0] / 2, 0.9 * LARGE[1]))
    return _dragging(window.viewport, Qt.MouseButton.MiddleButton)


@contextmanager
def zooming(window: MainWindow) -> Iterator[_Move]:
    """A notch of the wheel at each move, between the whole map and a close look."""
    zooms = [zoom for zoom in ZOOMS if window.viewport.camera.zoom <= zoom <= 2]
    course = itertools.cycle(zooms + zooms[-2:0:-1])
    yield lambda _: window.viewport.move_camera(lambda camera: camera.zoom_to(next(course)))
    window.viewport.move_camera(Camera.fit)


class Click(QObject):
    """Clicks once with magenta, and watches that pixel."""

    def __init__(self, window: MainWindow, cell: Point) -> None:
        super().__init__()
        self._window, self._at = window, window.viewport.mapTo(window, _position(window.viewport, cell).toPoint())
        self._began, self._draws = time.monotonic(), 0
        self.shown: tuple[float, int] | None = None  # after how many seconds, and how many drawings of the view
        self.flickered = False
        window.bridge.context.material = "stone"
        window.viewport.surface.installEventFilter(self)
        for kind in (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonRelease):
            _send_mouse(window.viewport, kind, _position(window.viewport, cell), Qt.MouseButton.LeftButton)
        run_until(lambda: time.monotonic() > self._began + _DAB_SECONDS, self._look)
        window.viewport.surface.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self._draws += event.type() == QEvent.Type.Paint
        return False

    def _look(self) -> None:
        pixel = self._window.screen().grabWindow(self._window.winId(), self._at.x(), self._at.y(), 1, 1).toImage()
        if not pixel.isNull() and min((color := pixel.pixelColor(0, 0)).red(), color.blue()) > color.green() + 80:
            self.shown = self.shown or (time.monotonic() - self._began, self._draws)
        elif self.shown:
            self.flickered = True


def _position(view: Viewport, cell: Point) -> QPointF:
    return QPointF(*view.camera.pixel_at(*cell)) * (1 / view.devicePixelRatioF())


def _in_row(view: Viewport, share: float) -> QPointF:
    """The mouse's row crosses the top of a map that is fitted."""
    return QPointF(share * view.width(), 0.35 * view.height())


def _send_mouse(view: Viewport, kind: QEvent.Type, at: QPointF, button: Qt.MouseButton) -> None:
    QApplication.sendEvent(view, QMouseEvent(kind, at, at, button, button, Qt.KeyboardModifier.NoModifier))


@contextmanager
def temporary_editor() -> Iterator[MainWindow]:
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        window = launch.open_window(None, None, print)
        QApplication.processEvents()
        try:
            yield window
        finally:
            window.close_without_asking()


def play(window: MainWindow, scene: Scene) -> None:
    bridge = window.bridge
    bridge.send(Session.set_document, Document(scene), True)
    sent = bridge.worker.sent
    run_until(lambda: bool(bridge.frame and bridge.frame.answered >= sent and bridge.frame.status.tick > 10))


def run_until(done: Callable[[], bool], each: Callable[[], None] = lambda: None) -> None:
    loop, timer = QEventLoop(), QTimer(interval=_MOUSE_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if done() else each())
    timer.start()
    loop.exec()
    timer.stop()
