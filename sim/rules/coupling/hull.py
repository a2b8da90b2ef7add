"""A body as kernels see it, and which cells it covers. Time is in ticks."""

from typing import Annotated, Any, Protocol

import numpy as np
from numpy.typing import NDArray

from sim.jit.arrays import Array2D
from sim.jit.bits import signed
from sim.jit.kernel import helper, kernel, routine

BALL, BOX, SPRITE = range(3)

# A cell of a sprite is empty, solid, or in its hold: empty, with solid cells on both sides.
SOLID, HOLD = 1, 2

# How a cell's centre lies to a body: clear of it, just outside, just inside, or well inside.
CLEAR, FRINGE, COVERED, CORE = range(4)

HULL = np.dtype(
    [
        *((name, np.int64) for name in ("shape", "plan")),  # `plan` is where a sprite's cells start in `SpriteMasks`
        *((name, np.float64) for name in ("centre_x", "centre_y", "width", "height", "reach", "mass", "moment")),
        *((name, np.float64) for name in ("x", "y", "angle", "vx", "vy", "spin", "asleep", "cos", "sin")),
        ("pull", np.float64, 3),  # the speed across, down and round that magnets give it in this tick
        *((name, np.int64) for name in ("left", "top", "right", "bottom")),  # the cells round it, within the world
        *((name, np.int64) for name in ("moved", "near", "intruders")),  # `near` is to any liquid or powder
        # Whether it meets gas and keeps its cargo; whether nothing holds it; and a ball's or a box's material.
        *((name, np.int64) for name in ("unified", "free", "material")),
    ]
)

Hull = Any
Hulls = Annotated[NDArray[Any], HULL]
SpriteMasks = NDArray[np.uint8]


class HullTable(Protocol):
    hulls: Hulls
    masks: SpriteMasks


_FRINGE_CELLS, _CORE_CELLS = 0.25, 0.25


@helper
def cover(hull: Hull, masks: SpriteMasks, x: int, y: int) -> int:
    along, across = local(hull, x + 0.5, y + 0.5)
    if hull.shape == SPRITE:
        return CORE if mask_at(hull, masks, along, across) == SOLID else _fringe(hull, masks, along, across)
    depth = depth_at(hull, along, across)
    return int(depth > -_FRINGE_CELLS) + int(depth > 0) + int(depth > _CORE_CELLS)


@routine
def covers(hull: Hull, masks: SpriteMasks, x: int, y: int) -> bool:
    return cover(hull, masks, x, y) >= COVERED


@routine
def in_hold(hull: Hull, masks: SpriteMasks, x: int, y: int) -> bool:
    along, across = local(hull, x + 0.5, y + 0.5)
    return hull.shape == SPRITE and mask_at(hull, masks, along, across) == HOLD


@routine
def first_covered(hull: Hull, masks: SpriteMasks, x: int, y: int, dx: int, dy: int) -> int:
    """How many steps from a cell at the side of a body's box the body begins, or -1 if the line misses it."""
    for step in range(hull.right - hull.left if dx else hull.bottom - hull.top):
        if covers(hull, masks, x + step * dx, y + step * dy):
            return step
    return -1


@kernel
def find_holds(plan: Array2D[np.uint8]) -> None:
    """Marks the `HOLD` of a mask in which each cell is `SOLID` or 0."""
    for lines in range(2):
        total, length = plan.shape[lines], plan.shape[1 - lines]
        for line in range(total):
            start = length
            for step in range(length):
                if (plan[step, line] if lines else plan[line, step]) == SOLID:
                    for gap in range(start, step):
                        plan[gap if lines else line, line if lines else gap] = HOLD
                    start = step + 1


@helper
def local(hull: Hull, x: float, y: float) -> tuple[float, float]:
    """A point of the world, from the top-left corner of the unturned body."""
    dx, dy = x - hull.x, y - hull.y
    return dx * hull.cos + dy * hull.sin + hull.centre_x, dy * hull.cos - dx * hull.sin + hull.centre_y


@helper
def depth_at(hull: Hull, along: float, across: float) -> float:
    """How far a point lies inside a ball or a box."""
    dx, dy = along - hull.centre_x, across - hull.centre_y
    if hull.shape == BALL:
        return hull.reach - np.sqrt(dx * dx + dy * dy)
    return min(hull.centre_x - abs(dx), hull.centre_y - abs(dy))


@helper
def mask_at(hull: Hull, masks: SpriteMasks, along: float, across: float) -> int:
    if 0 <= along < hull.width and 0 <= across < hull.height:
        return signed(masks[hull.plan + int(across) * int(hull.width) + int(along)])
    return 0


@helper
def _fringe(hull: Hull, masks: SpriteMasks, along: float, across: float) -> int:
    for corner in range(4):
        dx, dy = (2 * (corner & 1) - 1) * _FRINGE_CELLS, ((corner & 2) - 1) * _FRINGE_CELLS
        if mask_at(hull, masks, along + dx, across + dy) == SOLID:
            return FRINGE
    return CLEAR
