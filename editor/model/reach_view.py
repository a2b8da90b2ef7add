"""The reach overlay. Its search runs on a thread of its own, so that neither ticks nor strokes wait for it."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.measures.routes import OVERLAY, Reach, markers_called
from sim.world.world import World


class ReachView:
    """It shows the last search that has finished. `finished` is called on the search's thread."""

    def __init__(self, finished: Callable[[], Any]) -> None:
        self.marker: str | None = None
        self.overlay = replace(OVERLAY, values=self._values)
        self._finished, self._thread = finished, ThreadPoolExecutor(1, "reach")
        self._searching: Future[Reach] | None = None
        self._shown: Reach | None = None
        self._followed: object = None

    def follow(self, world: World, state: object) -> bool:
        """Starts a search if the `state` has changed and none is under way. True if there is something new to show."""
        before = self._shown
        if self._searching and self._searching.done():
            searched, self._searching = self._searching, None
            self._shown = searched.result()
        if not self._searching and (state, self.marker) != self._followed:
            self._followed, markers = (
                (state, self.marker),
                markers_called(world, self.marker) or markers_called(world, None),
            )
            if not markers:
                self._shown = None
            elif (reach := Reach(world, markers[0])).key != (self._shown and self._shown.key):
                self._searching = self._thread.submit(_searched, reach)
                self._searching.add_done_callback(lambda _: self._finished())
        return self._shown is not before

    def close(self) -> None:
        self._thread.shutdown()

    def _values(self, world: World, region: Region) -> NDArray[np.float64]:
        if self._shown and self._shown.labels.shape == world.size[::-1]:
            return self._shown.shown(region)
        return np.full((region.height, region.width), np.nan)


def _searched(reach: Reach) -> Reach:
    reach.shown(Region(0, 0, 1, 1))
    return reach
