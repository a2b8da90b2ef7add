"""Ticks by the wall clock."""

from sim.model.pacing import Pulse
from sim.model.version import Version


def run(pulse: Pulse) -> float:
    return max(0.0, (1 - pulse.owed_ticks) / pulse.ticks_per_second)


VERSION = Version(
    id="realtime",
    badge="default",
    summary="60 ticks a second times the speed, whatever the frame rate.",
    why="A scene plays at the same speed on every machine that can keep up. One that cannot slows down, and says so.",
    flaws="A slow display skips ticks.",
    choose_when="Nearly always.",
    demo="hourglass",
    run=run,
)
