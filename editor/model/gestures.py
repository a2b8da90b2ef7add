"""Groups edits into gestures: one step of undo, and one entry on the timeline."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple
from weakref import WeakKeyDictionary

from sim.edits.edit import Edit
from sim.edits.settings import Set, Use
from sim.engine.log import Block, Log

_serials = count(1)
_GAP_TICKS = 10


class Gesture(NamedTuple):
    """One step of undo. Edits made in a row with the same gesture are undone together."""

    label: str
    serial: int

    @classmethod
    def named(cls, label: str) -> "Gesture":
        return cls(label, next(_serials))


class Authorship(NamedTuple):
    """The note that the log keeps with an edit that is made after tick 0."""

    gesture: Gesture
    resets: int | None  # how many Resets had kept the live edits by then, or None if it is no live edit


class LogEntry(NamedTuple):
    """A gesture's edits. A file records no gestures, so its edits are grouped if they are alike and close together."""

    key: Gesture | str
    tick: int
    last_tick: int

    @property
    def label(self) -> str:
        return self.key if isinstance(self.key, str) else self.key.label

    def edits_in(self, log: Log) -> list[Edit]:
        return [edit for edit, note in log.noted(self.tick, self.last_tick) if _key(edit, note) == self.key]


class EntryIndex:
    """Lists a log's entries, and reads each of its blocks only once."""

    def __init__(self) -> None:
        self._by_block = WeakKeyDictionary[Block, list[LogEntry]]()

    def entries(self, log: Log) -> list[LogEntry]:
        """Those after tick 0."""
        return _joined(entry for block in log.blocks for entry in self._entries_of(block))

    def _entries_of(self, block: Block) -> list[LogEntry]:
        if block not in self._by_block:
            noted = zip(block.read(), block.notes(), strict=True)
            each = (LogEntry(_key(edit, note), edit.tick, edit.tick) for edit, note in noted if edit.tick)
            self._by_block[block] = _joined(each)
        return self._by_block[block]


def _joined(parts: Iterable[LogEntry]) -> list[LogEntry]:
    entries: list[LogEntry] = []
    latest: dict[Gesture | str, int] = {}
    for part in parts:
        nth = latest.get(part.key)
        if nth is None or (isinstance(part.key, str) and part.tick - entries[nth].last_tick > _GAP_TICKS):
            latest[part.key] = len(entries)
            entries.append(part)
        else:
            entries[nth] = LogEntry(part.key, entries[nth].tick, part.last_tick)
    return entries


def _key(edit: Edit, note: Authorship | None) -> Gesture | str:
    return note.gesture if note else describe(edit)


def describe(edit: Edit) -> str:
    if isinstance(edit, Use):
        return f"Use {edit.family} {edit.version}"
    if isinstance(edit, Set):
        return f"Set {edit.key}"
    name, material = str(edit.__struct_config__.tag).capitalize(), edit.named_materials().get(".material")
    return f"{name} of {material}" if material else name
