"""How cells lie on a graphics card: a texel for each 2×2 block, and a 32-bit channel for each cell.

A channel is the cell's `matter`, with its memory in the top five bits. Kind and weight follow from the material. The
first texel lies beyond the top-left corner, so that blocks which hang over an edge have texels too.
"""

import numpy as np

from sim.cells import grid as layout
from sim.cells.cell import place
from sim.cells.grid import CHUNK, MATERIAL_MASK, MEMORY_MASK, RECORD, REPAINT, RESTLESS, Grid, inside
from sim.cells.marks import mark_cell
from sim.cells.sleep import close_tick
from sim.cells.sweep import STRIP
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel
from sim.physics import blocks

MEMORY_SHIFT = 24
MARKED = 1 << 26
"""Set on a cell that moved or may yet. No `matter` that a card takes reaches this bit."""

SIGNED_CONSTANTS = {"MARGIN_X": layout.MARGIN_X, "MARGIN_Y": layout.MARGIN_Y, "STRIP": STRIP}
UNSIGNED_CONSTANTS = {
    **{name: getattr(layout, name) for name in ("AIR", "GAS", "FIRE", "LIQUID", "POWDER", "STATIC")},
    **{name: getattr(layout, name) for name in ("WALL_WEIGHT", "MATERIAL_MASK", "MEMORY_MASK")},
    **{name: getattr(blocks, name) for name in ("LEFT", "RIGHT", "TURN", "STOPPED", "FALLING", "FULL_PACE")},
    "MEMORY_SHIFT": MEMORY_SHIFT,
    "MARKED": MARKED,
}
"""What the shaders share with the processor's rules."""


def material_table(grid: Grid) -> Array2D[np.uint8]:
    records = grid.materials
    pace = np.minimum(records["flow_distance"], blocks.FULL_PACE)
    return np.stack([records["kind"], records["weight"], pace, np.zeros_like(pace)], axis=1).astype(np.uint8)


def pack(grid: Grid, tick: int) -> Array3D[np.uint32]:
    """In the blocks of the tick that has just run."""
    texels = np.zeros((grid.height // 2 + 2, grid.width // 2 + 2, 4), np.uint32)
    _pack(grid, 1 + (tick & 1), texels)
    return texels


def unpack(grid: Grid, tick: int, texels: Array3D[np.uint32]) -> int:
    """From the blocks of the coming tick. It leaves awake what the processor would, and counts the active cells."""
    return _unpack(grid, 2 - (tick & 1), texels)


@kernel
def _pack(grid: Grid, border: int, texels: Array3D[np.uint32]) -> None:
    for y in range(grid.height):
        for x in range(grid.width):
            texels[_channel(x + border, y + border)] = _word(grid, x, y)


@kernel
def _unpack(grid: Grid, border: int, texels: Array3D[np.uint32]) -> int:
    for y in range(-1, grid.height + 1):
        for x in range(-1, grid.width + 1):
            word = signed(texels[_channel(x + border, y + border)])
            if word & MARKED:
                mark_cell(grid, RESTLESS, x, y)
            if word & ~MARKED != _word(grid, x, y) and inside(grid, x, y):
                at, material = place(grid, x, y), grid.materials[word & MATERIAL_MASK]
                grid.matter[at], grid.weight[at] = word & (MARKED - 1), material.weight
                grid.state[at] = material.kind | word >> MEMORY_SHIFT & MEMORY_MASK
                grid.touched[y // CHUNK, x // CHUNK] |= REPAINT | RECORD
    return close_tick(grid)


@helper
def _channel(x: int, y: int) -> tuple[np.uint64, np.uint64, np.uint64]:
    return np.uint64(y >> 1), np.uint64(x >> 1), np.uint64(2 * (y & 1) + (x & 1))


@helper
def _word(grid: Grid, x: int, y: int) -> int:
    at = place(grid, x, y)
    return signed(grid.matter[at]) | (signed(grid.state[at]) & MEMORY_MASK) << MEMORY_SHIFT
