"""Groups edits into gestures: one step of undo, and one entry on the timeline."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from sim.edits.edit import Edit
from sim.edits.settings import Set, Use

_serials = count(1)
_GAP_TICKS = 10


class Gesture(NamedTuple):
    """One step of undo. Edits made in a row with the same gesture are undone together."""

    label: str
    serial: int

    @classmethod
    def named(cls, label: str) -> "Gesture":
        return cls(label, next(_serials))


class LogEntry(NamedTuple):
    label: str
    edits: list[Edit]

    @property
    def tick(self) -> int:
        return self.edits[0].tick

    @property
    def last_tick(self) -> int:
        return self.edits[-1].tick


class GestureIndex:
    """Remembers which gesture made each edit. Equal edits can differ in that, so they are told apart by identity."""

    def __init__(self) -> None:
        self._made: dict[Gesture, list[Edit]] = {}  # a long session has far fewer gestures than edits

    def note(self, edit: Edit, gesture: Gesture) -> None:
        self._made.setdefault(gesture, []).append(edit)

    def entries(self, edits: Iterable[Edit]) -> list[LogEntry]:
        """A file records no gestures, so its edits are grouped when they are alike and follow closely."""
        entries: list[LogEntry] = []
        latest: dict[Gesture | str, LogEntry] = {}
        makers = {id(edit): gesture for gesture, made in self._made.items() for edit in made}
        for edit in edits:
            key = makers.get(id(edit)) or describe(edit)
            if key not in latest or (isinstance(key, str) and edit.tick - latest[key].last_tick > _GAP_TICKS):
                latest[key] = LogEntry(key if isinstance(key, str) else key.label, [])
                entries.append(latest[key])
            latest[key].edits.append(edit)
        return entries


def describe(edit: Edit) -> str:
    if isinstance(edit, Use):
        return f"Use {edit.family} {edit.version}"
    if isinstance(edit, Set):
        return f"Set {edit.key}"
    name, material = str(edit.__struct_config__.tag).capitalize(), edit.named_materials().get(".material")
    return f"{name} of {material}" if material else name
