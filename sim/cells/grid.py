"""How cells lie in memory.

Each plane is one flat array of rows, with a margin all round so that rules never test for the edge: the margin is wall
on a closed side and air on an open one.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.properties import PROPERTIES
from sim.jit.arrays import Array2D, Array3D
from sim.jit.kernel import helper

# How far from a cell a rule may look or move in one tick. Waking and threading both depend on these.
REACH_X = 32
REACH_Y = 8

MARGIN_X = 128
MARGIN_Y = 16

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

# `state` holds a cell's kind in its low bits, and above them five bits of memory for the rule that moves that kind.
AIR, GAS, FIRE, LIQUID, POWDER, STATIC = range(6)
KIND_BITS = 3
KIND_MASK = (1 << KIND_BITS) - 1
MEMORY_MASK = 0xFF ^ KIND_MASK

# `weight` ranks loose matter by density. Nothing sinks through a wall.
WALL_WEIGHT = 255

# `matter` holds material (8 bits), shade (4) and amount (20). Air is 0, and only liquid is ever part full.
MATERIAL_MASK = 0xFF
SHADE_SHIFT = 8
SHADES = 16
AMOUNT_SHIFT = 12
FULL = 4096
MAX_AMOUNT = (1 << 20) - 1
IDENTITY = (1 << AMOUNT_SHIFT) - 1  # all but the amount
UNSHADED = 0xFFFFFFFF ^ (SHADES - 1) << SHADE_SHIFT

# Marks last for one tick. A MOVED cell has had its turn; a RESTLESS one only keeps its surroundings awake.
MOVED, RESTLESS = range(2)

# Sleep is tracked in tiles 64 cells wide and a band tall.
BAND = 8

# Each reader of `touched` clears its own flag.
CHUNK = 64
REPAINT, RECORD, TERRAIN = 1, 2, 4


Box = tuple[int, int, int, int]
"""The left, top, right and bottom of a rectangle."""


class Grid(NamedTuple):
    """Every array of a world, as kernels receive it."""

    weight: NDArray[np.uint8]
    state: NDArray[np.uint8]
    matter: NDArray[np.uint32]
    narrow: Array2D[np.uint16]  # [layer, cell]: the optional layers, which travel with matter
    wide: Array2D[np.uint32]
    marks: Array3D[np.int64]  # [mark, column, row]: a bit a cell
    awake: Array2D[np.uint8]  # [column, band]. Band 0 lies in the margin, and says whether any of the column is awake
    touched: Array2D[np.uint8]  # [chunk row, chunk column], without the margin
    materials: Annotated[NDArray[Any], PROPERTIES]  # a record of properties for each material id
    seen: NDArray[np.uint8]  # whether each material id may be in the world
    width: int
    height: int
    pitch: int


@helper
def index(grid: Grid, x: int, y: int) -> int:
    """Where the cell at (x, y) is in each plane."""
    return (y + MARGIN_Y) * grid.pitch + x + MARGIN_X


@helper
def inside(grid: Grid, x: int, y: int) -> bool:
    return (x >= 0) & (x < grid.width) & (y >= 0) & (y < grid.height)


@helper
def within(bounds: Any, x: int, y: int) -> bool:
    """`bounds` is any record with a `left`, `top`, `right` and `bottom`."""
    return (x >= bounds.left) & (x < bounds.right) & (y >= bounds.top) & (y < bounds.bottom)
