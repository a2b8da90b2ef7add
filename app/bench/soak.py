"""Measures memory over a long spell of play in the real window. It needs a display."""

import itertools
import random
import statistics
import time
from collections.abc import Iterator

from app.bench.measurement import Measurement, peak_memory
from app.bench.simulated_user import Sweep, play, run_until, stroking, temporary_editor
from app.bench.workloads import SMALL
from editor.model.gestures import Gesture
from editor.requests import timeline_requests
from editor.worker.session import Session
from scenes.model.scene import Scene
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.painting import Rect

_HISTORY_MEGABYTES = 8  # so that the keyframes soon reach their cap
_MATERIALS = ("sand", "water", "wood", "oil", "fire", "stone", "lava", "gas", "air")


def memory_over(minutes: int) -> Iterator[Measurement]:
    """Strokes, blasts, bodies and undo. Each minute starts on fresh ground, so that only what is kept can add up."""
    dice, (width, height) = random.Random(1), SMALL
    peaks: list[float] = []
    ground = Rect(material="air", at=(0, 0), size=SMALL), Rect(material="dirt", at=(0, 300), size=(width, height))
    with temporary_editor() as window:
        bridge = window.bridge
        bridge.send(timeline_requests.limit_history, _HISTORY_MEGABYTES)
        play(window, Scene(size=SMALL))
        materials = itertools.cycle(_MATERIALS)
        for minute in range(1, minutes + 1):
            leftovers = [RemoveBody(body=body.name) for body in bridge.context.bodies]
            bridge.context.submit([*leftovers, *ground], Gesture.named("Clear"))
            end = time.monotonic() + 60
            while time.monotonic() < end:
                Sweep(window, stroking(window, next(materials)), 2)
                at = dice.randrange(width), dice.randrange(100, 400)
                bridge.context.submit(
                    [Blast(at=at, radius=12), AddBody(shape="ball", radius=5, at=(at[0], 20))], Gesture.named("Play")
                )
                if dice.random() < 0.2:
                    bridge.send(Session.undo)
                    run_until(bridge.send(Session.play, True).done)
            run_until((kept := bridge.send(_kept)).done)
            for measurement in peak_memory("memory", f"peak after minute {minute}"):
                peaks.append(measurement.value)
                yield measurement._replace(parts=kept.result())
    if len(later := peaks[len(peaks) // 2 :]) > 1:
        slope = statistics.linear_regression(range(len(later)), later).slope
        yield Measurement("memory", "growth in an hour, by the second half", 60 * slope, "MB")


def _kept(session: Session) -> dict[str, float]:
    timeline = session.document.timeline
    return {"ticks": timeline.tick, "edits": len(timeline.edits), "history MB": timeline.keyframes.bytes / (1 << 20)}
