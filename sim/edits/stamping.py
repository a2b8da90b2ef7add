"""What a painting does to one tile, in the compiled core."""

from typing import NamedTuple

from sim.cells.cell import kind_at, material_at, place
from sim.cells.filling import Ids, Where, fill
from sim.cells.grid import POWDER, Grid
from sim.cells.layers import ART, MOISTURE, NO_SLOT
from sim.jit.kernel import helper, kernel
from sim.physics.heat.assignment import AT_ONCE, heat_cells
from sim.physics.moisture import CAPACITIES
from sim.world.record import WorldRecord, find_slot, grid_of, slot, table

EVERYTHING = -1


class Style(NamedTuple):
    over: int  # the only material that may be painted over, or `EVERYTHING`
    keep_air: bool
    keep_art: bool  # on cells that stay solid
    temperature: int  # as `TEMPERATURE` holds it, or 0 for the material's own
    moisture: float  # as a share of each grain's capacity


@kernel
def stamp(world: WorldRecord, left: int, top: int, where: Where, ids: Ids, style: Style) -> None:
    """The tile lies in the world. `where` is left holding the cells that were painted."""
    grid, art = grid_of(world), find_slot(world, ART) if style.keep_art else NO_SLOT
    narrow(grid, left, top, where, style)
    world.woken += fill(grid, left, top, where, ids, world.tick, art)
    if art != NO_SLOT:
        _strip_fluids(grid, left, top, where, art)
    if style.temperature:
        heat_cells(world, left, top, where, style.temperature, AT_ONCE)
    if style.moisture:
        _dampen(world, left, top, where, style.moisture)


@kernel
def narrow(grid: Grid, left: int, top: int, where: Where, style: Style) -> None:
    """Leaves in `where` the cells whose present material may be painted over."""
    if style.over != EVERYTHING or style.keep_air:
        for row in range(where.shape[0]):
            for column in range(where.shape[1]):
                present = material_at(grid, left + column, top + row)
                where[row, column] &= style.over in (EVERYTHING, present) and not (style.keep_air and present == 0)


@helper
def _dampen(world: WorldRecord, left: int, top: int, where: Where, share: float) -> None:
    moisture = slot(world, MOISTURE)
    grid, capacities = grid_of(world), table(world, CAPACITIES)
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            if where[row, column]:
                x, y = left + column, top + row
                grid.narrow[moisture, place(grid, x, y)] = int(share * capacities[material_at(grid, x, y)] + 0.5)


@helper
def _strip_fluids(grid: Grid, left: int, top: int, where: Where, art: int) -> None:
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            if where[row, column] and kind_at(grid, left + column, top + row) < POWDER:
                grid.wide[art, place(grid, left + column, top + row)] = 0
