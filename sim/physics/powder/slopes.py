"""Where a grain lies too steeply to stay.

A slope is a staircase. Each material has a straight line at its angle of repose, rounded to cells, which gives every
row of the world the narrowest tread that can stand there. The rounding errors cancel from row to row, so any angle can
be met and a long slope is straight.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds
from sim.cells.cell import kind_at, material_at, properties_at
from sim.cells.grid import MARGIN_Y, REACH_Y, STATIC, Grid
from sim.jit.kernel import helper, routine
from sim.physics.powder.clearance import gives_way_at
from sim.world.world import World

Treads = NDArray[np.int64]
"""For each material id, how far its slope runs across for each row down, in units of 1/`CELL`."""

CELL = 256
_LONGEST_TREAD = 12


def _treads(world: World) -> Treads:
    degrees = np.array(world.settings.materials.column("repose_degrees"))
    return np.rint(CELL / np.tan(np.radians(degrees))).astype(np.int64)


TREADS = Scratch("treads", np.int64, _treads, Bounds(BY_MATERIAL, (CELL // _LONGEST_TREAD, CELL * _LONGEST_TREAD)))


@routine
def overhangs(grid: Grid, treads: Treads, material: int, x: int, y: int, side: int) -> bool:
    """Whether a grain at (x, y) would have a clear way, on one side, to a place below its slope."""
    weight = grid.materials[material].weight
    if not gives_way_at(grid, x + side, y, weight):
        return False
    run, rise = _stair(_tread_on(grid, treads[material], x, y + 1), y)
    for distance in range(1, run + 1):
        if not gives_way_at(grid, x + side * distance, y, weight):
            break
        depth = 0
        while depth < rise and gives_way_at(grid, x + side * distance, y + depth + 1, weight):
            depth += 1
        if depth == rise:
            return True
    return False


@helper
def _tread_on(grid: Grid, tread: int, x: int, y: int) -> int:
    """A slippery floor holds a grain only up to its own angle of friction."""
    if kind_at(grid, x, y) != STATIC or material_at(grid, x, y) == 0:
        return tread
    return max(tread, int(CELL / max(properties_at(grid, x, y).friction, 1 / _LONGEST_TREAD)))


@helper
def _stair(tread: int, y: int) -> tuple[int, int]:
    """The run and rise of the step that starts in a row."""
    start = (y + MARGIN_Y) * tread % CELL
    if tread >= CELL:
        return (start + tread) // CELL, 1
    return 1, min((CELL - start + tread - 1) // tread, REACH_Y)
