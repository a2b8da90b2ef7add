"""What the cells of a block and round it do to its air: hot and cold ones change its temperature, and fans drive it."""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.air.state import BLOCK, PARTS, TOP_SPEED
from sim.base.units import TICKS_PER_SECOND
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, some_of
from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import KIND_MASK, LIQUID, STATIC, Grid, index
from sim.cells.layers import PER_KELVIN
from sim.jit.arrays import Array2D
from sim.jit.bits import between, count, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load
from sim.physics.air.blocks import Atmosphere
from sim.physics.flooding import IS_FAN
from sim.rules.air.visit import Tally
from sim.world.world import World

_NOTICEABLE = 50 * PER_KELVIN  # or every snowdrift would keep the air astir
_CONTACT = 0.2  # the cells of air that one side of a cell brings to its own temperature in a tick


def _thrusts(world: World) -> list[tuple[float, float]]:
    """They are rounded, to be the same on every platform."""
    fans = (
        (each.blows / TICKS_PER_SECOND, math.radians(each.blow_degrees)) for each in world.settings.materials.values()
    )
    return [(round(speed * math.sin(angle), 6), round(-speed * math.cos(angle), 6)) for speed, angle in fans]


FANS = Scratch("air.fans", np.int64, lambda world: np.flatnonzero(world.core[IS_FAN]), some_of(STATIC))
THRUSTS = Scratch("air.thrusts", (np.float64, 2), _thrusts, Bounds(BY_MATERIAL, (-TOP_SPEED, TOP_SPEED)))


@routine
def warm_surfaces(grid: Grid, heat: int, ambient: int, x: int, top: int) -> int:
    """Which of the 64 columns of a tile have an open cell that is hot or cold, or is beside one that is."""
    found = 0
    for y in range(top, min(top + BLOCK, grid.height)):
        cells = ((load(grid.state, index(grid, x, y)) & KIND_MASK) < LIQUID) & ~found
        if cells:
            near = _noticeable(grid, heat, ambient, x - 1, y) | _noticeable(grid, heat, ambient, x + 1, y)
            for dy in range(-1, 2):
                near |= _noticeable(grid, heat, ambient, x, y + dy)
            found |= cells & near
    return found & between(0, grid.width - x)


@routine
def feel_heat(
    grid: Grid, heat: int, ambient: int, air: Atmosphere, block: int, left: int, top: int, tallies: NDArray[Tally]
) -> None:
    for row in range(-1, BLOCK + 1):
        cells = _noticeable(grid, heat, ambient, left - 1, top + row) & between(0, BLOCK + 2)
        while cells:
            column, cells = first(cells) - 1, rest(cells)
            is_open = kind_at(grid, left + column, top + row) < LIQUID
            reach = _bit(column, row) if is_open else _sides(column, row)
            warmth = (signed(grid.wide[heat, place(grid, left + column, top + row)]) - ambient) / PER_KELVIN
            for part in range(PARTS):
                weight = _CONTACT * count(air.nodes[part, block].cells & reach)
                tallies[part].heat_weight += weight
                tallies[part].heat += weight * warmth


@routine
def fan_cells(grid: Grid, is_fan: NDArray[np.bool_], closed: int, left: int, top: int) -> int:
    """Those of a block's closed cells that are fans."""
    fans = 0
    while closed:
        nth, closed = first(closed), rest(closed)
        x, y = left + (nth & 7), top + (nth >> 3)
        fans |= (kind_at(grid, x, y) == STATIC and is_fan[material_at(grid, x, y)]) << nth
    return fans


@routine
def feel_fans(grid: Grid, thrusts: Array2D[np.float64], fans: int, left: int, top: int, tally: Tally) -> None:
    while fans:
        material, fans = material_at(grid, left + (first(fans) & 7), top + (first(fans) >> 3)), rest(fans)
        tally.fan += 1
        tally.fan_x += thrusts[material, 0]
        tally.fan_y += thrusts[material, 1]


@helper
def _noticeable(grid: Grid, heat: int, ambient: int, x: int, y: int) -> int:
    stored = load(grid.wide[heat], index(grid, x, y))
    return (stored > ambient + _NOTICEABLE) | ((stored != 0) & (stored < max(ambient - _NOTICEABLE, 0)))


@helper
def _bit(column: int, row: int) -> int:
    return 1 << (row * BLOCK + column) if 0 <= column < BLOCK and 0 <= row < BLOCK else 0


@helper
def _sides(column: int, row: int) -> int:
    return _bit(column - 1, row) | _bit(column + 1, row) | _bit(column, row - 1) | _bit(column, row + 1)
