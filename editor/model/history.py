"""Undo and redo."""

from typing import NamedTuple

from scenes.model.scene import Scene
from sim.engine.keyframes import Keyframe
from sim.engine.log import Log

MOST_STEPS = 500


class DocumentState(NamedTuple):
    """Everything that a gesture can change. It holds no cells, because the start and the log determine them."""

    start: Keyframe
    edits: Log
    scene: Scene  # for its size, its words, its checks, its origin and its look
    tick: int
    revision: int  # the same for two states only if saving either would keep the same work

    def with_scene_of(self, other: "DocumentState") -> "DocumentState":
        return self._replace(scene=other.scene, revision=other.revision)


class UndoStep(NamedTuple):
    label: str
    before: DocumentState
    timeless: bool = False  # whether undoing and redoing it leave the log and the tick alone
    gestures: int = 1  # how many it stands for


class UndoHistory:
    """Past `MOST_STEPS` the oldest steps become one, so undo still leads back to the scene as it was opened."""

    def __init__(self) -> None:
        self.past: list[UndoStep] = []
        self.future: list[tuple[UndoStep, DocumentState]] = []  # each with the state in which it was undone

    def record(self, label: str, before: DocumentState, timeless: bool = False) -> None:
        self.past.append(UndoStep(label, before, timeless))
        self.future.clear()
        if len(self.past) > MOST_STEPS:
            first, second = self.past[:2]
            both, timeless = first.gestures + second.gestures, first.timeless and second.timeless
            self.past[:2] = [UndoStep(f"{both:,} earlier steps", first.before, timeless, both)]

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
