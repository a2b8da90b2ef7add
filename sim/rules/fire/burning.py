"""Fuel in the grid. It stays what it is while it burns, so burning oil flows and burning sawdust falls."""

from sim.cells.cell import amount_at, kind_at, material_at, place, properties_at
from sim.cells.grid import AIR, AMOUNT_SHIFT, FIRE, FULL, LIQUID, RESTLESS, SHADE_SHIFT, STATIC, Grid, within
from sim.cells.marks import mark_cell
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, routine
from sim.physics.burning import LIT, SPENT
from sim.physics.heat.contact import SIDES, decoded
from sim.physics.heat.hot_tiles import HeatScope, Places
from sim.rules.fire import flames
from sim.rules.fire.combustion import (
    BurnRules,
    ash_depth,
    burn_rate,
    flame_heated,
    flares,
    fraction,
    is_air,
    is_alight,
    self_heated,
    strength,
    used,
)

_HEAT, _SPREAD, _RISE = range(3)


@routine
def burn(grid: Grid, scope: HeatScope, rules: BurnRules, cells: Places, gravity: bool, crumbling: bool) -> int:
    """Each round is done for all cells before the next, so fire runs no faster one way than another.

    Static fuel leaves the grid only while `crumbling`. Returns how many cells of explosive are alight.
    """
    explosive = 0
    for turn in range(_RISE + gravity):
        for nth in range(len(cells)):
            x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
            luck, is_flame = scramble(rules.dice ^ (turn << 44 | y << 20 | x)), kind_at(grid, x, y) == FIRE
            if turn == _HEAT and is_flame:
                flames.age(grid, scope, rules, x, y, luck)
            elif turn == _HEAT:
                _smoulder(grid, scope, rules, x, y, luck)
            elif turn == _RISE:
                if is_flame:
                    flames.rise(grid, rules, x, y, luck)
            elif is_flame or grid.narrow[rules.slot, place(grid, x, y)] & LIT:
                explosive += not is_flame and properties_at(grid, x, y).blast_radius > 0
                spread(grid, scope, rules, x, y, luck, crumbling, (1.0, 1.0))
    return explosive


@routine
def _smoulder(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, luck: int) -> None:
    """Lights a cell or puts it out, and heats it and uses it up if it is alight."""
    at, material = place(grid, x, y), material_at(grid, x, y)
    fuel, before = rules.fuels[material], signed(grid.narrow[rules.slot, at])
    temperature = decoded(grid.wide[scope.slot, at], scope.table[material])
    shade, in_air = signed(grid.matter[at]) >> SHADE_SHIFT, is_in_air(grid, rules, x, y)
    if before == LIT | SPENT or is_alight(rules, fuel, shade, temperature, before, in_air):
        consume(grid, scope, rules, x, y, 1.0, luck)
    elif before & LIT:
        grid.narrow[rules.slot, at] = before & SPENT
        mark_cell(grid, RESTLESS, x, y)


@routine
def consume(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, vigour: float, luck: int) -> int:
    """A tick of a cell that is alight. Returns how much of it is used, out of `SPENT`."""
    at, material = place(grid, x, y), material_at(grid, x, y)
    fuel, temperature = rules.fuels[material], decoded(grid.wide[scope.slot, at], scope.table[material])
    power = strength(rules, fuel, temperature) * burn_rate(rules, signed(grid.matter[at]) >> SHADE_SHIFT)
    spent = burnt = used(fuel, power * vigour, luck)
    grid.wide[scope.slot, at] = self_heated(rules, fuel, temperature, 1)
    if kind_at(grid, x, y) == LIQUID:
        spent = _drain(grid, x, y, int(spent * (FULL / SPENT) + fraction(luck, 2)))
    grid.narrow[rules.slot, at] = LIT | min((signed(grid.narrow[rules.slot, at]) & SPENT) + spent, SPENT)
    mark_cell(grid, RESTLESS, x, y)
    return burnt


@routine
def is_in_air(grid: Grid, rules: BurnRules, x: int, y: int) -> bool:
    found = False
    for dx, dy in SIDES:
        steps = 1 + (ash_depth(grid, x, y, dx, dy) if rules.breathes else 0)
        found |= is_air(rules, kind_at(grid, x + steps * dx, y + steps * dy))
    return found


@helper
def _drain(grid: Grid, x: int, y: int, amount: int) -> int:
    """Liquid burns away by amount, since its cells are made and unmade as it levels. Returns `SPENT` for the last."""
    if amount >= amount_at(grid, x, y):
        return SPENT
    grid.matter[place(grid, x, y)] -= amount << AMOUNT_SHIFT
    return 0


@routine
def spread(
    grid: Grid,
    scope: HeatScope,
    rules: BurnRules,
    x: int,
    y: int,
    luck: int,
    crumbling: bool,
    leaning: tuple[float, float],
) -> None:
    """Heats the fuel round a flame or a lit cell, and sheds flames. `leaning` scales the heat to left and right."""
    at, material, fuel = place(grid, x, y), properties_at(grid, x, y), rules.fuels[material_at(grid, x, y)]
    power = strength(rules, fuel, signed(grid.wide[scope.slot, at]))
    for dx, dy in flames.AROUND:
        if rules.fuels[material_at(grid, x + dx, y + dy)].catching and within(scope, x + dx, y + dy):
            walled = dx and dy and kind_at(grid, x + dx, y) > FIRE and kind_at(grid, x, y + dy) > FIRE
            if not walled:
                lean = (leaning[0], 1.0, leaning[1])[dx + 1]
                _lick(grid, scope, rules, x + dx, y + dy, fuel.flame, power * 2 * fraction(luck, 0) * lean)
    if material.kind == FIRE or material.blast_radius:
        return
    if grid.narrow[rules.slot, at] != LIT | SPENT or (material.kind == STATIC and not crumbling):
        if flares(power, luck):
            dx, dy = SIDES[0 if kind_at(grid, x, y - 1) == AIR else luck >> 48 & 3]
            flames.flare(grid, scope, rules, x + dx, y + dy, material.burns_to, luck)
    elif material.residue and fraction(luck, 1) < material.residue_share:
        flames.leave(grid, scope, x, y, material.residue)
    else:
        flames.shed(grid, scope, rules, x, y, material.burns_to, luck)


@helper
def _lick(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, flame: int, power: float) -> None:
    at, material = place(grid, x, y), material_at(grid, x, y)
    if not grid.narrow[rules.slot, at] & LIT and (not rules.fuels[material].needs_air or is_in_air(grid, rules, x, y)):
        before, shade = (
            decoded(grid.wide[scope.slot, at], scope.table[material]),
            signed(grid.matter[at]) >> SHADE_SHIFT,
        )
        after = flame_heated(rules, rules.fuels[material], shade, before, flame, power)
        if after != before:
            grid.wide[scope.slot, at] = after
            mark_cell(grid, RESTLESS, x, y)
