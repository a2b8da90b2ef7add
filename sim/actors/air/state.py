"""The air as plain data.

The world is tiled with blocks of 8×8 cells. Each connected part of a block's open cells is a node, so a thin wall
parts two nodes wherever it lies. Every value is a difference from calm outside air, which is all zeros.
"""

from typing import Annotated, Any

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from sim.base.errors import InputError
from sim.base.limits import MAX_CELLS
from sim.base.packing import checked, unpack

BLOCK = 8
PARTS = 3
"""The most nodes in a block. Air in any smaller part of it is calm, and goes nowhere."""
PER_SPEED = 4_096
"""The value of a face that is one cell a tick."""
TOP_SPEED = 4.0
LEAST_PRESSURE, MOST_PRESSURE = -1.0, 8.0
MOST_WARMTH = 100_000.0

NODE = np.dtype(
    [
        ("cells", "<i8"),  # a bit for each of its block's, in reading order
        ("pressure", "<f4"),  # in atmospheres
        ("warmth", "<f4"),  # in kelvin
        ("lack", "<f4"),  # the share of its oxygen that is gone
        ("vx", "<f4"),  # in cells a tick
        ("vy", "<f4"),
        ("pent", "<i4"),  # 1 while it holds pressure in a sealed cavity
    ]
)
FACES = np.dtype(("<i2", (2, BLOCK)))
"""The velocity through each cell of a block's right side, and of its bottom."""
SAVED_BLOCK = np.dtype([("column", "<i4"), ("row", "<i4"), ("nodes", NODE, PARTS), ("faces", FACES)])

BOUNDS = {
    "pressure": (LEAST_PRESSURE, MOST_PRESSURE),
    "warmth": (-MOST_WARMTH, MOST_WARMTH),
    "lack": (0, 1),
    "vx": (-2 * TOP_SPEED, 2 * TOP_SPEED),
    "vy": (-2 * TOP_SPEED, 2 * TOP_SPEED),
}


class AirState(Struct, frozen=True):
    """The blocks that are not calm."""

    count: Annotated[int, Meta(ge=1, le=MAX_CELLS // BLOCK**2 + 100_000)]
    data: bytes  # Zstandard: a `SAVED_BLOCK` each

    def unpacked(self) -> NDArray[Any]:
        return np.frombuffer(unpack(self.data), SAVED_BLOCK)

    def named_materials(self) -> dict[str, str]:
        return {}

    def check(self) -> None:
        fault = "the air is damaged, or is not of this count"
        checked(self.data, self.count * SAVED_BLOCK.itemsize, fault, ".data")
        nodes = self.unpacked()["nodes"]
        if not all(((nodes[name] >= low) & (nodes[name] <= high)).all() for name, (low, high) in BOUNDS.items()):
            raise InputError(fault, ".data")
