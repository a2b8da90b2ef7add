"""Free flame: it rises, lives for its `burn_ticks` unless it is cooled first, and may leave smoke."""

from sim.cells.cell import kind_at, material_at, place, properties_at, swap, write
from sim.cells.grid import AIR, FIRE, GAS, MOVED, RESTLESS, SHADE_SHIFT, Grid, within
from sim.cells.marks import has_moved, mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.burning import SPENT
from sim.physics.heat.contact import SIDES
from sim.physics.heat.hot_tiles import HeatScope
from sim.rules.fire.combustion import BurnRules, fraction, self_heated, used

AROUND = (*SIDES, (-1, -1), (1, -1), (-1, 1), (1, 1))

_RISES, _LEANS = 0.85, 0.2  # the chances in a tick
_SHED_LIFE = 0.55  # the most of its life that a flame from a fuel has left


@routine
def shed(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, material: int, luck: int) -> None:
    """Makes a cell what a fuel `burns_to`. If that is a flame, it is a short-lived one."""
    write(grid, x, y, material, luck >> 60)
    mark_cell(grid, MOVED, x, y)
    if grid.materials[material].kind == FIRE:
        at, life = place(grid, x, y), fraction(luck, 3)
        grid.wide[scope.slot, at] = rules.fuels[material].flame
        grid.narrow[rules.slot, at] = int(SPENT * (1 - _SHED_LIFE * (0.15 + 0.85 * life * life)))


@routine
def flare(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, material: int, luck: int) -> None:
    """Puts a flame in a cell, if that is air."""
    if within(scope, x, y) and kind_at(grid, x, y) == AIR and grid.materials[material].kind == FIRE:
        shed(grid, scope, rules, x, y, material, luck)


@routine
def leave(grid: Grid, scope: HeatScope, x: int, y: int, material: int) -> None:
    """Makes a cell a residue, as hot as it was."""
    at = place(grid, x, y)
    temperature = grid.wide[scope.slot, at]
    write(grid, x, y, material, signed(grid.matter[at]) >> SHADE_SHIFT)
    grid.wide[scope.slot, at] = temperature if material else 0
    mark_cell(grid, MOVED, x, y)


@helper
def age(grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, luck: int) -> None:
    at, material, fuel = place(grid, x, y), properties_at(grid, x, y), rules.fuels[material_at(grid, x, y)]
    temperature = signed(grid.wide[scope.slot, at])
    spent = (signed(grid.narrow[rules.slot, at]) & SPENT) + used(fuel, 1.0, luck)
    if spent >= SPENT or (temperature <= fuel.goes_out and not rules.floor):
        leave(grid, scope, x, y, material.residue if fraction(luck, 2) < material.residue_share else 0)
    else:
        grid.wide[scope.slot, at], grid.narrow[rules.slot, at] = self_heated(rules, fuel, temperature, 3), spent
        mark_cell(grid, RESTLESS, x, y)


@helper
def rise(grid: Grid, rules: BurnRules, x: int, y: int, luck: int) -> None:
    """A flame clings to a fuel until it has lit it, and slides along a ceiling."""
    if has_moved(grid, x, y) or fraction(luck, 0) > _RISES or _clings(grid, rules, x, y):
        return
    side = (luck >> 60 & 2) - 1
    beside = kind_at(grid, x + side, y) <= FIRE
    if beside and kind_at(grid, x + side, y - 1) <= GAS and fraction(luck, 1) < _LEANS:
        swap(grid, x, y, x + side, y - 1)
    elif kind_at(grid, x, y - 1) <= GAS:
        swap(grid, x, y, x, y - 1)
    elif kind_at(grid, x + side, y) <= GAS:
        swap(grid, x, y, x + side, y - (kind_at(grid, x + side, y - 1) <= GAS))


@helper
def _clings(grid: Grid, rules: BurnRules, x: int, y: int) -> bool:
    for dx, dy in AROUND:
        if (
            rules.fuels[material_at(grid, x + dx, y + dy)].catching
            and not grid.narrow[rules.slot, place(grid, x + dx, y + dy)]
        ):
            return True
    return False
