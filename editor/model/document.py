"""A scene that is being edited."""

import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from enum import Enum
from itertools import count, takewhile
from operator import attrgetter, is_
from pathlib import Path
from typing import Any

from msgspec.structs import replace as changed

from editor.model.gestures import Authorship, EntryIndex, Gesture, LogEntry
from editor.model.history import DocumentState, UndoHistory
from scenes import examples
from scenes.format import reader, writer
from scenes.io import files, image_formats
from scenes.library.using import with_more_materials
from scenes.model import inputs
from scenes.model.baking import baked
from scenes.model.body_names import without_loose_joints
from scenes.model.image_edit import ImageEdit
from scenes.model.scene import Scene, Warn
from sim.base.limits import MAX_TICK
from sim.edits.edit import Edit, revised
from sim.engine.keyframes import Keyframe
from sim.engine.log import Log
from sim.engine.snapshot import Snapshot
from sim.engine.timeline import Timeline
from sim.model.look import PRESETS, Look
from sim.model.materials import MaterialTable

_serials = count(1)


class LiveEdits(Enum):
    """What Reset does with the edits that were made while the scene ran."""

    KEEP = "Keep as the experiment"
    MOVE = "Move to the start"
    BAKE = "Bake"
    DROP = "Drop"


class Document:
    """Methods that move time leave the rest of the way to `run_to`, which a worker replaces to show progress."""

    def __init__(self, scene: Scene, path: Path | None = None, *, unsaved: bool = False) -> None:
        self.scene = scene  # its name, checks and look; the timeline has the rest
        self.path = path
        self.disk_signature = files.signature(path) if path else None
        self.timeline = scene.timeline()
        self.history = UndoHistory()
        self.run_to: Callable[[int], None] = lambda tick: self.timeline.seek(tick)
        self.revision = next(_serials)
        self._saved = None if unsaved else self.revision
        self._gesture: Gesture | None = None
        self._entries = EntryIndex()
        self._images: set[Path] = set()  # brought in since it was opened; undo does not forget them
        self._resets = 0  # that have kept the live edits
        self.has_live_edits = False  # whether the log has any that no Reset has asked about

    @classmethod
    def open(cls, path: Path, warn: Warn) -> "Document":
        """A scene file, or an image with the default options."""
        if image_formats.is_image(path):
            return cls.of_image(ImageEdit(path=str(path)), warn)
        return cls(reader.read(path, warn), path)

    @classmethod
    def of_image(cls, image: ImageEdit, warn: Warn | None = None) -> "Document":
        return cls(replace(Scene.of_image(image, warn), look=PRESETS["day"]), unsaved=True)

    @classmethod
    def of_example(cls, name: str, changes: Mapping[str, Any] | None = None) -> "Document":
        """A copy of a bundled scene, which saving cannot overwrite."""
        return cls(reader.read(examples.paths()[name], warnings.warn).overridden(changes or {}, lambda notice: None))

    @property
    def title(self) -> str:
        return self.scene.name or (self.path.stem if self.path else "Untitled")

    @property
    def unsaved(self) -> bool:
        return self.revision != self._saved

    @property
    def inputs(self) -> list[Path]:
        """The files that only saving may replace, and then only if they are scenes."""
        return [*inputs.of_scene(self.scene), *self._images, *([self.path] if self.path else [])]

    @property
    def later_edits(self) -> list[Edit]:
        return self.timeline.later

    def edit(self, edit: Edit, gesture: Gesture) -> None:
        """Makes an edit now. One that is refused leaves no trace."""
        before = None if gesture == self._gesture else self._state()
        logged = self.timeline.add(edit, Authorship(gesture, self._resets) if self.timeline.tick else None)
        if before:
            self.history.record(gesture.label, before)
        self._gesture, self.revision = gesture, next(_serials)
        self.has_live_edits |= logged.tick > 0

    def change_look(self, look: Look | None, gesture: Gesture) -> None:
        """Nothing is replayed. Changes in a row with the same gesture are one step of undo."""
        if look == self.scene.look:
            return
        if gesture != self._gesture:
            self.history.record(gesture.label, self._state(), timeless=True)
        self.scene, self.timeline.scenery.look = replace(self.scene, look=look), look
        self._gesture, self.revision = gesture, next(_serials)

    def latest_look(self) -> Look | None:
        """The scene's look, or the last that it had before it was made plain, unless it has been resized since."""
        earlier = (step.before.scene for step in reversed(self.history.past))
        fitting = takewhile(lambda scene: scene.size == self.scene.size, earlier)
        return self.scene.look or next((scene.look for scene in fitting if scene.look), None)

    def note_images(self, *paths: str | Path) -> None:
        """Remembers the files of a sprite, a texture, a stamp or a look. An empty name is no file."""
        self._images.update(Path(path).absolute() for path in paths if path)

    def entries(self) -> list[LogEntry]:
        """The experiment: what happens after tick 0."""
        return self._entries.entries(self.timeline.edits)

    def move(self, entry: LogEntry, tick: int) -> None:
        if leaving := entry.edits_in(self.timeline.edits):  # or the log has changed since the entry was shown
            moved = [changed(edit, tick=edit.tick + tick - entry.tick) for edit in leaving]
            notes = dict.fromkeys(map(id, moved), Authorship(Gesture.named(entry.label), None))
            log = self._checked([*self._all_but(leaving), *moved], notes)
            self._record("Move an edit", self._state()._replace(edits=log))

    def delete(self, entry: LogEntry) -> None:
        if doomed := entry.edits_in(self.timeline.edits):
            self.rewrite("Delete an edit", self._all_but(doomed))

    def rewrite(self, label: str, edits: Iterable[Edit], tick: int | None = None, **fields: Any) -> None:
        """Replaces the log, as one step of undo. One that cannot be replayed is refused. `fields` are the scene's."""
        scene, tick = replace(self.scene, **fields), self.timeline.tick if tick is None else tick
        self._record(label, self._state()._replace(edits=self._checked(edits), scene=scene, tick=tick))

    def describe(self, label: str, **fields: Any) -> None:
        """Changes what has no effect on the run: the name or the checks."""
        self._record(label, self._state()._replace(scene=replace(self.scene, **fields)))

    def replace_scene(self, label: str, scene: Scene, tick: int = 0) -> None:
        """Puts another start and log in place of these, as one step of undo."""
        start = Keyframe(scene.start or Snapshot(), scene.settings, 0)
        self._record(label, DocumentState(start, self.timeline.edits.replaced(scene.edits), scene, tick, self.revision))

    def add_materials(self, table: MaterialTable, gesture: Gesture) -> None:
        """Gives the start those that are new in a table. Edits with the same gesture are undone with them."""
        old, new = self.timeline, with_more_materials(self.timeline, table)
        self.history.record(gesture.label, self._state())
        self.timeline, self.revision, self._gesture = new, next(_serials), gesture
        old.close()

    def revise(self, label: str, change: Callable[[Scene], Scene]) -> None:
        """Changes the scene from its start, as one step of undo, and replays it to the present."""
        self.replace_scene(label, change(self.scene.at(self.timeline).restarted()), self.timeline.tick)

    def flattened(self) -> Scene:
        """The scene at tick 0, with what is painted there folded into its start."""
        return self.scene.at(self.timeline, flatten=True).restarted()

    def to_save(self) -> Scene:
        return self.scene.at(self.timeline, flatten=self._built_on(), packed=True).made_from(*self._images)

    def undo(self) -> None:
        self.return_to(max(len(self.history.past) - 1, 0))

    def redo(self) -> None:
        self.return_to(len(self.history.past) + 1)

    def return_to(self, steps: int) -> None:
        """Undoes or redoes until so many steps are done, and replays only once."""
        state = present = self._state()
        while len(self.history.past) > steps:
            state = self.history.undo(state)
        while len(self.history.past) < steps and self.history.future:
            state = self.history.redo(state)
        if state is not present:
            self._go_to(state)

    def reset(self, live_edits: LiveEdits = LiveEdits.KEEP) -> None:
        """Returns to tick 0."""
        if live_edits is LiveEdits.BAKE:
            self.bake()
        elif live_edits is LiveEdits.KEEP or not self.has_live_edits:
            self._resets += 1
            self._go_to(self._state()._replace(tick=0))
        else:
            live = [edit for edit, note in self.timeline.edits.noted(1, MAX_TICK) if self._is_live(note)]
            if live_edits is LiveEdits.MOVE:
                moved = (changed(edit, tick=0) for edit in live)
                self.rewrite("Move edits to the start", [*self._all_but(live), *moved], 0)
            else:
                self.rewrite("Drop live edits", self._all_but(live), 0)
                self._recall_revision()

    def clear_later_edits(self) -> None:
        if self.timeline.applied < len(self.timeline.edits):
            self.rewrite("Clear later edits", self.timeline.edits[: self.timeline.applied])

    def bake(self) -> None:
        """Makes the present the new start. Later edits and checks keep their distance from it."""
        tick, (start, edits) = self.timeline.tick, baked(self.timeline)
        checks = tuple(changed(check, tick=max(check.tick - tick, 0)) for check in self.scene.checks)
        log = self.timeline.edits.replaced(without_loose_joints(start.snapshot, edits))
        self._record("Bake", DocumentState(start, log, replace(self.scene, checks=checks), 0, self.revision))

    def save(self, path: Path) -> None:
        writer.write(self.to_save(), path)
        self.disk_signature = files.signature(path)
        self.path, self._saved, self._gesture = path, self.revision, None

    def _built_on(self) -> bool:
        """Whether tick 0 has gained edits. A file's own stay as they were written until it does."""
        theirs = {*map(id, self.scene.edits)}
        return any(id(edit) not in theirs for edit in self.timeline.edits[: self.timeline.count_until(0)])

    def _recall_revision(self) -> None:
        """If the last step only took edits out of the log, it may have led back to work that is already saved."""
        dropped, edits = self.history.past[-1].before, self.timeline.edits
        for step in reversed(self.history.past):
            start, log, scene, _, revision = step.before
            if scene is not dropped.scene or start.snapshot is not dropped.start.snapshot:
                return
            if len(log) == len(edits) and all(map(is_, log, edits)):
                self.scene, self.revision = scene, revision
                return

    def _is_live(self, note: Authorship | None) -> bool:
        return note is not None and note.resets == self._resets

    def _all_but(self, edits: Iterable[Edit]) -> list[Edit]:
        unwanted = {*map(id, edits)}
        return [edit for edit in self.timeline.edits if id(edit) not in unwanted]

    def _checked(self, edits: Iterable[Edit], notes: Mapping[int, Authorship] = {}) -> Log:
        start, settings, _ = self.timeline.start
        ordered = without_loose_joints(start, sorted(edits, key=attrgetter("tick")))
        revised(settings, ordered)
        return self.timeline.edits.replaced(ordered, notes)

    def _state(self) -> DocumentState:
        return DocumentState(self.timeline.start, self.timeline.edits, self.scene, self.timeline.tick, self.revision)

    def _record(self, label: str, after: DocumentState) -> None:
        self.history.record(label, self._state())
        self._go_to(after._replace(revision=next(_serials)))

    def _go_to(self, state: DocumentState) -> None:
        if state.start.snapshot is self.timeline.start.snapshot:
            self.timeline.rewrite(state.edits, state.tick)
        else:
            old, (snapshot, settings, _) = self.timeline, state.start
            self.timeline = Timeline(state.scene.size, settings, snapshot, state.edits)
            old.close()
        self.scene, self.timeline.scenery.look = state.scene, state.scene.look
        self.has_live_edits = any(self._is_live(note) for each in state.edits.blocks for note in each.distinct_notes())
        self.revision, self._gesture = state.revision, None
        self.run_to(state.tick)
