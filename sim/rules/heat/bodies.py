"""Heat in rigid bodies. Their cells conduct among themselves, and trade heat with the cells of the grid beside them.

A body has its turn every `EVERY` ticks, and does that many ticks' work in it.
"""

import math
from typing import TYPE_CHECKING, Any

from numpy.typing import NDArray

from sim.bodies.body import Body
from sim.bodies.lattice import Lattice, lattice_of, unpacked, warmed
from sim.cells.cell import material_at, place
from sim.cells.grid import Grid, within
from sim.cells.layers import TEMPERATURE
from sim.compiled.kernel import helper, kernel, routine
from sim.rules.heat.contact import SIDES, capacity_of, conductance, decoded, encoded, exchanged, fill_of
from sim.rules.heat.phases import absorbed
from sim.rules.heat.survey import Scope, note
from sim.rules.heat.table import Thermal, restive, table_of

if TYPE_CHECKING:
    from sim.world import World

EVERY = 4


def due(world: "World") -> tuple[Body, ...]:
    """The bodies whose turn it is."""
    return world.bodies.all()[world.tick % EVERY :: EVERY]


def is_warm(world: "World", body: Body) -> bool:
    """Whether it is, or has to be made, other than ambient."""
    if body.warmth:
        return True
    return not world.cached(_restive_names).isdisjoint(body.sprite.materials if body.sprite else (body.material,))


def is_exposed(world: "World", body: Body) -> bool:
    """Whether it is warm, or near anything that is."""
    region = body.bounds.grown(1).clipped(world.cells.region)
    return is_warm(world, body) or (not region.empty and bool(world.cells.layer(TEMPERATURE)[region.slices].any()))


def exchange(world: "World", scope: Scope, body: Body, one_way: bool) -> None:
    if is_exposed(world, body) and not body.bounds.clipped(world.window).empty:
        lattice = lattice_of(body, world.settings.materials)
        cells = unpacked(body)
        before = cells.tobytes()
        gave = _exchange(world.cells.grid, scope, lattice, cells, one_way)
        changed = bool(gave) or cells.tobytes() != before
        if changed or (body.warmth and not body.warmth.steady):
            world.bodies.set_warmth(body.name, warmed(cells, steady=not changed))


def _restive_names(world: "World") -> frozenset[str]:
    names = world.settings.materials.names
    return frozenset(name for name, wanted in zip(names, restive(table_of(world)), strict=True) if wanted)


@helper
def holds(lattice: Lattice, row: int, column: int) -> bool:
    height, width = lattice.ids.shape
    return 0 <= row < height and 0 <= column < width and lattice.ids[row, column] != 0


@helper
def cell_under(lattice: Lattice, row: float, column: float) -> tuple[int, int]:
    """The world's cell under the centre of one of the lattice's, which may lie outside the body."""
    along, across = column + 0.5, row + 0.5
    x, y = (
        lattice.x + along * lattice.cos - across * lattice.sin,
        lattice.y + along * lattice.sin + across * lattice.cos,
    )
    return math.floor(x), math.floor(y)


@kernel
def _exchange(grid: Grid, scope: Scope, lattice: Lattice, cells: NDArray[Any], one_way: bool) -> int:
    """Returns how many cells of the grid it changed."""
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
                        changes += within(scope, x, y) and _touch_grid(grid, scope, x, y, cell, own, one_way)
                    elif colour == 0 and _differs(lattice, cells, row, column, dx, dy):
                        near, other = cells[row + dy, column + dx], scope.table[lattice.ids[row + dy, column + dx]]
                        contact = EVERY * conductance(own, other, False)
                        near.temperature = _touch(cell, own, near.temperature, other, 1.0, contact, one_way)
    for row in range(height):
        for column in range(width):
            cell, own = cells[row, column], scope.table[lattice.ids[row, column]]
            if lattice.ids[row, column] and (cell.temperature or own.blank != own.fresh or cell.latent):
                temperature, cell.latent = absorbed(decoded(cell.temperature, own), cell.latent, own)
                cell.temperature = encoded(temperature, own)
    return changes


@helper
def _differs(lattice: Lattice, cells: NDArray[Any], row: int, column: int, dx: int, dy: int) -> bool:
    unlike = lattice.ids[row, column] != lattice.ids[row + dy, column + dx]
    return unlike or cells[row, column].temperature != cells[row + dy, column + dx].temperature


@helper
def _touch_grid(grid: Grid, scope: Scope, x: int, y: int, cell: Any, own: Thermal, one_way: bool) -> bool:
    material, at = material_at(grid, x, y), place(grid, x, y)
    other, before = scope.table[material], grid.wide[scope.slot, at]
    fill = fill_of(grid.matter[at])
    contact = EVERY * min(fill, 1.0) * conductance(own, other, material == 0)
    after = _touch(cell, own, before, other, fill, contact, one_way)
    if after != before:
        grid.wide[scope.slot, at] = after
        note(grid, scope, x, y, max(after, before))
    return after != before


@routine
def _touch(cell: Any, own: Thermal, stored: int, other: Thermal, fill: float, contact: float, one_way: bool) -> int:
    """Changes a body's cell, and returns what is then stored for the one that it touches."""
    mine, theirs = decoded(cell.temperature, own), decoded(stored, other)
    my_capacity, their_capacity = capacity_of(own, 1.0), capacity_of(other, fill)
    if mine > theirs:
        mine, after = exchanged(mine, 0 if one_way else my_capacity, theirs, their_capacity, contact)
    else:
        after, mine = exchanged(theirs, 0 if one_way else their_capacity, mine, my_capacity, contact)
    cell.temperature = encoded(mine, own)
    return encoded(after, other) if after != theirs else int(stored)
