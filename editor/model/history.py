"""Undo and redo."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from operator import is_
from typing import NamedTuple

from scenes.model.scene import Scene
from sim.edits.edit import Edit
from sim.engine.keyframes import Keyframe

_BLOCK = 512


class SharedLog:
    """A copy of a log that shares its unchanged blocks with an earlier copy. A whole one for each step would add up."""

    def __init__(self, edits: Sequence[Edit] = (), earlier: "SharedLog | None" = None) -> None:
        self.blocks: list[Sequence[Edit]] = [edits[start : start + _BLOCK] for start in range(0, len(edits), _BLOCK)]
        for nth, (new, old) in enumerate(zip(self.blocks, earlier.blocks if earlier else (), strict=False)):
            if len(new) == len(old) and all(map(is_, new, old)):
                self.blocks[nth] = old

    def __iter__(self) -> Iterator[Edit]:
        return chain.from_iterable(self.blocks)


class DocumentState(NamedTuple):
    """Everything that a gesture can change. It holds no cells, because the start and the log determine them."""

    start: Keyframe
    edits: Iterable[Edit]
    scene: Scene  # for its size, its words, its checks, its origin and its look
    tick: int
    revision: int  # the same for two states only if saving either would keep the same work

    def with_scene_of(self, other: "DocumentState") -> "DocumentState":
        return self._replace(scene=other.scene, revision=other.revision)


class UndoStep(NamedTuple):
    label: str
    before: DocumentState
    timeless: bool = False  # whether undoing and redoing it leave the log and the tick alone


class UndoHistory:
    def __init__(self) -> None:
        self.past: list[UndoStep] = []
        self.future: list[tuple[UndoStep, DocumentState]] = []  # each with the state in which it was undone

    def record(self, label: str, before: DocumentState, timeless: bool = False) -> None:
        self.past.append(UndoStep(label, before, timeless))
        self.future.clear()

    def undo(self, present: DocumentState) -> DocumentState:
        """The state before the last gesture. It never lies ahead, so undoing in Build leaves time alone."""
        self.future.append((step := self.past.pop(), present))
        if step.timeless:
            return present.with_scene_of(step.before)
        return step.before._replace(tick=min(step.before.tick, present.tick))

    def redo(self, present: DocumentState) -> DocumentState:
        step, after = self.future.pop()
        self.past.append(step)
        return present.with_scene_of(after) if step.timeless else after
