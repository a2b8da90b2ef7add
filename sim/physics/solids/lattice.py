"""The cells that are awake, as the solver holds them for one tick. Its unit of time is one substep.

Each cell is a rigid square. A bond is a spring between the middles of two facing sides, as stiff in shear as in
tension, and a twelfth as stiff in bending. That is an isotropic solid with a Poisson's ratio of 0, and it has the
bending stiffness of a beam at any thickness.
"""

from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import ACROSS, CREEP, MOTION, UNBONDED
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper

TOP_SPEED = 0.35
"""In cells a substep, along each axis: too slow for a cell's centre to cross a surface unnoticed."""

POINT = np.dtype(
    [
        (name, np.float64)
        for name in (*MOTION, "push_x", "push_y", "twist", "per_mass", "per_moment", "weight", "thrust")
    ]
    + [("friction", np.float32), ("exposed", np.int32)]
)
"""A cell, a rigid body or the ground. What cannot move has a `per_mass` of 0. `thrust` is a lasting force across."""

BOND = np.dtype(
    [
        ("stiffness", np.float64),
        *((name, np.float32) for name in CREEP),
        ("other", np.int32),
        ("damage", np.float32),
        ("creeps", np.float32),  # the share of a lasting strain that creep takes up
        ("frailty", np.float32),  # 1 over the square of the strain that breaks it
        ("alike", np.int32),  # whether both its ends are of one material
    ]
)

Points = Annotated[NDArray[Any], POINT]
Bonds = Annotated[Array2D[Any], BOND]


class Lattice(NamedTuple):
    points: Points  # the cells, then the rigid bodies near them, then the ground
    bonds: Bonds  # [cell, axis]
    sides: Array2D[np.int32]  # [cell, side]: the cell that is bonded there


@helper
def facing(point: Any, axis: int) -> tuple[float, float]:
    """The direction of one of a cell's axes."""
    return (point.cos, point.sin) if axis == ACROSS else (-point.sin, point.cos)


@helper
def strain(near: Any, far: Any, axis: int) -> tuple[float, float, float]:
    """How far a bond is opened, slid and bent."""
    (near_x, near_y), (far_x, far_y) = facing(near, axis), facing(far, axis)
    out_x, out_y = 0.5 * (near_x + far_x), 0.5 * (near_y + far_y)
    gap_x, gap_y = far.x - near.x - out_x, far.y - near.y - out_y
    return gap_x * out_x + gap_y * out_y, gap_y * out_x - gap_x * out_y, near_x * far_y - near_y * far_x


@helper
def snap(lattice: Lattice, nth: int, axis: int) -> None:
    bond = lattice.bonds[nth, axis]
    lattice.points[nth].exposed = lattice.points[bond.other].exposed = 1
    lattice.sides[nth, axis] = lattice.sides[bond.other, axis + 2] = UNBONDED
    bond.other, bond.damage = UNBONDED, 0
