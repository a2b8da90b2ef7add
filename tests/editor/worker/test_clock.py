import math

import pytest

from editor.worker import clock
from sim.engine.catalogue import FAMILIES

REALTIME, FRAME = (FAMILIES["pacing"].version(name) for name in ("realtime", "frame"))


def play(monkeypatch, pacing, speed=1.0, tick_seconds=0.001, frame_seconds=0.05):
    """Two seconds on a made-up clock. Returns the ticks run, and whether it says that it has slowed."""
    now, ticks, shown_at = [0.0], 0, 0.0
    monkeypatch.setattr(clock, "perf_counter", lambda: now[0])
    timer = clock.Clock()
    timer.speed = speed
    timer.start()
    while now[0] < 2:
        if (wait := timer.wait(pacing, shown=now[0] >= shown_at)) > 0:
            now[0] = shown_at if wait == math.inf else now[0] + wait + 1e-9
        else:
            ticks, shown_at, now[0] = ticks + 1, now[0] + frame_seconds, now[0] + tick_seconds
            timer.ticked(tick_seconds)
    return ticks, timer.slowed


@pytest.mark.parametrize("speed", [0.25, 1, 4])
def test_realtime_keeps_to_the_wall_clock_however_slow_the_frames(monkeypatch, speed):
    assert play(monkeypatch, REALTIME, speed) == (pytest.approx(120 * speed, abs=1), False)


def test_realtime_slows_and_says_so_when_ticks_take_too_long(monkeypatch):
    assert play(monkeypatch, REALTIME, tick_seconds=0.04) == (pytest.approx(50, abs=1), True)


def test_frame_runs_one_tick_a_frame_at_any_speed(monkeypatch):
    assert play(monkeypatch, FRAME, speed=4) == (pytest.approx(40, abs=1), False)
