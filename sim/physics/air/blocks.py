"""The air as kernels receive it, and what it is like at a cell."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.air import COLUMNS_BESIDE, ROWS_ABOVE
from sim.actors.air.state import BLOCK, NODE, PARTS, TOP_SPEED
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch
from sim.cells.bounds import ONE, Bounds
from sim.jit.arrays import Array2D, Array3D
from sim.jit.kernel import helper, routine
from sim.jit.pointers import array_at
from sim.world.record import WorldRecord, table
from sim.world.world import World

Node = Any
"""A record of `NODE`."""
NO_NODE = -1

WIND = Scratch(
    "air.wind", np.float64, lambda world: [world.settings.wind / TICKS_PER_SECOND], Bounds(ONE, (-TOP_SPEED, TOP_SPEED))
)
"""The scene's, in cells a tick."""


class Atmosphere(NamedTuple):
    """The arrays of `Air`. They are empty unless air flows."""

    nodes: Annotated[Array2D[Any], NODE]  # [part, block]
    faces: Array3D[np.int16]
    stirred: NDArray[np.uint8]
    total: NDArray[np.int64]
    columns: int
    rows: int
    pitch: int


def _places(world: World) -> list[int]:
    air = world.air
    arrays = air.nodes, air.faces, air.stirred, air.total
    return [*(each.ctypes.data for each in arrays), len(air.stirred), air.columns, air.rows, air.pitch]


PLACES = Scratch("air.places", np.int64, _places, lasting=True)


@routine
def air_of(world: WorldRecord) -> Atmosphere:
    places = table(world, PLACES)
    return Atmosphere(
        array_at(places[0], NODE, (PARTS, places[4])),
        array_at(places[1], np.int16, (places[4], 2, BLOCK)),
        array_at(places[2], np.uint8, (places[4],)),
        array_at(places[3], np.int64, (1,)),
        places[5],
        places[6],
        places[7],
    )


@helper
def flows(air: Atmosphere) -> bool:
    return len(air.stirred) > 0


@helper
def block_at(air: Atmosphere, x: int, y: int) -> int:
    """The cell lies within a block of the world."""
    return ((y >> 3) + ROWS_ABOVE) * air.pitch + (x >> 3) + COLUMNS_BESIDE


@helper
def corner_of(air: Atmosphere, block: int) -> tuple[int, int]:
    row, column = divmod(block, air.pitch)
    return (column - COLUMNS_BESIDE) * BLOCK, (row - ROWS_ABOVE) * BLOCK


@helper
def bit_at(x: int, y: int) -> int:
    return 1 << ((y & 7) << 3 | x & 7)


@helper
def part_with(air: Atmosphere, block: int, cells: int) -> int:
    """The first of a block's nodes that has any of some cells, or `NO_NODE`."""
    for part in range(PARTS):
        if air.nodes[part, block].cells & cells:
            return part
    return NO_NODE


@helper
def is_calm_at(air: Atmosphere, x: int, y: int) -> bool:
    """Where it is, the cells of the nodes may be out of date."""
    known = air.total[0] and 0 <= x < air.columns * BLOCK and 0 <= y < air.rows * BLOCK
    return not (known and air.stirred[block_at(air, x, y)])


class Sample(NamedTuple):
    found: bool  # false for a cell that was not open when the air last moved
    pressure: float
    lack: float
    vx: float
    vy: float


@routine
def sample(air: Atmosphere, x: int, y: int) -> Sample:
    if is_calm_at(air, x, y):
        return Sample(True, 0.0, 0.0, 0.0, 0.0)
    part = part_with(air, block_at(air, x, y), bit_at(x, y))
    if part == NO_NODE:
        return Sample(False, 0.0, 0.0, 0.0, 0.0)
    node = air.nodes[part, block_at(air, x, y)]
    return Sample(True, np.float64(node.pressure), np.float64(node.lack), np.float64(node.vx), np.float64(node.vy))
