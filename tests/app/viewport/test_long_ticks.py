from queue import SimpleQueue

import numpy as np
import pytest
from PySide6.QtCore import QPointF

from editor.worker.clock import Clock
from editor.worker.session import Session
from scenes.picture.painter import paint
from sim.engine.timeline import Timeline
from tests.app.driver import MIDDLE
from tests.worlds import rect, scene

GOLD = 1500, 300


class HeldTicks:
    """Plays, and holds the worker in each tick until it is let through."""

    def __init__(self, user, monkeypatch):
        self.user, self.begun, self._passes, step = user, 0, SimpleQueue(), Timeline.step

        def held(timeline):
            self.begun += 1
            if self._passes.get():
                self._passes.put(True)
            step(timeline)

        monkeypatch.setattr(Timeline, "step", held)
        monkeypatch.setattr(Clock, "long_tick", 600.0)
        monkeypatch.setattr(Clock, "wait", lambda *_: 0.0)
        user.bridge.send(Session.play, True)
        user.until(lambda: self.begun)

    def next(self):
        """Returns once the next tick is held, and the window has any frame that came before it."""
        self.user.until(lambda: not self.user.bridge.worker._frame)
        begun = self.begun
        self._passes.put(False)
        self.user.until(lambda: self.begun > begun and not self.user.bridge.worker._frame)

    def release(self):
        self.user.bridge.send(Session.stop)
        self._passes.put(True)


@pytest.fixture
def held(editor, monkeypatch, request):
    """A close view of the left end of a wide world, which gains some gold far to the right at its first tick."""
    edits = rect("earth", 0, 400, 2000, 200), rect("gold", GOLD[0] - 50, GOLD[1] - 50, 100, 100, tick=1)
    user = editor(scene((2000, 600), *edits, look="day"), gl=getattr(request, "param", False))
    user.viewport.move_camera(lambda camera: (camera.zoom_to(2), camera.centre_on(300, 300)))
    user.screen()
    ticks = HeldTicks(user, monkeypatch)
    ticks.next()
    yield ticks
    ticks.release()


def middle_of(user):
    return QPointF(user.viewport.rect().center())


def shown_at(user, cell):
    x, y = user.viewport.camera.pixel_at(cell[0] + 0.5, cell[1] + 0.5)
    return user.drawn()[int(y), int(x)]


@pytest.mark.parametrize("held", [True, False], ids=["gl", "raster"], indirect=True)
def test_panning_zooming_and_a_stroke_show_in_mid_tick(held):
    user, middle = held.user, middle_of(held.user)
    before, frame = user.drawn(), user.bridge.frame
    user.drag(middle, middle - QPointF(40, 0), button=MIDDLE)
    assert np.array_equal(user.drawn()[100:-100, 100:-140], before[100:-100, 140:-100])
    user.viewport.move_camera(lambda camera: camera.zoom_to(1))
    user.viewport.move_camera(lambda camera: camera.centre_on(*GOLD))
    red, green, blue = shown_at(user, GOLD)
    assert min(red, green) > blue + 40
    user.paint("lava", (1400, 150), (1600, 150), radius=8)
    red, green, blue = shown_at(user, (1500, 150))
    assert red > green + 40 > blue + 40
    assert user.bridge.frame is frame


def test_what_is_asked_during_a_tick_is_shown_before_the_next(held):
    user = held.user
    user.paint("gold", (300, 300), radius=8)
    user.drag(middle_of(user), middle_of(user) - QPointF(40, 0), button=MIDDLE)
    sent = user.bridge.worker.sent
    held.next()
    assert (user.bridge.frame.answered, user.bridge.context.pending) == (sent, [])


def test_the_backdrop_keeps_its_place_until_the_view_rests(held):
    user, sky = held.user, np.s_[:380, :512]
    tile, world = next(user.bridge.canvases[0].tiles(user.viewport.camera.visible)), user.bridge.worker._session.world
    before = tile.rgba[sky].copy()
    user.viewport.move_camera(lambda camera: camera.pan(-200, 0))
    held.next()
    assert np.array_equal(tile.rgba[sky], before)
    held.next()
    x, y, width, height = user.viewport.camera.visible
    assert np.array_equal(tile.rgba[sky], paint(world, camera=(x + width / 2, y + height / 2))[sky])
    assert not np.array_equal(tile.rgba[sky], before)


def test_zooming_out_over_a_large_map_is_rough_at_first_and_soon_smooth(editor):
    user = editor(
        scene((2560, 1024), {"op": "grid", "size": [2560, 1024], "rows": ["g.", ".g"], "legend": {"g": "gold"}})
    )
    user.screen()
    user.viewport.move_camera(lambda camera: camera.zoom_to(1 / 6))
    rough = user.drawn()
    user.until(lambda: all(each.is_smooth for each in user.viewport.surface._shrunk.values()))
    x, y = map(int, user.viewport.camera.pixel_at(2100, 600))
    assert np.ptp(user.drawn()[y : y + 40, x : x + 40, 0]) < np.ptp(rough[y : y + 40, x : x + 40, 0]) / 2
