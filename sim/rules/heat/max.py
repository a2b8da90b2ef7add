"""Each cell drifts toward its hottest neighbour, which loses nothing by it.

The two colours of a chessboard take turns, so the order within a turn does not matter.
"""

from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import AIR, BAND, Grid, within
from sim.jit.bits import first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import EVEN_LANES
from sim.model.version import Version
from sim.physics.heat.contact import SIDES, capacity_of, conductance, decoded, encoded, exchanged
from sim.physics.heat.hot_tiles import HeatScope, Places, note
from sim.physics.heat.table import RATE
from sim.physics.heat.units import LATENT
from sim.rules.heat import bodies
from sim.rules.heat.step import fade_air, lanes_within, step
from sim.world.record import (
    WorldRecord,
)
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    step(world, _drift)


VERSION = Version(
    id="max",
    badge="superseded",
    summary="A cell drifts toward its hottest neighbour.",
    why="It is the quickest way to make heat spread, and many first attempts use it.",
    flaws="It makes energy, and nothing cools: one hot cell in time heats all that it is joined to.",
    choose_when="You want heat to creep like a stain, or to match a game that uses this rule.",
    demo="lava-meets-the-sea",
    parameters=(RATE,),
    layers=(LATENT,),
    run=run.hosted_by(bodies.lend_heat),
)


@routine
def _drift(grid: Grid, scope: HeatScope, tiles: Places, _gravity: bool) -> int:
    changes = 0
    for turn in range(3):
        for nth in range(len(tiles)):
            x = signed(tiles[nth, 0])
            for y in range(max(tiles[nth, 1], scope.top), min(tiles[nth, 1] + BAND, scope.bottom)):
                cells = lanes_within(scope, x) & EVEN_LANES << ((y + turn) & 1) if turn < 2 else 0
                while cells:
                    changes += _drift_cell(grid, scope, x + first(cells), y)
                    cells = rest(cells)
                if turn == 2:
                    changes += fade_air(grid, scope, x, y)
    return changes


@helper
def _drift_cell(grid: Grid, scope: HeatScope, x: int, y: int) -> bool:
    plane, own = grid.wide[scope.slot], scope.table[material_at(grid, x, y)]
    before = hottest = decoded(plane[place(grid, x, y)], own)
    best = 0.0
    for dx, dy in SIDES:
        other = scope.table[material_at(grid, x + dx, y + dy)]
        theirs = decoded(plane[place(grid, x + dx, y + dy)], other)
        contact = conductance(own, other, kind_at(grid, x + dx, y + dy) == AIR)
        if within(scope, x + dx, y + dy) and contact > 0 and (theirs, contact) > (hottest, best):
            hottest, best = theirs, contact
    after = exchanged(hottest, 0, before, capacity_of(own, 1.0), best)[1]
    if after != before:
        plane[place(grid, x, y)] = encoded(after, own)
        note(grid, scope, x, y, after)
    return after != before
