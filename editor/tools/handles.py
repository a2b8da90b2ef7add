"""The handles round selected objects, and the transforms that dragging gives, with snapping."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scenes.objects.affine import Affine
from scenes.objects.listing import SceneObject, box_of, middle
from sim.actors.bodies.body import Box
from sim.base.units import Point
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody

Side = tuple[int, int]
"""Which handle: −1, 0 or 1 across and down from the middle."""

TURNER: Side = (0, -2)

_OUTSET_PIXELS, _TURNER_PIXELS = 5, 26
_SIDES = [(across, down) for across in (-1, 0, 1) for down in (-1, 0, 1) if across or down]


class Snap(NamedTuple):
    grid: int
    lines: tuple[Sequence[float], Sequence[float]]  # other objects' edges and middles, across and down
    reach: float

    @classmethod
    def among(cls, others: Iterable[SceneObject], grid: int, reach: float) -> "Snap":
        boxes = [box_of([each]) for each in others if each.points]
        across, down = ([line for box in boxes for line in _lines(box, axis)] for axis in (0, 1))
        return cls(grid, (across, down), reach)

    def step(self, own: Sequence[float], step: float, axis: int) -> float:
        """The step, mended so that one of its `own` lines meets another object's, or else the first meets the grid."""
        gaps = (line - each - step for line in self.lines[axis] for each in own)
        if abs(gap := min(gaps, key=abs, default=math.inf)) <= self.reach:
            return step + gap
        return round((own[0] + step) / self.grid) * self.grid - own[0] if self.grid > 1 else step

    def moving(self, box: Box, way: Point) -> Affine:
        dx, dy = (way[axis] and self.step(_lines(box, axis), way[axis], axis) for axis in (0, 1))
        return Affine().moved(dx, dy)


class Handles(NamedTuple):
    """A rectangle round the selection. It turns with a lone body, which is resized along its own sides."""

    centre: Point
    halves: Point
    angle: float
    round: bool

    @classmethod
    def around(cls, chosen: Sequence[SceneObject]) -> "Handles | None":
        if not any(len(each.points) > 2 for each in chosen) and sum(bool(each.points) for each in chosen) < 2:
            return None
        edit, points, box = chosen[0].edit, chosen[0].points, box_of(chosen)
        if len(chosen) == 1 and isinstance(edit, AddBody):
            halves = math.dist(*points[:2]) / 2, math.dist(*points[1:3]) / 2
            return cls(middle(box), halves, edit.angle, bool(edit.radius))
        halves = (box[2] - box[0]) / 2, (box[3] - box[1]) / 2
        return cls(middle(box), halves, 0.0, len(chosen) == 1 and isinstance(edit, Blast))

    def places(self, zoom: float) -> dict[Side, Point]:
        """They stand a little outside, so that the smallest object can still be taken by its middle."""
        across, down = (half + _OUTSET_PIXELS / zoom for half in self.halves)
        offsets = {side: (side[0] * across, side[1] * down) for side in _SIDES}
        offsets[TURNER] = 0, -self.halves[1] - max(_TURNER_PIXELS / zoom, 2.5)
        turned = Affine().turned(self.angle, (0, 0)).moved(*self.centre)
        return {side: turned.point(offset) for side, offset in offsets.items()}

    def holds(self, point: Point) -> bool:
        x, y = Affine().turned(-self.angle, self.centre).point(point)
        return abs(x - self.centre[0]) < self.halves[0] and abs(y - self.centre[1]) < self.halves[1]

    def turning(self, start: Point, end: Point, step: float) -> tuple[Affine, float]:
        """With the angle that it ends at, which is a whole number of steps."""
        first, last = (math.atan2(y - self.centre[1], x - self.centre[0]) for x, y in (start, end))
        angle = round((self.angle + math.remainder(last - first, math.tau)) / step) * step
        return Affine().turned(angle - self.angle, self.centre), angle

    def resizing(self, side: Side, way: Point, snap: Snap, proportional: bool) -> tuple[Affine, Point]:
        """With the size that it ends at. The opposite side stays where it is."""
        upright = Affine().turned(-self.angle, self.centre)
        factors, own = [1.0, 1.0], upright.vector(way)
        for axis, half in enumerate(self.halves):
            if side[axis] and half:
                edge = self.centre[axis] + side[axis] * half
                step = round(own[axis]) if self.angle else snap.step([edge], own[axis], axis)
                factors[axis] = max(2 * half + side[axis] * step, 1) / (2 * half)
        if proportional or self.round:
            factors = [max(factor for factor, pulled in zip(factors, side, strict=True) if pulled)] * 2
        x, y = (self.centre[axis] - side[axis] * self.halves[axis] for axis in (0, 1))
        size = 2 * self.halves[0] * factors[0], 2 * self.halves[1] * factors[1]
        return upright.scaled(factors[0], factors[1], (x, y)).turned(self.angle, self.centre), size


def _lines(box: Box, axis: int) -> tuple[float, float, float]:
    return box[axis], box[axis + 2], middle(box)[axis]
