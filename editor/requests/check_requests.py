"""Requests that read a measure, and that pin and run checks."""

import numpy as np

from editor.frame import Task
from editor.worker.session import Session
from scenes.model.checks import Check, MeasureReader, checking
from sim.base.errors import InputError
from sim.edits.playtest import Input, Spawn
from sim.engine.timeline import Timeline
from sim.measures import routes
from sim.measures.conditions import Reading, check_subject
from sim.measures.subject import Subject


def read(session: Session, measure: str, subject: Subject) -> list[Reading]:
    """A measure's value now, in A and in any B."""
    check_subject(measure, subject, session.world.settings.materials)
    return [_read(timeline, MeasureReader(measure, subject)) for timeline in session.timelines]


def _read(timeline: Timeline, reader: MeasureReader) -> Reading:
    """A rate replays its last second to find out."""
    tick = timeline.tick
    if reader.lead_ticks:
        timeline = timeline.branch(max(tick - reader.lead_ticks, 0))
        reader.observe(timeline.world)
        timeline.seek(tick)
    return reader.read(timeline.world)


def play_route(session: Session, start: str, to: str) -> None:
    if (edits := routes.route(session.world, start, to)) is None:
        raise InputError(f"the character finds no way from {start!r} to {to!r}")
    timeline = session.document.timeline
    kept = (edit for edit in session.document.later_edits if not isinstance(edit, Input | Spawn))
    session.document.rewrite("Play the route", [*timeline.edits[: timeline.applied], *edits, *kept])
    session.play(True)


def dominant_material(session: Session, subject: Subject) -> str | None:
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
    """Runs them from tick 0 in a world of their own, as `siltworks test` does. In an A/B, B's follow."""
    document, checks = session.document, session.document.scene.checks
    last = max((check.tick for check in checks), default=0)
    for keeper, side in zip((session, session.comparison or session), session.timelines, strict=False):
        timeline = side.branch(0)
        timeline.recording = False
        for outcomes in checking(timeline, checks):
            keeper.outcomes = document.revision, outcomes
            if not session.progress(Task("Running the checks", timeline.tick / (last + 1), can_cancel=True)):
                return
