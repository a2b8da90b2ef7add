"""Paints joints as pixel art: pins, ropes that sag, coils and rails."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.joint import PINS, JointKind
from sim.base.colors import pixel_of
from sim.base.units import Point, Region
from sim.edits.shapes import around
from sim.world.world import World

_COIL_CELLS = 2.0  # to each side
_COIL_PITCH = 4.0  # at rest
_MOST_SAMPLES = 200_000


def _packed(*colors: str) -> NDArray[np.uint32]:
    return np.array([*map(pixel_of, colors)], np.uint32)


_STRANDS = {
    "rope": _packed("#e2c48c", "#e2c48c", "#a9834c"),
    "spring": _packed("#dfe5ee", "#97a3b6"),
    "slider": _packed("#59647a", "#59647a", "#8794ab"),
}
_DARK, _STEEL, _BRASS = _packed("#262a38", "#e6ebf2", "#f2b632")


class Figure(NamedTuple):
    """All that the picture of a joint depends on."""

    kind: JointKind
    start: Point
    end: Point
    at: Point
    length: float
    driven: bool

    @property
    def sag(self) -> float:
        """Of a slack rope, taken for a parabola."""
        span = math.dist(self.start, self.end)
        slack = max(self.length - span, 0) if self.kind == "rope" else 0
        return min(math.sqrt(3 * span * slack / 8) + slack / 4, self.length / 2)

    @property
    def bounds(self) -> Region:
        lowest = self.end[0], max(self.start[1], self.end[1]) + self.sag
        return around([self.start, self.end, self.at, lowest], 4)


def figures(world: World) -> list[Figure]:
    return [
        Figure(joint.kind, start or at, end, at, joint.length, joint.motor is not None)
        for joint, at, end, start, _ in world.bodies.joints.placed()
    ]


def paint_joints(world: World, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints what lies in `region`, whose picture is `pixels`."""
    for figure in figures(world):
        if not figure.bounds.clipped(region).empty:
            if figure.kind not in PINS:
                _plot(pixels, region, *_strand(figure))
            for x, y in {figure.at: None} if figure.kind in PINS else dict.fromkeys((figure.end, figure.at)):
                xs, ys = x + np.array([-1, 1, 0, 0, 0]), y + np.array([0, 0, -1, 1, 0])
                head = _BRASS if figure.driven else _DARK if figure.kind == "weld" else _STEEL
                rim = _STEEL if figure.kind == "weld" else _DARK
                _plot(pixels, region, xs, ys, np.array([rim] * 4 + [head]))


def _strand(figure: Figure) -> tuple[NDArray[np.float64], NDArray[np.float64], NDArray[np.uint32]]:
    (x, y), (dx, dy) = figure.start, np.subtract(figure.end, figure.start)
    span = math.hypot(dx, dy)
    extent = max(span, figure.length, 1.0)
    along = np.linspace(0, 1, min(math.ceil(extent * 5), _MOST_SAMPLES))
    xs, ys = x + dx * along, y + dy * along + 4 * figure.sag * along * (1 - along)
    colors = _STRANDS[figure.kind]
    if figure.kind == "spring":
        turns = along * max(round(figure.length / _COIL_PITCH), 3)
        aside = _COIL_CELLS * (abs((4 * turns - 1) % 4 - 2) - 1) / (span or 1)
        return xs - dy * aside, ys + dx * aside, colors[(2 * turns + 0.5).astype(np.intp) % 2]
    return xs, ys, colors[(along * (figure.length or span)).astype(np.intp) % len(colors)]


def _plot(
    pixels: NDArray[np.uint32],
    region: Region,
    xs: NDArray[np.float64],
    ys: NDArray[np.float64],
    colors: NDArray[np.uint32],
) -> None:
    columns, rows = np.floor(xs).astype(np.intp) - region.x, np.floor(ys).astype(np.intp) - region.y
    inside = (columns >= 0) & (columns < region.width) & (rows >= 0) & (rows < region.height)
    pixels[rows[inside], columns[inside]] = colors[inside]
