"""Looking and changing, one cell at a time."""

from typing import Any

import numpy as np

from sim.cells.grid import (
    AMOUNT_SHIFT,
    CHUNK,
    FULL,
    KIND_MASK,
    MATERIAL_MASK,
    MOVED,
    SHADE_SHIFT,
    SHADES,
    STATIC,
    TERRAIN,
    Grid,
    index,
    inside,
)
from sim.cells.layers import NO_SLOT, PER_KELVIN
from sim.cells.marks import mark_cell
from sim.jit.bits import signed
from sim.jit.kernel import helper


@helper
def place(grid: Grid, x: int, y: int) -> np.uint64:
    """`index`, unsigned, which spares each access a test for a negative index."""
    return np.uint64(index(grid, x, y))


@helper
def kind_at(grid: Grid, x: int, y: int) -> int:
    return signed(grid.state[place(grid, x, y)]) & KIND_MASK


@helper
def weight_at(grid: Grid, x: int, y: int) -> int:
    return signed(grid.weight[place(grid, x, y)])


@helper
def material_at(grid: Grid, x: int, y: int) -> int:
    """The cell's material id. A closed edge has air's id, and a wall's kind and weight."""
    return signed(grid.matter[place(grid, x, y)]) & MATERIAL_MASK


@helper
def properties_at(grid: Grid, x: int, y: int) -> Any:
    return grid.materials[material_at(grid, x, y)]


@helper
def amount_at(grid: Grid, x: int, y: int) -> int:
    return signed(grid.matter[place(grid, x, y)]) >> AMOUNT_SHIFT


@helper
def swap(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    """Swaps two loose cells, with all that travels."""
    exchange(grid, x, y, to_x, to_y)
    mark_cell(grid, MOVED, x, y)
    mark_cell(grid, MOVED, to_x, to_y)


@helper
def exchange(grid: Grid, x: int, y: int, to_x: int, to_y: int) -> None:
    """`swap`, for a caller that marks the cells itself."""
    a, b = place(grid, x, y), place(grid, to_x, to_y)
    grid.weight[a], grid.weight[b] = grid.weight[b], grid.weight[a]
    grid.state[a], grid.state[b] = grid.state[b], grid.state[a]
    grid.matter[a], grid.matter[b] = grid.matter[b], grid.matter[a]
    for layer in range(grid.narrow.shape[0]):
        grid.narrow[layer, a], grid.narrow[layer, b] = grid.narrow[layer, b], grid.narrow[layer, a]
    for layer in range(grid.wide.shape[0]):
        grid.wide[layer, a], grid.wide[layer, b] = grid.wide[layer, b], grid.wide[layer, a]


@helper
def write(grid: Grid, x: int, y: int, material: int, shade: int) -> None:
    """Makes a cell a full one of `material` with empty layers. The caller marks it."""
    at, new = place(grid, x, y), grid.materials[material]
    if (new.kind == STATIC or kind_at(grid, x, y) == STATIC) and inside(grid, x, y):
        grid.touched[y // CHUNK, x // CHUNK] |= TERRAIN
    if not grid.seen[material]:
        grid.seen[material] = 1
    grid.weight[at], grid.state[at] = new.weight, new.kind
    grid.matter[at] = material | (shade & (SHADES - 1)) << SHADE_SHIFT | FULL << AMOUNT_SHIFT if material else 0
    for layer in range(grid.narrow.shape[0]):
        grid.narrow[layer, at] = 0
    for layer in range(grid.wide.shape[0]):
        grid.wide[layer, at] = 0


@helper
def convert(grid: Grid, x: int, y: int, material: int) -> None:
    """Turns a cell into a full one of `material`, keeping its shade."""
    write(grid, x, y, material, signed(grid.matter[place(grid, x, y)]) >> SHADE_SHIFT)
    mark_cell(grid, MOVED, x, y)


@helper
def kelvin_at(grid: Grid, slot: int, ambient: float, x: int, y: int) -> float:
    """`slot` is that of `TEMPERATURE`, or `NO_SLOT`."""
    stored = 0.0 if slot == NO_SLOT else grid.wide[slot, place(grid, x, y)] / PER_KELVIN
    return stored or grid.materials[material_at(grid, x, y)].temperature or ambient
