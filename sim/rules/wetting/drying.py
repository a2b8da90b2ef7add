"""A damp grain gets no hotter than boiling: the rest of its heat turns its water to steam.

This runs between heat and fire, so damp fuel is never hot enough to light. A flame heats fuel far faster than it could
boil water, so fuel dries at a set pace, and the heat over that is lost.
"""

from typing import Any

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.cell import kind_at, material_at, place, write
from sim.cells.grid import AIR, BAND, FULL, MOVED, POWDER, STATIC, Grid, index, within
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE
from sim.cells.marks import mark_cell
from sim.cells.span import stir
from sim.cells.sweep import TOP_DOWN, Sweep, spans
from sim.jit.bits import between, first, rest, scramble, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load, store
from sim.model.material import Material
from sim.model.water import WATER
from sim.physics.burning import BURN, SPENT
from sim.physics.heat.contact import encoded
from sim.physics.heat.hot_tiles import HeatScope, heat_scope, hot_tiles, is_quiet, note
from sim.rules.wetting.pores import Pores, add_moisture, moisture_at
from sim.world.record import WorldRecord, dice, find_slot, grid_of, slot, table
from sim.world.stage import run_sweep
from sim.world.world import World

_FUEL_PACE, _EXPLOSIVE_PACE = 4, 1  # of `MOISTURE`, in a tick
_LEAST_JOULES = 10.0  # to boil a full cell, for water that has been given no latent heat

_DRYING = np.dtype(
    [
        ("cost", np.int64),  # the steps of `TEMPERATURE` that boil one of `MOISTURE`
        ("pace", np.int64),  # the most that boils in a tick
    ]
)


def _drying(world: World) -> list[tuple[int, int]]:
    materials = world.settings.materials
    water = materials[WATER]
    joules = max(materials[water.heats_to or WATER].latent_heat - water.latent_heat, _LEAST_JOULES)
    return [(max(round(joules / FULL / m.heat_capacity * PER_KELVIN), 1), _pace(m)) for m in materials.values()]


def _pace(grain: Material) -> int:
    if not grain.flammability:
        return FULL
    return _EXPLOSIVE_PACE if grain.blast_radius else _FUEL_PACE


_TABLE = Scratch("wetting.drying", _DRYING, _drying)
_NOTHING = Scratch("wetting.no materials", np.int64, lambda _: [])


@routine
def dry(world: WorldRecord, pores: Pores) -> None:
    luck, water = dice(world), grid_of(world).materials[pores.water]
    boiling = int(np.rint(water.heats_at * PER_KELVIN))
    if is_quiet(world) or water.heats_to in (0, pores.water):
        return
    if world.ambient > boiling:
        run_sweep(world, _warm_fresh_grains, POWDER, TOP_DOWN, pores.slot, slot(world, TEMPERATURE), world.ambient)
    if find_slot(world, TEMPERATURE) != NO_SLOT:
        scope, costs, burn = heat_scope(world), table(world, _TABLE), find_slot(world, BURN)
        grid, tiles = grid_of(world), hot_tiles(world, scope, table(world, _NOTHING))
        for nth in range(len(tiles) * BAND):
            x, y = signed(tiles[nth // BAND, 0]), tiles[nth // BAND, 1] + nth % BAND
            grains = _boiling(grid, scope, pores, x, y, boiling)
            while grains:
                at_x, grains = x + first(grains), rest(grains)
                boiled = _boil(grid, scope, pores, costs[material_at(grid, at_x, y)], at_x, y, boiling)
                _put_out(grid, burn, at_x, y)
                _vent(grid, scope, at_x, y, water.heats_to, boiled, scramble(luck ^ (y << 20 | at_x)))


@routine
def _warm_fresh_grains(grid: Grid, sweep: Sweep, moisture: int, heat: int, ambient: int) -> None:
    """A grain at the ambient has no temperature stored, and so is in no hot tile."""
    for span in spans(grid, sweep):
        at = index(grid, span.x, span.y)
        fresh = span.cells & (load(grid.narrow[moisture], at) != 0) & (load(grid.wide[heat], at) == 0)
        if fresh:
            store(grid.wide[heat], at, fresh, ambient)
            stir(grid, span, fresh)


@helper
def _boiling(grid: Grid, scope: HeatScope, pores: Pores, x: int, y: int, boiling: int) -> int:
    at = index(grid, x, y)
    grains = (load(grid.narrow[pores.slot], at) != 0) if scope.top <= y < scope.bottom else 0
    return grains and grains & (load(grid.wide[scope.slot], at) > boiling) & between(scope.left - x, scope.right - x)


@helper
def _boil(grid: Grid, scope: HeatScope, pores: Pores, drying: Any, x: int, y: int, boiling: int) -> int:
    """Returns how much moisture it has taken."""
    at, held = place(grid, x, y), moisture_at(grid, pores, x, y)
    before = signed(grid.wide[scope.slot, at])
    boiled = min((before - boiling + drying.cost - 1) // drying.cost, drying.pace, held)
    after = before - boiled * drying.cost
    after = after if boiled == held else min(after, boiling)
    grid.wide[scope.slot, at] = encoded(after, scope.table[material_at(grid, x, y)])
    note(grid, scope, x, y, before)
    add_moisture(grid, pores, x, y, -boiled)
    return boiled


@helper
def _put_out(grid: Grid, burn: int, x: int, y: int) -> None:
    if burn != NO_SLOT:
        grid.narrow[burn, place(grid, x, y)] &= SPENT


@helper
def _vent(grid: Grid, scope: HeatScope, x: int, y: int, steam: int, boiled: int, luck: int) -> None:
    """Makes a whole cell of steam, by a chance that is right on average. It rises to the first air, beside or above."""
    if luck & (FULL - 1) >= boiled:
        return
    side = (luck >> 32 & 2) - 1
    while within(scope, x, y) and kind_at(grid, x, y) != STATIC:
        for to_x in (x, x + side, x - side):
            if kind_at(grid, to_x, y) == AIR and within(scope, to_x, y):
                write(grid, to_x, y, steam, luck >> 40)
                mark_cell(grid, MOVED, to_x, y)
                return
        y -= 1
