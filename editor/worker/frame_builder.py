"""Turns the state of a session into frames for the window."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from editor.frame import CellInfo, ComparisonStatus, Frame, Status, WorldUpdate
from editor.model import differences
from editor.model.comparison import LiveComparison
from editor.model.gestures import LogEntry
from editor.worker.session import Session
from scenes.objects.listing import Objects, SceneObject, logged_objects
from sim.base.units import Region
from sim.cells.grid import FULL
from sim.jit.clock import now
from sim.physics.heat.temperatures import as_seen
from sim.world.world import World

_SECONDS_BETWEEN_LISTINGS = 0.3  # a pour adds an edit each tick, and listing a long log each time would show
_WAIT_TO_LISTING = 50  # and the longer that takes, the rarer it is
_MOST_FIRINGS = 2_000


class _Listing(NamedTuple):
    """What takes a walk through the whole log."""

    revision: int = 0
    steps: int = 0  # of undo
    due: float = 0.0
    entries: Sequence[LogEntry] = ()
    objects: Sequence[SceneObject] = ()


class FrameBuilder:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._opened = self._furthest = 0
        self._shown: list[tuple[World, int, int]] = []
        self._described: tuple[object, float, str] = (None, 0.0, "")
        self._listed = _Listing()
        self._firings: tuple[int, dict[tuple[int, str], None]] = (0, {})  # with the revision that they are true of

    def frame(self, answered: int) -> Frame:
        self._session.prepare_frame()
        session, start = self._session, now()
        before, self._shown = self._shown, [(each.world, each.tick, each.applied) for each in session.timelines]
        sides = []
        for repainter, timeline in zip(session.repainters, session.timelines, strict=True):
            repainter.note_changes(timeline.world, self._shown != before, session.long_tick)
            sides.append(
                WorldUpdate(
                    repainter.repaint(timeline.world, session.long_tick), repainter.take_timings(timeline.world)
                )
            )
        return Frame(
            paint_ms=1000 * (now() - start),
            status=self.status(),
            answered=answered,
            sides=sides,
            comparison=self._comparison_status(),
            volumes=session.repainters[0].volumes(session.world),
            bodies=session.world.bodies.all(),
            objects=Objects.of(session.document.timeline, self._listed.objects),
            ants=session.world.ants.census(),
            player=session.world.playtest.position,
            cell_info=self._cell_info(),
            marks=session.mark_source(session.world) if session.mark_source else (),
            advice=session.advisor.advice(session.world.settings),
            remark=session.advisor.remark,
        )

    def status(self) -> Status:
        session, document, world = self._session, self._session.document, self._session.world
        history, log, applied = document.history, document.timeline.edits, document.timeline.applied
        if self._opened != session.opened:
            self._opened, self._furthest, self._listed = session.opened, 0, _Listing()
        self._furthest = max(self._furthest, world.tick)
        return Status(
            opened=self._opened,
            title=document.title,
            about=document.scene.about,
            path=document.path,
            disk_signature=document.disk_signature,
            origin=document.scene.origin,
            unsaved=document.unsaved,
            revision=document.revision,
            size=world.size,
            settings=world.settings,
            look=document.scene.look,
            tick=world.tick,
            playing=session.playing,
            slowed=session.playing and session.clock.slowed,
            device=session.device.status(session.timelines),
            done=[step.label for step in history.past],
            undone=[step.label for step, _ in reversed(history.future)],
            has_live_edits=document.has_live_edits,
            later_edits=len(log) - applied,
            next_edit_tick=log[applied].tick if applied < len(log) else None,
            entries=self._listing().entries,
            firings=self._fired(),
            furthest_tick=self._furthest,
            history_bytes=sum(timeline.keyframes.bytes for timeline in session.timelines),
            checks=document.scene.checks,
            outcomes=session.outcomes[1] if session.outcomes[0] == document.revision else (),
            recorded_frames=session.recorder.frames if session.recorder else None,
        )

    def _listing(self) -> _Listing:
        session, (revision, steps, due, _, _), start = self._session, self._listed, now()
        done = sum(step.gestures for step in session.document.history.past)
        if start > due or (revision != session.document.revision and (done != steps or not session.playing)):
            entries, objects = session.document.entries(), logged_objects(session.document.timeline.edits.others())
            wait = max(_SECONDS_BETWEEN_LISTINGS, _WAIT_TO_LISTING * (now() - start))
            self._listed = _Listing(session.document.revision, done, start + wait, entries, objects)
        return self._listed

    def _fired(self) -> list[tuple[int, str]]:
        """Going back keeps those that lie ahead, until the scene is changed."""
        revision, (known, firings) = self._session.document.revision, self._firings
        if known != revision or len(firings) > _MOST_FIRINGS:
            self._firings = revision, (firings := {})
        watches = self._session.world.triggers.watches.values()
        firings.update(((tick, watch.name), None) for watch in watches for tick in watch.fired)
        return list(firings)

    def _comparison_status(self) -> ComparisonStatus | None:
        if (comparison := self._session.comparison) is None:
            return None
        plots = {plot.spec: plot.points for plot in comparison.plots}
        revision, outcomes = comparison.outcomes
        return ComparisonStatus(
            comparison.changes,
            comparison.b.world.settings,
            comparison.first_difference,
            plots,
            outcomes if revision == self._session.document.revision else (),
            self._differences(comparison) if self._session.shows_difference else "",
        )

    def _differences(self, comparison: LiveComparison) -> str:
        view, (state, due, _) = self._session.repainters[0].view, self._described
        if state != (self._shown, view) and (now() > due or not self._session.playing):
            text = differences.described(comparison.a.world, comparison.b.world, view)
            self._described = (self._shown, view), now() + _SECONDS_BETWEEN_LISTINGS, text
        return self._described[2]

    def _cell_info(self) -> CellInfo | None:
        world, overlay, pointer = self._session.world, self._session.repainters[0].overlay, self._session.pointer
        if pointer is None or (cell := Region(*pointer, 1, 1).clipped(world.cells.region)).empty:
            return None
        value = overlay.values(world, cell).item() if overlay and overlay.scale else math.nan
        return CellInfo(
            cell.x,
            cell.y,
            world.settings.materials.names[world.cells.material[cell.y, cell.x]],
            world.cells.amounts(cell).item() / FULL,
            as_seen(world, cell).item(),
            None if math.isnan(value) else value,
        )
