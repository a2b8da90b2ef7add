"""How weight travels down through powder at rest.

A grain passes half of its load to the cell under it, and a quarter to each side of that. Grains over an opening, up to
a 45° peak, are sheltered: they stand on nothing firm, so most of the weight that meets them is turned aside and runs
down the flanks of the peak as an arch.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.base.units import Region
from sim.cells.cell import material_at, properties_at
from sim.cells.grid import POWDER, STATIC, Grid, index
from sim.cells.layers import Layer
from sim.cells.span import kinds, materials
from sim.cells.sweep import Span
from sim.jit.bits import first
from sim.jit.kernel import helper, kernel, routine
from sim.jit.lanes import LANES, Lanes, choose, load, store
from sim.model.version import Overlay
from sim.rules.powder.speed import at_most, packed
from sim.world.world import World

Plane = NDArray[Any]

LOAD = Layer("powder_load", 32)
"""The weight that a grain carries, with its own: cells of water, times `PER_CELL_OF_WATER`."""

SHELTERED = Layer("powder_sheltered", 16)
"""1 for a grain with nothing firm in the three cells under it."""

PER_CELL_OF_WATER = 16

_MAX_LOAD = 1 << 28
_SURROUNDINGS = 64  # how far beside and under a region the overlay looks


@routine
def find_shelter(grid: Grid, span: Span, shelters: Plane) -> int:
    """Updates which of the span's grains are sheltered, from the row below. Returns those that changed."""
    at, standing = index(grid, span.x, span.y), 0
    for dx in range(-1, 2):
        standing |= _firm(grid, span, shelters, dx, 1)
    changed = span.cells & ((load(shelters, at) == 0) ^ standing)
    if changed:
        store(shelters, at, changed & standing, 0)
        store(shelters, at, changed & ~standing, 1)
    return changed


@routine
def weigh(grid: Grid, span: Span, shelters: Plane, loads: Plane) -> int:
    """Updates the loads of the span's grains, from the row above. Returns those that changed."""
    at, total = index(grid, span.x, span.y), _own_weights(grid, span)
    for dx in range(-1, 2):
        total = total + _handed_down(grid, span, shelters, loads, dx)
    changed = span.cells & (total != load(loads, at))
    if changed:
        store(loads, at, changed, total)
    return changed


@helper
def _firm(grid: Grid, span: Span, shelters: Plane, dx: int, dy: int) -> int:
    standing = load(shelters, index(grid, span.x + dx, span.y + dy)) == 0
    return (kinds(grid, span, dx, dy) == STATIC) | (packed(grid, span, dx, dy) & standing)


@helper
def _own_weights(grid: Grid, span: Span) -> Lanes:
    material, pending = materials(grid, span, 0, 0), span.cells
    weights = material
    while pending:
        x = span.x + first(pending)
        alike = material == material_at(grid, x, span.y)
        weights = choose(alike, int(properties_at(grid, x, span.y).density * PER_CELL_OF_WATER + 0.5), weights)
        pending &= ~alike
    return weights


@helper
def _handed_down(grid: Grid, span: Span, shelters: Plane, loads: Plane, dx: int) -> Lanes:
    """What each cell receives from the grain above it at `dx`."""
    carried = at_most(load(loads, index(grid, span.x + dx, span.y - 1)), _MAX_LOAD)
    carried = choose(packed(grid, span, dx, -1), carried, 0)
    left, right = _firm(grid, span, shelters, dx - 1, 0), _firm(grid, span, shelters, dx + 1, 0)
    quarter = carried >> 2
    # A quarter is never turned aside, or a long sloping tunnel would gather all the weight over it into one grain.
    turned = choose(left & right, (quarter * 3) >> 1, quarter * 3)
    aside = choose(_firm(grid, span, shelters, dx, 0), quarter, turned)
    if dx:
        return choose(left if dx > 0 else right, aside, 0)
    return carried - choose(left, aside, 0) - choose(right, aside, 0)


def _loads_in(world: World, region: Region) -> NDArray[np.float32]:
    """Works the loads out afresh, because only one version keeps them."""
    cells = world.cells
    at_rest = cells.state[region.slices] == POWDER
    if not at_rest.any():
        return np.full(at_rest.shape, np.nan, np.float32)
    shelters, loads = np.zeros(cells.grid.state.size, np.uint16), np.zeros(cells.grid.state.size, np.uint32)
    around = region.grown(_SURROUNDINGS).clipped(cells.region)
    _survey(cells.grid, around.x, around.right, around.bottom, shelters, loads)
    found = cells.view(loads)[region.slices].astype(np.float32) / PER_CELL_OF_WATER
    return np.where(at_rest, found, np.nan)


@kernel
def _survey(
    grid: Grid, left: int, right: int, bottom: int, shelters: NDArray[np.uint16], loads: NDArray[np.uint32]
) -> None:
    for y in range(bottom - 1, -1, -1):
        for x in range(left, right, LANES):
            find_shelter(grid, Span(x, y, packed(grid, Span(x, y, 0), 0, 0)), shelters)
    for y in range(bottom):
        for x in range(left, right, LANES):
            weigh(grid, Span(x, y, packed(grid, Span(x, y, 0), 0, 0)), shelters, loads)


OVERLAY = Overlay(
    name="load",
    about="The weight that each grain at rest carries. It gathers in arches round openings.",
    values=_loads_in,
    scale=(0.0, 300.0),
    unit="cells of water",
)
