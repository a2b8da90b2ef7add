"""A scene in memory: a start, a log of edits, checks, and where to resume."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from scenes.model.checks import Check
from scenes.model.image_edit import ImageEdit
from scenes.model.import_origin import Origin
from scenes.picture import textures
from sim.actors.bodies.state import BodiesState
from sim.base.errors import within
from sim.edits.bodies import AddBody, BodyChange, MoveBody
from sim.edits.copying import Placing
from sim.edits.detach import Detach
from sim.edits.edit import Edit
from sim.edits.joints import AddJoint, JointEdit
from sim.edits.painting import Painting
from sim.edits.settings import Set, SettingEdit, Use, change
from sim.edits.solids import MakeSolid
from sim.engine.catalogue import FAMILIES, default_settings
from sim.engine.log import StreamedLog
from sim.engine.snapshot import Snapshot
from sim.engine.timeline import Timeline
from sim.model.editions import NEWEST
from sim.model.look import Look
from sim.model.settings import Settings

Warn = Callable[[str], None]


_SEEDS = 1 << 64


class Resume(NamedTuple):
    tick: int
    keyframe: tuple[Snapshot, int] | None = None  # with the edits that it includes; None replays from the start


@dataclass(frozen=True, kw_only=True)
class Scene:
    name: str = ""
    about: str = ""
    size: tuple[int, int]
    settings: Settings = field(default_factory=default_settings)
    start: Snapshot | None = None
    edits: tuple[Edit, ...] = ()  # in the order that they apply
    checks: tuple[Check, ...] = ()
    resume: Resume | None = None
    origin: Origin | None = None
    look: Look | None = None  # None is the plain picture
    images: frozenset[Path] = frozenset()  # the files that it was made from, which no output may replace
    source: str = ""  # the file that it came from, for errors

    @classmethod
    def of_image(cls, image: ImageEdit, warn: Warn | None = None, edition: int = NEWEST) -> "Scene":
        """A new scene of an image's size, with the image's terrain as its start."""
        settings = image.revise(default_settings(edition))
        image = image.embedded(Path(), warn)
        scene = cls(name=Path(image.path).stem, size=image.size(), settings=settings, edits=(image,))
        timeline = scene.open()
        origin = Origin.of(image, scene.size, timeline.world)
        return replace(scene, start=timeline.present(), edits=(), origin=origin).made_from(image.path, image.art)

    def made_from(self, *images: str | Path) -> "Scene":
        """This scene, remembering more image files. An empty name is no file."""
        return replace(self, images=self.images | {Path(image).absolute() for image in images if image})

    @property
    def tick(self) -> int:
        """Where it was saved."""
        return self.resume.tick if self.resume else 0

    def open(self, threads: int | None = None) -> Timeline:
        """Its timeline, at `tick`."""
        timeline = self.timeline(threads)
        timeline.seek(self.tick)
        return timeline

    def timeline(self, threads: int | None = None) -> Timeline:
        """Its timeline, as near to `tick` as it can be without stepping."""
        keyframe = self.resume.keyframe if self.resume else None
        with within("$.resume.keyframe" if keyframe else "$.start", self.source):
            return Timeline(
                self.size, self.settings, self.start, self.edits, resume=keyframe, threads=threads, look=self.look
            )

    def restarted(self) -> "Scene":
        return replace(self, resume=None)

    def reseeded(self, nth: int) -> "Scene":
        """The scene with the `nth` seed after its own, so that 0 gives the run that the editor shows."""
        seed = (self.settings.seed + nth + _SEEDS // 2) % _SEEDS - _SEEDS // 2
        return replace(self, settings=replace(self.settings, seed=seed))

    def at(self, timeline: Timeline, flatten: bool = False, packed: bool = False) -> "Scene":
        """This scene with a timeline's start, log and present tick.

        `flatten` folds the paintings and changes of setting at tick 0 into the start. A `detach` or a `joint` reads
        the cells as they were at its place in the log, so with one of those the bodies and joints are folded in too.
        `packed` leaves a long log compressed, for a scene that is only to be written.
        """
        start, edits = timeline.start, timeline.edits
        settings, cells = start.settings, start.snapshot
        if flatten:
            count = timeline.count_until(0)
            for edit in edits[:count]:
                settings = edit.revise(settings) if isinstance(edit, SettingEdit | Placing) else settings
            machines = any(isinstance(edit, Detach | AddJoint) for edit in edits[:count])
            if machines or any(isinstance(edit, Painting | MakeSolid) for edit in edits[:count]):
                built = timeline.built().snapshot
                keys = ("solids", *(BodiesState.__struct_fields__ if machines else ()))
                parts = {key: getattr(built.actors, key) for key in keys}
                cells = replace(built, actors=msgspec.structs.replace(cells.actors, **parts))
            edits = edits.with_start([edit for edit in edits[:count] if not _is_folded(edit, machines)], count)
        resume = None
        if timeline.tick:
            snapshot, _, applied = timeline.keyframe()
            resume = Resume(
                timeline.tick, (snapshot, applied - len(timeline.edits) + len(edits)) if snapshot.tick else None
            )
        return replace(
            self,
            settings=settings,
            start=cells if cells != Snapshot() else None,
            edits=StreamedLog(edits.blocks) if packed else tuple(edits),  # type: ignore[arg-type]
            resume=resume,
            look=timeline.scenery.look,
        )

    def overridden(self, changes: Mapping[str, Any], warn: Warn) -> "Scene":
        """The scene with settings changed from the tick where it opens. Later changes to the same keys are dropped."""
        if not changes:
            return self
        tick, settings = self.tick, self.settings
        for key, value in changes.items():
            with within(f"{key}={value}"):
                settings = settings.changed(key, value)
                if key.endswith(".texture") and value:
                    textures.tile_of(value, "#ffffff")
        past = [edit for edit in self.edits if tick and edit.tick <= tick]
        future = []
        for edit in self.edits[len(past) :]:
            if isinstance(edit, Use | Set) and edit.key in changes:
                warn(f"{edit.key}={changes[edit.key]} overrides the scene's change to {edit.key} at tick {edit.tick}")
            else:
                future.append(edit)
        if not tick:
            return replace(self, settings=settings, edits=tuple(future))
        made = [change(FAMILIES, key, value, tick) for key, value in changes.items()]
        return replace(self, edits=(*past, *made, *future))


def _is_folded(edit: Edit, machines: bool) -> bool:
    if isinstance(edit, AddBody | BodyChange | JointEdit | Detach):
        return machines and not (isinstance(edit, MoveBody) and edit.toward)  # a pull is no part of a snapshot
    return isinstance(edit, Painting | MakeSolid | SettingEdit)
