"""Which cells a posed picture covers. It needs no maths library, so every platform agrees."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.cells.filling import Where
from sim.cells.grid import Box
from sim.jit.kernel import kernel, routine

# A cell is sampled just off its centre. Otherwise rounding decides when that falls on a pixel's border, and a flip or
# a quarter turn can shift a sprite by a cell or tear it.
_SAMPLE = (0.5 + 2**-16, 0.5 + 2**-17)
_QUARTER, _QUARTER_LOST = math.pi / 2, 6.123233995736766e-17  # the second is what rounding takes from the first


class Placement(NamedTuple):
    """A `Pose`, and the size of its picture."""

    x: float
    y: float
    angle: float
    scale: float
    flip_x: bool
    flip_y: bool
    width: int
    height: int


@kernel
def box_round(sprite: Placement) -> Box:
    cos, sin = _cos_and_sin(sprite.angle)
    cos, sin = abs(cos) * (sprite.scale / 2), abs(sin) * (sprite.scale / 2)
    across, down = sprite.width * cos + sprite.height * sin, sprite.width * sin + sprite.height * cos
    x, y = sprite.x - _SAMPLE[0], sprite.y - _SAMPLE[1]
    return math.ceil(x - across), math.ceil(y - down), math.ceil(x + across), math.ceil(y + down)


@kernel
def cover_sprite(
    left: int, top: int, where: Where, sprite: Placement, alpha: NDArray[np.uint8], step: int, threshold: int
) -> None:
    """`alpha` is in reading order, with `step` bytes from each pixel's to the next's."""
    cos, sin = _cos_and_sin(sprite.angle)
    cos, sin = cos / sprite.scale, sin / sprite.scale
    for row in range(where.shape[0]):
        for column in range(where.shape[1]):
            x, y = left + column - sprite.x + _SAMPLE[0], top + row - sprite.y + _SAMPLE[1]
            along, across = x * cos + y * sin + sprite.width / 2, y * cos - x * sin + sprite.height / 2
            where[row, column] = 0 <= along < sprite.width and 0 <= across < sprite.height
            if where[row, column]:
                own_x = sprite.width - 1 - int(along) if sprite.flip_x else int(along)
                own_y = sprite.height - 1 - int(across) if sprite.flip_y else int(across)
                where[row, column] = alpha[(own_y * sprite.width + own_x) * step] >= threshold


@routine
def _cos_and_sin(angle: float) -> tuple[float, float]:
    """By Taylor's series, from the nearest quarter turn."""
    quarters = math.floor(angle / _QUARTER + 0.5)
    rest, cos, sin = angle - quarters * _QUARTER - quarters * _QUARTER_LOST, 1.0, 1.0
    for power in range(18, 0, -2):
        cos, sin = 1 - cos * rest * rest / (power * (power - 1)), 1 - sin * rest * rest / (power * (power + 1))
    sin *= rest
    return ((cos, sin), (-sin, cos), (-cos, -sin), (sin, -cos))[quarters & 3]
