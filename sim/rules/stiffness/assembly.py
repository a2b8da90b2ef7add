"""From the cells as the world keeps them to the solver's lattice, and back."""

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.pieces import neighbours
from sim.actors.solids.state import UNBONDED, SolidCells
from sim.cells.grid import Grid
from sim.cells.masks import Mask
from sim.jit.kernel import helper, kernel
from sim.physics.solids.lattice import Bonds, Lattice, Points, limited
from sim.physics.solids.softening import GRAIN
from sim.rules.stiffness.moduli import dynamic_stiffening, own_moduli
from sim.world.turn import Turn

_MOMENT = 0.5  # three times a square's, so that a cell's turning is not what limits the substep
_SLIGHT_DAMAGE = np.float32(1e-3)  # growth by less than this in a tick keeps nothing awake

ByMaterial = NDArray[np.float64]


def assemble(turn: Turn, cells: SolidCells, moduli: ByMaterial, bodies: int, seconds: float) -> Lattice:
    """It leaves room for so many rigid bodies. `seconds` is the length of a substep."""
    points, runs = Points.zeros(len(cells) + bodies + 1), np.empty(len(cells) + 1, np.int32)
    points.cos[-1] = 1
    lattice = Lattice(points, bonds_of(turn, cells, moduli, seconds), neighbours(cells), runs)
    _place_cells(turn.grid, cells, lattice, seconds, turn.gravity * seconds**2)
    return lattice


def disassemble(lattice: Lattice, cells: SolidCells, seconds: float) -> Mask:
    """Brings the cells up to date. Returns which of them have been harmed."""
    _update_cells(lattice, cells, seconds, harmed := np.zeros(len(cells), np.bool_))
    return harmed


def bonds_of(turn: Turn, cells: SolidCells, moduli: ByMaterial, seconds: float) -> Bonds:
    """Where a version changes a modulus, the energy that breaks the material stays the same."""
    table, bonds, stiffening = turn.grid.materials, Bonds.empty(len(cells)), dynamic_stiffening(turn)
    along = moduli / turn.scratch(own_moduli) / np.maximum(table["breaking_strain"], 1e-9) ** 2
    across = along * table["fibre_ratio"] ** 2
    _bind(cells, bonds, moduli * stiffening * seconds**2, 1 - 1 / stiffening, along, across)
    return bonds


def temper(turn: Turn, bonds: Bonds, cells: SolidCells, softness: NDArray[np.float64]) -> None:
    """Softens the bonds of hot cells, which stretch further unless they are fuel, and toughens those along fibres."""
    table, ids, grain = turn.grid.materials, cells["material"], turn.world.settings.value("fracture", GRAIN)
    soft, along_fibres = np.minimum(softness, softness[bonds.other]), cells["fibres"] == np.arange(2)[:, None]
    bonds.stiffness[:] *= soft
    bonds.frailty[:] *= np.where(table["flammability"][ids] > 0, 1, soft)
    bonds.frailty[(table["fibre_ratio"][ids] > 1) & along_fibres & bonds.alike] /= grain * grain


@kernel
def _place_cells(grid: Grid, cells: SolidCells, lattice: Lattice, seconds: float, gravity: float) -> None:
    points = lattice.points
    for nth, cell in enumerate(cells):
        material, free, bare = grid.materials[cell.material], 1.0 * (cell.pins == 0), 0
        for side in range(4):
            bare += lattice.sides[nth, side] == UNBONDED
        points.x[nth], points.y[nth], points.cos[nth], points.sin[nth] = cell.x, cell.y, cell.cos, cell.sin
        points.vx[nth], points.vy[nth] = limited(cell.vx * seconds) * free, limited(cell.vy * seconds) * free
        points.spin[nth] = limited(cell.spin * seconds) * free * (bare < 4)  # nothing else would stop a lone cell's
        points.per_mass[nth], points.per_moment[nth] = free / material.density, free / (_MOMENT * material.density)
        points.weight[nth] = points.push_y[nth] = material.density * gravity
        points.friction[nth], points.exposed[nth] = material.friction, bare > 0


@kernel
def _bind(
    cells: SolidCells, bonds: Bonds, stiffness: ByMaterial, creeps: ByMaterial, along: ByMaterial, across: ByMaterial
) -> None:
    """A bond between two materials is as soft as the softer, and as frail as the frailer.

    `along` and `across` are the frailties that way to the fibres.
    """
    for nth, near in enumerate(cells):
        for axis in range(2):
            far = cells[near.bonded[axis]]
            softer = near.material if stiffness[near.material] <= stiffness[far.material] else far.material
            near_frailty = along[near.material] if near.fibres == axis else across[near.material]
            far_frailty = along[far.material] if far.fibres == axis else across[far.material]
            bonds.other[axis, nth], bonds.alike[axis, nth] = near.bonded[axis], near.material == far.material
            bonds.stiffness[axis, nth], bonds.creeps[axis, nth] = stiffness[softer], creeps[softer]
            bonds.frailty[axis, nth], bonds.damage[axis, nth] = max(near_frailty, far_frailty), near.damage[axis]
            bonds.opened[axis, nth], bonds.slid[axis, nth] = near.opened[axis], near.slid[axis]
            bonds.bent[axis, nth] = near.bent[axis]


@kernel
def _update_cells(lattice: Lattice, cells: SolidCells, seconds: float, harmed: NDArray[np.bool_]) -> None:
    points = lattice.points
    for nth, cell in enumerate(cells):
        for axis, step in enumerate((points.x[nth] - cell.x, points.y[nth] - cell.y)):
            cell.moved[axis] += step
            cell.roamed[axis] += step
            harmed[nth] |= _update_bond(lattice.bonds, cells, nth, axis)
        cell.x, cell.y, cell.cos, cell.sin = points.x[nth], points.y[nth], points.cos[nth], points.sin[nth]
        cell.vx, cell.vy, cell.spin = points.vx[nth] / seconds, points.vy[nth] / seconds, points.spin[nth] / seconds


@helper
def _update_bond(bonds: Bonds, cells: SolidCells, nth: int, axis: int) -> bool:
    """Returns whether it has been harmed."""
    cell = cells[nth]
    snapped = bonds.other[axis, nth] != cell.bonded[axis]
    if snapped:
        cell.cracks |= 1 << axis
        cells[cell.bonded[axis]].cracks |= 4 << axis
    weakened = bonds.damage[axis, nth] > cell.damage[axis] + _SLIGHT_DAMAGE
    cell.bonded[axis], cell.damage[axis] = bonds.other[axis, nth], bonds.damage[axis, nth]
    cell.opened[axis], cell.slid[axis] = bonds.opened[axis, nth], bonds.slid[axis, nth]
    cell.bent[axis] = bonds.bent[axis, nth]
    return snapped or weakened
