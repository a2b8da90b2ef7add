"""A/B: a second world on the same start and log, with some settings different."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from editor.model.plots import Plot
from scenes.model.checks import Outcome
from scenes.model.measure_specs import MeasureSpec
from sim.edits.settings import Set, Use, change
from sim.engine.catalogue import FAMILIES
from sim.engine.log import Log
from sim.engine.timeline import Timeline
from sim.measures import difference
from sim.model.version import Overlay


class LiveComparison:
    """B's changes hold from tick 0, and it ignores the log's own changes to the same keys."""

    b: Timeline
    _log: Log  # A's, as it was when last followed

    def __init__(self, a: Timeline, changes: Mapping[str, Any], specs: Sequence[MeasureSpec]) -> None:
        self.a = a
        self.changes = dict(changes)
        self.plots = [Plot(spec) for spec in specs]
        self.first_difference: int | None = None
        self.outcomes: tuple[int, Sequence[Outcome]] = (0, ())  # B's, with the revision that they are true of
        self._changes = [change(FAMILIES, key, value) for key, value in changes.items()]
        self._begin()

    @property
    def overlay(self) -> Overlay:
        return Overlay(
            name="difference",
            about="Marked cells differ between A and B",
            values=lambda _, region: np.where(difference.differing(self.a.world, self.b.world, region), 1, np.nan),
            scale=(0, 1),
        )

    def follow(self, a: Timeline) -> None:
        """Takes in any change to A's start, log or look, and ends with both at one tick."""
        self.a = a
        if a.start.snapshot is not self.b.start.snapshot:
            self.b.close()
            self._begin()
        self.b.scenery.look = a.scenery.look
        shared = self._log.shared_length(a.edits)
        if changed := [edits[shared].tick for edits in (self._log, a.edits) if shared < len(edits)]:
            self._forget_from(min(changed))
            self._log = a.edits
            self.b.rewrite(self.log_of_b(), a.tick)
        tick = min(a.tick, self.b.tick)
        for timeline in (a, self.b):
            timeline.seek(tick)
        self._observe()

    def step(self) -> None:
        self.a.step()
        self.b.step()
        self._observe()

    def seeking(self, tick: int) -> Iterator[int]:
        """Ticks that have not been compared yet are stepped through together, so that no difference is missed."""
        known = min(tick, max(self._compared, 0))
        for timeline in (self.a, self.b):
            yield from timeline.seeking(known)
        self._observe()
        while self.a.tick < tick:
            self.step()
            yield self.a.tick

    def log_of_b(self) -> Log:
        theirs = self.a.edits.without(lambda edit: isinstance(edit, Use | Set) and edit.key in self.changes)
        return theirs.with_start(self._changes)

    def _begin(self) -> None:
        start, self._log = self.a.start, self.a.edits
        self.b = Timeline(self.a.size, start.settings, start.snapshot, self.log_of_b(), look=self.a.scenery.look)
        self._compared = -1
        self._forget_from(0)

    def _forget_from(self, tick: int) -> None:
        self._compared = min(self._compared, tick - 1)
        if self.first_difference is not None and self.first_difference >= tick:
            self.first_difference = None
        for plot in self.plots:
            plot.forget_from(tick)

    def _observe(self) -> None:
        if self.a.tick == self._compared + 1:
            self._compared += 1
            if self.first_difference is None and not difference.same(self.a.world, self.b.world):
                self.first_difference = self.a.tick
            for plot in self.plots:
                plot.observe(self.a.world, self.b.world)
