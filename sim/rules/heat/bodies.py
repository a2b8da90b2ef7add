"""Heat in rigid bodies. Their cells conduct among themselves, and trade heat with the cells of the grid beside them.

A body has its turn every `EVERY` ticks, and does that many ticks' work in it.
"""

from functools import partial
from typing import Any

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import Lattice, WarmCells, lattice_of, unpacked, warmed
from sim.cells.cell import material_at, place
from sim.cells.grid import Grid, within
from sim.cells.layers import TEMPERATURE
from sim.jit.kernel import helper, kernel, routine
from sim.physics.heat.bodies import EVERY, cell_under, due, holds, is_exposed, is_warm
from sim.physics.heat.contact import SIDES, capacity_of, conductance, decoded, encoded, exchanged, fill_of
from sim.physics.heat.hot_tiles import HeatScope, count_down, heat_scope, note
from sim.physics.heat.table import Thermal
from sim.rules.heat.phases import absorbed
from sim.world.record import (
    WorldRecord,
    grid_of,
)
from sim.world.stage import Entry
from sim.world.turn import Turn


def trade_heat(turn: Turn, entry: Entry, one_way: bool = False) -> None:
    """Gives the bodies their turn, and then the cells. With `one_way`, a body's cells give heat without losing it."""
    world = turn.world
    if bodies := world.bodies.all():
        world.conducting += sum(1 for body in bodies if body.warmth and not body.warmth.steady)
        if TEMPERATURE in world.cells.slots or any(is_warm(world, body) for body in due(world)):
            for body in due(world):
                _exchange_with(turn, body, one_way)
    turn.call(entry)


lend_heat = partial(trade_heat, one_way=True)


def _exchange_with(turn: Turn, body: Body, one_way: bool) -> None:
    world = turn.world
    if is_exposed(world, body) and not body.bounds.clipped(world.window).empty:
        lattice = lattice_of(body, world.settings.materials)
        cells = unpacked(body)
        before = cells.tobytes()
        gave = _exchange(turn.record(), lattice, cells, one_way)
        changed = bool(gave) or cells.tobytes() != before
        if changed or (body.warmth and not body.warmth.steady):
            world.bodies.set_warmth(body.name, warmed(cells, steady=not changed))


@kernel
def _exchange(world: WorldRecord, lattice: Lattice, cells: WarmCells, one_way: bool) -> int:
    """Returns how many cells of the grid it changed."""
    scope = heat_scope(world)
    grid = grid_of(world)
    count_down(world, scope)
    (height, width), changes = lattice.ids.shape, 0
    for colour in range(2):
        for row in range(height):
            for column in range((row + colour) & 1, width, 2):
                for dx, dy in SIDES:
                    if not lattice.ids[row, column]:
                        break
                    cell, own = cells[row, column], scope.table[lattice.ids[row, column]]
                    if not holds(lattice, row + dy, column + dx):
                        x, y = cell_under(lattice, row + dy, column + dx)
                        changes += within(scope, x, y) and touch_grid(grid, scope, x, y, cell, own, one_way)
                    elif colour == 0 and _differs(lattice, cells, row, column, dx, dy):
                        near, other = cells[row + dy, column + dx], scope.table[lattice.ids[row + dy, column + dx]]
                        contact = EVERY * conductance(own, other, False)
                        near.temperature = touch(cell, own, near.temperature, other, 1.0, contact, one_way)
    for row in range(height):
        for column in range(width):
            if lattice.ids[row, column]:
                absorb(cells[row, column], scope.table[lattice.ids[row, column]])
    return changes


@helper
def absorb(cell: Any, own: Thermal) -> None:
    """Shares a cell's heat between its temperature and its latent heat."""
    if cell.temperature or own.blank != own.fresh or cell.latent:
        temperature, cell.latent = absorbed(decoded(cell.temperature, own), cell.latent, own)
        cell.temperature = encoded(temperature, own)


@helper
def _differs(lattice: Lattice, cells: WarmCells, row: int, column: int, dx: int, dy: int) -> bool:
    unlike = lattice.ids[row, column] != lattice.ids[row + dy, column + dx]
    return unlike or cells[row, column].temperature != cells[row + dy, column + dx].temperature


@helper
def touch_grid(grid: Grid, scope: HeatScope, x: int, y: int, cell: Any, own: Thermal, one_way: bool) -> bool:
    material, at = material_at(grid, x, y), place(grid, x, y)
    other, before = scope.table[material], grid.wide[scope.slot, at]
    fill = fill_of(grid.matter[at])
    contact = EVERY * min(fill, 1.0) * conductance(own, other, material == 0)
    after = touch(cell, own, before, other, fill, contact, one_way)
    if after != before:
        grid.wide[scope.slot, at] = after
        note(grid, scope, x, y, max(after, before))
    return after != before


@routine
def touch(cell: Any, own: Thermal, stored: int, other: Thermal, fill: float, contact: float, one_way: bool) -> int:
    """Changes a body's cell, and returns what is then stored for the one that it touches."""
    mine, theirs = decoded(cell.temperature, own), decoded(stored, other)
    my_capacity, their_capacity = capacity_of(own, 1.0), capacity_of(other, fill)
    if mine > theirs:
        mine, after = exchanged(mine, 0 if one_way else my_capacity, theirs, their_capacity, contact)
    else:
        after, mine = exchanged(theirs, 0 if one_way else their_capacity, mine, my_capacity, contact)
    cell.temperature = encoded(mine, own)
    return encoded(after, other) if after != theirs else int(stored)
