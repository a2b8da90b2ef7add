"""The joints between runs in neighbouring columns: the sections at which terrain can break."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Scratch, room
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import STATIC, Grid
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.rules.debris.structural.runs import ANCHORED, Runs
from sim.world.record import WorldRecord, arena_of, grid_of

_WHOLE = ("left", "right", "thickness", "cracked")  # the first two are runs
JOINTS = Scratch(
    "structure.joints", np.dtype([*((name, np.int32) for name in _WHOLE), ("hardness", "f8"), ("stress", "f8")])
)

Joints = NDArray[Any]

_SOFTEST = 0.05  # a material that names no hardness has this much
_SAMPLES = 12  # of the hardness in one joint, at most


@routine
def join(world: WorldRecord, runs: Runs) -> Joints:
    """Runs that meet only at a corner are joined too. Two that are both anchored need no joint."""
    joints, total, start = room(arena_of(world), JOINTS, 2 * len(runs)), 0, 0
    for left in range(len(runs)):
        while start < len(runs) and _comes_before(runs[start], runs[left]):
            start += 1
        right = start
        while right < len(runs) and runs[right].x == runs[left].x + 1 and runs[right].bottom >= runs[left].top:
            if runs[left].footing != ANCHORED or runs[right].footing != ANCHORED:
                _link(grid_of(world), runs, left, right, joints, total)
                total += 1
            right += 1
    return joints[:total]


@helper
def degree(run: Any) -> int:
    return run.lefts + run.rights


@helper
def joint_of(run: Any, nth: int) -> int:
    """Those on its left come first, and on each side the lowest."""
    return run.first_left + nth if nth < run.lefts else run.first_right + nth - run.lefts


@helper
def neighbour(joints: Joints, run: Any, nth: int) -> int:
    """The run on the other side of that joint."""
    joint = joints[joint_of(run, nth)]
    return signed(joint.left if nth < run.lefts else joint.right)


@helper
def _comes_before(other: Any, run: Any) -> bool:
    """Whether it is listed before all that touch a run on its right."""
    return other.x <= run.x or (other.x == run.x + 1 and other.top > run.bottom)


@helper
def _link(grid: Grid, runs: Runs, left: int, right: int, joints: Joints, nth: int) -> None:
    one, other, joint = runs[left], runs[right], joints[nth]
    one.first_right, other.first_left = nth - one.rights, nth - other.lefts
    one.rights, other.lefts = one.rights + 1, other.lefts + 1
    joint.left, joint.right, joint.cracked = left, right, False
    joint.thickness = max(min(one.bottom, other.bottom) - max(one.top, other.top), 1)
    joint.hardness = _hardness(grid, one, other, max(one.top, other.top), joint.thickness)


@helper
def _hardness(grid: Grid, one: Any, other: Any, top: int, thickness: int) -> float:
    """The mean, down the joint, of whichever side is softer."""
    samples, total = min(thickness, _SAMPLES), 0.0
    for nth in range(samples):
        y = top + (2 * nth + 1) * thickness // (2 * samples)
        total += min(_hardness_near(grid, one, y), _hardness_near(grid, other, y))
    return max(total / samples, _SOFTEST)


@helper
def _hardness_near(grid: Grid, run: Any, y: int) -> float:
    row = min(y, run.bottom - 1)
    return properties_at(grid, run.x, row).hardness if kind_at(grid, run.x, row) == STATIC else 0.0
