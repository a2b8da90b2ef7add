"""Values that depend only on which materials a world may hold, which seldom changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import Grid

T = TypeVar("T")


class PresenceCache(Generic[T]):
    """Calls `work` again only when `Grid.seen` has changed."""

    def __init__(self, work: Callable[[Grid], T]) -> None:
        self._work, self._seen = work, b""

    def of(self, grid: Grid) -> T:
        if (seen := grid.seen.tobytes()) != self._seen:
            self._value, self._seen = self._work(grid), seen
        return self._value


def present(wanted: NDArray[np.bool_]) -> PresenceCache[NDArray[np.int64]]:
    """The ids of those materials, out of some, that the world may hold."""
    ids = np.flatnonzero(wanted)
    return PresenceCache(lambda grid: ids[grid.seen[ids] > 0])
