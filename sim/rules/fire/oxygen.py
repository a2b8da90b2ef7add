"""As `sustain`, and burning takes oxygen from the air (`breathing`).

Fuel that is starved smoulders (`embers`), and a starved room that is opened flashes over (`backdraft`). Wind leans the
flames, and they end in smoke.
"""

import numpy as np

from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import FIRE, GAS
from sim.jit.bits import scramble, signed
from sim.jit.kernel import helper, routine
from sim.model.version import Embedded, Trait, Version
from sim.physics.air.blocks import WIND, air_of
from sim.physics.burning import BURN, EMBER, LIT
from sim.physics.heat.hot_tiles import HeatScope, Places, heat_scope
from sim.physics.wisps import make_wisp
from sim.rules.fire import backdraft, flames
from sim.rules.fire.breathing import breath_at, breath_round, feed_solids
from sim.rules.fire.burning import spread
from sim.rules.fire.combustion import BurnRules, burn_rules, fraction
from sim.rules.fire.embers import tend
from sim.rules.fire.explosives import lay_embedded_charges, set_off
from sim.rules.fire.parameters import DEMAND, EMBERS, JITTER, SMOKE, SPREAD
from sim.rules.fire.step import due_cells, is_crumbling, with_actors
from sim.world.record import WorldRecord, grid_of, table, value
from sim.world.stage import Entry, stage
from sim.world.turn import Turn

_CHOKE_EVERY = 4  # ticks
_LEAN = 8.0  # how much harder a flame plays on fuel downwind, in a wind of a cell a tick
_SOOT = 3.0  # how many times more smoke there is with no oxygen at all


@stage
def _burn_cells(world: WorldRecord) -> None:
    cells = due_cells(world, LIT | EMBER)
    if len(cells):
        rules, scope = burn_rules(world), heat_scope(world)
        _tend(world, scope, rules, cells)
        explosive = _spread(world, scope, rules, cells)
        for nth in range(len(cells) if world.gravity else 0):
            x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
            if kind_at(grid_of(world), x, y) == FIRE:
                flames.rise(grid_of(world), rules, x, y, _luck(rules, 2, x, y))
        if rules.breathes and world.tick % _CHOKE_EVERY == 0:
            backdraft.look_for_choking(world, rules, cells)
        if explosive:
            set_off(world, scope, rules, cells)


def _host(turn: Turn, entry: Entry) -> None:
    with_actors(turn, entry)
    backdraft.lay_charge(turn.world)
    cells = turn.world.solids.cells
    if cells.size and (burning := np.flatnonzero(cells["burning"])).size:
        turn.run(feed_solids, cells, burning)


VERSION = Version(
    id="oxygen",
    badge="selectable",
    default_from=2,
    summary="Burning uses oxygen. Starved fuel smoulders, a draught relights it, and wind drives the flames.",
    why="Shutting a door puts a fire out, and opening it again is a mistake.",
    flaws=(
        "Oxygen runs out only where air flows. It spreads through a gap far faster than real oxygen would. Bodies and"
        " solids leave no embers, and a room of over 40,000 cells gives no backdraft."
    ),
    choose_when="Rooms, vents and wind should matter to a fire.",
    demo="backdraft",
    parameters=(SPREAD, JITTER, DEMAND, SMOKE, EMBERS),
    layers=(BURN,),
    traits=(Trait.UNPROMPTED, Trait.THERMAL, Trait.BREATHES),
    run=_burn_cells.hosted_by(_host),
    embedded=Embedded((lay_embedded_charges, backdraft.lay_embedded_charge)),
)


@routine
def _tend(world: WorldRecord, scope: HeatScope, rules: BurnRules, cells: Places) -> None:
    grid, life, smoke, flashed = grid_of(world), value(world, EMBERS), value(world, SMOKE), False
    for nth in range(len(cells)):
        x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
        if kind_at(grid, x, y) == FIRE:
            _age(world, scope, rules, x, y, smoke)
        elif tend(world, scope, rules, x, y, life, _luck(rules, 0, x, y)) and not flashed:
            flashed = backdraft.flash_over(world, scope, rules, cells, x, y)


@helper
def _age(world: WorldRecord, scope: HeatScope, rules: BurnRules, x: int, y: int, smoke: float) -> None:
    grid, luck = grid_of(world), _luck(rules, 0, x, y)
    residue = properties_at(grid, x, y).residue
    flames.age(grid, scope, rules, x, y, luck)
    if kind_at(grid, x, y) != FIRE and grid.materials[residue].kind == GAS and not grid.materials[residue].flammability:
        soot = 1 + _SOOT * (1 - breath_at(air_of(world), x, y).oxygen)
        if kind_at(grid, x, y) == GAS or fraction(luck, 3) < smoke * soot:
            make_wisp(grid, rules.slot, x, y, residue, scramble(luck))


@routine
def _spread(world: WorldRecord, scope: HeatScope, rules: BurnRules, cells: Places) -> int:
    """Returns how many cells of explosive are alight."""
    grid, air, explosive = grid_of(world), air_of(world), 0
    for nth in range(len(cells)):
        x, y = signed(cells[nth, 0]), signed(cells[nth, 1])
        is_flame = kind_at(grid, x, y) == FIRE
        if is_flame or grid.narrow[rules.slot, place(grid, x, y)] & LIT:
            wind = (breath_at(air, x, y) if is_flame else breath_round(grid, air, x, y)).wind
            explosive += not is_flame and properties_at(grid, x, y).blast_radius > 0
            spread(grid, scope, rules, x, y, _luck(rules, 1, x, y), is_crumbling(world), _leaning(world, wind))
    return explosive


@helper
def _leaning(world: WorldRecord, wind: float) -> tuple[float, float]:
    """Any draught drives a fire on. Only the scene's wind holds it back, or its own indraught would."""
    prevailing = table(world, WIND)[0]
    ahead = 1 + _LEAN * abs(wind)
    behind = 1 / (1 + _LEAN * min(abs(wind), abs(prevailing))) if wind * prevailing > 0 else 1.0
    return (behind, ahead) if wind > 0 else (ahead, behind)


@helper
def _luck(rules: BurnRules, turn: int, x: int, y: int) -> int:
    return scramble(rules.dice ^ (turn << 44 | y << 20 | x))
