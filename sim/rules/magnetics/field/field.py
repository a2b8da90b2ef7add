"""The field of any number of poles, at the centres of cells.

It is worked out a tile at a time. Poles near the tile are summed at every cell. The field of the rest is analytic
there, so they are summed once, into a power series about the tile's centre: the multipole method's local expansion.

The field is μ₀H, which inside a magnet points from north to south.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Point, Region
from sim.jit.arrays import Array2D, Array3D
from sim.jit.kernel import helper, kernel
from sim.rules.magnetics.field.law import (
    ACROSS,
    CHARGE,
    CORE,
    FieldLaw,
    Floats,
    Poles,
    X,
    Y,
    field_at,
    field_of,
    interpolated,
)

TILE = 16

Vectors = Array3D[np.float32]
"""[axis, row, column], in tesla."""

Tiles = Array2D[np.int64]
"""Rows of a row and a column, counted in tiles."""

_TERMS = 12
_RADIUS = TILE / math.sqrt(2)
_NEAR = 2 * _RADIUS
_NEGLIGIBLE = 1e-4  # of a pole's own field


class Field(NamedTuple):
    law: FieldLaw
    poles: Poles

    def at(self, point: Point) -> Point:
        """By the plain sum."""
        return _probe(self.law, self.poles, float(point[0]), float(point[1]))

    def over(self, region: Region) -> Vectors:
        """A cell's value does not depend on which region it is asked for as part of."""
        tiles = region.coarsened(TILE)
        vectors = np.zeros((2, tiles.height * TILE, tiles.width * TILE), np.float32)
        if len(self.poles):
            self.fill(vectors, np.argwhere(np.ones((tiles.height, tiles.width))), tiles.x * TILE, tiles.y * TILE)
        return vectors[:, *region.moved(-tiles.x * TILE, -tiles.y * TILE).slices]

    def fill(self, vectors: Vectors, tiles: Tiles, left: int, top: int) -> None:
        """Writes some tiles of an array, whose first cell is at (left, top) in the world."""
        series, sums = np.zeros(_TERMS, np.complex128), np.zeros((2, TILE * TILE))
        _fill(self.law, self.poles, np.ascontiguousarray(tiles), left, top, vectors, series, sums)


@kernel
def _probe(law: FieldLaw, poles: Poles, x: float, y: float) -> Point:
    return field_at(law, poles, x, y)


@kernel
def _fill(
    law: FieldLaw,
    poles: Poles,
    tiles: Tiles,
    left: int,
    top: int,
    vectors: Vectors,
    series: NDArray[np.complex128],
    sums: Array2D[np.float64],
) -> None:
    for tile in range(len(tiles)):
        row, column = tiles[tile, 0] * TILE, tiles[tile, 1] * TILE
        for cell in range(TILE * TILE):
            sums[0, cell] = sums[1, cell] = 0.0
        for term in range(_TERMS):
            series[term] = 0
        for nth in range(len(poles)):
            dx, dy = poles[nth, X] - (left + column + TILE / 2), poles[nth, Y] - (top + row + TILE / 2)
            near = (_RADIUS if law.reach else _NEAR) + poles[nth, CORE]
            if dx * dx + dy * dy < near * near:
                _add_near(law, dx, dy, poles[nth, CHARGE], poles[nth, CORE], sums)
            elif law.reach:
                _add_relaxed(law, dx, dy, poles[nth, CHARGE], sums)
            else:
                _add_far(dx, dy, poles[nth, CHARGE], series)
        for cell in range(TILE * TILE):
            offset, far = complex(*_offset(cell)), 0j
            for term in range(_TERMS):
                far = far * offset + series[_TERMS - 1 - term]
            vectors[0, row + cell // TILE, column + cell % TILE] = sums[0, cell] + far.real
            vectors[1, row + cell // TILE, column + cell % TILE] = sums[1, cell] - far.imag


@helper
def _offset(cell: int) -> tuple[float, float]:
    """From the centre of its tile."""
    return cell % TILE + (0.5 - TILE / 2), cell // TILE + (0.5 - TILE / 2)


@helper
def _add_near(law: FieldLaw, dx: float, dy: float, charge: float, core: float, sums: Floats) -> None:
    for cell in range(TILE * TILE):
        x, y = _offset(cell)
        hx, hy = field_of(law, x - dx, y - dy, core)
        sums[0, cell] += charge * hx
        sums[1, cell] += charge * hy


@helper
def _add_relaxed(law: FieldLaw, dx: float, dy: float, charge: float, sums: Floats) -> None:
    """Clear of the core, every cell lies alike between the table's entries."""
    x, y = _offset(0)[0] - dx + law.reach, _offset(0)[1] - dy + law.reach
    left, top = math.floor(x), math.floor(y)
    for axis in range(2):
        table = law.table[ACROSS + axis]
        for row in range(max(-top, 0), min(2 * law.reach - top, TILE)):
            for column in range(max(-left, 0), min(2 * law.reach - left, TILE)):
                value = interpolated(table, left + column, top + row, x - left, y - top)
                sums[axis, np.uint64(row * TILE + column)] += charge * value


@helper
def _add_far(dx: float, dy: float, charge: float, series: NDArray[np.complex128]) -> None:
    """The conjugate of the field at z is q / 2π(z - d), which is -q/2πd times the sum of (z/d)ⁿ."""
    square = dx * dx + dy * dy
    inverse, ratio, size = complex(dx / square, -dy / square), _RADIUS / math.sqrt(square), 1.0
    coefficient = inverse * (-charge / math.tau)
    for term in range(_TERMS):
        series[term] += coefficient
        coefficient, size = coefficient * inverse, size * ratio
        if size < _NEGLIGIBLE:
            break
