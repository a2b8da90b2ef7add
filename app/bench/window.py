"""Measures the real window under a simulated mouse. It needs a display, and leaves the user's settings alone."""

import itertools
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QEventLoop, QObject, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from app import launch, preferences
from app.bench import workloads
from app.bench.measurement import Measurement, peak_memory
from app.bench.workloads import LARGE, SMALL, label
from app.viewport.viewport import Viewport
from app.window.main_window import MainWindow
from editor.model.document import Document
from editor.model.gestures import Gesture
from editor.worker.session import Session
from scenes.model.scene import Scene
from sim.base.units import Point
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.painting import Rect

_MOUSE_MS = 8
_STROKE_SECONDS = 10
_DABS, _DAB_RADIUS, _DAB_SECONDS = 12, 40, 1.0
_SOAK_MINUTES = 10
_SOAK_HISTORY_MEGABYTES = 8
_SOAK_MATERIALS = ("sand", "water", "wood", "oil", "fire", "stone", "lava", "gas", "air")


def painting(began: float) -> Iterator[Measurement]:
    with _editor() as window:
        yield Measurement("window", "from the start of the process", time.time() - began, "s")
        land = workloads.hills(LARGE)
        scenes = {
            f"painting in {label(LARGE)}": land,
            "painting, overloaded": replace(land, edits=(workloads.mixture((LARGE[0], LARGE[1] // 4)),)),
        }
        for setting, scene in scenes.items():
            _open(window, scene)
            _SimulatedDrag(window, "sand").stroke(1)
            drag = _SimulatedDrag(window, "sand")
            drag.stroke(_STROKE_SECONDS)
            yield Measurement("frames", setting, statistics.fmean(drag.frames), "/s")
            yield Measurement("ticks", setting, drag.ticks / _STROKE_SECONDS, "/s")
            yield Measurement("longest stall", setting, 1000 * drag.longest_stall)
            yield from _dabbing(window, setting)


def _dabbing(window: MainWindow, setting: str) -> Iterator[Measurement]:
    """How soon a click is on the screen, and whether it then stays, going by the screen's own pixels."""
    window.bridge.change_setting("materials.stone.color", "#ff00ff")
    window.bridge.context.radius, radius = _DAB_RADIUS, window.bridge.context.radius
    _SimulatedDrag(window, "air").stroke(1)
    dabs = [
        _SimulatedClick(window, (LARGE[0] * (nth + 0.5) / _DABS, LARGE[1] * (0.1 + nth % 3 / 20)))
        for nth in range(_DABS)
    ]
    window.bridge.context.radius = radius
    if shown := [dab.shown for dab in dabs if dab.shown]:  # not every desktop lets its screen be read
        seconds, frames = map(max, zip(*shown, strict=True))
        parts = {"frames": frames, "flickers": sum(dab.flickered for dab in dabs), "unseen": _DABS - len(shown)}
        yield Measurement("slowest dab", setting, 1000 * seconds, parts=parts)


def soak() -> Iterator[Measurement]:
    """Strokes, blasts, bodies and undo. Each minute starts on fresh ground, so that only what is kept can add up."""
    dice, (width, height) = random.Random(1), SMALL
    ground = Rect(material="air", at=(0, 0), size=SMALL), Rect(material="dirt", at=(0, 300), size=(width, height))
    with _editor() as window:
        bridge = window.bridge
        _open(window, Scene(size=SMALL))
        materials = itertools.cycle(_SOAK_MATERIALS)
        for minute in range(1, _SOAK_MINUTES + 1):
            leftovers = [RemoveBody(body=body.name) for body in bridge.context.bodies]
            bridge.context.submit([*leftovers, *ground], Gesture.named("Clear"))
            end = time.monotonic() + 60
            while time.monotonic() < end:
                _SimulatedDrag(window, next(materials)).stroke(2)
                at = dice.randrange(width), dice.randrange(100, 400)
                bridge.context.submit(
                    [Blast(at=at, radius=12), AddBody(shape="ball", radius=5, at=(at[0], 20))], Gesture.named("Play")
                )
                if dice.random() < 0.2:
                    bridge.send(Session.undo)
                    _run_until(bridge.send(Session.play, True).done)
            _run_until((kept := bridge.send(_kept)).done)
            for measurement in peak_memory("memory", f"peak after minute {minute}"):
                yield measurement._replace(parts=kept.result())


def _kept(session: Session) -> dict[str, float]:
    timeline = session.document.timeline
    return {"ticks": timeline.tick, "edits": len(timeline.edits), "history MB": timeline.keyframes.bytes / (1 << 20)}


class _SimulatedDrag:
    """Drags the brush in a loop across the top of the view, and notes how late its own timer fires."""

    def __init__(self, window: MainWindow, material: str) -> None:
        self._window, self._began = window, time.monotonic()
        self._latest = self._began
        self.longest_stall, self.ticks = 0.0, 0
        self.frames: list[float] = []
        window.bridge.context.material = material

    def stroke(self, seconds: float) -> None:
        bridge = self._window.bridge
        first = bridge.status.tick if bridge.status else 0
        self._mouse(QEvent.Type.MouseButtonPress)
        _run_until(lambda: time.monotonic() > self._began + seconds, self._move)
        self._mouse(QEvent.Type.MouseButtonRelease)
        self.ticks = (bridge.status.tick if bridge.status else 0) - first

    def _move(self) -> None:
        before, self._latest = self._latest, time.monotonic()
        self.longest_stall = max(self.longest_stall, self._latest - before)
        self.frames.append(self._window.bridge.profiles[0].frames_per_second)
        self._mouse(QEvent.Type.MouseMove)

    def _mouse(self, kind: QEvent.Type) -> None:
        (width, height), angle = self._window.viewport.camera.world, time.monotonic() / 2
        cell = width * (0.5 + 0.4 * math.sin(angle)), height * (0.25 + 0.1 * math.cos(3 * angle))
        _send_mouse(self._window.viewport, kind, cell)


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
            _send_mouse(window.viewport, kind, cell)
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


def _send_mouse(view: Viewport, kind: QEvent.Type, cell: Point) -> None:
    at, left = _position(view, cell), Qt.MouseButton.LeftButton
    QApplication.sendEvent(view, QMouseEvent(kind, at, at, left, left, Qt.KeyboardModifier.NoModifier))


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
