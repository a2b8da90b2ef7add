"""The cells that are awake, as the solver holds them for one tick. Its unit of time is one substep.

Each cell is a rigid square. A bond is a spring between the middles of two facing sides, as stiff in shear as in
tension, and a twelfth as stiff in bending. That is an isotropic solid with a Poisson's ratio of 0, and it has the
bending stiffness of a beam at any thickness.

Each field is an array of its own, and cells are taken in runs whose bonds are evenly spaced. LLVM can then turn a loop
over a run into vector instructions, provided that its indices are unsigned.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.solids.state import ACROSS, DOWN, UNBONDED
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, routine

TOP_SPEED = 0.35
"""In cells a substep, along each axis: too slow for a cell's centre to cross a surface unnoticed."""

LONGEST_RUN = 128

unsigned: Callable[[Any], int] = np.uint64  # type: ignore[assignment]


class Points(NamedTuple):
    """Each is a cell, a rigid body or the ground."""

    x: NDArray[np.float64]
    y: NDArray[np.float64]
    cos: NDArray[np.float64]
    sin: NDArray[np.float64]
    vx: NDArray[np.float64]
    vy: NDArray[np.float64]
    spin: NDArray[np.float64]
    push_x: NDArray[np.float64]
    push_y: NDArray[np.float64]
    twist: NDArray[np.float64]
    per_mass: NDArray[np.float64]  # 0 for what cannot move
    per_moment: NDArray[np.float64]
    weight: NDArray[np.float64]
    thrust: NDArray[np.float64]  # a lasting force across
    friction: NDArray[np.float32]
    exposed: NDArray[np.bool_]

    @classmethod
    def zeros(cls, count: int) -> "Points":
        return cls._make([*np.zeros((14, count)), np.zeros(count, np.float32), np.zeros(count, np.bool_)])


class Bonds(NamedTuple):
    """Indexed by axis, and then by the cell that owns the bond."""

    opened: Array2D[np.float32]  # how far it has crept: along itself, across itself and round
    slid: Array2D[np.float32]
    bent: Array2D[np.float32]
    damage: Array2D[np.float32]
    creeps: Array2D[np.float32]  # the share of a lasting strain that creep takes up
    frailty: Array2D[np.float32]  # 1 over the square of the strain that breaks it
    stiffness: Array2D[np.float64]
    other: Array2D[np.int32]
    alike: Array2D[np.bool_]  # whether both its ends are of one material

    @classmethod
    def empty(cls, cells: int) -> "Bonds":
        rest = (np.empty((2, cells), dtype) for dtype in (np.float64, np.int32, np.bool_))
        return cls._make([*np.empty((6, 2, cells), np.float32), *rest])


class Lattice(NamedTuple):
    points: Points  # the cells, then the rigid bodies near them, then the ground
    bonds: Bonds
    sides: Array2D[np.int32]  # [cell, side]: the cell that is bonded there
    runs: NDArray[np.int32]  # the first cell of each, and then the number of cells. `snap` leaves them stale


class Pose(NamedTuple):
    x: float
    y: float
    cos: float
    sin: float


@routine
def find_runs(lattice: Lattice) -> None:
    """The bonds of a run's cells reach equally far along each axis, and no cell is at the far end of two of them."""
    other, cells, count, first = lattice.bonds.other, len(lattice.sides), 0, 0
    while first < cells:
        lattice.runs[count], count = first, count + 1
        across, down = other[ACROSS, first], other[DOWN, first]
        longest = LONGEST_RUN if down == UNBONDED else min(down - max(across, first), LONGEST_RUN)
        stop, first = min(first + longest, cells), first + 1
        while first < stop:
            across, down = across + (across != UNBONDED), down + (down != UNBONDED)
            if other[ACROSS, unsigned(first)] != across or other[DOWN, unsigned(first)] != down:
                break
            first += 1
    lattice.runs[count] = cells


@helper
def run_count(lattice: Lattice) -> int:
    count = 0
    while lattice.runs[count] < len(lattice.sides):
        count += 1
    return count


@helper
def run_of(lattice: Lattice, run: int, axis: int) -> tuple[int, int, int]:
    """Its first cell, the cell that is bonded to that along an axis, and how many bonds it has along that axis."""
    first = lattice.runs[run]
    far = lattice.bonds.other[axis, first]
    return unsigned(first), unsigned(far), unsigned(0 if far == UNBONDED else lattice.runs[run + 1] - first)


@helper
def limited(speed: float) -> float:
    return min(max(speed, -TOP_SPEED), TOP_SPEED)


@helper
def pose(points: Points, nth: int) -> Pose:
    return Pose(points.x[nth], points.y[nth], points.cos[nth], points.sin[nth])


@helper
def facing(point: Pose, axis: int) -> tuple[float, float]:
    """The direction of one of a cell's axes."""
    return (point.cos, point.sin) if axis == ACROSS else (-point.sin, point.cos)


@helper
def strain(near: Pose, far: Pose, axis: int) -> tuple[float, float, float]:
    """How far a bond is opened, slid and bent."""
    (near_x, near_y), (far_x, far_y) = facing(near, axis), facing(far, axis)
    out_x, out_y = 0.5 * (near_x + far_x), 0.5 * (near_y + far_y)
    gap_x, gap_y = far.x - near.x - out_x, far.y - near.y - out_y
    return gap_x * out_x + gap_y * out_y, gap_y * out_x - gap_x * out_y, near_x * far_y - near_y * far_x


@helper
def snap(lattice: Lattice, nth: int, axis: int) -> None:
    far = lattice.bonds.other[axis, nth]
    lattice.points.exposed[nth] = lattice.points.exposed[far] = True
    lattice.sides[nth, axis] = lattice.sides[far, axis + 2] = UNBONDED
    lattice.bonds.other[axis, nth], lattice.bonds.damage[axis, nth] = UNBONDED, 0
