"""What a front does to the cells that it passes in one tick: it breaks what is static, and throws what is loose."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.state import FLYING, GRAIN, GRAIN_UNITS, Planes
from sim.actors.cargo import as_cargo
from sim.cells.cell import kind_at, place, properties_at, write
from sim.cells.grid import LIQUID, STATIC, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import announce
from sim.jit.bits import scramble
from sim.jit.kernel import helper, routine
from sim.physics.blasts.strength import breaks, heading, throws, wind_share
from sim.physics.blasts.wind import uptake
from sim.rules.blast.grains import Slots

_LOFT = 0.45  # how much of the wind the ground turns upward
_SCATTER = 0.16
_LEAST_SHARE, _MOST_SHARE = 0.3, 0.85  # of the wind, by chance, so that a sheet breaks up into spray

_uptake = helper(uptake)


class Ejecta(NamedTuple):
    wind: float  # at the charge, in cells a tick
    upward: bool  # whether there is gravity, and so ground to rebound from
    dice: int
    slots: Slots


@routine
def pass_cells(
    grid: Grid,
    corner: tuple[int, int],
    planes: Planes,
    ring: NDArray[np.int64],
    throwing: Ejecta,
    grains: Annotated[NDArray[Any], GRAIN],
) -> tuple[int, int]:
    """`ring` is flat indices into the planes. Returns how many cells it broke, and how many of `grains` it filled."""
    broken = thrown = 0
    for cell in ring:
        row, column = divmod(cell, planes.detour.shape[1])
        x, y = corner[0] + column, corner[1] + row
        kind, hardness = kind_at(grid, x, y), properties_at(grid, x, y).hardness
        if kind == STATIC and breaks(planes, column, row, hardness):
            broken += 1
        elif LIQUID <= kind < STATIC and thrown < len(grains) and throws(planes, column, row, hardness):
            _lift(grid, x, y, throwing.slots, grains[thrown])
            _launch(planes, column, row, throwing, properties_at(grid, x, y).density, grains[thrown])
            thrown += 1
        else:
            continue
        write(grid, x, y, 0, 0)
        announce(grid, x, y)
    return broken, thrown


@helper
def _lift(grid: Grid, x: int, y: int, slots: Slots, grain: Any) -> None:
    at = place(grid, x, y)
    grain.x, grain.y = x * GRAIN_UNITS + GRAIN_UNITS // 2, y * GRAIN_UNITS + GRAIN_UNITS // 2
    grain.phase, grain.matter = FLYING, as_cargo(grid, slots.moisture, x, y)
    grain.art = 0 if slots.art == NO_SLOT else grid.wide[slots.art, at]
    grain.heat = 0 if slots.heat == NO_SLOT else grid.wide[slots.heat, at]


@helper
def _launch(planes: Planes, column: int, row: int, throwing: Ejecta, density: float, grain: Any) -> None:
    """Matter that is driven into the ground rebounds, as it does in a real crater. Otherwise none would leave."""
    luck = scramble(throwing.dice ^ (row << 24 | column))
    x, y = heading(planes, column, row)
    y = -abs(y) - _LOFT if throwing.upward else y
    x, y = x + _SCATTER * (2 * _fraction(luck, 0) - 1), y + _SCATTER * (2 * _fraction(luck, 1) - 1)
    share = wind_share(planes, column, row) * (_LEAST_SHARE + (_MOST_SHARE - _LEAST_SHARE) * _fraction(luck, 2))
    wind = throwing.wind * _uptake(planes.radius, 1, density)
    speed = GRAIN_UNITS * share * wind / max(math.sqrt(x * x + y * y), 0.1)
    grain.vx, grain.vy = int(x * speed), int(y * speed)


@helper
def _fraction(luck: int, nth: int) -> float:
    return (luck >> 16 * nth & 0xFFFF) / 0xFFFF
