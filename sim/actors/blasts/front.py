"""A shock front under way."""

import math

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.blasts.state import MAX_TRAVEL, PER_CELL, UNREACHED, FrontState


class Front:
    """It unpacks its course once. Keyframes hold only the packed `state`."""

    def __init__(self, state: FrontState) -> None:
        self.state = state
        self.charge, self.region = state.course.charge, state.course.region
        self.planes = planes = state.course.unpacked()
        x = np.arange(self.region.width, dtype=np.float32) - planes.x
        y = np.arange(self.region.height, dtype=np.float32)[:, None] - planes.y
        reached = planes.detour != UNREACHED
        self.arrival = np.where(reached, np.sqrt(x * x + y * y) + planes.detour / np.float32(PER_CELL), np.inf)
        """The length of the front's way to each cell of `region`."""
        self._farthest = min(float(self.arrival.max(where=reached, initial=0)), MAX_TRAVEL + 1)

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
