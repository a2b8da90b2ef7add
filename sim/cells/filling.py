"""Fills cells with fresh matter from outside a tick, as every painting does."""

import numpy as np

from sim.cells.cell import place
from sim.cells.grid import AMOUNT_SHIFT, CHUNK, FULL, KIND_MASK, RECORD, REPAINT, STATIC, TERRAIN, Box, Grid
from sim.cells.marks import wake_box
from sim.cells.shades import fresh_shade
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel

Where = Array2D[np.bool_]

Ids = Array2D[np.uint8]
"""A material for each cell of a tile, or a single one for them all."""


@kernel
def fill(grid: Grid, left: int, top: int, where: Where, ids: Ids, tick: int, spared: int) -> int:
    """The tile lies in the world. `spared` is a row of `wide` to leave alone, or `NO_SLOT`.

    Returns how many cells it has woken.
    """
    (height, width), step, flags = where.shape, int(ids.size > 1), 0
    for row in range(height):
        for column in range(width):
            if where[row, column]:
                material = signed(ids[row * step, column * step])
                flags |= _refill(grid, left + column, top + row, material, tick, spared)
    if flags:
        wake_box(grid, left, top, left + width, top + height)
        touch_box(grid, (left, top, left + width, top + height), flags)
    return where.size if flags else 0


@helper
def touch_box(grid: Grid, box: Box, flags: int) -> None:
    """`Cells.touch`, for a rectangle that lies in the world and is not empty."""
    left, top, right, bottom = box
    for row in range(top // CHUNK, (bottom - 1) // CHUNK + 1):
        for column in range(left // CHUNK, (right - 1) // CHUNK + 1):
            grid.touched[row, column] |= flags


@helper
def _refill(grid: Grid, x: int, y: int, material: int, tick: int, spared: int) -> int:
    """Returns the flags that its chunk needs."""
    at, new = place(grid, x, y), grid.materials[material]
    terrain = (new.kind == STATIC) | (grid.state[at] & KIND_MASK == STATIC)
    grid.weight[at], grid.state[at], grid.seen[material] = new.weight, new.kind, 1
    grid.matter[at] = material | fresh_shade(x, y, tick) | FULL << AMOUNT_SHIFT if material else 0
    for layer in range(grid.narrow.shape[0]):
        grid.narrow[layer, at] = 0
    for layer in range(grid.wide.shape[0]):
        if layer != spared:
            grid.wide[layer, at] = 0
    return REPAINT | RECORD | TERRAIN * terrain


def tile_ids(material: int | Ids, where: Where) -> Ids:
    """As `fill` takes them. It checks no bounds, so this refuses ids of another shape."""
    ids = np.asarray(material, np.uint8)
    return np.ascontiguousarray(np.broadcast_to(ids, where.shape)) if ids.ndim else ids.reshape(1, 1)
