"""The light that fire and lava throw around them."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import pack, unpack
from sim.cells.cell import material_at
from sim.cells.grid import Grid
from sim.compiled.kernel import helper, kernel

_RADIUS = 5
REACH = 2 * _RADIUS

# The three channels are blurred at once, as fields of one integer. Each holds 127 times the filter's total weight.
_FIELD = 21
_WEIGHT = (2 * _RADIUS + 1) ** 4
_STRENGTH = 2.6


def emissions(records: NDArray[np.void]) -> NDArray[np.int64]:
    """The light of each material id."""
    channels = ((records[name] * records["glow"] // 2).astype(np.int64) for name in ("red", "green", "blue"))
    return sum((channel << _FIELD * nth for nth, channel in enumerate(channels)), np.zeros(len(records), np.int64))


@kernel
def add_glow(
    grid: Grid, emitted: NDArray[np.int64], left: int, top: int, work: NDArray[np.int64], pixels: NDArray[np.uint32]
) -> None:
    """`work` is two planes, `REACH` larger than `pixels` on every side."""
    light, spare, any_light = work[0], work[1], 0
    for row in range(light.shape[0]):
        for column in range(light.shape[1]):
            light[row, column] = emitted[material_at(grid, left + column - REACH, top + row - REACH)]
            any_light |= light[row, column]
    if any_light:
        for _ in range(2):
            _blur_across(light, spare)
            _blur_down(spare, light)
        for row in range(pixels.shape[0]):
            for column in range(pixels.shape[1]):
                here = light[row, column]
                if here:
                    red, green, blue = unpack(pixels[row, column])
                    pixels[row, column] = pack((_shine(red, here, 0), _shine(green, here, 1), _shine(blue, here, 2)))


@helper
def _blur_across(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    """Each sum lands at the first of its cells, which moves the light back by the border's width in all."""
    for row in range(source.shape[0]):
        total = 0
        for column in range(source.shape[1] - 1, -1, -1):
            total += source[row, column] - (
                source[row, column + REACH + 1] if column + REACH + 1 < source.shape[1] else 0
            )
            target[row, column] = total


@helper
def _blur_down(source: NDArray[np.int64], target: NDArray[np.int64]) -> None:
    rows = source.shape[0]
    for row in range(rows - 1, -1, -1):
        for column in range(source.shape[1]):
            below = target[row + 1, column] if row + 1 < rows else 0
            target[row, column] = (
                below + source[row, column] - (source[row + REACH + 1, column] if row + REACH + 1 < rows else 0)
            )


@helper
def _shine(value: float, light: int, channel: int) -> float:
    share = (light >> _FIELD * channel & (1 << _FIELD) - 1) * (_STRENGTH / (_WEIGHT * 127))
    return value + (255 - value) * share / (1 + 1.6 * share) * (1 - value / 400)
