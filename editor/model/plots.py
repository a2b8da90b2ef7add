"""A measure over time, in both worlds of an A/B."""

from bisect import bisect_left
from typing import NamedTuple

from scenes.model.checks import MeasureReader
from scenes.model.measure_specs import MeasureSpec
from sim.world.world import World

_TICKS_A_POINT = 6
_MOST_POINTS_SHOWN, _MOST_POINTS_KEPT = 300, 2_400


class PlotPoint(NamedTuple):
    tick: int
    a: float | None
    b: float | None


class Plot:
    def __init__(self, spec: MeasureSpec) -> None:
        self.spec = spec
        self._points: list[PlotPoint] = []
        self._readers = MeasureReader(*spec), MeasureReader(*spec)

    @property
    def points(self) -> list[PlotPoint]:
        """Thinned out for drawing, and ending with the latest."""
        return self._points[:: -1 - len(self._points) // _MOST_POINTS_SHOWN][::-1]

    def observe(self, a: World, b: World) -> None:
        """Each time that a long run doubles, every other point is dropped."""
        ticks_a_point = _TICKS_A_POINT << (a.tick // (_TICKS_A_POINT * _MOST_POINTS_KEPT)).bit_length()
        if len(self._points) >= _MOST_POINTS_KEPT:
            self._points = [point for point in self._points if point.tick % ticks_a_point == 0]
        if a.tick % ticks_a_point == 0:
            readings = (reader.read(world) for reader, world in zip(self._readers, (a, b), strict=True))
            self._points.append(PlotPoint(a.tick, *(None if isinstance(value, str) else value for value in readings)))

    def forget_from(self, tick: int) -> None:
        del self._points[bisect_left(self._points, tick, key=lambda point: point.tick) :]
