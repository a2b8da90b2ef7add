"""A measure with bounds: what a check pins, and what a trigger waits for."""

import math
from typing import ClassVar, Self

from msgspec import Struct, field
from msgspec.structs import replace

from sim.base.errors import InputError, unknown
from sim.base.references import Refers
from sim.base.units import Label, Name, Rectangle, Region
from sim.measures.registry import MEASURES
from sim.measures.subject import TAKES, Subject
from sim.model.materials import MaterialTable

Reading = float | str | None

AXES = {"surface": 1} | {f"{of}.{axis}": "xy".index(axis) for of in ("body", "centre", "player") for axis in "xy"}
"""The measures that are places in the world, each with its axis."""

_ROUNDING = 1e-9


class Condition(Struct, frozen=True, kw_only=True, omit_defaults=True):
    refers: ClassVar[Refers] = {
        "body": "body",
        "joint": "joint",
        "trigger": "trigger",
        "start": "marker",
        "to": "marker",
    }

    name: Label = ""
    measure: Name
    material: Name | None = None
    region: Rectangle | None = None
    body: Label | None = None
    joint: Label | None = None
    trigger: Label | None = None
    start: Label | None = field(default=None, name="from")
    to: Label | None = None
    min: float | None = None
    max: float | None = None
    equals: float | Name | None = None

    @property
    def subject(self) -> Subject:
        region = self.region and Region(*self.region)
        return Subject(self.material, region, self.body, self.joint, self.trigger, self.start, self.to)

    @property
    def measured(self) -> str:
        """What it reads, in words."""
        if self.start is not None:
            return f"{self.measure} from {self.start!r} to {self.to!r}"
        of = self.material or (self.subject.name is not None and repr(self.subject.name))
        return self.measure + (f" of {of}" if of else "") + (f" in {list(self.region)}" if self.region else "")

    @property
    def expectation(self) -> str:
        bounds = {"exactly": self.equals, "at least": self.min, "at most": self.max}
        return " and ".join(f"{word} {format_reading(bound)}" for word, bound in bounds.items() if bound is not None)

    def shifted(self, frame: Region) -> Self:
        """The same condition, for a world that is cropped or extended to `frame`."""
        along = frame[AXES[self.measure]] if self.measure in AXES else 0
        bounds = {key: getattr(self, key) for key in ("min", "max", "equals")}
        moved = {key: bound - along for key, bound in bounds.items() if along and bound is not None}
        return replace(self, region=self.region and tuple(Region(*self.region).moved(-frame.x, -frame.y)), **moved)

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
        return self.interval[0] <= value <= self.interval[1]

    @property
    def interval(self) -> tuple[float, float]:
        """The numbers that it accepts."""
        lows, highs = (
            [b for b in (bound, self.equals) if isinstance(b, int | float)] for bound in (self.min, self.max)
        )
        return max(lows, default=-math.inf) - _ROUNDING, min(highs, default=math.inf) + _ROUNDING


def format_reading(value: Reading) -> str:
    return "nothing to measure" if value is None else value if isinstance(value, str) else f"{value:.10g}"


def check_subject(measure: str, subject: Subject, materials: MaterialTable) -> None:
    """Refuses a measure that is unknown, lacks what it needs, or is given what it would ignore."""
    if measure not in MEASURES:
        raise unknown("measure", measure, MEASURES, ".measure")
    usable = TAKES[MEASURES[measure].of]
    for part, (key, value) in zip(subject._fields, subject.keys.items(), strict=True):
        if value is not None and part not in usable:
            raise InputError(f"the measure {measure!r} takes no `{key}`", f".{key}")
        if value is None and part in usable and part not in ("material", "region"):
            raise InputError(f"the measure {measure!r} needs a `{key}`")
    if subject.material is not None:
        materials.id_of(subject.material, ".material")
