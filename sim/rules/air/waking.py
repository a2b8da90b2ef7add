"""Chooses the blocks that a tick visits: those that have changed, or whose cells have, and their neighbours."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, PARTS
from sim.cells.arena import Scratch, room, shaped
from sim.cells.grid import MARGIN_X, MARGIN_Y, Grid
from sim.cells.layers import TEMPERATURE
from sim.jit.bits import first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load, store
from sim.physics.air.blocks import WIND, Atmosphere, block_at, corner_of
from sim.physics.heat.hot_tiles import Places, heat_countdown, is_quiet, warm_tiles
from sim.rules.air.sky import follow_sky
from sim.rules.air.surfaces import FANS, warm_surfaces
from sim.rules.air.visit import BLOCK_VISIT, TALLY, Visit
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of, is_asleep, present, table

# These are only a cache: whatever loses them also wakes the whole world.
_CHANGED, _MOVING = Scratch("air.changed", np.uint8), Scratch("air.moving", np.uint8)
_POSITIONS, _BLOCKS = Scratch("air.positions", np.int32), Scratch("air.blocks", BLOCK_VISIT)
_TALLIES, _FLAGS = Scratch("air.tallies", TALLY), Scratch("air.flags", np.bool_)
_VISITED, _SKY_KNOWN = range(2)


@routine
def wake_blocks(world: WorldRecord, air: Atmosphere, puffs: NDArray[Any]) -> bool:
    """Adds to the blocks that have changed. False if there are certainly none."""
    flags = room(arena_of(world), _FLAGS, 2)
    if is_quiet(world) and not (flags[_VISITED] or len(puffs)):
        return False
    driven, tiles = table(world, WIND)[0] != 0 or len(present(world, table(world, FANS))) > 0, warm_tiles(world)
    if not (air.total[0] or driven or len(tiles) or len(puffs) or flags[_VISITED]):
        flags[_SKY_KNOWN] &= is_asleep(world)
        return False
    grid, changed = grid_of(world), room(arena_of(world), _CHANGED, len(air.stirred))
    follow_sky(world, air, changed, not flags[_SKY_KNOWN])
    flags[_SKY_KNOWN] = True
    _wake_by_cells(world, grid, air, changed, driven)
    _wake_by_heat(world, grid, air, changed, tiles)
    for each in puffs:
        changed[block_at(air, each.x, each.y)] = 1
    return True


@routine
def plan_visit(world: WorldRecord, air: Atmosphere) -> Visit:
    """A block beside a change moves, and one beside that is seen. It forgets the changes."""
    arena, start, stop = arena_of(world), air.pitch, block_at(air, 0, air.rows * BLOCK) + air.pitch
    changed, moving = room(arena, _CHANGED, len(air.stirred)), room(arena, _MOVING, len(air.stirred))
    positions, total = room(arena, _POSITIONS, len(air.stirred)), 0
    for at in range(start, stop, LANES):
        store(moving, at, -1, _with_neighbours(changed, at, air.pitch))
    changed[:] = 0
    for at in range(start, stop, LANES):
        near = _with_neighbours(moving, at, air.pitch) != 0
        if near:
            blocks = room(arena, _BLOCKS, total + LANES)
            while near:
                block, near, each = at + first(near), rest(near), blocks[total]
                each.block, (each.x, each.y) = block, corner_of(air, block)
                each.moves = moving[block] != 0 and in_window(world, each.x, each.y)
                positions[block], total = total, total + (each.y <= air.rows * BLOCK)
    room(arena, _FLAGS)[_VISITED] = total > 0
    return Visit(room(arena, _BLOCKS)[:total], shaped(arena, _TALLIES, (total, PARTS)), positions, changed)


@helper
def in_window(world: WorldRecord, x: int, y: int) -> bool:
    """Whether any of the block with this corner is."""
    return world.left - BLOCK < x < world.right and world.top - BLOCK < y < world.bottom


@helper
def _with_neighbours(plane: NDArray[np.uint8], at: int, pitch: int) -> Any:
    return (
        load(plane, at) | load(plane, at - 1) | load(plane, at + 1) | load(plane, at - pitch) | load(plane, at + pitch)
    )


@helper
def _wake_by_cells(world: WorldRecord, grid: Grid, air: Atmosphere, changed: NDArray[np.uint8], driven: bool) -> None:
    """Calm air stays calm whatever its cells do, unless something drives it."""
    for x in range(0, world.width if air.total[0] or driven else 0, LANES):
        column = (x + MARGIN_X) // LANES
        warming = heat_countdown(world)[column]
        for row in range(air.rows if grid.awake[column, 0] or warming[0] else 0):
            if grid.awake[column, row + MARGIN_Y // BLOCK] or warming[row + MARGIN_Y // BLOCK]:
                at = block_at(air, x, row * BLOCK)
                blocks = -1 if driven else _with_neighbours(air.stirred, at, air.pitch) != 0
                store(changed, at, blocks & (1 << min(LANES // BLOCK, air.columns - x // BLOCK)) - 1, 1)


@helper
def _wake_by_heat(world: WorldRecord, grid: Grid, air: Atmosphere, changed: NDArray[np.uint8], tiles: Places) -> None:
    heat = find_slot(world, TEMPERATURE)
    for nth in range(len(tiles)):
        x, y = signed(tiles[nth, 0]), signed(tiles[nth, 1])
        cells = warm_surfaces(grid, heat, world.ambient, x, y)
        while cells:
            changed[block_at(air, x + first(cells), y)], cells = 1, cells & ~(0xFF << (first(cells) & -BLOCK))
