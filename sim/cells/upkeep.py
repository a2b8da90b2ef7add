"""What is done to a whole grid when it is made or restored, or when its materials, edges or rules change."""

from typing import NamedTuple

import numpy as np

from sim.cells.cell import place
from sim.cells.grid import (
    AIR,
    AMOUNT_SHIFT,
    BAND,
    FULL,
    IDENTITY,
    KIND_MASK,
    LIQUID,
    MARGIN_X,
    MARGIN_Y,
    MATERIAL_MASK,
    Box,
    Grid,
)
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import kernel


class Layout(NamedTuple):
    pitch: int
    rows: int
    columns: int  # of marks
    bands: int


def layout_of(width: int, height: int) -> Layout:
    pitch = (width + 2 * MARGIN_X + 63) // 64 * 64
    pitch += 64 * (pitch % 1024 == 0)  # or the rows of a strip would all compete for a few cache sets
    rows = (height + 2 * MARGIN_Y + BAND - 1) // BAND * BAND
    return Layout(pitch, rows, pitch // 64 + 1, (rows // BAND + 64) // 64 * 64)


@kernel
def derive(grid: Grid, box: Box) -> None:
    """Works out kinds and weights from `matter`, and corrects any amount that a cell's kind does not allow."""
    left, top, right, bottom = box
    for y in range(top, bottom):
        for x in range(left, right):
            at = place(grid, x, y)
            matter = signed(grid.matter[at])
            new = grid.materials[matter & MATERIAL_MASK]
            grid.weight[at], grid.seen[matter & MATERIAL_MASK] = new.weight, 1
            if grid.state[at] & KIND_MASK != new.kind:
                grid.state[at] = new.kind
            if new.kind != LIQUID or not matter >> AMOUNT_SHIFT:
                grid.matter[at] = 0 if new.kind == AIR else matter & IDENTITY | FULL << AMOUNT_SHIFT


@kernel
def forget(grid: Grid, kind: int) -> None:
    """Clears the memory of every cell of one kind, for a rule that would misread it."""
    for y in range(grid.height):
        for x in range(grid.width):
            if grid.state[place(grid, x, y)] & KIND_MASK == kind:
                grid.state[place(grid, x, y)] = kind


def fill_margin(
    plane: Array2D[np.uint8], size: tuple[int, int], closed: tuple[bool, bool, bool, bool], air: int, wall: int
) -> None:
    """With wall beyond a closed side, and with air beyond an open one. The sides are left, right, top and bottom.

    The editor calls it uncompiled, so that a blank world never waits for a compiler.
    """
    right, bottom = MARGIN_X + size[0], MARGIN_Y + size[1]
    sides = (0, len(plane), 0, MARGIN_X), (0, len(plane), right, plane.shape[1])
    ends = (0, MARGIN_Y, 0, plane.shape[1]), (bottom, len(plane), 0, plane.shape[1])
    for is_wall in (False, True):
        for nth, strip in enumerate(sides + ends):
            if closed[nth] == is_wall:
                plane[strip[0] : strip[1], strip[2] : strip[3]] = wall if is_wall else air
