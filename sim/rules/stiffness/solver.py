"""The solver that every version of `stiffness` and `fracture` shares: explicit substeps of a bonded lattice."""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import Grid
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.physics.solids.lattice import TOP_SPEED, Lattice, Points
from sim.rules.stiffness.contacts import CONTACT, find_contacts, keep_out_of_terrain, press_again, resolve
from sim.rules.stiffness.elasticity import pull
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
def advance(grid: Grid, lattice: Lattice, touching: Touching, substeps: int) -> None:
    points, cells, travelled, listed = lattice.points, len(lattice.bonds), math.inf, 0
    for substep in range(substeps):
        if travelled > SLACK:
            listed, travelled = list_pairs(grid, lattice, touching.hulls, touching.search), 0.0
        pull(lattice)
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
        received[nth, 0] += sign * points[first + nth].push_x
        received[nth, 1] += sign * points[first + nth].push_y
        received[nth, 2] += sign * points[first + nth].twist


@routine
def _move(points: Points) -> float:
    """Returns the farthest that anything has gone."""
    fastest = 0.0
    for nth in range(np.uint64(len(points))):
        point = points[nth]
        vx, vy = _limited(point.vx + point.push_x * point.per_mass), _limited(point.vy + point.push_y * point.per_mass)
        spin = _limited(point.spin + point.twist * point.per_moment)
        point.x += vx + _VISCOSITY * (vx - point.vx)
        point.y += vy + _VISCOSITY * (vy - point.vy)
        turn = spin + _VISCOSITY * (spin - point.spin)
        cos, sin = point.cos - turn * point.sin, point.sin + turn * point.cos
        unit = 1.5 - 0.5 * (cos * cos + sin * sin)  # one step of Newton's method keeps the length at 1
        point.cos, point.sin, point.vx, point.vy, point.spin = cos * unit, sin * unit, vx, vy, spin
        point.push_x, point.push_y, point.twist = point.thrust, point.weight, 0.0
        fastest = max(fastest, vx * vx + vy * vy)
    return math.sqrt(fastest)


@helper
def _limited(speed: float) -> float:
    return min(max(speed, -TOP_SPEED), TOP_SPEED)
