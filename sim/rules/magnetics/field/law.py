"""The field of one pole, in two dimensions.

A pole of charge q, in tesla-cells, has the field q / 2πr. Its charge is spread over a disc, the soft core, inside which
the field falls evenly to nothing. So the field is finite everywhere, and exact outside the core.
"""

import math
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D, Array3D
from sim.jit.kernel import helper, routine

Floats = NDArray[Any]

Poles = Array2D[np.float64]
"""A row for each pole."""

X, Y, CHARGE, CORE, MOMENT_X, MOMENT_Y = range(6)

Dipoles = Array2D[np.float64]
"""Poles that also have the last two columns: the moment of the matter round each."""

NO_DIPOLES: Dipoles = np.zeros((0, MOMENT_Y + 1))

POTENTIAL, ACROSS, DOWN = range(3)
_TAIL = 3.5  # times the root of the steps: past that, relaxation has left under 0.001% of the field


class FieldLaw(NamedTuple):
    reach: int  # 0 if the field is computed directly, and so has no end
    table: Array3D[np.float64]  # [what, row, column]: the potential and the field of a unit pole in the middle


DIRECT = FieldLaw(0, np.zeros((3, 0, 0)))


@lru_cache(maxsize=4)
def relaxed(steps: int) -> FieldLaw:
    """Jacobi's method on Poisson's equation, from zero. It is linear, so one pole's result serves for any number."""
    reach = math.ceil(_TAIL * math.sqrt(steps)) + 2
    potential = np.zeros((2 * reach + 3, 2 * reach + 3))
    for _ in range(steps):
        around = (potential[:-2, 1:-1] + potential[2:, 1:-1]) + (potential[1:-1, :-2] + potential[1:-1, 2:])
        around[reach, reach] += 1
        potential[1:-1, 1:-1] = around / 4
    down, across = np.gradient(-potential)
    return FieldLaw(reach, np.stack([potential, across, down])[:, 1:-1, 1:-1].copy())


@helper
def field_of(law: FieldLaw, dx: float, dy: float, core: float) -> tuple[float, float]:
    """At an offset from a unit pole."""
    if law.reach:
        return _looked_up(law, dx, dy, core, ACROSS), _looked_up(law, dx, dy, core, DOWN)
    scale = 1 / (math.tau * max(dx * dx + dy * dy, core * core))
    return dx * scale, dy * scale


@helper
def potential_of(law: FieldLaw, dx: float, dy: float, core: float) -> float:
    square = dx * dx + dy * dy
    inside = max(1 - square / (core * core), 0.0) / (2 * math.tau)
    if law.reach:
        return inside + _looked_up(law, dx, dy, core, POTENTIAL)
    return inside - math.log(max(square, core * core)) / (2 * math.tau)


@routine
def field_at(law: FieldLaw, poles: Poles, x: float, y: float) -> tuple[float, float]:
    across = down = 0.0
    for nth in range(len(poles)):
        hx, hy = field_of(law, x - poles[nth, X], y - poles[nth, Y], poles[nth, CORE])
        across, down = across + poles[nth, CHARGE] * hx, down + poles[nth, CHARGE] * hy
    return across, down


@routine
def _looked_up(law: FieldLaw, dx: float, dy: float, core: float, what: int) -> float:
    """Inside the core, it is read at the core's rim."""
    if not max(abs(dx), abs(dy)) < law.reach:
        return 0.0
    share = 1.0
    if dx * dx + dy * dy < core * core:
        distance = math.sqrt(dx * dx + dy * dy)
        share = 1.0 if what == POTENTIAL else distance / core
        dx, dy = (dx * core / distance, dy * core / distance) if distance else (core, 0.0)
    x, y = dx + law.reach, dy + law.reach
    if not (0 <= x < 2 * law.reach and 0 <= y < 2 * law.reach):
        return 0.0
    return share * interpolated(law.table[what], int(x), int(y), x - int(x), y - int(y))


@helper
def interpolated(table: Floats, column: int, row: int, across: float, down: float) -> float:
    """So far across and down from an entry, toward the next."""
    left, top, one = np.uint64(column), np.uint64(row), np.uint64(1)
    upper = table[top, left] * (1 - across) + table[top, left + one] * across
    lower = table[top + one, left] * (1 - across) + table[top + one, left + one] * across
    return upper * (1 - down) + lower * down
