"""The worker's side of the editor. The window asks for these methods through `Worker.send`."""

import math
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from editor.clock import Clock
from editor.document import Document, Gesture, LiveEdits
from editor.frame import Frame, Probe, Sample, Status, Task
from editor.screen import Screen
from scenes.images import ImageEdit
from scenes.scene import Scene, Warn
from sim import catalogue
from sim.cells.grid import FULL
from sim.compiled.clock import now
from sim.edits.edit import Edit
from sim.edits.tuning import Set
from sim.limits import check_size
from sim.measures import temperatures
from sim.units import Region
from sim.world import World


class Session:
    def __init__(self, document: Document, warn: Warn, progress: Callable[[Task], bool]) -> None:
        """`progress` shows a slow task, and answers whether to go on with it."""
        self.document = document
        self.playing = False
        self.clock = Clock()
        self.screen = Screen()
        self._warn, self._progress = warn, progress
        self._opened = 0
        self._pouring: tuple[Edit, Gesture] | None = None
        self._pointer: tuple[int, int] | None = None
        self._ticks, self._seconds = 0, Counter[str]()
        self._framed: tuple[World, int, int] | None = None

    @property
    def world(self) -> World:
        return self.document.timeline.world

    # Documents. Each new one is whole before it replaces the old, so bad input costs nothing.

    def adopt(self, document: Document, playing: bool = False) -> None:
        self.document.timeline.close()
        self.document, document.travel = document, self._travel
        self._opened, self._pouring, self.playing = self._opened + 1, None, False
        self.screen.view, self._framed = self.world.cells.region, None
        self._travel(document.scene.tick)
        self.play(playing)

    def new(self, size: tuple[int, int]) -> None:
        check_size(*size)
        self.adopt(Document(Scene(size=size)))

    def open(self, path: Path) -> None:
        self._progress(Task(f"Opening {path.name}"))
        self.adopt(Document.open(path, self._warn))

    def open_example(self, name: str) -> None:
        self.adopt(Document.of_example(name), playing=True)

    def import_image(self, image: ImageEdit) -> None:
        self._progress(Task(f"Importing {Path(image.path).name}"))
        self.adopt(Document(Scene.of_image(image), unsaved=True))

    def save(self, path: Path) -> None:
        self._progress(Task(f"Saving {path.name}"))
        self.document.save(path)

    # Editing

    def edit(self, edit: Edit, gesture: Gesture) -> None:
        self.document.edit(edit, gesture)

    def pour(self, pouring: tuple[Edit, Gesture] | None) -> None:
        """Repeats an edit after every tick, until it is called with None."""
        self._pouring = pouring

    def undo(self) -> None:
        if self.document.history.past:
            self._stop()
            self.document.undo()

    def redo(self) -> None:
        if self.document.history.future:
            self._stop()
            self.document.redo()

    def reset(self, live_edits: LiveEdits) -> None:
        self._stop()
        self.document.reset(live_edits)

    def clear_later_edits(self) -> None:
        self.document.clear_later_edits()

    # Time

    def play(self, playing: bool) -> None:
        self.playing = playing
        self.clock.start()

    def toggle_play(self) -> None:
        self.play(not self.playing)

    def set_speed(self, speed: float) -> None:
        self.clock.speed = speed
        self.clock.start()

    def step_once(self) -> None:
        self.playing = False
        self.step()

    def step(self) -> None:
        self._follow_camera()
        self.world.seconds.clear()
        self.document.timeline.step()
        self._ticks += 1
        self._seconds.update(self.world.seconds)
        self.clock.ticked()
        if self._pouring:
            self.document.edit(*self._pouring)

    def wait(self, shown: bool) -> float:
        """The seconds until `step` is due. A new document is shown first, since its first tick may have to compile."""
        if not (self.playing and self._framed):
            return math.inf
        return self.clock.wait(self.world.settings.version("pacing"), shown)

    def recover(self) -> None:
        """Pauses after an error, on a world that is whole."""
        self._stop()
        self.document.timeline.repair()

    # Looking

    def look(self, view: Region) -> None:
        self.screen.view = view

    def point(self, cell: tuple[int, int] | None) -> None:
        self._pointer = cell

    def show_overlay(self, name: str | None) -> None:
        self.screen.overlay = catalogue.overlays()[name] if name else None

    def frame(self, answered: int) -> Frame:
        world, start = self.world, now()
        state = (world, world.tick, self.document.timeline.applied)
        self.screen.notice(world, changed=state != self._framed)
        self._framed, patches = state, self.screen.repaint(world)
        return Frame(
            status=self.status(),
            answered=answered,
            patches=patches,
            paint_ms=1000 * (now() - start),
            sample=self._take_sample(),
            volumes=self.screen.volumes(world),
            bodies=world.bodies.all(),
            probe=self._probe(),
        )

    def status(self) -> Status:
        document, history, later = self.document, self.document.history, self.document.later_edits
        return Status(
            opened=self._opened,
            title=document.title,
            about=document.scene.about,
            path=document.path,
            unsaved=document.unsaved,
            size=self.world.size,
            settings=self.world.settings,
            tick=self.world.tick,
            playing=self.playing,
            slowed=self.playing and self.clock.slowed,
            undo=history.past[-1].label if history.past else None,
            redo=history.future[-1].label if history.future else None,
            has_live_edits=document.has_live_edits,
            later_edits=len(later),
            next_edit_tick=later[0].tick if later else None,
        )

    def _stop(self) -> None:
        self.playing, self._pouring = False, None

    def _travel(self, tick: int) -> None:
        timeline = self.document.timeline
        origin = None
        for reached in timeline.seeking(tick):
            origin = origin or reached
            if not self._progress(Task(f"Replaying to tick {tick:,}", (reached - origin) / (tick + 1 - origin), True)):
                return

    def _follow_camera(self) -> None:
        """Logs the view for a scheduler that has a window, unless the log already says what happens next."""
        settings, view = self.world.settings, self.screen.view.clipped(self.world.cells.region)
        for parameter in settings.version("scheduler").parameters:
            key, wanted = f"scheduler.{parameter.name}", view._asdict().get(parameter.name)
            moved = wanted is not None and wanted != settings.parameters.get(key, parameter.default)
            if moved and not view.empty and not self.document.later_edits:
                self.document.timeline.add(Set(key=key, value=wanted))

    def _take_sample(self) -> Sample | None:
        ticks, seconds = self._ticks, self._seconds
        self._ticks, self._seconds = 0, Counter()
        stages = {name: 1000 * spent / ticks for name, spent in seconds.items()}
        return Sample(ticks, stages, self.world.active) if ticks else None

    def _probe(self) -> Probe | None:
        world, overlay = self.world, self.screen.overlay
        if self._pointer is None or (cell := Region(*self._pointer, 1, 1).clipped(world.cells.region)).empty:
            return None
        value = overlay.values(world, cell).item() if overlay and overlay.scale else math.nan
        return Probe(
            cell.x,
            cell.y,
            world.settings.materials.names[world.cells.material[cell.y, cell.x]],
            world.cells.amounts(cell).item() / FULL,
            temperatures(world, cell).item(),
            None if math.isnan(value) else value,
        )
