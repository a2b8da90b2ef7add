"""Fuel in bodies. Their cells burn as those of the grid do, and `debris` takes away the ones that are spent."""

import numpy as np

from sim.actors.bodies.body import Body
from sim.actors.bodies.lattice import Lattice, WarmCells, can_lose_cells, lattice_of, made_of, unpacked, warmed
from sim.actors.bodies.sprite import fresh_grain
from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import AIR, FIRE, Grid, within
from sim.jit.arrays import Array2D
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, kernel, routine
from sim.model.version import Trait
from sim.physics.air.blocks import air_of
from sim.physics.burning import LIT, SPENT
from sim.physics.heat.bodies import EVERY, cell_under, due, holds
from sim.physics.heat.contact import SIDES, decoded
from sim.physics.heat.hot_tiles import HeatScope, heat_scope
from sim.rules.fire import flames
from sim.rules.fire.breathing import STARVED, Breath, breath_at, inhale, vigour_in
from sim.rules.fire.combustion import (
    BurnRules,
    bathes,
    burn_rate,
    burn_rules,
    charred,
    flame_heated,
    flares,
    fraction,
    is_air,
    is_alight,
    self_heated,
    strength,
    used,
)
from sim.world.record import (
    WorldRecord,
    grid_of,
)
from sim.world.turn import Turn
from sim.world.world import World


def flammable(world: World) -> list[Body]:
    """The bodies whose turn it is, and that can lose cells to fire."""
    if not (bodies := due(world)) or not world.settings.has("debris", Trait.RESHAPES):
        return []
    known, shaped = world.settings.materials, (body for body in bodies if can_lose_cells(body, world.settings))
    return [body for body in shaped if any(known[name].flammability for name in made_of(body))]


def burn(turn: Turn, body: Body) -> None:
    world = turn.world
    if not body.bounds.clipped(world.window).empty:
        lattice, cells = lattice_of(body, world.settings.materials), unpacked(body)
        shades = body.sprite.planes.shades if body.sprite else fresh_grain(cells.shape)
        if _burn(turn.record(), lattice, shades, cells, world.settings.has("fire", Trait.BREATHES)):
            world.bodies.set_warmth(body.name, warmed(cells))


@kernel
def _burn(world: WorldRecord, lattice: Lattice, shades: Array2D[np.uint8], cells: WarmCells, chars: bool) -> bool:
    """Returns whether any cell changed. Unlit cells take their heat first, so fire crosses one cell a turn at most."""
    scope, rules = heat_scope(world), burn_rules(world)
    grid = grid_of(world)
    changed = False
    for lighting in range(2):
        for row in range(cells.shape[0]):
            for column in range(cells.shape[1]):
                cell, material = cells[row, column], lattice.ids[row, column]
                buried = rules.fuels[material].needs_air and _is_buried(lattice, cells, row, column)
                if rules.fuels[material].catching and cell.burn != LIT | SPENT and not buried:
                    before, shade = (cell.temperature, cell.burn), signed(shades[row, column])
                    luck = scramble(
                        rules.dice ^ (lighting << 60 | int(lattice.x + lattice.y) << 32 | row << 16 | column)
                    )
                    if lighting:
                        _smoulder(world, scope, rules, lattice, cells, row, column, shade, chars, luck)
                    elif not cell.burn & LIT:
                        flame, sources = _flames_round(grid, scope, rules, lattice, cells, row, column)
                        if sources:
                            now, power = decoded(cell.temperature, scope.table[material]), 2 * fraction(luck, 0)
                            cell.temperature = flame_heated(
                                rules, rules.fuels[material], shade, now, flame, power * sources * EVERY
                            )
                    changed |= before != (cell.temperature, cell.burn)
    return changed


@helper
def _is_buried(lattice: Lattice, cells: WarmCells, row: int, column: int) -> bool:
    """Whether a cell has no air, and is not alight."""
    for dx, dy in SIDES:
        if not holds(lattice, row + dy, column + dx) or cells[row + dy, column + dx].burn == LIT | SPENT:
            return False
    return not cells[row, column].burn & LIT


@routine
def _flames_round(
    grid: Grid, scope: HeatScope, rules: BurnRules, lattice: Lattice, cells: WarmCells, row: int, column: int
) -> tuple[int, float]:
    """The hottest flame beside a cell, and how many strong ones that comes to, in the body and in the grid."""
    hottest, sources = 0, 0.0
    for nth in range(9):
        to_row, to_column, material, temperature = row + nth // 3 - 1, column + nth % 3 - 1, 0, 0
        if holds(lattice, to_row, to_column):
            if cells[to_row, to_column].burn & LIT:
                material, temperature = (
                    signed(lattice.ids[to_row, to_column]),
                    signed(cells[to_row, to_column].temperature),
                )
        elif nth & 1:
            x, y = cell_under(lattice, to_row, to_column)
            if within(scope, x, y) and (
                kind_at(grid, x, y) == FIRE or grid.narrow[rules.slot, place(grid, x, y)] & LIT
            ):
                material, temperature = material_at(grid, x, y), signed(grid.wide[scope.slot, place(grid, x, y)])
        if material:
            hottest = max(hottest, rules.fuels[material].flame)
            sources += strength(rules, rules.fuels[material], temperature)
    return hottest, sources


@helper
def _smoulder(
    world: WorldRecord,
    scope: HeatScope,
    rules: BurnRules,
    lattice: Lattice,
    cells: WarmCells,
    row: int,
    column: int,
    shade: int,
    chars: bool,
    luck: int,
) -> None:
    """A spent cell that has yet to be taken away lets air through, and its flames die down."""
    cell, material = cells[row, column], signed(lattice.ids[row, column])
    fuel, burn, temperature = rules.fuels[material], signed(cell.burn), decoded(cell.temperature, scope.table[material])
    grid, breath, vent_x, vent_y, bathed = grid_of(world), Breath(0.0, 0, 0, 0.0), -1, -1, False
    for dx, dy in SIDES:
        if not holds(lattice, row + dy, column + dx) or cells[row + dy, column + dx].burn == LIT | SPENT:
            x, y = cell_under(lattice, row + dy, column + dx)
            bathed |= chars and within(scope, x, y) and bathes(grid, scope.slot, fuel, x, y)
            if within(scope, x, y) and is_air(rules, kind_at(grid, x, y)):
                breath = breath_at(air_of(world), x, y) if rules.breathes else Breath(1.0, x, y, 0.0)
                if kind_at(grid, x, y) == AIR:
                    vent_x, vent_y = x, y
    if is_alight(rules, fuel, shade, temperature, burn, breath.oxygen > STARVED):
        power = (
            strength(rules, fuel, temperature)
            * EVERY
            * (vigour_in(breath) if fuel.needs_air and rules.breathes else 1.0)
        )
        spent = used(fuel, power * burn_rate(rules, shade), luck)
        cell.temperature, cell.burn = (
            self_heated(rules, fuel, temperature, EVERY),
            LIT | min((burn & SPENT) + spent, SPENT),
        )
        inhale(world, breath, fuel.demand * rules.breathes, spent)
        if flares(power, luck):
            flames.flare(grid, scope, rules, vent_x, vent_y, grid.materials[material].burns_to, luck)
    else:
        cell.burn = charred(fuel, temperature, burn & SPENT, EVERY) if bathed else burn & SPENT
