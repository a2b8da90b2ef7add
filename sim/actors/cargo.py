"""Cells that are out of the grid, in flight or in an ant's jaws.

Each is one word of `matter`. A grain is always full, so what its amount has over `FULL` is its moisture.
"""

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, place
from sim.cells.grid import AMOUNT_SHIFT, FULL, MATERIAL_MASK, POWDER, Grid
from sim.cells.layers import NO_SLOT
from sim.jit.bits import signed
from sim.jit.kernel import helper
from sim.model.materials import MaterialTable
from sim.model.water import WATER

Cargo = NDArray[np.uint32]


def moisture_of(cargo: Cargo, materials: MaterialTable) -> NDArray[np.int64]:
    grains = materials.records["kind"][cargo & MATERIAL_MASK] == POWDER
    return ((cargo >> AMOUNT_SHIFT).astype(np.int64) - FULL).clip(0, FULL) * grains


def amounts_of(cargo: Cargo, materials: MaterialTable) -> dict[str, int]:
    """How much there is of each material. Moisture counts as water."""
    if not cargo.size:
        return {}
    moisture = moisture_of(cargo, materials)
    totals = np.bincount(cargo & MATERIAL_MASK, (cargo >> AMOUNT_SHIFT) - moisture, len(materials))
    if WATER in materials:
        totals[materials.id_of(WATER)] += moisture.sum()
    return {materials.names[nth]: int(totals[nth]) for nth in np.flatnonzero(totals)}


@helper
def as_cargo(grid: Grid, moisture: int, x: int, y: int) -> int:
    """`moisture` is the slot of `MOISTURE`, or `NO_SLOT`."""
    at = place(grid, x, y)
    held = signed(grid.narrow[moisture, at]) if moisture != NO_SLOT and kind_at(grid, x, y) == POWDER else 0
    return signed(grid.matter[at]) + (min(held, FULL) << AMOUNT_SHIFT)


@helper
def moisture_in(grid: Grid, cargo: int) -> int:
    """`moisture_of`, for one cell."""
    is_grain = grid.materials[cargo & MATERIAL_MASK].kind == POWDER
    return min(max((cargo >> AMOUNT_SHIFT) - FULL, 0), FULL) if is_grain else 0


@helper
def restore_moisture(grid: Grid, moisture: int, x: int, y: int, cargo: int) -> None:
    """For a cell that has just been put back in the grid."""
    if moisture != NO_SLOT:
        grid.narrow[moisture, place(grid, x, y)] = moisture_in(grid, cargo)
