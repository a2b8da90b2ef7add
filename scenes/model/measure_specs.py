"""Names a measure and what it looks at, in one word: `MEASURE[:MATERIAL or NAME][@X,Y,WIDTH,HEIGHT]`.

A route is `reachable:FROM,TO`.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

from scenes.model.body_names import BodyNames
from scenes.model.checks import MeasureReader
from scenes.model.scene import Scene, Warn
from sim.base.errors import InputError, unknown
from sim.base.units import Rectangle, Region
from sim.base.validation import convert
from sim.edits.bodies import AddBody
from sim.edits.detach import Detach
from sim.measures.conditions import Reading, check_subject
from sim.measures.registry import MEASURES
from sim.measures.subject import NAMES, Subject
from sim.world.world import World


class MeasureSpec(NamedTuple):
    measure: str
    subject: Subject = Subject()

    @classmethod
    def parse(cls, text: str) -> "MeasureSpec":
        head, colon, name = text.strip().partition(":")
        if (measure := head.partition("@")[0].casefold()) not in MEASURES:
            raise unknown("measure", measure, MEASURES)
        if colon and (of := MEASURES[measure].of) in NAMES:
            return cls(measure, Subject(**dict[str, Any]({of: name})))
        if colon and of == "route":
            start, comma, to = name.partition(",")
            return cls(measure, Subject(start=start.strip(), to=to.strip() if comma else None))
        head, at, region = text.partition("@")
        if colon and MEASURES[measure].of == "body in area":
            return cls(measure, Subject(region=_region(region) if at else None, body=head.partition(":")[2]))
        material = head.partition(":")[2].strip().casefold()
        return cls(measure, Subject(material or None, _region(region) if at else None))

    def __str__(self) -> str:
        if self.subject.to is not None:
            return f"{self.measure}:{self.subject.start},{self.subject.to}"
        region, name = self.subject.region, self.subject.material or self.subject.name
        return (
            self.measure + ("" if name is None else f":{name}") + (f"@{','.join(map(str, region))}" if region else "")
        )

    def resolved(self, scene: Scene, warn: Warn) -> "MeasureSpec":
        """Refuses what the scene cannot measure. A body's measure with no name takes the scene's first body."""
        subject = self.subject
        try:
            if MEASURES[self.measure].of == "body" and subject.body is None:
                subject = subject._replace(body=next(iter(body_names(scene)), None))
            check_subject(self.measure, subject, scene.settings.materials)
        except InputError as error:
            raise InputError(error.cause, f"--measure {self}") from None
        if (name := subject.name) is not None:
            names, kind = BodyNames(scene.start, scene.edits), MEASURES[self.measure].of.partition(" ")[0]
            if not names.knows(kind, name):
                warn(f"--measure {self}: {names.complaint(name, kind)}")
            subject = subject._replace(body=subject.body and names.spelt(subject.body, None))
        return self._replace(subject=subject)


class MeasureReaders:
    """Reads several measures of one run. Call `observe` at every tick, which rates need."""

    def __init__(self, specs: Iterable[MeasureSpec]) -> None:
        self._readers = [MeasureReader(*spec) for spec in specs]

    def observe(self, world: World, next_reading: int) -> None:
        for reader in self._readers:
            if world.tick >= next_reading - reader.lead_ticks:
                reader.observe(world)

    def read(self, world: World) -> list[Reading]:
        return [reader.read(world) for reader in self._readers]


def body_names(scene: Scene) -> list[str]:
    """Of the bodies that the scene starts with or adds by name."""
    starting = [body.name for body in scene.start.actors.bodies] if scene.start else []
    return starting + [edit.name for edit in scene.edits if isinstance(edit, AddBody | Detach) and edit.name]


def _region(text: str) -> Region:
    try:
        return Region(*convert([*map(int, text.split(","))], Rectangle))
    except ValueError:
        raise InputError(f"a region is four whole numbers, X,Y,WIDTH,HEIGHT, and {text!r:.80} is not") from None
