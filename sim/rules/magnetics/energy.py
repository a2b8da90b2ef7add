"""The energy of loose magnetic cells, which is all that moves them.

A cell has weight, and is drawn toward a stronger field. It is also a dipole along the field: two attract end to end and
repel side by side, as cos 2θ. Energies are integers and every move lowers their sum, so the cells must come to rest.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.cell import kind_at, material_at, place
from sim.cells.grid import POWDER, Grid, inside, within
from sim.cells.layers import NO_SLOT
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.jit.lanes import load, store
from sim.physics.remanence import LEVELS, TURN
from sim.rules.magnetics.field.field import TILE, Vectors
from sim.rules.magnetics.field.law import Floats
from sim.rules.magnetics.induction import ADDED_MASK, PER_TESLA

PAD = 2 * TILE
"""The border of every plane here, in cells."""

FULL_MOMENT = 64

PARTS = 3
"""Of a dipole, and of what it does to its neighbours: across, down, and a pull that is alike in every direction."""

Stencil = Array3D[np.int32]
"""[part of the dipole, row, column × `PARTS` + part that is felt]. A row fills one `Lanes`."""

# The columns of `Landscape.traits`.
PULL, LEAST, HALF, WEIGHT, FRICTION = range(5)


class Landscape(NamedTuple):
    """All that the cells of one kind move over."""

    field: Vectors
    near: Array2D[np.int32]  # [row, column × `PARTS` + part]: the sum of the dipoles' stencils
    clumps: Array2D[np.int32]  # the number of each held cell's clump, and 0 for other cells
    stencil: Stencil
    traits: Array2D[np.float64]  # [material, trait]
    remanence: int  # the layer's slot, if this kind keeps its magnetisation
    retention: float
    induced: int  # the layer's slot, if this kind feels the field of loose matter
    left: int  # the world's window
    top: int
    right: int
    bottom: int


class Dipole(NamedTuple):
    x: int
    y: int
    size: int
    energy: int  # from its weight and the field, without its neighbours


@helper
def dipole_at(grid: Grid, landscape: Landscape, x: int, y: int, to_x: int, to_y: int) -> Dipole:
    """The cell at (x, y), as it would be at (to_x, to_y). Its size is 0 where the field is too weak to hold it."""
    material, row, column = np.uint64(material_at(grid, x, y)), np.uint64(to_y + PAD), np.uint64(to_x + PAD)
    code = 0 if landscape.remanence == NO_SLOT else signed(grid.narrow[landscape.remanence, place(grid, x, y)])
    added = 0 if landscape.induced == NO_SLOT else signed(grid.narrow[landscape.induced, place(grid, x, y)])
    return _dipole(
        landscape.traits[material],
        float(landscape.field[0, row, column]),
        float(landscape.field[1, row, column]),
        code,
        (added & ADDED_MASK) / PER_TESLA,
        to_y,
    )


@routine
def _dipole(traits: Floats, hx: float, hy: float, code: int, added: float, y: int) -> Dipole:
    """It is what the field induces, or what the cell has kept if that is more.

    The field `added` by other loose matter makes it larger, and its bonds stronger, but neither turns nor pulls it.
    """
    tesla = math.sqrt(hx * hx + hy * hy)
    excess = max(tesla - traits[LEAST], 0.0)
    felt = max(tesla + added - traits[LEAST], 0.0) if tesla else 0.0
    size = math.sqrt(felt / (felt + traits[HALF]))
    if code // TURN > size * LEVELS:
        size, angle = code // TURN / LEVELS, code % TURN * (math.tau / TURN)
        hx, hy, tesla = math.cos(angle), math.sin(angle), 1.0
    energy = -int(traits[PULL] * excess) - int(traits[WEIGHT]) * y
    scale = FULL_MOMENT * size / tesla if size else 0.0
    return Dipole(int(hx * scale), int(hy * scale), math.ceil(FULL_MOMENT * size), energy)


@helper
def energy_at(landscape: Landscape, dipole: Dipole, x: int, y: int) -> int:
    return dipole.energy - _bonds(dipole, landscape.near[y + PAD], PARTS * (x + PAD))


@helper
def _bonds(dipole: Dipole, row: NDArray[np.int32], at: int) -> int:
    return dipole.x * row[at] + dipole.y * row[at + 1] + dipole.size * row[at + 2]


@helper
def gain(grid: Grid, landscape: Landscape, here: Dipole, x: int, y: int, to_x: int, to_y: int) -> int:
    """By how much the energy would fall if a held cell, which is `here`, traded places with a fluid."""
    there = dipole_at(grid, landscape, x, y, to_x, to_y)
    total = (
        energy_at(landscape, here, x, y)
        - energy_at(landscape, there, to_x, to_y)
        + buoyancy(grid, landscape, to_x, to_y, y)
    )
    radius = landscape.stencil.shape[1] // 2
    if max(abs(to_x - x), abs(to_y - y)) <= radius:  # it cannot be its own neighbour
        for part in range(PARTS):
            total -= here[part] * _bonds(there, landscape.stencil[part, to_y - y + radius], PARTS * (to_x - x + radius))
    return total


@helper
def buoyancy(grid: Grid, landscape: Landscape, x: int, y: int, to_y: int) -> int:
    """What is gained when the fluid at (x, y) is put in another row."""
    return int(landscape.traits[material_at(grid, x, y), WEIGHT]) * (to_y - y)


@helper
def friction_at(grid: Grid, landscape: Landscape, x: int, y: int) -> int:
    return int(landscape.traits[material_at(grid, x, y), FRICTION])


@helper
def radiate(grid: Grid, landscape: Landscape, x: int, y: int, sign: int) -> None:
    """Adds a cell's dipole to what its neighbours feel, or takes it away."""
    spread(landscape, dipole_at(grid, landscape, x, y, x, y), x, y, sign)


@routine
def spread(landscape: Landscape, dipole: Dipole, x: int, y: int, sign: int) -> None:
    stencil, side = landscape.stencil, landscape.stencil.shape[1]
    for step in range(side):
        row, at = landscape.near[y + PAD - side // 2 + step], PARTS * (x + PAD - side // 2)
        felt = load(stencil[0, step], 0) * (sign * dipole.x) + load(stencil[1, step], 0) * (sign * dipole.y)
        store(row, at, -1, load(row, at) + felt + load(stencil[2, step], 0) * (sign * dipole.size))


@helper
def gives_way(grid: Grid, landscape: Landscape, x: int, y: int) -> bool:
    """Whether a held cell may trade places with this one: a fluid that is not magnetic, or an open edge."""
    fluid = kind_at(grid, x, y) < POWDER and not landscape.traits[material_at(grid, x, y), PULL]
    return fluid and (within(landscape, x, y) or not inside(grid, x, y))
