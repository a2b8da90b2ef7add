"""Heat passes between cells that share a side, from the hotter to the colder, and none is made or lost on the way.

Each tick has four rounds: the even and the odd pairs of columns, and then of rows. No two pairs of a round share a
cell, so their order does not matter, and no step can overshoot however well a material conducts. Air is a reservoir at
the ambient temperature.

A material's diffusivity is `conductivity` / `heat_capacity`, in cells² a tick. Water's is high, to stand in for
convection.
"""

import numpy as np

from sim.cells.grid import (
    AMOUNT_SHIFT,
    BAND,
    FULL,
    MATERIAL_MASK,
    UNSHADED,
    Grid,
    index,
)
from sim.jit.bits import count, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import EVEN_LANES, load
from sim.model.version import Version
from sim.physics.heat.contact import between_equals, capacity_of, conductance, decoded, encoded, exchanged, fill_of
from sim.physics.heat.hot_tiles import HeatScope, Places, note
from sim.physics.heat.table import RATE
from sim.physics.heat.units import LATENT
from sim.rules.heat import bodies
from sim.rules.heat.impacts import IMPACT
from sim.rules.heat.step import fade_air, lanes_within, step
from sim.world.record import (
    WorldRecord,
)
from sim.world.stage import stage


@stage
def run(world: WorldRecord) -> None:
    step(world, conduct)


VERSION = Version(
    id="mean",
    badge="default",
    summary="Cells that touch trade heat by conductivity and heat capacity, and air cools them.",
    why="Energy is exact, so water quenches, a kettle boils and lava crusts over with no rule of their own.",
    flaws=(
        "There is no convection and no radiation: hot water does not rise, and only flames carry heat through air."
        " Bodies and solids give no heat to each other, liquid gains or loses some as it merges, and water on lava"
        " makes little steam."
    ),
    choose_when="Heat should pass only by touch.",
    demo="lava-meets-the-sea",
    parameters=(RATE, IMPACT),
    layers=(LATENT,),
    run=run.hosted_by(bodies.trade_heat),
)


@routine
def conduct(grid: Grid, scope: HeatScope, tiles: Places, _gravity: bool) -> int:
    changes = 0
    for turn in range(4):
        dx, dy, odd = 1 - (turn >> 1), turn >> 1, turn & 1
        for nth in range(len(tiles)):
            x, top = signed(tiles[nth, 0]), signed(tiles[nth, 1])
            lanes = lanes_within(scope, x) & lanes_within(scope, x + dx) & (EVEN_LANES << odd if dx else -1)
            for y in range(top + odd * dy, top + BAND, 1 + dy):
                if scope.top <= y < scope.bottom - dy:
                    changes += _conduct_row(grid, scope, x, y, dx, dy, lanes)
    for nth in range(len(tiles)):
        for y in range(max(tiles[nth, 1], scope.top), min(tiles[nth, 1] + BAND, scope.bottom)):
            changes += fade_air(grid, scope, signed(tiles[nth, 0]), y)
    return changes


@helper
def _conduct_row(grid: Grid, scope: HeatScope, x: int, y: int, dx: int, dy: int, lanes: int) -> int:
    """Between the cells in `lanes` and those at the offset. Returns how many pairs changed."""
    here, there, plane = index(grid, x, y), index(grid, x + dx, y + dy), grid.wide[scope.slot]
    pairs, changed, hottest = lanes & (load(plane, here) != load(plane, there)), 0, 0
    matter = load(grid.matter, here) & UNSHADED
    alike = pairs & (matter == load(grid.matter, there) & UNSHADED)
    pairs &= ~alike | (matter != 0)
    alike &= (matter >> AMOUNT_SHIFT) == FULL
    while pairs:
        lane, pairs = first(pairs), rest(pairs)
        a, b = np.uint64(here + lane), np.uint64(there + lane)
        heat = _conduct_alike(grid, scope, a, b) if alike >> lane & 1 else _conduct_pair(grid, scope, a, b)
        if heat:
            changed, hottest = changed | 1 << lane, max(hottest, heat)
    if changed:
        note(grid, scope, x, y, hottest)
        note(grid, scope, x + dx * (64 if changed < 0 else 0), y + dy, hottest)
    return count(changed)


@helper
def _conduct_alike(grid: Grid, scope: HeatScope, a: np.uint64, b: np.uint64) -> int:
    """`_conduct_pair` for full cells of one material, which most pairs are."""
    thermal = scope.table[grid.matter[a] & MATERIAL_MASK]
    first_one, second = decoded(grid.wide[scope.slot, a], thermal), decoded(grid.wide[scope.slot, b], thermal)
    change = between_equals(abs(first_one - second), thermal.share) * (thermal.share > 0)
    change = change if first_one > second else -change
    if not change:
        return 0
    grid.wide[scope.slot, a] = encoded(first_one - change, thermal)
    grid.wide[scope.slot, b] = encoded(second + change, thermal)
    return max(first_one, second)


@helper
def _conduct_pair(grid: Grid, scope: HeatScope, hot_at: np.uint64, cold_at: np.uint64) -> int:
    """Returns the higher temperature, or 0 if nothing changed."""
    plane = grid.wide[scope.slot]
    if (plane[hot_at] or scope.table[0].fresh) < (plane[cold_at] or scope.table[0].fresh):
        hot_at, cold_at = cold_at, hot_at
    hot_matter, cold_matter = signed(grid.matter[hot_at]), signed(grid.matter[cold_at])
    giver, taker = scope.table[hot_matter & MATERIAL_MASK], scope.table[cold_matter & MATERIAL_MASK]
    hot, cold = decoded(plane[hot_at], giver), decoded(plane[cold_at], taker)
    hot_fill, cold_fill = fill_of(hot_matter), fill_of(cold_matter)
    new_hot, new_cold = exchanged(
        hot,
        capacity_of(giver, hot_fill),
        cold,
        capacity_of(taker, cold_fill),
        min(hot_fill, cold_fill, 1.0) * conductance(giver, taker, not (hot_matter and cold_matter)),
    )
    if new_hot == hot and new_cold == cold:
        return 0
    plane[hot_at], plane[cold_at] = encoded(new_hot, giver), encoded(new_cold, taker)
    return hot
