"""The forces within a solid.

A bond creeps toward a share of its strain, and so is stiffer for a quick load than for a lasting one: a standard linear
solid. That damps a bounce even when the mass is another body's, which a drag on the cells would not.
"""

from typing import Any

import numpy as np

from sim.actors.solids.state import ACROSS, DOWN, UNBONDED
from sim.jit.kernel import helper, kernel, routine
from sim.physics.solids.lattice import Lattice, Points, facing, strain

_DENSE = 0.9  # a square of four cells that is pressed to less than this area pushes back, so that it bulges
_SLIGHT = 0.015  # a strain at which no square is near that
_BULK = 8  # how many times stiffer than a bond it is then
_STABLE_BULK = 0.15  # for each unit of mass: as much as a substep can take, on top of the bonds


@routine
def pull(lattice: Lattice) -> None:
    points, bonds = lattice.points, lattice.bonds
    for nth in range(np.uint64(len(bonds))):
        cell, across, down, fracture_turn = points[nth], bonds[nth, ACROSS], bonds[nth, DOWN], 0.0
        if across.other != UNBONDED:
            fracture_turn += _pull_bond(cell, points[np.uint32(across.other)], across, ACROSS)
        if down.other != UNBONDED:
            fracture_turn += _pull_bond(cell, points[np.uint32(down.other)], down, DOWN)
        if fracture_turn > _SLIGHT * _SLIGHT and across.other != UNBONDED and down.other != UNBONDED:
            _resist_crushing(lattice, points, nth)


@kernel
def creep(lattice: Lattice, share: float) -> None:
    """Moves each bond's creep by a share of the way to where it would end."""
    for nth in range(len(lattice.bonds)):
        for axis in range(2):
            bond = lattice.bonds[nth, axis]
            if bond.other != UNBONDED:
                opened, slid, bent = strain(lattice.points[nth], lattice.points[bond.other], axis)
                bond.opened += share * (bond.creeps * opened - bond.opened)
                bond.slid += share * (bond.creeps * slid - bond.slid)
                bond.bent += share * (bond.creeps * bent - bond.bent)


@helper
def _pull_bond(near: Any, far: Any, bond: Any, axis: int) -> float:
    """Returns the square of its strain. Damage weakens it as (1 − d)², unless it is pressed shut."""
    (near_x, near_y), (far_x, far_y) = facing(near, axis), facing(far, axis)
    out_x, out_y = 0.5 * (near_x + far_x), 0.5 * (near_y + far_y)
    dx, dy, length = far.x - near.x, far.y - near.y, 1.0 + bond.opened
    gap_x, gap_y = dx - length * out_x + bond.slid * out_y, dy - length * out_y - bond.slid * out_x
    bent = near_x * far_y - near_y * far_x - bond.bent
    if bond.damage > 0:
        left = (1.0 - bond.damage) * (1.0 - bond.damage)
        shut = (1 - left) * min(gap_x * out_x + gap_y * out_y, 0.0)
        gap_x, gap_y, bent = left * gap_x + shut * out_x, left * gap_y + shut * out_y, left * bent
    pull_x, pull_y, bending = bond.stiffness * gap_x, bond.stiffness * gap_y, bond.stiffness * (1 / 12) * bent
    turning = 0.5 * (dx * pull_y - dy * pull_x)
    near.twist += turning + bending
    far.twist += turning - bending
    _push(near, far, pull_x, pull_y)
    return gap_x * gap_x + gap_y * gap_y


@helper
def _resist_crushing(lattice: Lattice, points: Points, nth: int) -> None:
    """For the square whose first corner is a cell. Springs alone would let it turn inside out."""
    across, down = np.uint32(lattice.bonds[nth, ACROSS].other), np.uint32(lattice.bonds[nth, DOWN].other)
    opposite = lattice.bonds[across, DOWN].other
    if opposite == UNBONDED:
        return
    a, b, c, d = points[nth], points[across], points[np.uint32(opposite)], points[down]
    falling_x, falling_y, rising_x, rising_y = c.x - a.x, c.y - a.y, b.x - d.x, b.y - d.y
    crushed = _DENSE - 0.5 * (rising_x * falling_y - rising_y * falling_x)
    if crushed > 0 and lattice.bonds[down, ACROSS].other == opposite:
        size = 0.25 * (falling_x * falling_x + falling_y * falling_y + rising_x * rising_x + rising_y * rising_y)
        give = max(a.per_mass, b.per_mass, c.per_mass, d.per_mass) * max(size, 1.0)
        pressure = 0.5 * crushed * min(_BULK * lattice.bonds[nth, ACROSS].stiffness, _STABLE_BULK / give)
        _push(c, a, -pressure * rising_y, pressure * rising_x)
        _push(b, d, pressure * falling_y, -pressure * falling_x)


@helper
def _push(one: Any, other: Any, x: float, y: float) -> None:
    one.push_x, one.push_y = one.push_x + x, one.push_y + y
    other.push_x, other.push_y = other.push_x - x, other.push_y - y
