"""Heat passes between cells that share a side, from the hotter to the colder, and none is made or lost on the way.

Each tick has four rounds: the even and the odd pairs of columns, and then of rows. No two pairs of a round share a
cell, so their order does not matter, and no step can overshoot however well a material conducts. Air is a reservoir at
the ambient temperature.

A material's diffusivity is `conductivity` / `heat_capacity`, in cells² a tick. Water's is high, to stand in for
convection.
"""

import numpy as np
from numpy.typing import NDArray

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
from sim.jit.lanes import EVEN_LANES, LANES, load, prefetch
from sim.model.version import Version
from sim.physics.heat.contact import (
    LEAST_BETWEEN_EQUALS,
    capacity_of,
    conductance,
    decoded,
    encoded,
    exchanged,
    fill_of,
)
from sim.physics.heat.hot_tiles import HeatScope, Places, note
from sim.physics.heat.table import RATE, Thermal
from sim.physics.heat.units import LATENT
from sim.rules.heat import bodies
from sim.rules.heat.impacts import IMPACT
from sim.rules.heat.step import fade_air, lanes_within, step
from sim.world.record import (
    WorldRecord,
)
from sim.world.stage import stage

_HALF = LANES // 2
_MOST = float(np.iinfo(np.int32).max)
_word = np.uint32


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
    """It goes a column of tiles at a time, which stays in the cache for all its rounds.

    The odd round across reaches a cell into the column on the right, so that one's rounds down wait for it.
    """
    changes, start, stop = 0, len(tiles), len(tiles)
    while stop:
        middle = start
        while start and tiles[start - 1, 0] == tiles[middle - 1, 0]:
            start -= 1
        for turn in range(4):
            dx, dy, odd = 1 - (turn >> 1), turn >> 1, turn & 1
            for nth in range(middle if dy else start, stop if dy else middle):
                x, top = signed(tiles[nth, 0]), signed(tiles[nth, 1])
                lanes = lanes_within(scope, x) & lanes_within(scope, x + dx) & (EVEN_LANES << odd if dx else -1)
                for y in range(top + odd * dy, top + BAND, 1 + dy):
                    if turn == 0:  # the next tile is most often the one under this
                        prefetch(grid.wide[scope.slot], index(grid, x, y + BAND))
                        prefetch(grid.matter, index(grid, x, y + BAND))
                    if scope.top <= y < scope.bottom - dy:
                        changes += _conduct_row(grid, scope, x, y, dx, dy, lanes)
        for nth in range(middle, stop):
            for y in range(max(tiles[nth, 1], scope.top), min(tiles[nth, 1] + BAND, scope.bottom)):
                changes += fade_air(grid, scope, signed(tiles[nth, 0]), y)
        stop = middle
    return changes


@helper
def _conduct_row(grid: Grid, scope: HeatScope, x: int, y: int, dx: int, dy: int, lanes: int) -> int:
    """Between the cells in `lanes` and those at the offset. Returns how many pairs changed."""
    here, there, plane = index(grid, x, y), index(grid, x + dx, y + dy), grid.wide[scope.slot]
    before, changed, hottest = load(plane, here), 0, 0
    pairs = lanes & (before != load(plane, there))
    if not pairs:
        return 0
    matter = load(grid.matter, here) & UNSHADED
    alike = pairs & (matter == load(grid.matter, there) & UNSHADED)
    while alike:
        own = signed(grid.matter[np.uint64(here + first(alike))]) & UNSHADED
        group, thermal = alike & (matter == own), scope.table[own & MATERIAL_MASK]
        alike &= ~group
        if own >> AMOUNT_SHIFT == FULL and thermal.share > 0:
            for half in range(first(lanes) & dx, LANES, _HALF):
                bits = group >> half & (1 << _HALF) - 1
                if bits and dx:  # each call has its own constant step, without which LLVM would not use vectors
                    hottest = max(hottest, _conduct_alike(plane, here + half, 1, bits, 2, thermal))
                elif bits:
                    hottest = max(hottest, _conduct_alike(plane, here + half, grid.pitch, bits, 1, thermal))
            changed |= group & (before != load(plane, here))
        if own >> AMOUNT_SHIFT == FULL or not own:
            pairs &= ~group
    while pairs:
        lane, pairs = first(pairs), rest(pairs)
        heat = _conduct_pair(grid, scope, np.uint64(here + lane), np.uint64(there + lane))
        if heat:
            changed, hottest = changed | 1 << lane, max(hottest, heat)
    if changed:
        note(grid, scope, x, y, hottest)
        note(grid, scope, x + dx * (64 if changed < 0 else 0), y + dy, hottest)
    return count(changed)


@helper
def _conduct_alike(plane: NDArray[np.uint32], start: int, offset: int, pairs: int, step: int, thermal: Thermal) -> int:
    """`_conduct_pair` for full cells of one material, which most pairs are.

    It takes half a span, has no branches and keeps to 32 bits, so that LLVM makes it vector code. For the same reason
    it returns the hottest of all its cells, changed or not.
    """
    fresh, blank, share, hottest = _word(thermal.fresh), _word(max(thermal.blank, 0)), thermal.share, _word(0)
    for nth in range(_HALF // step):
        a, b = np.uint64(start + step * nth), np.uint64(start + step * nth + offset)
        stored, other = plane[a], plane[b]
        one, two = stored if stored else fresh, other if other else fresh
        gap = _word(max(one, two) - min(one, two))
        wanted = _word(np.int32(min(gap * share + 0.5, _MOST)))
        change = min(max(wanted, _word(LEAST_BETWEEN_EQUALS)), _word(gap >> 1))
        changes = (_word(pairs) & _word(1 << step * nth) != 0) & (change != 0)
        hottest = max(hottest, one, two)
        change = change if one > two else _word(-change)
        one, two = _word(one - change), _word(two + change)
        plane[a] = (one if one != blank else _word(0)) if changes else stored
        plane[b] = (two if two != blank else _word(0)) if changes else other
    return signed(hottest)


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
