"""Field lines. They leave each piece's outline an equal flux apart, so they crowd where the field is strong."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.geometry.outlines import outlines
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.rules.magnetics.field.law import (
    CHARGE,
    CORE,
    MOMENT_X,
    MOMENT_Y,
    Dipoles,
    FieldLaw,
    Floats,
    Poles,
    X,
    Y,
    field_at,
)
from sim.rules.magnetics.field.pieces import Shape
from sim.rules.magnetics.field.sources import SourceSet

Strokes = Array2D[np.float64]
"""Rows of x and y at one end, and x and y at the other."""

_LEAST_FLUX = 0.7  # tesla-cells between two lines
_LINES_A_PIECE, _MOST_LINES = 30, 600
_STANDOFF = 0.8  # cells from an outline
_MOST_STEPS, _FAINTEST = 400, 2e-4
_FENCE = 1.25  # cores from a pole, which closes the gaps between the poles of a face
_BARB, _LEAST_BARBED = 2.6, 24.0  # cells: the length of an arrowhead, and of a line that has one
_HALF_WIDTH = 0.95
_SPREAD = 3.0  # cores: the radius over which a block of loose matter is magnetised


class _Medium(NamedTuple):
    """What lines run through. In loose matter they follow H + M, which has no sources, so they do not end there."""

    law: FieldLaw
    poles: Poles
    ends: Poles  # those of solid pieces
    loose: Dipoles


def trace(source_set: SourceSet, world: Region) -> Strokes:
    """Lines that leave the world are followed until they come back."""
    solid = source_set.assembly.poles
    medium = _Medium(*source_set.field, solid[solid[:, CHARGE] != 0], source_set.loose)
    distinct = {id(piece): piece for piece in source_set.pieces}
    rims = {key: _rims(piece.shape) for key, piece in distinct.items()}
    placed = zip(source_set.pieces, source_set.poses.tolist(), strict=True)
    rings = [_placed(rim, *pose) for piece, pose in placed for rim in rims[id(piece)]]
    fluxes = [_fluxes(medium, ring) for ring in rings]
    totals = [abs(flux).sum() / 2 for flux in fluxes]
    spacing = max(_LEAST_FLUX, max(totals, default=0) / _LINES_A_PIECE, sum(totals) / _MOST_LINES)
    seeds = [seed for ring, flux in zip(rings, fluxes, strict=True) for seed in _seeds(ring, flux, spacing)]
    strokes = np.empty((len(seeds) * (_MOST_STEPS + 2), 4))
    return strokes[: _trace(medium, np.array(seeds).reshape(-1, 3), world, strokes)].copy()


def ink(strokes: Strokes, region: Region) -> NDArray[np.float32]:
    """How much of each cell the strokes cover."""
    cover = np.zeros((region.height, region.width), np.float32)
    _ink(strokes, region.x, region.y, cover)
    return cover


def _rims(shape: Shape) -> list[NDArray[np.complex128]]:
    """Closed rings of points about a cell apart, just outside the shape."""
    rims = []
    for ring in (ring for outline in outlines(shape.ids > 0, 1.0) for ring in outline.rings):
        corners = shape.points(*np.array([*ring, ring[0]], np.float64).T) @ np.array([1, 1j])
        lengths = np.append(0, np.cumsum(abs(np.diff(corners))))
        count = max(round(lengths[-1]), 8)
        points = np.interp((np.arange(count) + 0.5) * (lengths[-1] / count), lengths, corners)
        along = np.roll(points, -1) - np.roll(points, 1)
        points -= 1j * _STANDOFF * along / abs(along).clip(1e-9)
        rims.append(np.append(points, points[0]))
    return rims


def _placed(rim: NDArray[np.complex128], x: float, y: float, angle: float) -> NDArray[np.complex128]:
    return rim * complex(math.cos(angle), math.sin(angle)) + complex(x, y)


def _fluxes(medium: _Medium, ring: NDArray[np.complex128]) -> Floats:
    """Outward, through each side."""
    fluxes = np.zeros(len(ring) - 1)
    _measure(medium, ring, fluxes)
    return fluxes


def _seeds(ring: NDArray[np.complex128], fluxes: Floats, spacing: float) -> list[tuple[float, float, float]]:
    """Each stretch where flux leaves or enters shares it evenly among its lines. The third number is their way."""
    outward, seeds = fluxes > 0, []
    turns = np.flatnonzero(outward != np.roll(outward, 1)).tolist()
    for start, stop in zip(turns, [*turns[1:], *(turn + len(fluxes) for turn in turns[:1])], strict=True):
        sums = np.append(0, np.cumsum(abs(fluxes.take(np.arange(start, stop), mode="wrap"))))
        if count := round(sums[-1] / spacing):
            points = ring[:-1].take(np.arange(start, stop + 1), mode="wrap")
            chosen = np.interp((np.arange(count) + 0.5) * (sums[-1] / count), sums, points)
            seeds += [(point.real, point.imag, 1.0 if outward[start] else -1.0) for point in chosen.tolist()]
    return seeds


@kernel
def _measure(medium: _Medium, ring: NDArray[np.complex128], fluxes: NDArray[np.float64]) -> None:
    for nth in range(len(fluxes)):
        middle, side = (ring[nth] + ring[nth + 1]) * 0.5, ring[nth + 1] - ring[nth]
        hx, hy = _flux_density(medium, middle.real, middle.imag)
        fluxes[nth] = hx * side.imag - hy * side.real


@kernel
def _trace(medium: _Medium, seeds: Array2D[np.float64], world: Region, strokes: Strokes) -> int:
    """A line that is traced backward to a pole is dropped, since that pole has lines of its own."""
    total = 0
    for nth in range(len(seeds)):
        way = seeds[nth, 2]
        stop, arrived = _follow(medium, seeds[nth, X], seeds[nth, Y], way, world, strokes, total)
        if way > 0 or not arrived:
            total = _barb(strokes, total, stop, way)
    return total


@helper
def _follow(
    medium: _Medium, x: float, y: float, way: float, world: Region, strokes: Strokes, total: int
) -> tuple[int, bool]:
    """By the midpoint rule, in steps that shorten near poles."""
    for _ in range(_MOST_STEPS):
        clearance, arrived = _clearance(medium.ends, x, y, way)
        if arrived:
            return total, True
        outside = max(-x, -y, x - world.width, y - world.height, 0.0)
        step = min(max(0.3 * clearance, 0.5), 4 + max(outside / 3, clearance / 12))
        dx, dy = _heading(medium, x, y, way)
        ahead_x, ahead_y = _heading(medium, x + dx * step / 2, y + dy * step / 2, way)
        if dx * ahead_x + dy * ahead_y <= 0:
            return total, bool(dx or dy)
        if outside < step:
            _write(strokes, total, x, y, ahead_x * step, ahead_y * step)
            total += 1
        x, y = x + ahead_x * step, y + ahead_y * step
    return total, False


@helper
def _clearance(poles: Poles, x: float, y: float, way: float) -> tuple[float, bool]:
    """How far the nearest pole is, and whether the line has reached one that ends it."""
    least, arrived = np.inf, False
    for nth in range(len(poles)):
        square = (poles[nth, X] - x) ** 2 + (poles[nth, Y] - y) ** 2
        least = min(least, square)
        arrived |= (square < (_FENCE * poles[nth, CORE]) ** 2) & (poles[nth, CHARGE] * way < 0)
    return math.sqrt(least), arrived


@routine
def _heading(medium: _Medium, x: float, y: float, way: float) -> tuple[float, float]:
    hx, hy = _flux_density(medium, x, y)
    tesla = math.sqrt(hx * hx + hy * hy)
    return (way * hx / tesla, way * hy / tesla) if tesla > (_FAINTEST if medium.law.reach else 0.0) else (0.0, 0.0)


@routine
def _flux_density(medium: _Medium, x: float, y: float) -> tuple[float, float]:
    across, down = field_at(medium.law, medium.poles, x, y)
    for block in medium.loose:
        reach = (_SPREAD * block[CORE]) ** 2
        share = max(1 - ((x - block[X]) ** 2 + (y - block[Y]) ** 2) / reach, 0.0) ** 2 * 3 / (math.pi * reach)
        across, down = across + share * block[MOMENT_X], down + share * block[MOMENT_Y]
    return across, down


@helper
def _barb(strokes: Strokes, start: int, stop: int, way: float) -> int:
    """Adds an arrowhead halfway along a line, and returns the new number of strokes."""
    length = 0.0
    for nth in range(start, stop):
        length += math.hypot(strokes[nth, 2] - strokes[nth, X], strokes[nth, 3] - strokes[nth, Y])
    left = length / 2
    for nth in range(start, stop if length > _LEAST_BARBED else start):
        dx, dy = strokes[nth, 2] - strokes[nth, X], strokes[nth, 3] - strokes[nth, Y]
        step = math.hypot(dx, dy)
        if left <= step:
            x, y, back = strokes[nth, X] + dx * left / step, strokes[nth, Y] + dy * left / step, -way * _BARB / step
            _write(strokes, stop, x, y, back * (0.8 * dx - 0.6 * dy), back * (0.8 * dy + 0.6 * dx))
            _write(strokes, stop + 1, x, y, back * (0.8 * dx + 0.6 * dy), back * (0.8 * dy - 0.6 * dx))
            return stop + 2
        left -= step
    return stop


@helper
def _write(strokes: Strokes, nth: int, x: float, y: float, dx: float, dy: float) -> None:
    strokes[nth, X], strokes[nth, Y], strokes[nth, 2], strokes[nth, 3] = x, y, x + dx, y + dy


@kernel
def _ink(strokes: Strokes, left: int, top: int, cover: Array2D[np.float32]) -> None:
    height, width = cover.shape
    for nth in range(len(strokes)):
        x, y, end_x, end_y = strokes[nth, X], strokes[nth, Y], strokes[nth, 2], strokes[nth, 3]
        dx, dy = end_x - x, end_y - y
        for row in range(max(int(min(y, end_y)) - 2, top), min(int(max(y, end_y)) + 2, top + height)):
            for column in range(max(int(min(x, end_x)) - 2, left), min(int(max(x, end_x)) + 2, left + width)):
                px, py = column + 0.5 - x, row + 0.5 - y
                along = min(max((px * dx + py * dy) / (dx * dx + dy * dy), 0.0), 1.0)
                share = 1 - math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2) / _HALF_WIDTH
                cover[row - top, column - left] = max(cover[row - top, column - left], share)
