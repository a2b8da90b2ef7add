"""Paints free flames as one body of fire. Each is smeared over the air round it, and fades as it dies."""

import numpy as np

from scenes.picture.cells import sky_at
from scenes.picture.color import Rgb, color_of, mix, pack, unpack
from sim.cells.cell import kind_at, place, properties_at
from sim.cells.grid import FIRE, KIND_MASK, Grid, index
from sim.cells.layers import NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first, rest, signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import LANES, load
from sim.physics.burning import SPENT

_CORE = (255.0, 246.0, 190.0)
_TIP = (190.0, 36.0, 24.0)
_SMEAR = np.array([[1, 3, 1], [3, 8, 3], [3, 6, 3], [1, 3, 1]]) / 36  # from the row above to the second below


@routine
def paint_flames(grid: Grid, burn: int, left: int, top: int, pixels: Array2D[np.uint32], is_plain: bool) -> None:
    """`burn` is the slot of `BURN`. In the plain picture, each takes the place of its painted cell."""
    height, width = pixels.shape
    for start in range(0, width, LANES):
        above = own = below = 0  # for each row, the cells that have a flame in or beside them
        for row in range(-3, height):
            at, lowest = index(grid, left + start, top + row + 2), 0
            for beside in range(at - 1, at + 2):
                lowest |= (load(grid.state, beside) & KIND_MASK) == FIRE
            near = (above | own | below | lowest) & between(0, width - start) if row >= 0 else 0
            above, own, below = own, below, lowest
            while near:
                column, near = start + first(near), rest(near)
                kind = kind_at(grid, left + column, top + row)
                if kind <= FIRE:
                    under = sky_at(grid, top + row) if is_plain and kind == FIRE else unpack(pixels[row, column])
                    pixels[row, column] = _flame(grid, burn, left + column, top + row, under)


@helper
def _flame(grid: Grid, burn: int, x: int, y: int, under: Rgb) -> int:
    heat, color = 0.0, _TIP
    for nth in range(_SMEAR.size):
        near_x, near_y = x + nth % 3 - 1, y + nth // 3 - 1
        if kind_at(grid, near_x, near_y) == FIRE:
            spent = 0 if burn == NO_SLOT else signed(grid.narrow[burn, place(grid, near_x, near_y)]) & SPENT
            heat += _SMEAR[nth // 3, nth % 3] * min(0.4 + 3 * (1 - spent / SPENT), 1.15)
            color = color_of(properties_at(grid, near_x, near_y))
    color = mix(color, _CORE, min((heat - 0.42) * 1.7, 0.9)) if heat > 0.42 else mix(color, _TIP, 1 - heat / 0.42)
    return pack(mix(under, color, min(heat * 3.4, 1.0)))
