"""The forces within a solid.

A bond creeps toward a share of its strain, and so is stiffer for a quick load than for a lasting one: a standard linear
solid. That damps a bounce even when the mass is another body's, which a drag on the cells would not.
"""

from typing import Annotated, Any

import numpy as np

from sim.actors.solids.state import ACROSS, DOWN, UNBONDED
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine
from sim.physics.solids.lattice import (
    LONGEST_RUN,
    Lattice,
    Points,
    facing,
    pose,
    run_count,
    run_of,
    strain,
    unsigned,
)

_DENSE = 0.9  # a square of four cells that is pressed to less than this area pushes back, so that it bulges
_SLIGHT = 0.015  # a strain at which no square is near that
_BULK = 8  # how many times stiffer than a bond it is then
_STABLE_BULK = 0.15  # for each unit of mass: as much as a substep can take, on top of the bonds
_SHORTEST_RUN = 16  # that vector instructions are worth starting for

FORCES = np.dtype([(name, np.float64, (2, LONGEST_RUN)) for name in ("x", "y", "near", "far", "strain")])
"""Room for what `_force` gives for each bond of a run, by axis."""

Forces = Annotated[Any, FORCES]


@routine
def pull(lattice: Lattice, runs: int, forces: Forces) -> None:
    """Both ways of taking a run add up each cell's forces in the same order, so they round alike."""
    done = 0
    for run in range(runs):
        if lattice.runs[run + 1] - lattice.runs[run] >= _SHORTEST_RUN:
            _pull_cells(lattice, done, signed(lattice.runs[run]))
            _pull_run(lattice, run, forces)
            done = signed(lattice.runs[run + 1])
    _pull_cells(lattice, done, len(lattice.sides))


@kernel
def creep(lattice: Lattice, share: float) -> None:
    """Moves each bond's creep by a share of the way to where it would end."""
    for run in range(run_count(lattice)):
        _creep_run(lattice, run, ACROSS, share)
        _creep_run(lattice, run, DOWN, share)


@helper
def _creep_run(lattice: Lattice, run: int, axis: int, share: float) -> None:
    points, bonds, (first, far, count) = lattice.points, lattice.bonds, run_of(lattice, run, axis)
    for nth in range(count):
        own = first + nth
        (opened, slid, bent), creeps = strain(pose(points, own), pose(points, far + nth), axis), bonds.creeps[axis, own]
        bonds.opened[axis, own] += share * (creeps * opened - bonds.opened[axis, own])
        bonds.slid[axis, own] += share * (creeps * slid - bonds.slid[axis, own])
        bonds.bent[axis, own] += share * (creeps * bent - bonds.bent[axis, own])


@routine
def _pull_cells(lattice: Lattice, first: int, stop: int) -> None:
    for nth in range(unsigned(first), unsigned(stop)):
        across, down, strained = lattice.bonds.other[ACROSS, nth], lattice.bonds.other[DOWN, nth], 0.0
        if across != UNBONDED:
            strained += _pull_bond(lattice, nth, unsigned(across), ACROSS)
        if down != UNBONDED:
            strained += _pull_bond(lattice, nth, unsigned(down), DOWN)
        if strained > _SLIGHT * _SLIGHT and across != UNBONDED and down != UNBONDED and _crushing(lattice, nth) > 0:
            _resist_crushing(lattice, nth)


@helper
def _pull_bond(lattice: Lattice, near: int, far: int, axis: int) -> float:
    x, y, near_twist, far_twist, strained = _force(lattice, near, far, axis, True)
    lattice.points.twist[near] += near_twist
    lattice.points.twist[far] += far_twist
    _push(lattice.points, near, far, x, y)
    return strained


@helper
def _pull_run(lattice: Lattice, run: int, forces: Forces) -> None:
    across, down = _find_forces(lattice, run, ACROSS, forces), _find_forces(lattice, run, DOWN, forces)
    first, strained, done = unsigned(lattice.runs[run]), 0, 0
    for nth in range(min(across, down)):
        strained += _is_strained(forces, nth)
    for nth in range(signed(across) if strained else 0):
        if _is_strained(forces, nth) and _crushing(lattice, first + unsigned(nth)) > 0:
            _apply_forces(lattice, run, forces, done, nth + 1)
            _resist_crushing(lattice, first + unsigned(nth))
            done = nth + 1
    _apply_forces(lattice, run, forces, done, LONGEST_RUN)


@helper
def _is_strained(forces: Forces, nth: int) -> bool:
    return forces.strain[ACROSS, nth] + forces.strain[DOWN, nth] > _SLIGHT * _SLIGHT


@helper
def _find_forces(lattice: Lattice, run: int, axis: int, forces: Forces) -> int:
    """Returns how many there are."""
    (first, _, count), damaged = run_of(lattice, run, axis), 0
    for nth in range(count):
        damaged += lattice.bonds.damage[axis, first + nth] > 0
    if damaged:  # two copies of the loop, of which the usual one is a third shorter
        _fill_forces(lattice, run, axis, forces, True)
    else:
        _fill_forces(lattice, run, axis, forces, False)
    return count


@helper
def _fill_forces(lattice: Lattice, run: int, axis: int, forces: Forces, damaged: bool) -> None:
    first, far, count = run_of(lattice, run, axis)
    for nth in range(count):
        x, y, near_twist, far_twist, strained = _force(lattice, first + nth, far + nth, axis, damaged)
        forces.x[axis, nth], forces.y[axis, nth], forces.strain[axis, nth] = x, y, strained
        forces.near[axis, nth], forces.far[axis, nth] = near_twist, far_twist


@helper
def _apply_forces(lattice: Lattice, run: int, forces: Forces, start: int, stop: int) -> None:
    points = lattice.points
    for axis in range(2):
        first, far, count = run_of(lattice, run, axis)
        for nth in range(unsigned(start), min(unsigned(stop), count)):
            points.push_x[far + nth] -= forces.x[axis, nth]
            points.push_y[far + nth] -= forces.y[axis, nth]
            points.twist[far + nth] += forces.far[axis, nth]
        for nth in range(unsigned(start), min(unsigned(stop), count)):
            points.push_x[first + nth] += forces.x[axis, nth]
            points.push_y[first + nth] += forces.y[axis, nth]
            points.twist[first + nth] += forces.near[axis, nth]


@helper
def _force(
    lattice: Lattice, own: int, other: int, axis: int, may_be_damaged: bool
) -> tuple[float, float, float, float, float]:
    """A bond's pull on its owner, its twist on each end, and the square of its strain.

    Damage weakens it as (1 − d)², unless it is pressed shut.
    """
    bonds, near, far = lattice.bonds, pose(lattice.points, own), pose(lattice.points, other)
    (near_x, near_y), (far_x, far_y) = facing(near, axis), facing(far, axis)
    out_x, out_y = 0.5 * (near_x + far_x), 0.5 * (near_y + far_y)
    dx, dy, length, slid = far.x - near.x, far.y - near.y, 1.0 + bonds.opened[axis, own], bonds.slid[axis, own]
    gap_x, gap_y = dx - length * out_x + slid * out_y, dy - length * out_y - slid * out_x
    bent, stiffness = near_x * far_y - near_y * far_x - bonds.bent[axis, own], bonds.stiffness[axis, own]
    damage = bonds.damage[axis, own]
    if may_be_damaged and damage > 0:
        left = (1.0 - damage) * (1.0 - damage)
        shut = (1 - left) * min(gap_x * out_x + gap_y * out_y, 0.0)
        gap_x, gap_y, bent = left * gap_x + shut * out_x, left * gap_y + shut * out_y, left * bent
    pull_x, pull_y, bending = stiffness * gap_x, stiffness * gap_y, stiffness * (1 / 12) * bent
    turning = 0.5 * (dx * pull_y - dy * pull_x)
    return pull_x, pull_y, turning + bending, turning - bending, gap_x * gap_x + gap_y * gap_y


@helper
def _square(lattice: Lattice, nth: int) -> tuple[int, int, int, int]:
    """The corners, clockwise from a cell that has both its bonds. If they make no square, the third is that cell."""
    other = lattice.bonds.other
    across, down = unsigned(other[ACROSS, nth]), unsigned(other[DOWN, nth])
    opposite = other[DOWN, across]
    return nth, across, unsigned(opposite) if opposite != UNBONDED and other[ACROSS, down] == opposite else nth, down


@helper
def _crushing(lattice: Lattice, nth: int) -> float:
    """By how much a cell's square is smaller than `_DENSE`."""
    (a, b, c, d), x, y = _square(lattice, nth), lattice.points.x, lattice.points.y
    return 0.0 if c == a else _DENSE - 0.5 * ((x[b] - x[d]) * (y[c] - y[a]) - (y[b] - y[d]) * (x[c] - x[a]))


@helper
def _resist_crushing(lattice: Lattice, nth: int) -> None:
    """Springs alone would let a square turn inside out."""
    points, (a, b, c, d), crushed = lattice.points, _square(lattice, nth), _crushing(lattice, nth)
    x, y, per_mass = points.x, points.y, points.per_mass
    falling_x, falling_y, rising_x, rising_y = x[c] - x[a], y[c] - y[a], x[b] - x[d], y[b] - y[d]
    size = 0.25 * (falling_x * falling_x + falling_y * falling_y + rising_x * rising_x + rising_y * rising_y)
    give = max(per_mass[a], per_mass[b], per_mass[c], per_mass[d]) * max(size, 1.0)
    pressure = 0.5 * crushed * min(_BULK * lattice.bonds.stiffness[ACROSS, a], _STABLE_BULK / give)
    _push(points, c, a, -pressure * rising_y, pressure * rising_x)
    _push(points, b, d, pressure * falling_y, -pressure * falling_x)


@helper
def _push(points: Points, one: int, other: int, x: float, y: float) -> None:
    points.push_x[one] += x
    points.push_y[one] += y
    points.push_x[other] -= x
    points.push_y[other] -= y
