"""The flux that a field drives through a circuit of loose matter, and the poles where it comes out.

A link obeys Fröhlich's law, M = χH / (1 + χ|H| / Ms), in the field of the magnets and of every block's pole. With each
link's permeance held fixed that is a positive definite system, which conjugate gradients solve. The permeances are then
taken from the result, and it is solved again: Kačanov's method.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.rules.magnetics.field.blocks import CAPACITY, PERMEANCE, Circuit
from sim.rules.magnetics.field.field import Field
from sim.rules.magnetics.field.law import (
    CHARGE,
    CORE,
    MOMENT_X,
    MOMENT_Y,
    Dipoles,
    FieldLaw,
    Floats,
    Poles,
    X,
    Y,
    field_at,
    potential_of,
)

_ROUNDS, _MOST_STEPS, _TOLERANCE = 5, 40, 1e-3

_DRIVE, _RELUCTANCE, _DIAGONAL, _FLUX, _RESIDUAL, _HEADING, _DROP = range(7)
"""The rows of the working array, which has a column for each link."""


class Magnetisation(NamedTuple):
    blocks: Dipoles
    added: NDArray[np.float64]  # how much stronger a field each block's cells feel than the magnets' alone, in tesla


class _System(NamedTuple):
    mutual: Array2D[np.float64]  # the potential at each block of a unit pole at each
    charges: NDArray[np.float64]
    potentials: NDArray[np.float64]
    rows: Array2D[np.float64]


def magnetise(circuit: Circuit, field: Field) -> Magnetisation:
    count, links = len(circuit.nodes), len(circuit.links)
    system = _System(np.empty((count, count)), np.zeros(count), np.zeros(count), np.zeros((_DROP + 1, links)))
    _solve(circuit, *field, system)
    blocks = np.column_stack([circuit.nodes, _moments(circuit, system.rows[_FLUX])])
    blocks[:, CHARGE] = system.charges
    _feel(*field, np.bincount(circuit.owners), found := Magnetisation(blocks, np.zeros(count)))
    return found


def _moments(circuit: Circuit, fluxes: Floats) -> Floats:
    """Each link's is shared between its two blocks."""
    starts, ends = circuit.ends.T
    halves = (circuit.nodes[ends, :CHARGE] - circuit.nodes[starts, :CHARGE]) * fluxes[:, None] / 2
    count = len(circuit.nodes)
    return np.column_stack([np.bincount(starts, half, count) + np.bincount(ends, half, count) for half in halves.T])


@kernel
def _solve(circuit: Circuit, law: FieldLaw, poles: Poles, system: _System) -> None:
    rows, links = system.rows, circuit.links
    _prepare(circuit, law, poles, system)
    for _ in range(_ROUNDS):
        _drops(circuit, system, rows[_FLUX])
        for link in range(len(links)):
            pressure = abs(rows[_DRIVE, link] - rows[_DROP, link])
            rows[_RELUCTANCE, link] = 1 / links[link, PERMEANCE] + pressure / links[link, CAPACITY]
        _descend(circuit, system)
    for link in range(len(links)):
        rows[_FLUX, link] = min(max(rows[_FLUX, link], -links[link, CAPACITY]), links[link, CAPACITY])
    _drops(circuit, system, rows[_FLUX])


@helper
def _prepare(circuit: Circuit, law: FieldLaw, poles: Poles, system: _System) -> None:
    """Blocks see each other through a smooth core, which keeps the system definite however near they lie."""
    nodes, mutual = circuit.nodes, system.mutual
    for one in range(len(nodes)):
        for pole in poles:
            dx, dy = nodes[one, X] - pole[X], nodes[one, Y] - pole[Y]
            system.potentials[one] += pole[CHARGE] * potential_of(law, dx, dy, pole[CORE])
        for other in range(one + 1):
            dx, dy = nodes[one, X] - nodes[other, X], nodes[one, Y] - nodes[other, Y]
            square = dx * dx + dy * dy + nodes[one, CORE] ** 2 / math.e
            mutual[one, other] = mutual[other, one] = -math.log(square) / (2 * math.tau)
    for link in range(len(circuit.ends)):
        start, end = circuit.ends[link, 0], circuit.ends[link, 1]
        system.rows[_DRIVE, link] = system.potentials[start] - system.potentials[end]
        system.rows[_DIAGONAL, link] = 2 * (mutual[start, start] - mutual[start, end])


@routine
def _drops(circuit: Circuit, system: _System, fluxes: Floats) -> None:
    """The charges that some fluxes leave, and the potential that these set against each link."""
    charges, potentials, ends = system.charges, system.potentials, circuit.ends
    charges[:], potentials[:] = 0.0, 0.0
    for link in range(len(ends)):
        charges[ends[link, 0]] -= fluxes[link]
        charges[ends[link, 1]] += fluxes[link]
    for one in range(len(charges)):
        row, charge = system.mutual[one], charges[one]
        for other in range(len(charges) if charge else 0):
            potentials[other] += charge * row[other]
    for link in range(len(ends)):
        system.rows[_DROP, link] = potentials[ends[link, 1]] - potentials[ends[link, 0]]


@routine
def _descend(circuit: Circuit, system: _System) -> None:
    """Conjugate gradients, scaled by the diagonal, from the fluxes so far. `_DROP` is theirs to begin with."""
    rows = system.rows
    flux, residual, heading, drop = rows[_FLUX], rows[_RESIDUAL], rows[_HEADING], rows[_DROP]
    for link in range(len(flux)):
        residual[link] = rows[_DRIVE, link] - drop[link] - rows[_RELUCTANCE, link] * flux[link]
    enough, last = _TOLERANCE**2 * _scaled_square(rows, rows[_DRIVE]), math.inf
    for _ in range(_MOST_STEPS):
        square, curvature = _scaled_square(rows, residual), 0.0
        if square <= enough:
            break
        for link in range(len(flux)):
            heading[link] = residual[link] / _stiffness(rows, link) + heading[link] * (square / last)
        _drops(circuit, system, heading)
        for link in range(len(flux)):
            drop[link] += rows[_RELUCTANCE, link] * heading[link]
            curvature += heading[link] * drop[link]
        for link in range(len(flux)):
            flux[link] += heading[link] * (square / curvature)
            residual[link] -= drop[link] * (square / curvature)
        last = square


@helper
def _stiffness(rows: Floats, link: int) -> float:
    return rows[_RELUCTANCE, link] + rows[_DIAGONAL, link]


@helper
def _scaled_square(rows: Floats, values: Floats) -> float:
    total = 0.0
    for link in range(len(values)):
        total += values[link] ** 2 / _stiffness(rows, link)
    return total


@kernel
def _feel(law: FieldLaw, poles: Poles, sizes: NDArray[np.int64], found: Magnetisation) -> None:
    """A grain feels Lorentz's local field, which in two dimensions is H + M/2."""
    for nth in range(len(sizes)):
        block = found.blocks[nth]
        hx, hy = field_at(law, poles, block[X], block[Y])
        own_x, own_y = field_at(law, found.blocks, block[X], block[Y])
        own_x, own_y = own_x + block[MOMENT_X] / (2 * sizes[nth]), own_y + block[MOMENT_Y] / (2 * sizes[nth])
        found.added[nth] = max(math.hypot(hx + own_x, hy + own_y) - math.hypot(hx, hy), 0.0)
