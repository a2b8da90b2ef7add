"""Measures how smoothly the real window follows a simulated mouse. It needs a display."""

import time
from collections.abc import Iterator
from dataclasses import replace

from app.bench import workloads
from app.bench.measurement import Measurement
from app.bench.simulated_user import Click, Sweep, panning, play, stroking, temporary_editor, zooming
from app.bench.workloads import LARGE, label
from app.window.main_window import MainWindow
from sim.model.look import PRESETS

_SWEEP_SECONDS = 5
_DABS, _DAB_RADIUS = 12, 40


def painting(began: float) -> Iterator[Measurement]:
    with temporary_editor() as window:
        yield Measurement("window", "from the start of the process", time.time() - began, "s")
        land = workloads.hills(LARGE)
        crowded = replace(land, edits=(workloads.mixture((LARGE[0], LARGE[1] // 4)),), look=None)
        scenes = {
            f"hills in {label(LARGE)}": replace(land, look=None),
            "overloaded": crowded,
            "overloaded and lit": replace(crowded, look=PRESETS["day"]),
        }
        for setting, scene in scenes.items():
            play(window, scene)
            Sweep(window, stroking(window, "sand"), 1)
            yield Sweep(window, stroking(window, "sand"), _SWEEP_SECONDS).measurement("stroke", setting)
            yield from _dabbing(window, setting)
            yield Sweep(window, zooming(window), _SWEEP_SECONDS).measurement("zoom", setting)
            yield Sweep(window, panning(window), _SWEEP_SECONDS).measurement("pan", setting)


def _dabbing(window: MainWindow, setting: str) -> Iterator[Measurement]:
    """How soon a click is on the screen, and whether it then stays, going by the screen's own pixels."""
    window.bridge.change_setting("materials.stone.color", "#ff00ff")
    window.bridge.context.radius, radius = _DAB_RADIUS, window.bridge.context.radius
    Sweep(window, stroking(window, "air"), 1)
    dabs = [Click(window, (LARGE[0] * (nth + 0.5) / _DABS, LARGE[1] * (0.1 + nth % 3 / 20))) for nth in range(_DABS)]
    window.bridge.context.radius = radius
    if shown := [dab.shown for dab in dabs if dab.shown]:  # not every desktop lets its screen be read
        seconds, frames = map(max, zip(*shown, strict=True))
        parts = {"frames": frames, "flickers": sum(dab.flickered for dab in dabs), "unseen": _DABS - len(shown)}
        yield Measurement("slowest dab", setting, 1000 * seconds, parts=parts)
