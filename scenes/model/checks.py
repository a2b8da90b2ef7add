"""A scene's checks: behaviour pinned as a test."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec import Struct
from msgspec.structs import replace

from sim.base.errors import InputError, unknown
from sim.base.units import TICKS_PER_SECOND, Coordinate, Label, Length, Name, Region, Tick
from sim.engine.timeline import Timeline
from sim.measures.registry import MEASURES
from sim.measures.subject import Subject
from sim.model.materials import MaterialTable
from sim.world.world import World

Reading = float | str | None

_ROUNDING = 1e-9


class Check(Struct, frozen=True, kw_only=True, omit_defaults=True):
    name: Label = ""
    tick: Tick
    measure: Name
    material: Name | None = None
    region: tuple[Coordinate, Coordinate, Length, Length] | None = None
    body: Label | None = None
    min: float | None = None
    max: float | None = None
    equals: float | Name | None = None
    always: bool = False

    def __str__(self) -> str:
        what = " ".join(part for part in (self.measure, self.material and f"of {self.material}") if part)
        where = f" in {list(self.region)}" if self.region else f" of {self.body!r}" if self.body is not None else ""
        return self.name or f"{what}{where} {'up to' if self.always else 'at'} tick {self.tick}"

    @property
    def subject(self) -> Subject:
        return Subject(self.material, self.region and Region(*self.region), self.body)

    @property
    def expectation(self) -> str:
        bounds = {"exactly": self.equals, "at least": self.min, "at most": self.max}
        return " and ".join(f"{word} {format_reading(bound)}" for word, bound in bounds.items() if bound is not None)

    def shifted(self, frame: Region) -> "Check":
        """The same check, for a world that is cropped or extended to `frame`."""
        return replace(self, region=self.region and tuple(Region(*self.region).moved(-frame.x, -frame.y)))

    def validate(self, materials: MaterialTable) -> None:
        check_subject(self.measure, self.subject, materials)
        if self.min is None and self.max is None and self.equals is None:
            raise InputError("a check needs `min`, `max` or `equals`")
        if self.measure == "hash" and not (isinstance(self.equals, str) and self.min is self.max is None):
            raise InputError("a hash is checked with `equals`, as text")
        if self.measure != "hash" and isinstance(self.equals, str):
            raise InputError("expected a number, got text", ".equals")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise InputError(f"`min` ({format_reading(self.min)}) is above `max` ({format_reading(self.max)})")

    def accepts(self, value: Reading) -> bool:
        if value is None or isinstance(value, str) or isinstance(self.equals, str):
            return value is not None and value == self.equals
        above = all(value >= bound - _ROUNDING for bound in (self.min, self.equals) if bound is not None)
        return above and all(value <= bound + _ROUNDING for bound in (self.max, self.equals) if bound is not None)


@dataclass(frozen=True)
class Outcome:
    check: Check
    tick: int  # where it was decided
    value: Reading
    passed: bool

    def __str__(self) -> str:
        when = "" if self.tick == self.check.tick else f" at tick {self.tick}"
        return f"{self.check}: {format_reading(self.value)}{when}, expected {self.check.expectation}"


def format_reading(value: Reading) -> str:
    return "nothing to measure" if value is None else value if isinstance(value, str) else f"{value:.10g}"


def check_subject(measure: str, subject: Subject, materials: MaterialTable) -> None:
    """Refuses a measure that is unknown, lacks what it needs, or is given what it would ignore."""
    if measure not in MEASURES:
        raise unknown("measure", measure, MEASURES, ".measure")
    usable = {"cells": ("material", "region"), "body": ("body",), "world": ()}[MEASURES[measure].of]
    for field, value in subject._asdict().items():
        if value is not None and field not in usable:
            raise InputError(f"the measure {measure!r} takes no `{field}`", f".{field}")
    if usable == ("body",) and subject.body is None:
        raise InputError(f"the measure {measure!r} needs a `body`")
    if subject.material is not None:
        materials.id_of(subject.material, ".material")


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
