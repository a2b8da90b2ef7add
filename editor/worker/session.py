"""The editor's state on the worker thread. The window calls its methods through `Worker.send`."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import perf_counter

from editor.frame import Task
from editor.marks import Mark
from editor.model.advisor import Advisor
from editor.model.comparison import LiveComparison
from editor.model.device_choice import DeviceChoice
from editor.model.document import Document, LiveEdits
from editor.model.floating import Floating, state_of
from editor.model.gestures import Gesture
from editor.model.idle_strokes import why_idle
from editor.model.reach_view import ReachView
from editor.worker.clock import Clock
from editor.worker.repainter import Repainter
from scenes.model.checks import Outcome
from scenes.model.scene import Warn
from scenes.output.framing import Subject
from scenes.output.recording import Recorder
from scenes.output.sides import Sides
from scenes.picture.overlays import every_overlay
from sim.base import progress
from sim.base.units import Region
from sim.edits.edit import Edit
from sim.edits.painting import Coat, Stroke
from sim.edits.settings import Set
from sim.engine.card.device import Device
from sim.engine.keyframes import DEFAULT_CAP
from sim.engine.timeline import Timeline
from sim.model.version import Overlay
from sim.world.world import World


class Session:
    def __init__(
        self, document: Document, warn: Warn, show: Callable[[Task], bool], wake: Callable[[], None] = lambda: None
    ) -> None:
        """`show` shows a slow task, and answers whether to go on with it. Any thread may `wake` it for a frame."""
        self.document = document
        self.warn, self.progress = warn, show
        self.playing = False
        self.clock = Clock()
        self.device = DeviceChoice()
        self.repainters = [Repainter()]  # one for each of `timelines`
        self.comparison: LiveComparison | None = None
        self.shows_difference = False
        self.history_cap = DEFAULT_CAP
        self.outcomes: tuple[int, Sequence[Outcome]] = (0, ())  # with the revision that they are true of
        self.recorder: Recorder | None = None
        self.floating: list[Floating] = []  # each place that the last lifted selection has been
        self.opened = 0  # how many documents there have been
        self.pointer: tuple[int, int] | None = None
        self.mark_source: Callable[[World], Sequence[Mark]] | None = None
        self._has_shown = False
        self.advisor = Advisor()
        self.reach = ReachView(wake)
        self._overlay: Overlay | None = None
        self._hidden: frozenset[str] = frozenset()
        self._unlit = False
        self._warned: set[str] = set()
        self._repeated: tuple[Sequence[Edit], Gesture] | None = None

    @property
    def world(self) -> World:
        return self.document.timeline.world

    @property
    def timelines(self) -> list[Timeline]:
        return [self.document.timeline, *([self.comparison.b] if self.comparison else [])]

    @property
    def long_tick(self) -> float:
        """The seconds that the view is about to wait for a tick, or 0 if it will not notice."""
        return self.clock.long_tick if self.playing else 0.0

    def subject(self, branches: Sequence[Timeline] = ()) -> Subject:
        """What a picture shows: the world, or both sides of an A/B. `branches` stand in for `timelines`."""
        if not branches:
            self._sync_comparison()
        a, *others = (timeline.world for timeline in branches or self.timelines)
        return Sides(a, others[0], list(self.comparison.changes)) if self.comparison else a

    # Documents

    def set_document(self, document: Document, playing: bool = False) -> None:
        self.close()
        self.document, document.run_to = document, self.run_to
        self.opened, self._has_shown = self.opened + 1, False
        self.advisor = Advisor()
        self._warned.clear()
        self.floating.clear()
        self.set_view(self.world.cells.region)
        self.run_to(document.scene.tick)
        self.play(playing)

    @contextmanager
    def cancellable(self, label: str) -> Iterator[None]:
        """Shows the progress of work that changes nothing until it is done."""
        self.progress(Task(label, can_cancel=True))
        with progress.watched(lambda fraction: self.progress(Task(label, fraction, can_cancel=True))):
            yield

    def close(self) -> None:
        self.stop()
        try:
            self.finish_recording()
        finally:
            self.set_comparison(None)
            self.document.timeline.close()

    # Editing

    def edit(self, edit: Edit, gesture: Gesture) -> None:
        """A painting that would change nothing is left out of the log, and of undo."""
        reason = why_idle(self.world, edit) if isinstance(edit, Coat) else None
        self.advisor.note_outcome(gesture, reason)
        if reason:
            return
        self.document.edit(edit, gesture)
        self.advisor.consider(self.world.settings, edit, gesture)
        if isinstance(edit, Stroke):  # the window drops its preview with the next frame
            for repainter in self.repainters:
                repainter.prioritize(edit.bounds())

    def dismiss_advice(self) -> None:
        self.advisor.dismiss()

    def repeat_edits(self, repeated: tuple[Sequence[Edit], Gesture] | None) -> None:
        """Repeats some edits after every tick, until it is called with None."""
        self._repeated = repeated

    def undo(self) -> None:
        self.return_to(len(self.document.history.past) - 1)

    def redo(self) -> None:
        self.return_to(len(self.document.history.past) + 1)

    def return_to(self, steps: int) -> None:
        """Undoes or redoes until so many steps are done."""
        history = self.document.history
        if 0 <= steps <= len(history.past) + len(history.future):
            self.stop()
            self.document.return_to(steps)

    def reset(self, live_edits: LiveEdits) -> None:
        self.stop()
        self.document.reset(live_edits)

    def clear_later_edits(self) -> None:
        self.document.clear_later_edits()

    # Time

    def play(self, playing: bool) -> None:
        self.playing = playing
        self.clock.start()

    def toggle_play(self) -> None:
        self.play(not self.playing)

    def stop(self) -> None:
        self.playing, self._repeated = False, None

    def set_speed(self, speed: float) -> None:
        self.clock.speed = speed
        self.clock.start()

    def use_device(self, open_device: Callable[[], Device] | None) -> None:
        """Opens a graphics card on this thread, to run the ticks that it can. None gives it up."""
        self.device.choose(open_device, self.timelines)
        self.clock.start()

    def step_once(self) -> None:
        self.playing = False
        self.step()

    def step(self) -> None:
        start = perf_counter()
        self._follow_camera()
        self._sync_comparison()
        self.device.apply(self.timelines)
        for timeline in self.timelines:
            timeline.unread_world.seconds.clear()
        (self.comparison or self.document.timeline).step()
        for repainter, timeline in zip(self.repainters, self.timelines, strict=True):
            repainter.count_tick(timeline.unread_world)
        self.clock.ticked(perf_counter() - start)
        if self._repeated:
            for edit in self._repeated[0]:
                self.edit(edit, self._repeated[1])
        if recorder := self.recorder:
            self.recorder = None  # and stays so if the frame cannot be written
            recorder.observe(self.subject())
            self.recorder = recorder

    def run_to(self, tick: int) -> None:
        """Goes to any tick, unless the user stops it on the way."""
        self._sync_comparison()
        self.apply_history_cap()
        self.device.apply(self.timelines)
        origin = None
        for reached in (self.comparison or self.document.timeline).seeking(tick):
            origin = min(origin or reached, reached)
            if not self.progress(Task(f"Running to tick {tick:,}", (reached - origin) / (tick + 1 - origin), True)):
                break
        self.clock.start()

    def seconds_to_step(self, shown: bool) -> float:
        """The seconds until `step` is due. A new document is shown first, since its first tick may have to compile."""
        if not (self.playing and self._has_shown):
            return math.inf
        return self.clock.wait(self.document.timeline.unread_world.settings.version("pacing"), shown)

    def recover(self) -> None:
        """Pauses after an error, on worlds that are whole."""
        self.stop()
        for timeline in self.timelines:
            timeline.repair()

    def apply_history_cap(self) -> None:
        for timeline in self.timelines:
            timeline.keyframes.limit(self.history_cap // len(self.timelines))

    def finish_recording(self) -> Path | None:
        """Returns where it is. This cannot be stopped, since what was played by hand cannot be played again."""
        recorder, self.recorder = self.recorder, None
        if not recorder:
            return None
        label = f"Writing {recorder.path.name}"
        with recorder, progress.watched(lambda fraction: self.progress(Task(label, fraction)) or True):
            recorder.finish(self.subject())
        self.clock.start()
        return recorder.path

    def set_comparison(self, comparison: LiveComparison | None) -> None:
        if self.comparison:
            self.comparison.b.close()
        self.comparison, self.repainters[1:] = comparison, [Repainter()] if comparison else []
        self.set_view(self.repainters[0].view)
        self.refresh_overlays()

    # Looking

    def set_view(self, view: Region) -> None:
        for repainter in self.repainters:
            repainter.view = view

    def set_pointer(self, cell: tuple[int, int] | None) -> None:
        self.pointer = cell

    def set_mark_source(self, source: Callable[[World], Sequence[Mark]] | None) -> None:
        """Has every frame carry a tool's marks. The source only reads the world."""
        self.mark_source = source

    def show_overlay(self, name: str | None) -> None:
        self._overlay = (every_overlay() | {self.reach.overlay.name: self.reach.overlay})[name] if name else None
        self.refresh_overlays()

    def show_reach_from(self, marker: str) -> None:
        self.reach.marker = marker

    def hide(self, kinds: frozenset[str]) -> None:
        """Leaves kinds of object out of the picture."""
        self._hidden = kinds
        self.refresh_overlays()

    def show_lighting(self, shown: bool) -> None:
        """In the view alone."""
        self._unlit = not shown
        self.refresh_overlays()

    def refresh_overlays(self) -> None:
        hidden = self._hidden | {"lighting"} if self._unlit else self._hidden
        for repainter in self.repainters:
            repainter.restyle(self._overlay, hidden)
        if self.comparison and self.shows_difference:
            self.repainters[0].restyle(self.comparison.overlay, hidden)

    def prepare_frame(self) -> None:
        self._sync_comparison()
        self.document.timeline.edits.pack()
        if self._overlay is self.reach.overlay and self.reach.follow(self.world, state_of(self.document)):
            self.refresh_overlays()
        for notice in sorted({*self.world.notices} - self._warned):
            self._warned.add(notice)
            self.warn(notice)
        self._has_shown = True

    def _sync_comparison(self) -> None:
        if self.comparison:
            self.comparison.follow(self.document.timeline)

    def _follow_camera(self) -> None:
        """Logs the view for a scheduler that has a window, unless the log already says what happens next."""
        timeline = self.document.timeline
        view = self.repainters[0].view.clipped(Region(0, 0, *timeline.size))
        schedulers = (each.unread_world.settings.version("scheduler") for each in self.timelines)
        for parameter in dict.fromkeys(each for scheduler in schedulers for each in scheduler.parameters):
            key, wanted = f"scheduler.{parameter.name}", view._asdict().get(parameter.name)
            moved = wanted is not None and wanted != self.world.settings.parameters.get(key, parameter.default)
            if moved and not view.empty and timeline.applied == len(timeline.edits):
                timeline.add(Set(key=key, value=wanted))
