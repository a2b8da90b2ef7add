"""One tick for each frame that the window draws."""

import math

from sim.model.pacing import Pulse
from sim.model.version import Version


def run(pulse: Pulse) -> float:
    return 0.0 if pulse.shown else math.inf


VERSION = Version(
    id="frame",
    badge="selectable",
    summary="One tick for each frame drawn.",
    why="No tick goes unseen.",
    flaws="The simulation runs at the speed of the display, and the speed control has no effect.",
    choose_when="You are recording the screen, or watching for a flicker.",
    demo="hourglass",
    run=run,
)
