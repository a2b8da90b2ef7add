"""A damp grain gets no hotter than boiling: the rest of its heat turns its water to steam.

This runs between heat and fire, so damp fuel is never hot enough to light. A flame heats fuel far faster than it could
boil water, so fuel dries at a set pace, and the heat over that is lost.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds
from sim.cells.cell import kind_at, material_at, place, write
from sim.cells.grid import AIR, BAND, FULL, MARGIN_X, MARGIN_Y, MOVED, POWDER, STATIC, Grid, index, within
from sim.cells.layers import NO_SLOT, PER_KELVIN, TEMPERATURE
from sim.cells.marks import mark_cell
from sim.cells.span import stir
from sim.cells.sweep import TOP_DOWN, Sweep, spans
from sim.jit.bits import between, first, rest, scramble, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load, store
from sim.model.material import Material
from sim.model.water import WATER
from sim.physics.burning import BURN, SPENT
from sim.physics.heat.contact import encoded
from sim.physics.heat.hot_tiles import HeatScope, heat_scope, is_quiet, note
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
    water = materials.get(WATER, materials["air"])
    joules = max(materials.get(water.heats_to or WATER, water).latent_heat - water.latent_heat, _LEAST_JOULES)
    return [(max(round(joules / FULL / m.heat_capacity * PER_KELVIN), 1), _pace(m)) for m in materials.values()]


def _pace(grain: Material) -> int:
    if not grain.flammability:
        return FULL
    return _EXPLOSIVE_PACE if grain.blast_radius else _FUEL_PACE


_TABLE = Scratch("wetting.drying", _DRYING, _drying, Bounds(BY_MATERIAL, (1, FULL)))


class _Kettle(NamedTuple):
    table: NDArray[Any]  # a `_DRYING` for each material id
    boiling: int  # as `TEMPERATURE` holds it
    steam: int
    burn: int  # the slot of `BURN`, or `NO_SLOT`
    dice: int


@routine
def dry(world: WorldRecord, pores: Pores) -> None:
    luck, water = dice(world), grid_of(world).materials[pores.water]
    boiling = int(np.rint(water.heats_at * PER_KELVIN))
    if is_quiet(world) or water.heats_to in (0, pores.water):
        return
    if world.ambient > boiling:
        run_sweep(world, _warm_fresh_grains, POWDER, TOP_DOWN, pores.slot, slot(world, TEMPERATURE), world.ambient)
    if find_slot(world, TEMPERATURE) != NO_SLOT:
        kettle = _Kettle(table(world, _TABLE), boiling, water.heats_to, find_slot(world, BURN), luck)
        _dry_tiles(grid_of(world), heat_scope(world), pores, kettle)


@routine
def _dry_tiles(grid: Grid, scope: HeatScope, pores: Pores, kettle: _Kettle) -> None:
    """A damp grain can be over boiling only in a tile where matter or heat has just changed."""
    for x in range(scope.left & -LANES, scope.right, LANES):
        column = (x + MARGIN_X) // LANES
        awake, warming = grid.awake[column], scope.countdown[column]
        for y in range(scope.top, scope.bottom if awake[0] or warming[0] else 0):
            band, at = np.uint64(y + MARGIN_Y) // np.uint64(BAND), index(grid, x, y)
            grains = (load(grid.narrow[pores.slot], at) != 0) if awake[band] or warming[band] else 0
            if grains:
                grains &= (load(grid.wide[scope.slot], at) > kettle.boiling) & between(scope.left - x, scope.right - x)
            while grains:
                _boil(grid, scope, pores, kettle, x + first(grains), y)
                grains = rest(grains)


@routine
def _warm_fresh_grains(grid: Grid, sweep: Sweep, moisture: int, heat: int, ambient: int) -> None:
    """A grain at the ambient has no temperature stored, and so is in no hot tile."""
    for span in spans(grid, sweep):
        at = index(grid, span.x, span.y)
        fresh = span.cells & (load(grid.narrow[moisture], at) != 0) & (load(grid.wide[heat], at) == 0)
        if fresh:
            store(grid.wide[heat], at, fresh, ambient)
            stir(grid, span, fresh)


@routine
def _boil(grid: Grid, scope: HeatScope, pores: Pores, kettle: _Kettle, x: int, y: int) -> None:
    at, held, material = place(grid, x, y), moisture_at(grid, pores, x, y), material_at(grid, x, y)
    before, drying = signed(grid.wide[scope.slot, at]), kettle.table[material]
    boiled = min((before - kettle.boiling + drying.cost - 1) // drying.cost, drying.pace, held)
    after = before - boiled * drying.cost
    grid.wide[scope.slot, at] = encoded(after if boiled == held else min(after, kettle.boiling), scope.table[material])
    note(grid, scope, x, y, before)
    add_moisture(grid, pores, x, y, -boiled)
    if kettle.burn != NO_SLOT:
        grid.narrow[kettle.burn, at] &= SPENT  # which puts it out
    luck = scramble(kettle.dice ^ (y << 20 | x))
    if luck & (FULL - 1) < boiled:  # steam comes in whole cells, so it is right only on average
        _vent(grid, scope, x, y, kettle.steam, luck)


@helper
def _vent(grid: Grid, scope: HeatScope, x: int, y: int, steam: int, luck: int) -> None:
    """Puts a cell of steam in the first air that it would rise to, beside or above."""
    side = (luck >> 32 & 2) - 1
    while within(scope, x, y) and kind_at(grid, x, y) != STATIC:
        for to_x in (x, x + side, x - side):
            if kind_at(grid, to_x, y) == AIR and within(scope, to_x, y):
                write(grid, to_x, y, steam, luck >> 40)
                mark_cell(grid, MOVED, to_x, y)
                return
        y -= 1
