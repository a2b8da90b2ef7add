"""Melting, boiling, condensing and freezing.

A cell stays at the temperature of the change while it takes in or gives out the difference in `latent_heat`, and gets
that back if the flow of heat turns round first.
"""

from sim.cells.cell import amount_at, convert, kind_at, material_at, place, properties_at, weight_at
from sim.cells.grid import AMOUNT_SHIFT, FULL, GAS, LIQUID, MAX_AMOUNT, RESTLESS, STATIC, Grid, within
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, routine
from sim.physics.air.puffs import bubble_up
from sim.physics.burning import BURN
from sim.physics.converting import transform
from sim.physics.heat.contact import SIDES, decoded, encoded
from sim.physics.heat.hot_tiles import HeatScope, Places, note
from sim.physics.heat.table import UNBOUNDED, Thermal
from sim.physics.heat.units import PER_LATENT
from sim.physics.wisps import is_wisp
from sim.world.record import WorldRecord, find_slot, grid_of

_EXPANSION = 16.0  # the cells of air that boiling one cell makes up for, and that condensing it takes away
_BUBBLES = 0.08  # the chance a tick that a cell which is ready to boil does. Otherwise whole rows would go at once


@routine
def change_phases(world: WorldRecord, scope: HeatScope, cells: Places, slot: int, dice: int) -> int:
    """`slot` is that of `LATENT`. Returns how many cells changed only in their heat."""
    grid, gravity, changes = grid_of(world), world.gravity > 0, 0
    for nth in range(len(cells)):
        x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
        at, thermal, material = place(grid, x, y), scope.table[material_at(grid, x, y)], properties_at(grid, x, y)
        before = decoded(grid.wide[scope.slot, at], thermal), (signed(grid.narrow[slot, at]) ^ 0x8000) - 0x8000
        temperature, latent = absorbed(before[0], before[1], thermal)
        way = due(temperature, latent, thermal)
        product = material.heats_to if way > 0 else material.cools_to
        becomes, luck = grid.materials[product].kind, scramble(dice ^ (y << 20 | x))
        waits = way != 0 and becomes == GAS and luck >> 32 & 255 >= 256 * _BUBBLES
        if way and not waits and not (gravity and becomes == STATIC and _is_falling(grid, x, y)):
            change_phase(world, scope, x, y, product, temperature, luck)
        elif waits or (temperature, latent) != before:
            grid.wide[scope.slot, at], grid.narrow[slot, at] = encoded(temperature, thermal), latent & 0xFFFF
            note(grid, scope, x, y, before[0])
            changes += 1
    return changes


@routine
def absorbed(temperature: int, latent: int, thermal: Thermal) -> tuple[int, int]:
    """Shares a cell's heat between its temperature and its latent heat."""
    total = temperature + latent * PER_LATENT
    over = min((total - thermal.high) // PER_LATENT, thermal.to_heat) if total > thermal.high else 0
    under = min((thermal.low - total) // PER_LATENT, thermal.to_cool) if total < thermal.low else 0
    return max(total - (over - under) * PER_LATENT, 1), over - under


@helper
def due(temperature: int, latent: int, thermal: Thermal) -> int:
    """1 if a cell has all the heat that its hotter phase needs, -1 if it is ready for its colder one, and else 0."""
    heats = temperature > thermal.high and latent >= thermal.to_heat
    return 1 if heats else -1 if temperature < thermal.low and -latent >= thermal.to_cool else 0


@helper
def carried_over(temperature: int, old: Thermal, new: Thermal) -> int:
    """The temperature of what a cell has become. The heat that it had past the point of change is kept."""
    point = old.high if temperature > old.high else old.low
    return min(max(point + (temperature - point) * old.capacity // new.capacity, 1), UNBOUNDED >> 9)


@helper
def _is_falling(grid: Grid, x: int, y: int) -> bool:
    """Matter that set on its way down would hang in the air, and liquid that set at a brink would dam every slope."""
    weight, flows = weight_at(grid, x, y), kind_at(grid, x, y) == LIQUID and properties_at(grid, x, y).flow_distance > 0
    for dx in range(-1 if flows else 0, 2 if flows else 1):
        if weight_at(grid, x + dx, y + 1) < weight and (not dx or weight_at(grid, x + dx, y) < weight):
            return kind_at(grid, x, y) < STATIC
    return False


@routine
def change_phase(
    world: WorldRecord, scope: HeatScope, x: int, y: int, product: int, temperature: int, luck: int
) -> None:
    """Part of a cell boils to a whole one by chance, and sets to one if it is half full, which leaves ice flat."""
    grid = grid_of(world)
    old, needed, was_gas = scope.table[material_at(grid, x, y)], FULL // 2, kind_at(grid, x, y) == GAS
    if was_gas and is_wisp(grid, find_slot(world, BURN), x, y):
        convert(grid, x, y, 0)
        return
    if grid.materials[product].kind < LIQUID:
        needed = (luck & (FULL - 1)) + 1
    if grid.materials[product].kind != LIQUID and amount_at(grid, x, y) > FULL:
        _pass_on_surplus(grid, scope, x, y)
    transform(grid, x, y, product, amount_at(grid, x, y) >= needed)
    if was_gas != (kind_at(grid, x, y) == GAS):
        bubble_up(world, x, y, -_EXPANSION if was_gas else _EXPANSION)
    if material_at(grid, x, y):
        new = scope.table[product]
        grid.wide[scope.slot, place(grid, x, y)] = 0 if new.held else encoded(carried_over(temperature, old, new), new)


@helper
def _pass_on_surplus(grid: Grid, scope: HeatScope, x: int, y: int) -> None:
    """Only liquid can hold more than a cell's worth, so the rest goes to a neighbour like it."""
    surplus = amount_at(grid, x, y) - FULL
    for dx, dy in SIDES:
        to_x, to_y = x + dx, y + dy
        alike = within(scope, to_x, to_y) and material_at(grid, to_x, to_y) == material_at(grid, x, y)
        if alike and amount_at(grid, to_x, to_y) + surplus <= MAX_AMOUNT:
            grid.matter[place(grid, to_x, to_y)] += surplus << AMOUNT_SHIFT
            mark_cell(grid, RESTLESS, to_x, to_y)
            return
