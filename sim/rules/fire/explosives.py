"""A lit cell of explosive sets off all that is joined to it nearby, as one charge. A damp cell takes no part."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, shaped
from sim.cells.cell import kind_at, material_at, place, properties_at
from sim.cells.grid import STATIC, Grid, within
from sim.cells.layers import MOISTURE, NO_SLOT
from sim.jit.bits import scramble, signed
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.burning import LIT
from sim.physics.embedded.blasts import lay
from sim.physics.heat.hot_tiles import HeatScope, Places
from sim.rules.fire import flames
from sim.rules.fire.combustion import BurnRules
from sim.world.record import (
    WorldRecord,
    arena_of,
    find_slot,
    grid_of,
    table,
)
from sim.world.world import World

_REACH = 24  # what lies farther from the lit cell is left to the heat of the blast
_CHARGES_A_TICK = 2  # the rest stay alight, and wait
_LEAST_RADIUS = 3.0  # so a few grains only flash

_QUEUE = Scratch("fire.explosive cells", (np.int64, 2))
_CHARGES = Scratch("fire.charges", (np.float64, 3))  # x, y and radius. The world record has their number


def lay_charges(world: World) -> None:
    """Hands the charges that the cells have made to the blasts."""
    if total := world.core.fields.charges:
        world.core.fields.charges = 0
        for x, y, radius in world.core[_CHARGES][:total].tolist():
            world.blasts.lay((x, y), radius)


@entry
def lay_embedded_charges(world: WorldRecord) -> None:
    for charge in table(world, _CHARGES)[: world.charges]:
        lay(world, charge[0], charge[1], charge[2])
    world.charges = 0


@routine
def set_off(world: WorldRecord, scope: HeatScope, rules: BurnRules, cells: Places) -> None:
    grid, arena = grid_of(world), arena_of(world)
    moisture = find_slot(world, MOISTURE)
    charges, queue = shaped(arena, _CHARGES, (_CHARGES_A_TICK,)), shaped(arena, _QUEUE, ((2 * _REACH + 1) ** 2,))
    for nth in range(len(cells)):
        x, y, total = signed(cells[nth, 0]), signed(cells[nth, 1]), world.charges
        if (
            total < len(charges)
            and _is_explosive(grid, rules, moisture, x, y)
            and grid.narrow[rules.slot, place(grid, x, y)] & LIT
        ):
            charges[total, 0], charges[total, 1], charges[total, 2] = _flash(grid, scope, rules, moisture, x, y, queue)
            world.charges += charges[total, 2] >= _LEAST_RADIUS


@helper
def _is_explosive(grid: Grid, rules: BurnRules, moisture: int, x: int, y: int) -> bool:
    """`moisture` is the slot of `MOISTURE`, or `NO_SLOT`."""
    dry = moisture == NO_SLOT or grid.narrow[moisture, place(grid, x, y)] == 0
    return dry and properties_at(grid, x, y).blast_radius > 0 and rules.fuels[material_at(grid, x, y)].catching > 0


@helper
def _flash(
    grid: Grid, scope: HeatScope, rules: BurnRules, moisture: int, x: int, y: int, queue: NDArray[np.int64]
) -> tuple[float, float, float]:
    """Turns the explosive round a cell to flame, and returns its centre and the radius of its crater."""
    head, tail, area, across, down = 0, 0, 0.0, 0.0, 0.0
    while head <= tail:
        from_x, from_y = (queue[head - 1, 0], queue[head - 1, 1]) if head else (x, y)
        for nth in range(9):
            to_x, to_y = from_x + nth % 3 - 1, from_y + nth // 3 - 1
            near = max(abs(to_x - x), abs(to_y - y)) <= _REACH and within(scope, to_x, to_y)
            if (
                near
                and tail < len(queue)
                and _is_explosive(grid, rules, moisture, to_x, to_y)
                and _is_joined(grid, from_x, from_y, to_x, to_y)
            ):
                material = properties_at(grid, to_x, to_y)
                share = material.blast_radius**2
                area, across, down = area + share, across + share * to_x, down + share * to_y
                flames.shed(
                    grid, scope, rules, to_x, to_y, material.burns_to, scramble(rules.dice ^ (to_y << 20 | to_x))
                )
                queue[tail, 0], queue[tail, 1] = to_x, to_y
                tail += 1
        head += 1
    return across / area, down / area, math.sqrt(area)


@helper
def _is_joined(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> bool:
    """A corner joins two cells, unless a diagonal wall runs between them."""
    return x == to_x or y == to_y or min(kind_at(grid, x, to_y), kind_at(grid, to_x, y)) < STATIC
