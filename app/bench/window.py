"""Measures the real window under a simulated mouse. It needs a display, and leaves the user's settings alone."""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QImage, QMouseEvent
from PySide6.QtWidgets import QApplication

from app import launch, preferences
from app.bench import workloads
from app.bench.measurement import Measurement, peak_memory
from app.bench.workloads import LARGE, SMALL, label
from app.viewport.viewport import Viewport
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.view.camera import ZOOMS, Camera
from editor.worker.session import Session
from scenes.model.scene import Scene
from sim.base.units import Point
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.painting import Rect
from sim.model.look import PRESETS

_MOUSE_MS = 8
_SWEEP_SECONDS, _CROSSING_SECONDS = 5, 2
_DABS, _DAB_RADIUS, _DAB_SECONDS = 12, 40, 1.0
_SOAK_HISTORY_MEGABYTES = 8
_SOAK_MATERIALS = ("sand", "water", "wood", "oil", "fire", "stone", "lava", "gas", "air")

_Move = Callable[[float], None]  # takes the mouse a share of the way across the view


def painting(began: float) -> Iterator[Measurement]:
    with _editor() as window:
        yield Measurement("window", "from the start of the process", time.time() - began, "s")
        land = workloads.hills(LARGE)
        crowded = replace(land, edits=(workloads.mixture((LARGE[0], LARGE[1] // 4)),), look=None)
        scenes = {
            f"hills in {label(LARGE)}": replace(land, look=None),
            "overloaded": crowded,
            "overloaded and lit": replace(crowded, look=PRESETS["day"]),
        }
        for setting, scene in scenes.items():
            _open(window, scene)
            _Sweep(window, _stroking(window, "sand"), 1)
            yield _Sweep(window, _stroking(window, "sand"), _SWEEP_SECONDS).measurement("stroke", setting)
            yield from _dabbing(window, setting)
            yield _Sweep(window, _zooming(window), _SWEEP_SECONDS).measurement("zoom", setting)
            yield _Sweep(window, _panning(window), _SWEEP_SECONDS).measurement("pan", setting)


def _dabbing(window: MainWindow, setting: str) -> Iterator[Measurement]:
    """How soon a click is on the screen, and whether it then stays, going by the screen's own pixels."""
    window.bridge.change_setting("materials.stone.color", "#ff00ff")
    window.bridge.context.radius, radius = _DAB_RADIUS, window.bridge.context.radius
    _Sweep(window, _stroking(window, "air"), 1)
    dabs = [
        _SimulatedClick(window, (LARGE[0] * (nth + 0.5) / _DABS, LARGE[1] * (0.1 + nth % 3 / 20)))
        for nth in range(_DABS)
    ]
    window.bridge.context.radius = radius
    if shown := [dab.shown for dab in dabs if dab.shown]:  # not every desktop lets its screen be read
        seconds, frames = map(max, zip(*shown, strict=True))
        parts = {"frames": frames, "flickers": sum(dab.flickered for dab in dabs), "unseen": _DABS - len(shown)}
        yield Measurement("slowest dab", setting, 1000 * seconds, parts=parts)


def soak(minutes: int) -> Iterator[Measurement]:
    """Strokes, blasts, bodies and undo. Each minute starts on fresh ground, so that only what is kept can add up."""
    dice, (width, height) = random.Random(1), SMALL
    peaks: list[float] = []
    ground = Rect(material="air", at=(0, 0), size=SMALL), Rect(material="dirt", at=(0, 300), size=(width, height))
    with _editor() as window:
        bridge = window.bridge
        _open(window, Scene(size=SMALL))
        materials = itertools.cycle(_SOAK_MATERIALS)
        for minute in range(1, minutes + 1):
            leftovers = [RemoveBody(body=body.name) for body in bridge.context.bodies]
            bridge.context.submit([*leftovers, *ground], Gesture.named("Clear"))
            end = time.monotonic() + 60
            while time.monotonic() < end:
                _Sweep(window, _stroking(window, next(materials)), 2)
                at = dice.randrange(width), dice.randrange(100, 400)
                bridge.context.submit(
                    [Blast(at=at, radius=12), AddBody(shape="ball", radius=5, at=(at[0], 20))], Gesture.named("Play")
                )
                if dice.random() < 0.2:
                    bridge.send(Session.undo)
                    _run_until(bridge.send(Session.play, True).done)
            _run_until((kept := bridge.send(_kept)).done)
            for measurement in peak_memory("memory", f"peak after minute {minute}"):
                peaks.append(measurement.value)
                yield measurement._replace(parts=kept.result())
    if len(later := peaks[len(peaks) // 2 :]) > 1:
        slope = statistics.linear_regression(range(len(later)), later).slope
        yield Measurement("memory", "growth in an hour, by the second half", 60 * slope, "MB")


def _kept(session: Session) -> dict[str, float]:
    timeline = session.document.timeline
    return {"ticks": timeline.tick, "edits": len(timeline.edits), "history MB": timeline.keyframes.bytes / (1 << 20)}


class _Sweep:
    """Moves the mouse to and fro for a while, and counts how often the screen's own pixels change in its row."""

    def __init__(self, window: MainWindow, gesture: AbstractContextManager[_Move], seconds: float) -> None:
        self._window, self._seconds, bridge = window, seconds, window.bridge
        self._began = self._latest = time.monotonic()
        self._longest_stall, self._frames, self._row = 0.0, 0, QImage()
        first = bridge.status.tick if bridge.status else 0
        with gesture as self._move:
            _run_until(lambda: time.monotonic() > self._began + seconds, self._step)
        self._ticks = (bridge.status.tick if bridge.status else 0) - first
        sent, ended = bridge.worker.sent, time.monotonic()
        _run_until(lambda: bool(bridge.frame and bridge.frame.answered >= sent))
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


def _stroking(window: MainWindow, material: str) -> AbstractContextManager[_Move]:
    window.bridge.context.material = material
    return _dragging(window.viewport, Qt.MouseButton.LeftButton)


def _panning(window: MainWindow) -> AbstractContextManager[_Move]:
    """Over the ground, since a row of sky looks the same wherever it is."""
    window.viewport.move_camera(lambda camera: camera.zoom_to(1))
    window.viewport.move_camera(lambda camera: camera.centre_on(LARGE[0] / 2, 0.9 * LARGE[1]))
    return _dragging(window.viewport, Qt.MouseButton.MiddleButton)


@contextmanager
def _zooming(window: MainWindow) -> Iterator[_Move]:
    """A notch of the wheel at each move, between the whole map and a close look."""
    zooms = [zoom for zoom in ZOOMS if window.viewport.camera.zoom <= zoom <= 2]
    course = itertools.cycle(zooms + zooms[-2:0:-1])
    yield lambda _: window.viewport.move_camera(lambda camera: camera.zoom_to(next(course)))
    window.viewport.move_camera(Camera.fit)


class _SimulatedClick(QObject):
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
        _run_until(lambda: time.monotonic() > self._began + _DAB_SECONDS, self._look)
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
def _editor() -> Iterator[MainWindow]:
    with tempfile.TemporaryDirectory() as settings:
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, settings)
        preferences.set_history_megabytes(_SOAK_HISTORY_MEGABYTES)
        window = launch.open_window(None, None, print)
        QApplication.processEvents()
        try:
            yield window
        finally:
            window.close_without_asking()


def _open(window: MainWindow, scene: Scene) -> None:
    bridge = window.bridge
    bridge.send(Session.set_document, Document(scene), True)
    sent = bridge.worker.sent
    _run_until(lambda: bool(bridge.frame and bridge.frame.answered >= sent and bridge.frame.status.tick > 10))


def _run_until(done: Callable[[], bool], each: Callable[[], None] = lambda: None) -> None:
    loop, timer = QEventLoop(), QTimer(interval=_MOUSE_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if done() else each())
    timer.start()
    loop.exec()
    timer.stop()
