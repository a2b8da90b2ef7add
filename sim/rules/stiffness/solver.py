"""The solver that every version of `stiffness` and `fracture` shares: explicit substeps of a bonded lattice."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import Grid
from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.solids.lattice import Lattice, Points, find_runs, limited, run_count, unsigned
from sim.rules.stiffness.contacts import CONTACT, find_contacts, keep_out_of_terrain, press_again, resolve
from sim.rules.stiffness.elasticity import Forces, pull
from sim.rules.stiffness.hulls import Hulls
from sim.rules.stiffness.search import SLACK, Search, list_pairs

COURANT = 0.56
"""The most cells that a wave may cross in a substep. The lattice is stable up to 0.62."""

_VISCOSITY = 0.15  # the share of a substep that forces look ahead, which damps the shortest waves most
_PASSES, _PASSES_WITH_SUPPORTS = 2, 4  # over the contacts, in each substep


class Touching(NamedTuple):
    """All that the lattice can meet, and room to work that out."""

    hulls: Hulls
    supports: Annotated[NDArray[Any], CONTACT]  # a `CONTACT` wherever a rigid body rests on terrain or on another
    search: Search
    found: Annotated[NDArray[Any], CONTACT]  # a `CONTACT` for each of the search's pairs
    received: Array2D[np.float64]  # the impulse that cells have given each rigid body: across, down and round
    recovery: float  # the share of an overlap that is undone in a substep


@kernel
def advance(grid: Grid, lattice: Lattice, touching: Touching, forces: Forces, substeps: int) -> None:
    find_runs(lattice)
    points, cells, runs, travelled, listed = lattice.points, len(lattice.sides), run_count(lattice), math.inf, 0
    for substep in range(substeps):
        if travelled > SLACK:
            listed, travelled = list_pairs(grid, lattice, touching.hulls, touching.search), 0.0
        pull(lattice, runs, forces)
        pairs, found = touching.search.pairs, touching.found
        count = find_contacts(grid, lattice, touching.hulls, pairs, listed, touching.recovery, found)
        _collide(points, cells, touching, count, substep)
        travelled += _move(points)


@helper
def _collide(points: Points, cells: int, touching: Touching, count: int, substep: int) -> None:
    """The passes go each way in turn, or what the last of them leaves undone would drive things to one side."""
    press_again(points, cells, touching.supports)
    for done in range(_PASSES_WITH_SUPPORTS if len(touching.supports) else _PASSES):
        backward = (done + substep) & 1 == 1
        resolve(points, cells, touching.supports, len(touching.supports), backward)
        _tally(points, cells, touching.received, -1.0)
        resolve(points, cells, touching.found, count, backward)
        _tally(points, cells, touching.received, 1.0)
    keep_out_of_terrain(points, touching.found, count)


@helper
def _tally(points: Points, first: int, received: NDArray[np.float64], sign: float) -> None:
    for nth in range(len(received)):
        received[nth, 0] += sign * points.push_x[first + nth]
        received[nth, 1] += sign * points.push_y[first + nth]
        received[nth, 2] += sign * points.twist[first + nth]


@routine
def _move(points: Points) -> float:
    """Returns the farthest that anything has gone."""
    fastest = 0  # the bits of a squared speed, which order as it does. A greatest float would not be vectorised
    for nth in range(unsigned(len(points.x))):
        vx = limited(points.vx[nth] + points.push_x[nth] * points.per_mass[nth])
        vy = limited(points.vy[nth] + points.push_y[nth] * points.per_mass[nth])
        spin = limited(points.spin[nth] + points.twist[nth] * points.per_moment[nth])
        points.x[nth] += vx + _VISCOSITY * (vx - points.vx[nth])
        points.y[nth] += vy + _VISCOSITY * (vy - points.vy[nth])
        turn = spin + _VISCOSITY * (spin - points.spin[nth])
        cos, sin = points.cos[nth] - turn * points.sin[nth], points.sin[nth] + turn * points.cos[nth]
        unit = 1.5 - 0.5 * (cos * cos + sin * sin)  # one step of Newton's method keeps the length at 1
        points.cos[nth], points.sin[nth] = cos * unit, sin * unit
        points.vx[nth], points.vy[nth], points.spin[nth] = vx, vy, spin
        points.push_x[nth], points.push_y[nth], points.twist[nth] = points.thrust[nth], points.weight[nth], 0.0
        fastest = max(fastest, signed(np.float64(vx * vx + vy * vy).view(np.int64)))
    return math.sqrt(np.int64(fastest).view(np.float64))
