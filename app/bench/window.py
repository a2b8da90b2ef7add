"""The real window under a simulated hand. It needs a display, and leaves the user's settings alone."""

import itertools
import math
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from PySide6.QtCore import QEvent, QEventLoop, QPointF, QSettings, Qt, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication

from app import launch, preferences
from app.bench import workloads
from app.bench.figures import Figure, peak_memory
from app.bench.workloads import LARGE, SMALL, label
from app.window import MainWindow
from editor.document import Document
from editor.log import Gesture
from editor.session import Session
from scenes.scene import Scene
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.painting import Rect

_MOUSE_MS = 8
_STROKE_SECONDS = 10
_SOAK_MINUTES = 10
_SOAK_HISTORY_MEGABYTES = 32
_SOAK_MATERIALS = ("sand", "water", "wood", "oil", "fire", "stone", "lava", "gas", "air")


def painting(began: float) -> Iterator[Figure]:
    with _editor() as window:
        yield Figure("window", "from the start of the process", time.time() - began, "s")
        land = workloads.hills(LARGE)
        scenes = {
            f"painting in {label(LARGE)}": land,
            "painting, overloaded": replace(land, edits=(workloads.mixture((LARGE[0], LARGE[1] // 4)),)),
        }
        for setting, scene in scenes.items():
            _open(window, scene)
            _Hand(window, "sand").stroke(1)
            hand = _Hand(window, "sand")
            hand.stroke(_STROKE_SECONDS)
            yield Figure("frames", setting, statistics.fmean(hand.frames), "/s")
            yield Figure("ticks", setting, hand.ticks / _STROKE_SECONDS, "/s")
            yield Figure("longest stall", setting, 1000 * hand.longest_stall)


def soak() -> Iterator[Figure]:
    """Strokes, blasts, bodies, undo and rewinds, with a history small enough to reach its cap."""
    dice = random.Random(1)
    with _editor() as window:
        link = window.link
        _open(window, workloads.hills(SMALL))
        materials = itertools.cycle(_SOAK_MATERIALS)
        for minute in range(1, _SOAK_MINUTES + 1):
            link.bench.submit([Rect(material="air", at=(0, 0), size=(SMALL[0], 200))], Gesture.named("Clear"))
            end = time.monotonic() + 60
            while time.monotonic() < end:
                _Hand(window, next(materials)).stroke(2)
                at = dice.randrange(SMALL[0]), dice.randrange(100, 400)
                link.bench.submit(
                    [Blast(at=at, radius=12), AddBody(shape="ball", radius=5, at=(at[0], 20))], Gesture.named("Play")
                )
                if dice.random() < 0.2:
                    link.send(Session.undo)
                    link.send(Session.play, True)
            yield from peak_memory("memory", f"peak after minute {minute}")


class _Hand:
    """Drags the brush in a loop across the top of the view, and notes how late its own timer fires."""

    def __init__(self, window: MainWindow, material: str) -> None:
        self._window, self._began = window, time.monotonic()
        self._latest = self._began
        self.longest_stall, self.ticks = 0.0, 0
        self.frames: list[float] = []
        window.link.bench.material = material

    def stroke(self, seconds: float) -> None:
        link = self._window.link
        first = link.status.tick if link.status else 0
        self._mouse(QEvent.Type.MouseButtonPress)
        _run_until(lambda: time.monotonic() > self._began + seconds, self._move)
        self._mouse(QEvent.Type.MouseButtonRelease)
        self.ticks = (link.status.tick if link.status else 0) - first

    def _move(self) -> None:
        before, self._latest = self._latest, time.monotonic()
        self.longest_stall = max(self.longest_stall, self._latest - before)
        self.frames.append(self._window.link.profiles[0].frames_per_second)
        self._mouse(QEvent.Type.MouseMove)

    def _mouse(self, kind: QEvent.Type) -> None:
        view, angle, left = self._window.viewport, time.monotonic() / 2, Qt.MouseButton.LeftButton
        width, height = view.camera.world
        cell = width * (0.5 + 0.4 * math.sin(angle)), height * (0.25 + 0.1 * math.cos(3 * angle))
        at = QPointF(*view.camera.pixel_at(*cell)) / view.devicePixelRatioF()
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
    link = window.link
    link.send(Session.adopt, Document(scene), True)
    sent = link.worker.sent
    _run_until(lambda: bool(link.frame and link.frame.answered >= sent and link.frame.status.tick > 10))


def _run_until(done: Callable[[], bool], each: Callable[[], None] = lambda: None) -> None:
    loop, timer = QEventLoop(), QTimer(interval=_MOUSE_MS, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: loop.quit() if done() else each())
    timer.start()
    loop.exec()
    timer.stop()
