"""Requests that start, change and end an A/B."""

from collections.abc import Mapping, Sequence
from typing import Any

from editor.model.comparison import LiveComparison
from editor.model.document import Document
from editor.worker.session import Session
from scenes.model.measure_specs import MeasureSpec
from sim.engine import catalogue


def compare(session: Session, changes: Mapping[str, Any], specs: Sequence[MeasureSpec]) -> None:
    """Starts an A/B, or changes what B is, and replays both worlds to the present."""
    timeline = session.document.timeline
    settings = timeline.start.settings
    for key, value in changes.items():
        settings = settings.changed(key, value)
    usable = [spec for spec in specs if spec.subject.material in (None, *settings.materials)]
    session.set_comparison(LiveComparison(timeline, changes, usable))
    session.run_to(timeline.tick)


def keep_a(session: Session) -> None:
    session.set_comparison(None)


def keep_b(session: Session) -> None:
    if comparison := session.comparison:
        session.set_comparison(None)
        if comparison.changes:
            session.document.rewrite("Keep B", comparison.log_of_b())


def open_demo(session: Session, family_name: str, version_id: str, specs: Sequence[MeasureSpec]) -> None:
    """Plays a version's demo as A, against the default. The default itself is set against the next version."""
    family = catalogue.FAMILIES.family(family_name)
    session.set_document(Document.of_example(family.version(version_id).demo, {family_name: version_id}))
    if rival := family.rival(version_id, session.world.settings.edition):
        compare(session, {family_name: rival.id}, specs)
    session.play(True)


def show_difference(session: Session, shown: bool) -> None:
    session.shows_difference = shown
    session.refresh_overlays()
