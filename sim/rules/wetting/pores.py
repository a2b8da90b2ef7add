"""What the kernels of wetting know of grains, and the masks that they share, each of the 64 cells from (x, y)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch
from sim.cells.bounds import ONE, Bounds, Ids
from sim.cells.cell import material_at, place
from sim.cells.grid import AIR, FULL, KIND_MASK, LIQUID, MATERIAL_MASK, POWDER, RESTLESS, Grid, index
from sim.cells.marks import mark_cell
from sim.jit.bits import first, signed
from sim.jit.kernel import helper
from sim.jit.lanes import load
from sim.model.water import water_in

RETAINED = 0.4
"""The share of its capacity that a grain never gives to another."""

DAMP = FULL // 20
"""The least moisture that makes grains stick together."""

WATER_ID = Scratch(
    "wetting.water", np.int64, lambda world: [water_in(world.settings.materials)], Bounds(ONE, Ids((AIR, LIQUID)))
)


class Pores(NamedTuple):
    slot: int  # of `MOISTURE`
    currents: int  # that of `VELOCITY`, or `NO_SLOT`
    water: int
    capacities: NDArray[np.int64]  # by material id
    lift: float  # the saturation that one row of height is worth
    dead_band: float  # a difference of saturation that moves nothing


@helper
def resting(grid: Grid, x: int, y: int) -> int:
    """Grains with no speed."""
    return load(grid.state, index(grid, x, y)) == POWDER


@helper
def damp(grid: Grid, slot: int, x: int, y: int) -> int:
    return load(grid.narrow[slot], index(grid, x, y)) >= DAMP


@helper
def of_kind(grid: Grid, x: int, y: int, kind: int) -> int:
    return (load(grid.state, index(grid, x, y)) & KIND_MASK) == kind


@helper
def flooded(grid: Grid, x: int, y: int) -> int:
    """Cells with liquid on any side."""
    beside = of_kind(grid, x - 1, y, LIQUID) | of_kind(grid, x + 1, y, LIQUID)
    return beside | of_kind(grid, x, y - 1, LIQUID) | of_kind(grid, x, y + 1, LIQUID)


@helper
def drier_than(grid: Grid, pores: Pores, x: int, y: int, grains: int, share: float) -> int:
    """Those of some grains that hold less than a share of their capacity."""
    at, found = index(grid, x, y), 0
    while grains:
        material = material_at(grid, x + first(grains), y)
        alike = grains & ((load(grid.matter, at) & MATERIAL_MASK) == material)
        found |= alike & (load(grid.narrow[pores.slot], at) < int(share * pores.capacities[material]))
        grains &= ~alike
    return found


@helper
def moisture_at(grid: Grid, pores: Pores, x: int, y: int) -> int:
    return signed(grid.narrow[pores.slot, place(grid, x, y)])


@helper
def add_moisture(grid: Grid, pores: Pores, x: int, y: int, amount: int) -> None:
    grid.narrow[pores.slot, place(grid, x, y)] = moisture_at(grid, pores, x, y) + amount
    mark_cell(grid, RESTLESS, x, y)
