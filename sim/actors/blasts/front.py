"""A shock front under way."""

import math

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.blasts.state import MAX_TRAVEL, PER_CELL, SONIC_RADII, UNREACHED, FrontState, Planes
from sim.base.units import TICKS_PER_SECOND
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel


def travelled(crater: float, sound: float, age: int) -> float:
    """A front's radius at an age: Sedov and Taylor's in two dimensions, until that would be slower than sound.

    It is as precise as `Front.arrival`, so that NumPy and kernels agree on which is the greater.
    """
    sonic, speed = SONIC_RADII * crater, sound / TICKS_PER_SECOND
    sonic_age = sonic / (2 * speed)
    way = sonic * math.sqrt(age / sonic_age) if age < sonic_age else sonic + speed * (age - sonic_age)
    return float(np.float64(np.float32(way)))


def burnt(crater: float, age: int) -> float:
    """How far its fireball has faded, from 0 to 1 and beyond."""
    return age / (10 + 4 * math.sqrt(crater))


class Front:
    """It unpacks its course once. Keyframes hold only the packed `state`."""

    def __init__(self, state: FrontState) -> None:
        self.state = state
        self.charge, self.region = state.course.charge, state.course.region
        self.planes = state.course.unpacked()
        self.arrival = np.empty(self.planes.detour.shape, np.float32)
        """The length of the front's way to each cell of `region`."""
        self._farthest = find_arrivals(self.planes, self.arrival)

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
        return burnt(self.charge.radius, self.state.age)

    @property
    def finished(self) -> bool:
        return self.last_radius > self._farthest and self.burnt >= 1

    def is_passing(self, arrival: NDArray[np.float32], behind: float = 0) -> NDArray[np.bool_]:
        """Which of some cells it has passed in this tick, or passed by at most `behind` cells before that."""
        return (arrival >= self.last_radius - behind) & (arrival < self.radius)

    def advance(self) -> None:
        self.state = replace(self.state, age=self.state.age + 1)

    def _radius_at(self, age: int) -> float:
        return travelled(self.charge.radius, self.state.sound, age)


@kernel
def find_arrivals(planes: Planes, arrival: Array2D[np.float32]) -> float:
    """Returns how far the front has to go."""
    farthest = np.float32(0)
    for row in range(arrival.shape[0]):
        for column in range(arrival.shape[1]):
            x, y = np.float32(column) - np.float32(planes.x), np.float32(row) - np.float32(planes.y)
            way = np.sqrt(x * x + y * y) + np.float32(planes.detour[row, column]) / np.float32(PER_CELL)
            if planes.detour[row, column] == UNREACHED:
                arrival[row, column] = np.inf
            else:
                arrival[row, column], farthest = way, max(farthest, way)
    return min(float(farthest), MAX_TRAVEL + 1.0)
