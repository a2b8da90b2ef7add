"""Decides when the next tick is due."""

import math
from time import perf_counter

from sim.base.units import TICKS_PER_SECOND
from sim.model.pacing import Pulse
from sim.model.version import Version

_MOST_OWED_SECONDS = 0.15  # past this the lost time is forgiven, or a slow spell would end in a sprint
_SLOWED_SECONDS = 1.0
_LONG_TICK_SECONDS = 0.05


class Clock:
    def __init__(self) -> None:
        self.speed = 1.0
        self._owed = 0.0
        self._read = perf_counter()
        self._lost_time_at = (-math.inf, -math.inf)
        self._tick_seconds = (0.0, 0.0)

    @property
    def long_tick(self) -> float:
        """The seconds that a tick takes, if the last two were both long, and otherwise 0."""
        return seconds if (seconds := min(self._tick_seconds)) > _LONG_TICK_SECONDS else 0.0

    @property
    def slowed(self) -> bool:
        """Whether it has been losing time, and not only in one hiccup."""
        return perf_counter() - self._lost_time_at[0] < _SLOWED_SECONDS

    def start(self) -> None:
        self._owed, self._read, self._lost_time_at = 1.0, perf_counter(), (-math.inf, -math.inf)

    def wait(self, pacing: Version, shown: bool) -> float:
        """The seconds until the next tick."""
        now, rate = perf_counter(), self.speed * TICKS_PER_SECOND
        self._owed, self._read = self._owed + (now - self._read) * rate, now
        seconds = pacing.run(Pulse(self._owed, rate, shown))
        if seconds == math.inf:  # it is waiting for the window, and keeps no time
            self._owed = 0.0
        elif self._owed > (most := 1 + _MOST_OWED_SECONDS * rate):
            self._owed, self._lost_time_at = most, (self._lost_time_at[1], now)
        return seconds

    def ticked(self, seconds: float) -> None:
        self._owed, self._tick_seconds = max(self._owed - 1, 0.0), (self._tick_seconds[1], seconds)
