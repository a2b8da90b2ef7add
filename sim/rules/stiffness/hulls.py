"""The shapes of rigid bodies, as the solver meets them."""

import math
from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.jit.kernel import helper, routine
from sim.physics.solids.lattice import Pose
from sim.rules.stiffness.ground import Touch, overlap

_BALL, _BOX, _SPRITE = range(3)

_SHAPE = np.dtype(
    [(name, np.float64) for name in ("left", "top", "right", "bottom", "reach")]  # about its centre, unturned
    + [(name, np.int64) for name in ("kind", "width", "height", "first")]  # a sprite's cells start at `first`
)


class Hulls(NamedTuple):
    shapes: Annotated[NDArray[Any], _SHAPE]
    filled: NDArray[np.bool_]  # the cells of all the sprites

    @classmethod
    def of(cls, bodies: Sequence[Body]) -> "Hulls":
        shapes, masks, first = np.zeros(len(bodies), _SHAPE), [np.zeros(0, np.bool_)], 0
        for nth, body in enumerate(bodies):
            kind = _SPRITE if body.sprite else _BALL if body.radius else _BOX
            shapes[nth] = (*body.frame, body.reach, kind, *(body.sprite.size if body.sprite else (0, 0)), first)
            if body.sprite:
                masks.append(body.sprite.planes.ids.ravel() > 0)
                first += masks[-1].size
        return cls(shapes, np.concatenate(masks))


def outline(body: Body) -> NDArray[np.float64]:
    """Points of the world all round a body, about a cell apart and just inside it."""
    left, top, right, bottom = body.frame
    if body.radius:
        turns = np.linspace(0, math.tau, 4 * math.ceil(body.radius), endpoint=False)
        return np.stack([np.cos(turns), np.sin(turns)], axis=1) * (body.radius - 0.25) + (body.x, body.y)
    if body.sprite:
        filled = np.pad(body.sprite.planes.ids > 0, 1)
        inner = filled[:-2, 1:-1] & filled[2:, 1:-1] & filled[1:-1, :-2] & filled[1:-1, 2:]
        rows, columns = np.nonzero(filled[1:-1, 1:-1] & ~inner)
        along, across = columns + left + 0.5, rows + top + 0.5
    else:
        xs, ys = (np.linspace(0.25 - half, half - 0.25, math.ceil(2 * half) + 1) for half in (right, bottom))
        along = np.concatenate([xs, xs, np.repeat(xs[[0, -1]], len(ys))])
        across = np.concatenate([np.repeat(ys[[0, -1]], len(xs)), ys, ys])
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    return np.stack([body.x + along * cos - across * sin, body.y + along * sin + across * cos], axis=1)


@routine
def hull_touch(hulls: Hulls, nth: int, body: Pose, x: float, y: float) -> Touch:
    """For a cell whose centre is at a point."""
    shape, dx, dy = hulls.shapes[nth], x - body.x, y - body.y
    distance = max(math.sqrt(dx * dx + dy * dy), 1e-9)
    if shape.kind == _BALL or distance > shape.reach + 1:
        return shape.reach + 0.5 - distance, dx / distance, dy / distance
    along, across = dx * body.cos + dy * body.sin, dy * body.cos - dx * body.sin
    if shape.kind == _BOX:
        depth, out_x, out_y = _box_touch(shape, along, across)
    else:
        depth, out_x, out_y = _sprite_touch(hulls, shape, along - shape.left - 0.5, across - shape.top - 0.5)
    if out_x == 0 and out_y == 0:
        return depth, dx / distance, dy / distance
    return depth, out_x * body.cos - out_y * body.sin, out_x * body.sin + out_y * body.cos


@helper
def _box_touch(shape: Any, along: float, across: float) -> Touch:
    beyond_x, beyond_y = abs(along) - shape.right, abs(across) - shape.bottom
    if beyond_x > 0 and beyond_y > 0:
        distance = math.sqrt(beyond_x * beyond_x + beyond_y * beyond_y)
        return 0.5 - distance, math.copysign(beyond_x / distance, along), math.copysign(beyond_y / distance, across)
    if beyond_x > beyond_y:
        return 0.5 - beyond_x, math.copysign(1.0, along), 0.0
    return 0.5 - beyond_y, 0.0, math.copysign(1.0, across)


@helper
def _sprite_touch(hulls: Hulls, shape: Any, x: float, y: float) -> Touch:
    left, top = math.floor(x), math.floor(y)
    upper = _filled(hulls, shape, left, top), _filled(hulls, shape, left + 1, top)
    lower = _filled(hulls, shape, left, top + 1), _filled(hulls, shape, left + 1, top + 1)
    return overlap(upper + lower, x - left, y - top)


@helper
def _filled(hulls: Hulls, shape: Any, x: int, y: int) -> bool:
    return 0 <= x < shape.width and 0 <= y < shape.height and hulls.filled[shape.first + y * shape.width + x]
