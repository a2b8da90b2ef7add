"""Matches the names in edits and checks to the bodies that a scene has, in any letter case.

A name is matched against all that the scene ever has, and not against those that are left when it is used. Otherwise,
where there is both a "Bob" and a "bob", an edit for one that has gone would act on the other.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from difflib import get_close_matches
from typing import TypeVar

from msgspec import structs

from scenes.model.checks import Check
from scenes.model.scene import Resume, Scene, Warn
from sim.actors.bodies.holds import Hold
from sim.actors.bodies.magnetised import Magnetised
from sim.actors.bodies.naming import Names, names_debris
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.edit import Edit
from sim.engine.snapshot import Snapshot

_Naming = Edit | Check | Hold | Magnetised
T = TypeVar("T", bound=_Naming)

_MOST_WARNINGS = 10  # each searches all the names for the nearest


class BodyNames:
    """Every name that a start and a log can give a body. Only a run can tell how much debris there is."""

    def __init__(self, start: Snapshot | None, edits: Iterable[Edit]) -> None:
        self._names = Names()
        self._spellings: dict[str, list[str]] = {}  # by their folded case
        for body in start.actors.bodies if start else ():
            self._take(body.name)
        for edit in edits:
            self.note(edit)

    def note(self, edit: Edit) -> None:
        """Follows the log by one more edit."""
        if isinstance(edit, AddBody):
            free = edit.name and edit.name not in self._names
            self._take(edit.name if free else self._names.unused(edit.name or edit.shape))
        elif isinstance(edit, RemoveBody):
            self._names.free(edit.body)

    def find(self, name: str) -> str | None:
        """The scene's spelling of a name. An exact one comes first."""
        spellings = self._spellings.get(folded := name.casefold(), [])
        if name in self._names.ever or names_debris(name):
            return name
        if len(spellings) == 1:
            return spellings[0]
        return folded if not spellings and names_debris(folded) else None

    def spelt(self, name: str, warn: Warn | None) -> str:
        """As `find`, but a name that fits no one body is warned of, and kept."""
        if (found := self.find(name)) is None and warn:
            warn(self.complaint(name))
        return name if found is None else found

    def respelt(self, record: T, warn: Warn | None = None) -> T:
        """An edit or a check, with the scene's spelling of any body that it names."""
        name = _body_of(record)
        found = None if name is None else self.spelt(name, warn)
        return record if found == name else structs.replace(record, body=found)

    def complaint(self, name: str) -> str:
        """Why `find` has no answer."""
        if spellings := self._spellings.get(name.casefold()):
            return f"the body {name[:80]!r} could be {spellings[0]!r} or {spellings[1]!r}; spell it as one of them is"
        if not (nearest := get_close_matches(name.casefold(), self._spellings, n=1, cutoff=0)):
            return f"the scene never has a body called {name[:80]!r}, or adds any other"
        return f"the scene never has a body called {name[:80]!r}; the nearest is {self._spellings[nearest[0]][0]!r}"

    def _take(self, name: str) -> None:
        if name not in self._names.ever:
            self._spellings.setdefault(name.casefold(), []).append(name)
        self._names.take(name)


def matched(scene: Scene, listed: Sequence[Edit], warn: Warn) -> Scene:
    """The scene with each body's name spelt one way. `listed` is its edits in the file's order.

    An unknown name is no error, because undoing a body leaves the later edits that name it.
    """
    names, start = BodyNames(scene.start, scene.edits), scene.start
    places: dict[str, Sequence[_Naming]] = {"edits": listed, "checks": scene.checks}
    if start:
        holds, magnetised = start.actors.holds, start.actors.magnetised
        places |= {"start.actors.holds": holds, "start.actors.magnetised": magnetised}
        respelt = {"holds": tuple(map(names.respelt, holds)), "magnetised": tuple(map(names.respelt, magnetised))}
        start = replace(start, actors=structs.replace(start.actors, **respelt))
    _warn_of_unknown(names, places, warn)
    edits, resume = tuple(map(names.respelt, scene.edits)), scene.resume
    if resume and (edits, start) != (scene.edits, scene.start):
        resume = Resume(resume.tick)  # its keyframe can be from a run in which those names matched nothing
    return replace(scene, start=start, edits=edits, checks=tuple(map(names.respelt, scene.checks)), resume=resume)


def _warn_of_unknown(names: BodyNames, places: dict[str, Sequence[_Naming]], warn: Warn) -> None:
    """Once for each name, since a drag repeats its edit at every tick."""
    first: dict[str, str] = {}
    for key, records in places.items():
        for nth, record in enumerate(records):
            if (name := _body_of(record)) is not None and names.find(name) is None:
                first.setdefault(name, f"$.{key}[{nth}].body")
    for name, place in list(first.items())[:_MOST_WARNINGS]:
        warn(f"{place}: {names.complaint(name)}")
    if len(first) > _MOST_WARNINGS:
        warn(f"and {len(first) - _MOST_WARNINGS:,} more names fit no body")


def _body_of(record: _Naming) -> str | None:
    return record.named_body() if isinstance(record, Edit) else record.body
