"""Finds the space round a cell, and whether it is sealed."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, room
from sim.cells.bounds import BY_MATERIAL, FLAG, Bounds
from sim.cells.cell import kind_at, material_at
from sim.cells.grid import STATIC, Grid, index, inside
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.world.record import WorldRecord, arena_of, grid_of, table
from sim.world.world import World

LARGEST_ROOM = 40_000
"""In cells. A larger space counts as open."""


def _fans(world: World) -> list[bool]:
    return [each.blows > 0 and each.kind == "static" for each in world.settings.materials.values()]


IS_FAN = Scratch("is fan", np.bool_, _fans, Bounds(BY_MATERIAL, FLAG))
_SEEN, _FOUND = Scratch("flood.seen", np.uint8), Scratch("flood.found", (np.int32, 2))
_WAITING = Scratch("flood.waiting", np.int32)


class Space(NamedTuple):
    cells: Array2D[np.int32]  # the x and y of each; of only some, if it is open. They are good until the next flood
    sealed: bool


@routine
def flood(world: WorldRecord, x: int, y: int, stops: int, most: int) -> Space:
    """Goes from side to side through the kinds under `stops`, and fans. The sky and open edges are ways out.

    It goes upward first, so it leaves the open air soon.
    """
    grid, arena, fans = grid_of(world), arena_of(world), table(world, IS_FAN)
    seen, found = room(arena, _SEEN, len(grid.state) // 8 + 1), room(arena, _FOUND, most + 4)
    waiting, total, left, sealed = room(arena, _WAITING, most + 4), 1, 1, True
    found[0, 0], found[0, 1], waiting[0] = x, y, 0
    _see(grid, seen, x, y)
    while left and sealed:
        left -= 1
        x, y = signed(found[waiting[left], 0]), signed(found[waiting[left], 1])
        for to_x, to_y in ((x, y + 1), (x - 1, y), (x + 1, y), (x, y - 1)):
            kind = kind_at(grid, to_x, to_y)
            if not inside(grid, to_x, to_y):
                sealed &= to_y >= 0 and kind == STATIC
            elif (kind < stops or fans[material_at(grid, to_x, to_y)]) and _see(grid, seen, to_x, to_y):
                found[total, 0], found[total, 1], waiting[left] = to_x, to_y, total
                total, left = total + 1, left + 1
        sealed &= total <= most
    for nth in range(total):
        seen[index(grid, signed(found[nth, 0]), signed(found[nth, 1])) >> 3] = 0
    return Space(found[:total], sealed)


@helper
def _see(grid: Grid, seen: NDArray[np.uint8], x: int, y: int) -> bool:
    """False if it has been seen before."""
    at, bit = index(grid, x, y) >> 3, 1 << (x & 7)
    is_new = not seen[at] & bit
    seen[at] |= bit
    return is_new
