"""The lab's requests to the worker: A/B, the timeline, checks and recording."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from editor.comparison import Comparison
from editor.document import Document
from editor.frame import Task
from editor.log import Entry
from editor.session import Session
from scenes.checks import Check, Gauge, Reading, check_subject, checking
from scenes.inputs import check_output
from scenes.probes import MeasureSpec
from scenes.recording import FrameRecorder, GifRecorder, check_frames
from sim import catalogue
from sim.measures import Subject

# A/B


def compare(session: Session, changes: Mapping[str, Any], watches: Sequence[MeasureSpec]) -> None:
    """Starts an A/B, or changes what B is, and replays both worlds to the present."""
    timeline = session.document.timeline
    settings = timeline.start.settings
    for key, value in changes.items():
        settings = settings.changed(key, value)
    usable = [watch for watch in watches if watch.subject.material in (None, *settings.materials)]
    session.set_comparison(Comparison(timeline, changes, usable))
    session.travel(timeline.tick)


def keep_a(session: Session) -> None:
    session.set_comparison(None)


def keep_b(session: Session) -> None:
    if comparison := session.comparison:
        session.set_comparison(None)
        if comparison.changes:
            session.document.rewrite("Keep B", comparison.log_of_b())


def open_demo(session: Session, family_name: str, version_id: str, watches: Sequence[MeasureSpec]) -> None:
    """Plays a version's demo as A, against the default. The default itself is set against the next version."""
    family = catalogue.family(family_name)
    session.adopt(Document.of_example(family.version(version_id).demo, {family_name: version_id}))
    if rival := family.rival(version_id):
        compare(session, {family_name: rival.id}, watches)
    session.play(True)


def show_difference(session: Session, shown: bool) -> None:
    session.shows_difference = shown
    session.refresh_overlays()


# The timeline


def seek(session: Session, tick: int) -> None:
    session.stop()
    session.travel(tick)


def step_back(session: Session) -> None:
    seek(session, max(session.world.tick - 1, 0))


def move_entry(session: Session, entry: Entry, tick: int) -> None:
    session.document.move(entry, tick)


def delete_entry(session: Session, entry: Entry) -> None:
    doomed = {*map(id, entry.edits)}
    session.document.rewrite(
        "Delete an edit", [edit for edit in session.document.timeline.edits if id(edit) not in doomed]
    )


def limit_history(session: Session, megabytes: int) -> None:
    session.history_cap = megabytes << 20
    session.apply_history_cap()


# Checks


def read(session: Session, measure: str, subject: Subject) -> Reading:
    """A measure's value now. A rate replays its last second to find out."""
    check_subject(measure, subject, session.world.settings.materials)
    gauge, timeline, tick = Gauge(measure, subject), session.document.timeline, session.world.tick
    if gauge.lead_ticks:
        timeline = timeline.branch(max(tick - gauge.lead_ticks, 0))
        gauge.watch(timeline.world)
        timeline.seek(tick)
    return gauge.read(timeline.world)


def chief_material(session: Session, subject: Subject) -> str | None:
    """What a region is most likely to be measured for: the commonest loose material, or else the commonest solid."""
    cells, table = session.world.cells, session.world.settings.materials
    region = (subject.region or cells.region).clipped(cells.region)
    counts = np.bincount(cells.material[region.slices].ravel(), minlength=len(table))
    found = [(table[name].kind != "static", counts[nth], name) for nth, name in enumerate(table) if nth and counts[nth]]
    return max(found)[2] if found else None


def pin(session: Session, check: Check) -> None:
    check.validate(session.world.settings.materials)
    session.document.describe("Pin a check", checks=(*session.document.scene.checks, check))


def unpin(session: Session, check: Check) -> None:
    kept = tuple(other for other in session.document.scene.checks if other is not check)
    session.document.describe("Remove a check", checks=kept)


def run_checks(session: Session) -> None:
    """Runs them from tick 0 in a world of their own, as `siltworks test` does."""
    document, checks = session.document, session.document.scene.checks
    timeline, last = document.timeline.branch(0), max((check.tick for check in checks), default=0)
    timeline.recording = False
    for outcomes in checking(timeline, checks):
        session.outcomes = document.revision, outcomes
        if not session.progress(Task("Running the checks", timeline.tick / (last + 1), can_cancel=True)):
            break


# Recording


def record(session: Session, path: Path, as_gif: bool) -> None:
    """Records every tick that is played from now on."""
    (check_output if as_gif else check_frames)(path, session.document.inputs)
    session.finish_recording()
    recorder = GifRecorder(path) if as_gif else FrameRecorder(path)
    recorder.watch(session.world)
    session.recorder = recorder
    session.play(True)
