"""Fuel that breathes: it burns while it has oxygen, smoulders when it has none, and chars under lava."""

from sim.cells.cell import kind_at, material_at, place, properties_at
from sim.cells.grid import FIRE, POWDER, RESTLESS, SHADE_SHIFT, SIDES, Grid
from sim.cells.layers import PER_KELVIN
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.physics.air.blocks import air_of
from sim.physics.burning import CHOKED, EMBER, LIT, SPENT
from sim.physics.heat.contact import decoded
from sim.physics.heat.hot_tiles import HeatScope
from sim.rules.fire.breathing import STARVED, THRIVING, Breath, breath_round, inhale, vigour_in
from sim.rules.fire.burning import consume, is_in_air
from sim.rules.fire.combustion import BurnRules, Fuel, bathes, charred, ignition, is_alight
from sim.world.record import WorldRecord, grid_of

_FLAGS = EMBER | CHOKED
_SETTLING = 0.92  # the share of its excess heat that an ember keeps in a tick
_CHILL = 25 * PER_KELVIN  # an ember that is cooled so far in a tick is out
_REKINDLED = 1.15  # of its ignition point


@routine
def tend(world: WorldRecord, scope: HeatScope, rules: BurnRules, x: int, y: int, life: float, luck: int) -> bool:
    """A tick of one cell of fuel. `life` is an ember's, in ticks. True if a choked ember has just had air."""
    grid = grid_of(world)
    at, material = place(grid, x, y), material_at(grid, x, y)
    fuel, before = rules.fuels[material], signed(grid.narrow[rules.slot, at])
    temperature, shade = (
        decoded(grid.wide[scope.slot, at], scope.table[material]),
        signed(grid.matter[at]) >> SHADE_SHIFT,
    )
    breath = breath_round(grid, air_of(world), x, y) if is_in_air(grid, rules, x, y) else Breath(0.0, x, y, 0.0)
    after = before
    if before & (LIT | EMBER) == EMBER:
        after = _smoulder(grid, scope, rules, x, y, breath.oxygen, life, luck)
    elif before == LIT | SPENT or is_alight(rules, fuel, shade, temperature, before, breath.oxygen > STARVED):
        inhale(
            world,
            breath,
            fuel.demand,
            consume(grid, scope, rules, x, y, vigour_in(breath) if fuel.needs_air else 1.0, luck),
        )
        return False
    elif before & LIT:
        starved = temperature > fuel.goes_out and kind_at(grid, x, y) >= POWDER
        after = before & SPENT & ~_FLAGS | EMBER * starved
    elif kind_at(grid, x, y) >= POWDER and _is_bathed(grid, scope, fuel, x, y):
        after = charred(fuel, temperature, before, 1)
    if after != before or after & (LIT | EMBER) == EMBER:
        grid.narrow[rules.slot, at] = after
        mark_cell(grid, RESTLESS, x, y)
    return before & (LIT | _FLAGS) == _FLAGS and after & LIT != 0


@helper
def is_ember(grid: Grid, rules: BurnRules, x: int, y: int) -> bool:
    return kind_at(grid, x, y) >= POWDER and signed(grid.narrow[rules.slot, place(grid, x, y)]) & (LIT | EMBER) == EMBER


@helper
def _smoulder(
    grid: Grid, scope: HeatScope, rules: BurnRules, x: int, y: int, oxygen: float, life: float, luck: int
) -> int:
    """Returns its `BURN`."""
    at, material = place(grid, x, y), material_at(grid, x, y)
    fuel, burn = rules.fuels[material], signed(grid.narrow[rules.slot, at])
    temperature = decoded(grid.wide[scope.slot, at], scope.table[material])
    dies = (luck & 0xFFFFFFFF) * life < 0x100000000 or temperature < fuel.ember - _CHILL
    dies |= _is_bathed(grid, scope, fuel, x, y)
    if dies or not fuel.catching or kind_at(grid, x, y) < POWDER or _is_doused(grid, x, y):
        return burn & ~_FLAGS
    if oxygen >= THRIVING:
        kindled = int(_REKINDLED * ignition(rules, fuel, signed(grid.matter[at]) >> SHADE_SHIFT))
        grid.wide[scope.slot, at] = max(temperature, kindled)
        return burn | LIT
    grid.wide[scope.slot, at] = fuel.ember + int(max(temperature - fuel.ember, 0) * _SETTLING)
    return burn


@helper
def _is_doused(grid: Grid, x: int, y: int) -> bool:
    found = False
    for dx, dy in SIDES:
        found |= kind_at(grid, x + dx, y + dy) > FIRE and properties_at(grid, x + dx, y + dy).quenches != 0
    return found


@helper
def _is_bathed(grid: Grid, scope: HeatScope, fuel: Fuel, x: int, y: int) -> bool:
    found = False
    for dx, dy in SIDES:
        found |= bathes(grid, scope.slot, fuel, x + dx, y + dy)
    return found
