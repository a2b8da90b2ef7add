"""What other rules give to the air. They run before it, and it takes all their puffs in the same tick."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, appended, room
from sim.cells.cell import kind_at
from sim.cells.grid import LIQUID, inside
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import air_of, flows
from sim.world.record import WorldRecord, arena_of, grid_of

PUFF = np.dtype([("x", np.int64), ("y", np.int64), *((name, np.float64) for name in ("gas", "lack", "vx", "vy"))])
"""Gas that is added and oxygen that is taken, both in cells of air, and a gust in cells a tick."""

_PUFFS, _TOTAL = Scratch("air.puffs", PUFF), Scratch("air.puff total", np.int64)


@routine
def puff(world: WorldRecord, x: int, y: int, gas: float, lack: float, vx: float, vy: float) -> None:
    """The cell is open. Nothing comes of it if the air is still."""
    if flows(air_of(world)) and inside(grid_of(world), x, y):
        arena = arena_of(world)
        nth = appended(arena, _PUFFS, room(arena, _TOTAL, 1), 0)
        new = room(arena, _PUFFS)[nth]
        new.x, new.y, new.gas, new.lack, new.vx, new.vy = x, y, gas, lack, vx, vy


@routine
def bubble_up(world: WorldRecord, x: int, y: int, gas: float) -> None:
    """Gives gas to the air over the liquid that a cell lies in."""
    if not flows(air_of(world)):
        return
    grid, row, surface = grid_of(world), y - 1, y - (kind_at(grid_of(world), x, y) >= LIQUID)
    while row >= 0 and kind_at(grid, x, row) <= LIQUID and y - row < 256:
        if kind_at(grid, x, row) == LIQUID:
            surface = row - 1
        elif surface - row >= 8:  # so much is no bubble
            break
        row -= 1
    if surface >= 0 and kind_at(grid, x, surface) < LIQUID:
        puff(world, x, surface, gas, 0.0, 0.0, 0.0)


@helper
def take_puffs(world: WorldRecord) -> NDArray[Any]:
    total = room(arena_of(world), _TOTAL, 1)
    puffs, total[0] = room(arena_of(world), _PUFFS)[: total[0]], 0
    return puffs
