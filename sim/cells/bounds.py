"""What an array may hold if a level file brings it. Kernels check no index, so a game's runtime refuses all else."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from sim.cells.grid import AIR, STATIC

Interval = tuple[float, float]


class Ids(NamedTuple):
    """Ids of materials."""

    kinds: tuple[int, ...] = tuple(range(AIR, STATIC + 1))
    least: int = 0  # those under 0 have a meaning of their own


class RowOf(NamedTuple):
    """Indices into another `Scratch`."""

    array: Any
    least: int = 0


Values = Interval | Ids | RowOf


class Rows(NamedTuple):
    least: int
    most: int
    per_material: int = 0  # the power of the number of materials that there must at least be, if not 0


class Bounds(NamedTuple):
    rows: Rows
    values: Values | Mapping[str, Values]  # of every field, or of each


ONE, BY_MATERIAL, BY_PAIR = Rows(1, 1), Rows(1, 256, 1), Rows(1, 256 * 256, 2)
FLAG, ANY = (0, 1), (-(2.0**64), 2.0**64)


def up_to(most: int) -> Rows:
    return Rows(0, most)


def some_of(*kinds: int) -> Bounds:
    """A list of materials, which are of these kinds if any are given."""
    return Bounds(up_to(512), Ids(kinds) if kinds else Ids())
