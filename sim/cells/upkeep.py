"""What is done to a whole grid when it is made or restored, or when its materials, edges or rules change."""

from typing import NamedTuple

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
    STATIC,
    WALL_WEIGHT,
    Box,
    Grid,
    index,
)
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel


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


@kernel
def fill_margin(grid: Grid, closed: tuple[bool, bool, bool, bool]) -> None:
    """With wall beyond a closed side, and with air beyond an open one. The sides are left, right, top and bottom."""
    for y in range(-MARGIN_Y, len(grid.state) // grid.pitch - MARGIN_Y):
        walled = closed[2] if y < 0 else closed[3] and y >= grid.height
        _fill_row(grid, -MARGIN_X, 0, y, walled or closed[0])
        _fill_row(grid, grid.width, grid.pitch - MARGIN_X, y, walled or closed[1])
        if not 0 <= y < grid.height:
            _fill_row(grid, 0, grid.width, y, walled)


@helper
def _fill_row(grid: Grid, left: int, right: int, y: int, walled: bool) -> None:
    grid.state[index(grid, left, y) : index(grid, right, y)] = STATIC if walled else AIR
    grid.weight[index(grid, left, y) : index(grid, right, y)] = WALL_WEIGHT if walled else grid.materials[0].weight
