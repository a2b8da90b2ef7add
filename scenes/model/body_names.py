"""Matches the names in edits and checks to a scene's bodies, joints, triggers and emitters, in any letter case.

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
from sim.actors.bodies.joint import Joint
from sim.actors.bodies.magnetised import Magnetised
from sim.actors.bodies.naming import DEBRIS, Names, stem_of
from sim.base.errors import InputError, within
from sim.base.references import references, renamed
from sim.edits.bodies import AddBody, RemoveBody
from sim.edits.detach import Detach
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Marker
from sim.edits.joints import AddJoint
from sim.engine.snapshot import Snapshot
from sim.engine.triggers import Trigger, with_actions

_Naming = Edit | Check | Hold | Magnetised | Joint
T = TypeVar("T", bound=_Naming)
_Places = dict[str, Iterable[tuple[int, _Naming]]]

NAMED = AddBody | Detach | AddJoint | Trigger | Emitter | Drain | Marker
_MOST_WARNINGS = 10  # each searches all the names for the nearest


class BodyNames:
    """Every name that a start and a log can give a body. Only a run can tell how much debris there is."""

    def __init__(self, start: Snapshot | None, edits: Iterable[Edit]) -> None:
        self._names = Names()
        self._spellings: dict[str, list[str]] = {}  # by their folded case
        self._stems = {DEBRIS}  # which a run can give any number
        self._others: dict[str, set[str]] = {kind: set() for kind in ("joint", "trigger", "source", "marker")}  # folded
        for body in start.actors.bodies if start else ():
            self._take(body.name)
        self._others["joint"].update(joint.name.casefold() for joint in (start.actors.joints if start else ()))
        for edit in edits:
            self.note(edit)

    def note(self, edit: Edit) -> None:
        """Follows the log by one more edit."""
        if isinstance(edit, RemoveBody):
            self._names.free(edit.body)
        for each in with_actions([edit]) if isinstance(edit, NAMED) else ():
            if isinstance(each, AddBody | Detach):
                self._note_body(each, certain=each is edit and each.at is not None)
            elif isinstance(each, NAMED):
                names = self._others[each.refers["name"]]
                names.add(each.name.casefold() or Names(names).unused(getattr(each, "kind", "trigger")))

    def find(self, name: str) -> str | None:
        """The scene's spelling of a name. An exact one comes first."""
        spellings = self._spellings.get(folded := name.casefold(), [])
        if name in self._names.ever or stem_of(name) in self._stems:
            return name
        if len(spellings) == 1:
            return spellings[0]
        return folded if not spellings and stem_of(folded) in self._stems else None

    def spelt(self, name: str, warn: Warn | None) -> str:
        """As `find`, but a name that fits no one body is warned of, and kept."""
        if (found := self.find(name)) is None and warn:
            warn(self.complaint(name))
        return name if found is None else found

    def respelt(self, record: T, warn: Warn | None = None) -> T:
        """An edit or a check, with the scene's spelling of any body that it names."""
        if warn:
            for _, kind, name in references(record):
                if not (self.knows(kind, name) or self._is_own(record, kind, name)):
                    warn(self.complaint(name, kind))
        return renamed(record, lambda kind, name: self.spelt(name, None) if kind == "body" else name)

    def knows(self, kind: str, name: str) -> bool:
        if kind == "body":
            return self.find(name) is not None
        return not name or kind not in self._others or name.casefold() in self._others[kind]

    def check_joint(self, edit: Edit) -> None:
        """Refuses a joint to a body that the log has not had so far."""
        for place, kind, name in references(edit) if isinstance(edit, AddJoint) else ():
            if kind == "body" and self.find(name) is None:
                nearest = get_close_matches(name.casefold(), self._spellings, n=1, cutoff=0)
                hint = f"; the nearest is {self._spellings[nearest[0]][0]!r}" if nearest else ""
                raise InputError(f"no body called {name[:80]!r} is added before this joint{hint}", place)

    def complaint(self, name: str, kind: str = "body") -> str:
        """Why it is not known."""
        if kind != "body":
            nearest = get_close_matches(name.casefold(), self._others[kind], n=1, cutoff=0)
            what = "an emitter or a drain" if kind == "source" else f"a {kind}"
            return f"the scene never has {what} called {name[:80]!r}" + "".join(
                f"; the nearest is {each!r}" for each in nearest
            )
        if spellings := self._spellings.get(name.casefold()):
            return f"the body {name[:80]!r} could be {spellings[0]!r} or {spellings[1]!r}; spell it as one of them is"
        if not (nearest := get_close_matches(name.casefold(), self._spellings, n=1, cutoff=0)):
            return f"the scene never has a body called {name[:80]!r}, or adds any other"
        return f"the scene never has a body called {name[:80]!r}; the nearest is {self._spellings[nearest[0]][0]!r}"

    @staticmethod
    def _is_own(record: _Naming, kind: str, name: str) -> bool:
        return isinstance(record, Edit) and BodyNames(None, [record]).knows(kind, name)

    def _note_body(self, edit: AddBody | Detach, certain: bool) -> None:
        """It is not `certain` if only a run can tell how many bodies the edit makes."""
        old, shape = (edit.replaces, edit.shape) if isinstance(edit, AddBody) else (None, "sprite")
        if old and certain:
            self._names.free(old)
        stem = (name := edit.name or old) or shape
        self._take(name if name and name not in self._names else self._names.unused(stem))
        if not certain:
            self._stems.add(stem)

    def _take(self, name: str) -> None:
        if name not in self._names.ever:
            self._spellings.setdefault(name.casefold(), []).append(name)
        self._names.take(name)


def matched(scene: Scene, listed: Sequence[tuple[int, Edit]], warn: Warn) -> Scene:
    """The scene with each body's name spelt one way. `listed` is its edits, each with its place in the file.

    An unknown name is no error, because undoing a body leaves the later edits that name it. A joint is the
    exception, which `without_loose_joints` keeps the editor from saving.
    """
    with within("$", scene.source):
        _check_joints(scene.start, listed)
    names, start = BodyNames(scene.start, scene.edits), scene.start
    places: _Places = {"edits": listed, "checks": enumerate(scene.checks)}
    if start:
        parts = {key: getattr(start.actors, key) for key in ("holds", "magnetised", "joints")}
        places |= {f"start.actors.{key}": enumerate(part) for key, part in parts.items()}
        respelt = {key: tuple(map(names.respelt, part)) for key, part in parts.items()}
        start = replace(start, actors=structs.replace(start.actors, **respelt))
    _warn_of_unknown(names, places, warn)
    edits, resume = tuple(map(names.respelt, scene.edits)), scene.resume
    if resume and (edits, start) != (scene.edits, scene.start):
        resume = Resume(resume.tick)  # its keyframe can be from a run in which those names matched nothing
    return replace(scene, start=start, edits=edits, checks=tuple(map(names.respelt, scene.checks)), resume=resume)


def _warn_of_unknown(names: BodyNames, places: _Places, warn: Warn) -> None:
    """Once for each name, since a drag repeats its edit at every tick."""
    first: dict[tuple[str, str], str] = {}
    for key, records in places.items():
        for nth, record in records:
            for place, kind, name in references(record):
                if not names.knows(kind, name):
                    first.setdefault((kind, name), f"$.{key}[{nth}]{place}")
    for (kind, name), place in list(first.items())[:_MOST_WARNINGS]:
        warn(f"{place}: {names.complaint(name, kind)}")
    if len(first) > _MOST_WARNINGS:
        warn(f"and {len(first) - _MOST_WARNINGS:,} more names fit no body")


def _check_joints(start: Snapshot | None, listed: Sequence[tuple[int, Edit]]) -> None:
    names = BodyNames(start, ())
    for nth, edit in sorted(listed, key=lambda entry: entry[1].tick):
        if isinstance(edit, AddJoint):
            with within(f".edits[{nth}]"):
                names.check_joint(edit)
        names.note(edit)


def without_loose_joints(start: Snapshot | None, log: Iterable[Edit]) -> tuple[Edit, ...]:
    """A log that has lost a body's edit loses the body's joints too."""
    names, kept = BodyNames(start, ()), []
    for edit in log:
        if not isinstance(edit, AddJoint) or all(name is None or names.find(name) for name in (edit.body, edit.to)):
            kept.append(edit)
            names.note(edit)
    return tuple(kept)
