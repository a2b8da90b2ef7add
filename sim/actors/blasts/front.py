"""A shock front under way."""

import math

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.blasts.state import MAX_TRAVEL, PER_CELL, UNREACHED, FrontState, Planes
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel


class Front:
    """It unpacks its course once. Keyframes hold only the packed `state`."""

    def __init__(self, state: FrontState) -> None:
        self.state = state
        self.charge, self.region = state.course.charge, state.course.region
        self.planes = state.course.unpacked()
        self.arrival = np.empty(self.planes.detour.shape, np.float32)
        """The length of the front's way to each cell of `region`."""
        self._farthest = min(_find_arrivals(self.planes, self.arrival), MAX_TRAVEL + 1)

    @property
    def radius(self) -> float:
        """It has passed the cells whose `arrival` is less than this."""
        return self._radius_at(self.state.age)

    @property
    def last_radius(self) -> float:
        """Its radius a tick ago."""
        return self._radius_at(max(self.state.age - 1, 0))

    @property
    def burnt(self) -> float:
        """How far its fireball has faded, from 0 to 1 and beyond."""
        return self.state.age / (10 + 4 * math.sqrt(self.charge.radius))

    @property
    def finished(self) -> bool:
        return self.last_radius > self._farthest and self.burnt >= 1

    def is_passing(self, arrival: NDArray[np.float32], behind: float = 0) -> NDArray[np.bool_]:
        """Which of some cells it has passed in this tick, or passed by at most `behind` cells before that."""
        return (arrival >= self.last_radius - behind) & (arrival < self.radius)

    def advance(self) -> None:
        self.state = replace(self.state, age=self.state.age + 1)

    def _radius_at(self, age: int) -> float:
        """As precise as `arrival`, so that NumPy and kernels agree on which is the greater."""
        return float(np.float32(self.state.travelled(age)))


@kernel
def _find_arrivals(planes: Planes, arrival: Array2D[np.float32]) -> float:
    """Returns the greatest that is finite."""
    farthest = np.float32(0)
    for row in range(arrival.shape[0]):
        for column in range(arrival.shape[1]):
            x, y = np.float32(column) - np.float32(planes.x), np.float32(row) - np.float32(planes.y)
            way = np.sqrt(x * x + y * y) + np.float32(planes.detour[row, column]) / np.float32(PER_CELL)
            if planes.detour[row, column] == UNREACHED:
                arrival[row, column] = np.inf
            else:
                arrival[row, column], farthest = way, max(farthest, way)
    return float(farthest)
