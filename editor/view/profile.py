"""Recent timings, for the profiler."""

from collections import deque
from time import perf_counter

from editor.frame import WorldUpdate
from sim.engine import stages

SERIES = ("sim", "phys", "paint", "box2d", "active")
LENGTH = 300

_AVERAGED = 30
_RATE_SECONDS = 1.0


class Profile:
    def __init__(self) -> None:
        self.series = {name: deque[float](maxlen=LENGTH) for name in SERIES}
        self._stages: deque[dict[str, float]] = deque(maxlen=_AVERAGED)
        self._ticks: deque[tuple[float, int]] = deque(maxlen=LENGTH)
        self._draws: deque[tuple[float, int]] = deque(maxlen=LENGTH)
        self._undrawn_ms: float | None = None

    def add_frame(self, side: WorldUpdate, paint_ms: float) -> None:
        if side.patches:
            self._undrawn_ms = (self._undrawn_ms or 0.0) + paint_ms
        if timings := side.timings:
            for name, value in {**stages.by_phase(timings.stages), "active": timings.active}.items():
                self.series[name].append(value)
            self._stages.append(dict(timings.stages))
            self._ticks.append((perf_counter(), timings.ticks))

    def add_draw(self, milliseconds: float) -> None:
        """Counts only draws that show something new, and not those that only move the brush's outline."""
        if self._undrawn_ms is not None:
            self.series["paint"].append(self._undrawn_ms + milliseconds)
            self._draws.append((perf_counter(), 1))
            self._undrawn_ms = None

    def recent(self, name: str) -> float:
        values = list(self.series[name])[-1 if name == "active" else -_AVERAGED :]
        return sum(values) / max(len(values), 1)

    def by_family(self) -> dict[str, float]:
        """The parts of `sim`, in mean milliseconds a tick and in the tick's order."""
        names = [stage.name for stage in stages.STAGES if stage.phase == "sim"]
        ran = [name for name in names if any(name in stages for stages in self._stages)]
        return {name: sum(stages.get(name, 0.0) for stages in self._stages) / len(self._stages) for name in ran}

    @property
    def ticks_per_second(self) -> float:
        return _rate(self._ticks)

    @property
    def frames_per_second(self) -> float:
        return _rate(self._draws)


def _rate(events: deque[tuple[float, int]]) -> float:
    since = perf_counter() - _RATE_SECONDS
    recent = [event for event in events if event[0] > since]
    if len(recent) < 3:
        return sum(count for _, count in recent) / _RATE_SECONDS
    return sum(count for _, count in recent[1:]) / (recent[-1][0] - recent[0][0])
