"""Undo and redo."""

from typing import NamedTuple

from scenes.checks import Check
from sim.edits.edit import Edit
from sim.keyframes import Keyframe


class Moment(NamedTuple):
    """Everything that a gesture can change. It holds no cells, because the start and the log determine them."""

    start: Keyframe
    edits: tuple[Edit, ...]
    checks: tuple[Check, ...]
    tick: int
    revision: int  # the same for two moments only if saving either would keep the same work


class Step(NamedTuple):
    label: str
    moment: Moment


class History:
    def __init__(self) -> None:
        self.past: list[Step] = []
        self.future: list[Step] = []

    def record(self, label: str, before: Moment) -> None:
        self.past.append(Step(label, before))
        self.future.clear()

    def undo(self, present: Moment) -> Moment:
        """The moment before the last gesture. It never lies ahead, so undoing in Build leaves time alone."""
        label, before = self.past.pop()
        self.future.append(Step(label, present))
        return before._replace(tick=min(before.tick, present.tick))

    def redo(self, present: Moment) -> Moment:
        """The moment at which undo was pressed."""
        label, after = self.future.pop()
        changes = {*map(id, after.edits)} ^ {*map(id, present.edits)}
        ticks = [edit.tick for edit in (*after.edits, *present.edits) if id(edit) in changes]
        self.past.append(Step(label, present._replace(tick=min([present.tick, *ticks]))))
        return after
