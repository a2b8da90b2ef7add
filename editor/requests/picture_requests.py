"""Requests that take screenshots and make recordings. Under an A/B they hold both sides."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from editor.worker.session import Session
from scenes.model.inputs import check_output
from scenes.output.framing import STILL, Framing, write_png
from scenes.output.recording import Recorder
from sim.base.progress import tracked
from sim.engine.timeline import Timeline


def screenshot(session: Session, framing: Framing) -> NDArray[np.uint8]:
    return np.asarray(_as_viewed(session, framing))


def save_screenshot(session: Session, framing: Framing, path: Path) -> None:
    check_output(path, session.document.inputs)
    write_png(_as_viewed(session, framing), path)


def record(session: Session, kind: type[Recorder], framing: Framing, path: Path) -> None:
    """Records every tick that is played from now on."""
    _check(session, kind, framing, path)
    session.finish_recording()
    recorder = kind(path, framing=framing)
    recorder.observe(session.subject())
    session.recorder = recorder
    session.play(True)


def record_range(session: Session, kind: type[Recorder], framing: Framing, ticks: range, path: Path) -> None:
    """Replays the ticks on timelines of its own, so the document's stay where they are."""
    _check(session, kind, framing, path)
    try:
        with kind(path, framing=framing) as recorder:
            with session.cancellable(f"Recording {path.name}"):
                branches = [_branch_before(timeline, ticks[0]) for timeline in session.timelines]
                for tick in tracked(range(min(branch.tick for branch in branches), ticks.stop)):
                    _reach(branches, tick)
                    if tick in ticks:
                        recorder.observe(session.subject(branches))
            with session.cancellable(f"Writing {path.name}"):
                recorder.finish(session.subject(branches))
    finally:
        session.clock.start()  # or play would hurry to make up the time


def _as_viewed(session: Session, framing: Framing) -> Image.Image:
    """With the view's overlay. The last side has the user's own, where the first may have the Difference view's."""
    subject, view = session.subject(), session.repainters[-1]
    framing.check(subject, STILL)
    return replace(framing, overlay=view.overlay, hidden=view.hidden).draw(subject)


def _check(session: Session, kind: type[Recorder], framing: Framing, path: Path) -> None:
    kind.check(path, session.document.inputs)
    framing.check(session.subject(), kind.limit)


def _branch_before(timeline: Timeline, tick: int) -> Timeline:
    """At a keyframe, since the ticks from there may be many, and the user must be able to stop them."""
    branch = timeline.branch(timeline.keyframes.latest(tick, timeline.count_until(tick)).snapshot.tick)
    branch.recording = False
    return branch


def _reach(branches: Sequence[Timeline], tick: int) -> None:
    for branch in branches:
        if branch.tick < tick:
            branch.step()
