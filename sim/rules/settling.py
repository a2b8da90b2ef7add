"""Matter that lies still for its material's `settle_ticks` turns into its `settles_to`.

A cell that is counting keeps itself awake, so only awake tiles need a visit. A cell of liquid that is under half full
leaves nothing, which keeps the top of a slab flat.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import some_of
from sim.cells.cell import amount_at, properties_at
from sim.cells.grid import (
    BAND,
    FULL,
    MARGIN_X,
    MARGIN_Y,
    MOVED,
    RESTLESS,
    Box,
    Grid,
    index,
)
from sim.cells.layers import NO_SLOT, STILL_TICKS
from sim.cells.marks import mark
from sim.cells.span import materials
from sim.cells.sweep import Span
from sim.jit.bits import between, first, rest
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load, store
from sim.physics.converting import transform_warm
from sim.physics.heat.units import shared_slot
from sim.world.record import (
    WorldRecord,
    find_slot,
    grid_of,
    is_asleep,
    present,
    slot,
    table,
    window_of,
)
from sim.world.stage import stage
from sim.world.world import World


def _settlers(world: World) -> list[int]:
    known = world.settings.materials
    return [known.id_of(name) for name, material in known.items() if material.settles_to not in (None, name)]


_SETTLERS = Scratch("settlers", np.int64, _settlers, some_of())


@stage
def run(world: WorldRecord) -> None:
    if not is_asleep(world):
        settlers = present(world, table(world, _SETTLERS))
        if len(settlers) or find_slot(world, STILL_TICKS) != NO_SLOT:  # a count can outlast its material's `settles_to`
            counts = slot(world, STILL_TICKS)
            _settle(grid_of(world), window_of(world), settlers, counts, shared_slot(world))


@routine
def _settle(grid: Grid, box: Box, settlers: NDArray[np.int64], counts: int, heat: int) -> None:
    left, top, right, bottom = box
    for x in range(left - left % LANES, right, LANES):
        column = (x + MARGIN_X) // LANES
        for y in range(top, bottom if grid.awake[column, 0] else top):
            if grid.awake[column, (y + MARGIN_Y) // BAND]:
                window = Span(x, y, between(left - x, right - x))
                disturbed = grid.marks[MOVED, column, y + MARGIN_Y] | grid.marks[RESTLESS, column, y + MARGIN_Y]
                store(grid.narrow[counts], index(grid, x, y), window.cells & disturbed, 0)
                for material in settlers:
                    still = window.cells & ~disturbed & (materials(grid, window, 0, 0) == material)
                    _count(grid, x, y, still, counts, heat)
                    disturbed |= grid.marks[MOVED, column, y + MARGIN_Y]


@helper
def _count(grid: Grid, x: int, y: int, still: int, counts: int, heat: int) -> None:
    """Adds a tick to still cells of one material, and turns those whose time is up."""
    if still:
        at, material = index(grid, x, y), properties_at(grid, x + first(still), y)
        ticks = load(grid.narrow[counts], at) + 1
        store(grid.narrow[counts], at, still, ticks)
        mark(grid, RESTLESS, x, y, still)
        due = still & (ticks >= material.settle_ticks)
        while due:
            cell, due = x + first(due), rest(due)
            transform_warm(grid, cell, y, material.settles_to, 2 * amount_at(grid, cell, y) >= FULL, heat)
