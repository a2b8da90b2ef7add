"""A measure over time, as inline SVG."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from scenes.compare.markup import Markup, tag
from scenes.compare.spread import Spread

_WIDTH, _HEIGHT = 360, 170
_LEFT, _RIGHT, _TOP, _BOTTOM = 54, 342, 10, 148


class ChartPoint(NamedTuple):
    tick: int
    mean: float
    spread: float


class Axis(NamedTuple):
    low: float
    high: float
    start: float  # where `low` lies in the picture
    end: float

    def place(self, value: float) -> float:
        return round(self.start + (value - self.low) / (self.high - self.low) * (self.end - self.start), 1)

    def marks(self, finest: float) -> list[tuple[float, str]]:
        """A few round values, each with its place and its label."""
        rough = max((self.high - self.low) / 5, finest)
        power = math.floor(math.log10(rough))
        step = next(each * 10.0**power for each in (1, 2, 5, 10) if each * 10.0**power >= rough)
        values = (nth * step for nth in range(math.ceil(self.low / step), math.floor(self.high / step) + 1))
        return [(self.place(value), f"{value:,.{max(-math.floor(math.log10(step)), 0)}f}") for value in values]


def chart(label: str, ticks: Sequence[int], sides: Mapping[str, Sequence[Spread]], downward: bool) -> Markup | None:
    """Each side's mean as a line, in a band of its spread. None if there was never anything to measure."""
    stretches = [(side, points) for side, spreads in sides.items() for points in _stretches(ticks, spreads)]
    ends = [point.mean + sign * point.spread for _, points in stretches for point in points for sign in (-1, 1)]
    if not ends:
        return None
    room = max((max(ends) - min(ends)) * 0.06, 0.01) if max(ends) > min(ends) else 1
    across = Axis(0, max(ticks[-1], 1), _LEFT, _RIGHT)
    up = Axis(min(ends) - room, max(ends) + room, *((_TOP, _BOTTOM) if downward else (_BOTTOM, _TOP)))
    traces = (_trace(side, points, across, up) for side, points in stretches)
    return tag("svg", *_axes(across, up), *traces, viewBox=f"0 0 {_WIDTH} {_HEIGHT}", role="img", aria_label=label)


def _stretches(ticks: Sequence[int], spreads: Sequence[Spread]) -> Iterator[list[ChartPoint]]:
    """The line breaks where there was nothing to measure."""
    for missing, run in groupby(zip(ticks, spreads, strict=True), lambda pair: pair[1].mean is None):
        if not missing:
            yield [ChartPoint(tick, each.mean or 0.0, each.spread or 0.0) for tick, each in run]


def _axes(across: Axis, up: Axis) -> Iterator[Markup]:
    for y, label in up.marks(finest=0.001):
        yield tag("line", x1=_LEFT, x2=_RIGHT, y1=y, y2=y)
        yield tag("text", label, x=_LEFT - 6, y=y + 3, text_anchor="end")
    for x, label in across.marks(finest=1):
        yield tag("text", label, x=x, y=_HEIGHT - 6, text_anchor="middle")


def _trace(side: str, points: list[ChartPoint], across: Axis, up: Axis) -> Markup:
    def edge(sign: int) -> list[str]:
        return [f"{across.place(each.tick)},{up.place(each.mean + sign * each.spread)}" for each in points]

    band = tag("polygon", points=" ".join(edge(1) + edge(-1)[::-1]))
    dot = tag("circle", cx=across.place(points[-1].tick), cy=up.place(points[-1].mean), r=2.5)
    return tag("g", band, tag("polyline", points=" ".join(edge(0))), dot, class_=side)
