"""What the steps of one tick of the air share."""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.base.units import TICKS_PER_SECOND
from sim.cells.layers import PER_KELVIN
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper
from sim.physics.air.blocks import WIND
from sim.world.record import WorldRecord, table

TALLY = np.dtype(
    [
        (name, np.float64)
        for name in (
            "capacity",  # its volume, or more if it is so thin that it would be unstable
            "outdoors",  # 0, `OUTDOORS` or `OUTSIDE`
            *("fan", "fan_x", "fan_y"),  # how much of it is fan, and that times the fan's velocity
            "gas",  # that flows in
            *("heat_weight", "heat", "lack_weight", "lack"),  # the weights of what it mixes with, and weighted sums
            *("area_x", "flow_x", "area_y", "flow_y"),
        )
    ]
)
"""What is gathered for one node in a tick."""
Tally = Any
OUTDOORS, OUTSIDE = 1, 2
"""Under the open sky, and beyond the edge of the world."""

BLOCK_VISIT = np.dtype([(name, np.int64) for name in ("block", "x", "y", "moves")])
"""A block and its corner. One that does not move is only there to be seen by its neighbours."""


class Visit(NamedTuple):
    blocks: Annotated[NDArray[Any], BLOCK_VISIT]  # in reading order
    tallies: Annotated[Array2D[Any], TALLY]  # [position in `blocks`, part]
    positions: NDArray[np.int32]  # by block. It means nothing for one that is not listed
    changed: NDArray[np.uint8]  # by block, for the next tick


class Climate(NamedTuple):
    """In cells and ticks."""

    wind: float
    gravity: float
    ambient: float  # in kelvin
    drag: float


@helper
def climate_of(world: WorldRecord, drag: float) -> Climate:
    return Climate(table(world, WIND)[0], world.gravity / TICKS_PER_SECOND**2, world.ambient / PER_KELVIN, drag)


@helper
def toward_zero(value: float, step: float) -> float:
    return value - min(max(value, -step), step)
