"""A scene's checks: behaviour pinned as a test."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sim.base.units import TICKS_PER_SECOND, Tick
from sim.engine.timeline import Timeline
from sim.measures.conditions import Condition, Reading, format_reading
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject
from sim.world.world import World


class Check(Condition, frozen=True, kw_only=True, omit_defaults=True):
    tick: Tick
    always: bool = False

    def __str__(self) -> str:
        return self.name or f"{self.measured} {'up to' if self.always else 'at'} tick {self.tick}"


@dataclass(frozen=True)
class Outcome:
    check: Check
    tick: int  # where it was decided
    value: Reading
    passed: bool

    def __str__(self) -> str:
        when = "" if self.tick == self.check.tick else f" at tick {self.tick}"
        return f"{self.check}: {format_reading(self.value)}{when}, expected {self.check.expectation}"


class MeasureReader:
    """Reads one measure of a running world. A rate needs `observe` on the ticks before it is read."""

    def __init__(self, measure: str, subject: Subject) -> None:
        self._measure, self._subject = MEASURES[measure], subject
        self._past: dict[int, float] = {}

    @property
    def lead_ticks(self) -> int:
        return self._measure.rate_ticks

    def observe(self, world: World) -> None:
        if self.lead_ticks:
            self._past = {tick: value for tick, value in self._past.items() if 0 < world.tick - tick <= self.lead_ticks}
            self._past[world.tick] = float(self._measure.read(world, self._subject) or 0)

    def read(self, world: World) -> Reading:
        if not self.lead_ticks:
            return self._measure.read(world, self._subject)
        self.observe(world)
        ticks = world.tick - (since := min(self._past))
        return (self._past[world.tick] - self._past[since]) * TICKS_PER_SECOND / ticks if ticks else 0.0


def run_checks(timeline: Timeline, checks: Iterable[Check]) -> list[Outcome]:
    """Steps a timeline until every check is decided, and gives the outcomes in the checks' order."""
    return deque(checking(timeline, checks), maxlen=1).pop()


def checking(timeline: Timeline, checks: Iterable[Check]) -> Iterator[list[Outcome]]:
    """`run_checks` a tick at a time, yielding the outcomes so far."""
    pending = {nth: (check, MeasureReader(check.measure, check.subject)) for nth, check in enumerate(checks)}
    outcomes: dict[int, Outcome] = {}
    while True:
        for nth, (check, reader) in list(pending.items()):
            if check.always or timeline.tick >= check.tick:
                value = reader.read(timeline.world)
                if not (passed := check.accepts(value)) or timeline.tick >= check.tick:
                    outcomes[nth] = Outcome(check, timeline.tick, value, passed)
                    del pending[nth]
            elif timeline.tick >= check.tick - reader.lead_ticks:
                reader.observe(timeline.world)
        yield [outcomes[nth] for nth in sorted(outcomes)]
        if not pending:
            return
        timeline.step()
