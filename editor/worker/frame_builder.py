"""Turns the state of a session into frames for the window."""

import math
from collections.abc import Sequence

from editor.frame import CellInfo, ComparisonStatus, Frame, Status, WorldUpdate
from editor.model import differences
from editor.model.comparison import LiveComparison
from editor.model.gestures import LogEntry
from editor.worker.session import Session
from sim.base.units import Region
from sim.cells.grid import FULL
from sim.jit.clock import now
from sim.physics.heat.temperatures import as_seen
from sim.world.world import World

_SECONDS_BETWEEN_LISTINGS = 0.3  # a pour adds an edit each tick, and listing a long log each time would show
_WAIT_TO_LISTING = 50  # and the longer that takes, the rarer it is


class FrameBuilder:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._opened = self._furthest = 0
        self._shown: list[tuple[World, int, int]] = []
        self._listed: tuple[int, float, Sequence[LogEntry]] = (0, 0.0, ())
        self._described: tuple[object, float, str] = (None, 0.0, "")

    def frame(self, answered: int) -> Frame:
        self._session.prepare_frame()
        session, start = self._session, now()
        before, self._shown = self._shown, [(each.world, each.tick, each.applied) for each in session.timelines]
        sides = []
        for repainter, timeline in zip(session.repainters, session.timelines, strict=True):
            repainter.note_changes(timeline.world, changed=self._shown != before)
            sides.append(WorldUpdate(repainter.repaint(timeline.world), repainter.take_timings(timeline.world)))
        return Frame(
            paint_ms=1000 * (now() - start),
            status=self.status(),
            answered=answered,
            sides=sides,
            comparison=self._comparison_status(),
            volumes=session.repainters[0].volumes(session.world),
            bodies=session.world.bodies.all(),
            ants=session.world.ants.census(),
            player=session.world.playtest.position,
            cell_info=self._cell_info(),
            marks=session.mark_source(session.world) if session.mark_source else (),
            advice=session.advisor.advice(session.world.settings),
            remark=session.advisor.remark,
        )

    def status(self) -> Status:
        session, document, world = self._session, self._session.document, self._session.world
        history, later = document.history, document.later_edits
        if self._opened != session.opened:
            self._opened, self._furthest, self._listed = session.opened, 0, (0, 0.0, ())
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
            tick=world.tick,
            playing=session.playing,
            slowed=session.playing and session.clock.slowed,
            done=[step.label for step in history.past],
            undone=[step.label for step, _ in reversed(history.future)],
            has_live_edits=document.has_live_edits,
            later_edits=len(later),
            next_edit_tick=later[0].tick if later else None,
            entries=self._entries(),
            furthest_tick=self._furthest,
            history_bytes=sum(timeline.keyframes.bytes for timeline in session.timelines),
            checks=document.scene.checks,
            outcomes=session.outcomes[1] if session.outcomes[0] == document.revision else (),
            recorded_frames=session.recorder.frames if session.recorder else None,
        )

    def _entries(self) -> Sequence[LogEntry]:
        document, (revision, due, _), start = self._session.document, self._listed, now()
        if start > due or (revision != document.revision and not self._session.playing):
            entries = document.entries()
            wait = max(_SECONDS_BETWEEN_LISTINGS, _WAIT_TO_LISTING * (now() - start))
            self._listed = document.revision, start + wait, entries
        return self._listed[2]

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
