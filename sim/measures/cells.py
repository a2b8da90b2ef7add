"""The measures that sum up a value of each cell. They are compiled, so that triggers read the same in a game."""

import math
from typing import NamedTuple

import numpy as np

from sim.actors.air.state import PARTS
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch, shaped
from sim.cells.cell import amount_at, kelvin_at, kind_at, material_at, place
from sim.cells.grid import FULL, LIQUID, Box, Grid
from sim.cells.layers import MOISTURE, NO_SLOT, TEMPERATURE
from sim.jit.kernel import helper, kernel, routine
from sim.measures.subject import Subject
from sim.physics.air.blocks import Atmosphere, air_of, bit_at, block_at, is_calm_at
from sim.physics.burning import BURN, LIT
from sim.physics.liquid.drops import VELOCITY
from sim.physics.liquid.speeds import fill_in_speeds
from sim.world.record import WorldRecord, arena_of, find_slot, grid_of
from sim.world.world import World

# Level files hold these numbers, so a new one goes last.
VOLUME, SOAKED, ALIGHT, ACROSS, DOWN, TOP, KELVIN, CURRENT, PRESSURE, AIR_SPEED, AIR_X, AIR_Y, OXYGEN = range(13)
ACTIVE, REST_TICK, FRONTS, FIRINGS = range(13, 17)  # no cell has these
SUM, MEAN, LEAST, MOST, SPREAD = range(5)
ALL = -1
"""In place of a material's id."""

_SPEEDS = Scratch("measures.speeds", np.float64)


class Formula(NamedTuple):
    quantity: int
    summary: int = SUM

    def read(self, world: World, subject: Subject) -> float | None:
        region = (subject.region or world.cells.region).clipped(world.cells.region)
        material = ALL if subject.material is None else world.settings.materials.id_of(subject.material)
        value = summarise(world.core.record(), self, material, region.box, world.settings.ambient)
        return None if math.isnan(value) else int(value) if self.quantity == ALIGHT else value


class _Tally(NamedTuple):
    """Its values are counted from the first, so that the mean of equal ones is exact."""

    first: float
    total: float
    weight: float
    least: float
    most: float


@kernel
def summarise(world: WorldRecord, formula: Formula, material: int, box: Box, ambient: float) -> float:
    """NaN if there is nothing to measure. The rectangle lies in the world, and `ambient` is in kelvin, unrounded."""
    tally = _Tally(0.0, 0.0, 0.0, np.inf, -np.inf)
    if formula.quantity == TOP or formula.quantity == CURRENT:
        for x in range(box[0], box[2]):
            tally = _add_column(world, formula.quantity, material, x, box[1], box[3], tally)
    else:
        tally = _add_cells(world, formula.quantity, material, box, ambient, tally)
    total = tally.first * tally.weight + tally.total
    if formula.summary == SUM or not tally.weight:
        return total if formula.summary == SUM else np.nan
    mean = total / tally.weight if formula.quantity <= TOP else tally.first + tally.total / tally.weight
    return (total, mean, tally.least, tally.most, tally.most - tally.least)[formula.summary]


@helper
def _with(tally: _Tally, value: float, weight: float) -> _Tally:
    first = tally.first if tally.weight else value
    total = tally.total + (value - first) * weight
    return _Tally(first, total, tally.weight + weight, min(tally.least, value), max(tally.most, value))


@helper
def _share(grid: Grid, material: int, x: int, y: int) -> float:
    """How much of a material a cell holds. A cell of air counts as full, if air is what is asked for."""
    if material != ALL and material_at(grid, x, y) != material:
        return 0.0
    return 1.0 if material == 0 else amount_at(grid, x, y) / FULL


@routine
def _add_column(
    world: WorldRecord, quantity: int, material: int, x: int, top: int, bottom: int, tally: _Tally
) -> _Tally:
    grid, speeds = grid_of(world), shaped(arena_of(world), _SPEEDS, (max(bottom - top, 0), 1))
    if quantity == CURRENT:
        speeds[:], slot = 0.0, find_slot(world, VELOCITY)
        if slot != NO_SLOT:
            fill_in_speeds(grid, slot, x, top, speeds)
    for y in range(top, bottom):
        share = _share(grid, material, x, y)
        if share and quantity == TOP:
            return _with(tally, y + 1 - min(share, 1.0), 1.0)
        if share and kind_at(grid, x, y) == LIQUID:
            tally = _with(tally, speeds[y - top, 0] * TICKS_PER_SECOND, 1.0)
    return tally


@helper
def _add_cells(world: WorldRecord, quantity: int, material: int, box: Box, ambient: float, tally: _Tally) -> _Tally:
    grid, air = grid_of(world), air_of(world)
    heat, burn, moisture = find_slot(world, TEMPERATURE), find_slot(world, BURN), find_slot(world, MOISTURE)
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            at, share = place(grid, x, y), _share(grid, material, x, y)
            if not share and (material != ALL or quantity < KELVIN):
                continue
            if quantity == VOLUME:
                tally = _with(tally, 1.0, share)
            elif quantity == SOAKED:
                tally = _with(tally, 0.0 if moisture == NO_SLOT else grid.narrow[moisture, at] / FULL, 1.0)
            elif quantity == ALIGHT:
                tally = _with(tally, 1.0 if burn != NO_SLOT and grid.narrow[burn, at] >= LIT else 0.0, 1.0)
            elif quantity < KELVIN:
                tally = _with(tally, (x if quantity == ACROSS else y) + 0.5, share)
            elif quantity == KELVIN:
                is_plain_air = not (material_at(grid, x, y) or (heat != NO_SLOT and grid.wide[heat, at]))
                warmth = _of_air(air, KELVIN, x, y) if is_plain_air else 0.0
                tally = _with(tally, kelvin_at(grid, heat, ambient, x, y) + warmth, 1.0)
            elif kind_at(grid, x, y) < LIQUID:
                tally = _with(tally, _of_air(air, quantity, x, y), 1.0)
    return tally


@routine
def _of_air(air: Atmosphere, quantity: int, x: int, y: int) -> float:
    for part in range(0 if is_calm_at(air, x, y) else PARTS):
        node = air.nodes[part, block_at(air, x, y)]
        if node.cells & bit_at(x, y):
            across, down = np.float64(node.vx) * TICKS_PER_SECOND, np.float64(node.vy) * TICKS_PER_SECOND
            speed, oxygen = math.sqrt(across * across + down * down), 1 - np.float64(node.lack)
            values = np.float64(node.warmth), 0.0, np.float64(node.pressure), speed, across, down, oxygen
            return values[quantity - KELVIN]
    return 1.0 if quantity == OXYGEN else 0.0
