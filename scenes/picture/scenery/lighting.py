"""Spreads daylight and glow from block to block, and lights a patch with them.

Light loses a fixed amount in each block that it enters, and a block keeps the brightest that reaches it. So it goes
round corners. Daylight soaks a little way into ground, and a glow lights the face of a wall and never passes it.
"""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.scenery.background import Patch
from scenes.picture.scenery.blocks import ACROSS, BLUE, COST, DAY, DOWN, IN_AIR, MARGIN, RED, SHUT, Blocks, holds_any
from scenes.picture.scenery.ground import BLOCK
from scenes.picture.scenery.tables import STYLE
from sim.base.colors import OPAQUE
from sim.cells.arena import Scratch, shaped
from sim.jit.arrays import Array2D, Array3D
from sim.jit.bits import signed
from sim.jit.kernel import helper, routine
from sim.world.record import WorldRecord, arena_of, table

_GLOW, _HAZE, _BRIGHTEST = 1.5, 70.0, 1.25
_DAY_TOLL, _GLOW_TOLL = IN_AIR // 2, 255  # for passing a wall

_EXITS = Scratch("scenery.exits", np.int16)
_FACTORS, _ROWS = Scratch("scenery.light factors", np.float32), Scratch("scenery.light rows", np.float32)


@routine
def spread(world: WorldRecord, blocks: Blocks) -> None:
    planes = blocks.planes
    exits = shaped(arena_of(world), _EXITS, (3, planes.shape[1], planes.shape[2]))
    for plane in range(DAY, BLUE + 1):
        if holds_any(planes[plane]):
            _price_exits(planes[plane], planes[SHUT], _DAY_TOLL if plane == DAY else _GLOW_TOLL, exits)
            for way in (1, -1, 1):
                _sweep(planes[plane], planes[COST], exits, way)


@helper
def _price_exits(light: Array2D[np.int16], shut: Array2D[np.int16], toll: int, exits: Array3D[np.int16]) -> None:
    """What it costs to leave each block across, up or down, and aslant, where a wall lies through it.

    A block that shines lets its own light out.
    """
    for row in range(len(light)):
        for column in range(light.shape[1]):
            price = toll * (light[row, column] == 0)
            exits[0, row, column] = price * (shut[row, column] & ACROSS != 0)
            exits[1, row, column] = price * (shut[row, column] & DOWN != 0)
            exits[2, row, column] = price * (shut[row, column] != 0)


@helper
def _sweep(light: Array2D[np.int16], cost: Array2D[np.int16], exits: NDArray[np.int16], way: int) -> None:
    """Down or up the rows. Each takes light from the row before, and then passes it along itself both ways."""
    height, width = light.shape
    for row in range(1, height) if way > 0 else range(height - 2, -1, -1):
        own, price, last = light[row], cost[row], light[row - way]
        straight, aslant = exits[1, row - way], exits[2, row - way]
        for x in range(width - 2 if holds_any(light[row - way : row - way + 1]) else 0):
            corner = max(last[x] - aslant[x], last[x + 2] - aslant[x + 2]) - (price[x + 1] * 45 >> 5)
            own[x + 1] = max(own[x + 1], last[x + 1] - straight[x + 1] - price[x + 1], corner)
        is_uneven = False
        for x in range(width - 1):
            is_uneven |= (own[x] - price[x + 1] > own[x + 1]) | (own[x + 1] - price[x] > own[x])
        if is_uneven:
            _pass_along(own, price, exits[0, row])


@helper
def _pass_along(light: NDArray[np.int16], cost: NDArray[np.int16], exits: NDArray[np.int16]) -> None:
    rightward = leftward = 0
    for x in range(len(light)):
        back = np.uint64(len(light) - 1 - x)
        light[x] = here = max(light[x], rightward - cost[x])
        light[back] = there = max(light[back], leftward - cost[back])
        rightward, leftward = here - exits[x], there - exits[back]


@routine
def illuminate(world: WorldRecord, blocks: Blocks, patch: Patch) -> None:
    """Each pixel is multiplied by the light between its four nearest blocks, and glow adds a haze of its own."""
    height, arena, across = len(patch.pixels), arena_of(world), blocks.planes.shape[2]
    factors, rows = shaped(arena, _FACTORS, (2, 6, across)), shaped(arena, _ROWS, (2, 6, across * BLOCK))
    first, offset = (patch.top - blocks.top - 2) // BLOCK, patch.left - blocks.left - 2
    is_plain = was_plain = is_wide = False
    for block in range(first, (patch.top + height - 1 - blocks.top - 2) // BLOCK + 2):
        new, old = block & 1, ~block & 1
        was_plain, is_plain = is_plain, _weigh(world, blocks, block, factors[new])
        was_wide, is_wide = is_wide, block > first and not (is_plain and was_plain)
        for channel in range(6 * is_wide):
            _widen(factors[new, channel], rows[new, channel])
            if not was_wide:
                _widen(factors[old, channel], rows[old, channel])
        start = blocks.top + (block - 1) * BLOCK + 2 - patch.top
        for row in range(max(start, 0), min(start + BLOCK, height) * is_wide):
            _light_row(patch.pixels[row], rows[old], rows[new], offset, np.float32((row - start + 0.5) / BLOCK))


@helper
def in_the_open(world: WorldRecord, pixel: int) -> int:
    """As it is lit where there is daylight and no glow."""
    style, lit = table(world, STYLE)[0], OPAQUE
    for nth, ambient in enumerate((style.red, style.green, style.blue)):
        lit |= int(np.float32(signed(pixel) >> 8 * nth & 255) * np.float32(ambient) + np.float32(0.5)) << 8 * nth
    return lit if style.lighting else signed(pixel)


@helper
def _widen(values: NDArray[np.float32], out: NDArray[np.float32]) -> None:
    """From a row of blocks to one of cells, which starts at the first block's middle."""
    for block in range(MARGIN - 1, len(values) - MARGIN):
        value, rise = values[block], values[block + 1] - values[block]
        for nth in range(BLOCK):
            out[block * BLOCK + nth] = value + rise * np.float32((nth + 0.5) / BLOCK)


@helper
def _weigh(world: WorldRecord, blocks: Blocks, row: int, factors: Array2D[np.float32]) -> bool:
    """What multiplies each channel in a row of blocks, and then what is added. True if that changes nothing."""
    style, planes, is_plain = table(world, STYLE)[0], blocks.planes, True
    inner = min(max(row, -blocks.top // BLOCK), (world.height - 1 - blocks.top) // BLOCK)
    first, last, before = -blocks.left // BLOCK, (world.width - 1 - blocks.left) // BLOCK, -1
    for column in range(MARGIN - 1, planes.shape[2] - MARGIN + 1):
        own = planes[:, inner, min(max(column, first), last)]
        key = signed(own[DAY]) | signed(own[RED]) << 8 | signed(own[RED + 1]) << 16 | signed(own[BLUE]) << 24
        if key == before:
            for nth in range(6):
                factors[nth, column] = factors[nth, column - 1]
            continue
        before, shade, strongest = key, 1 - own[DAY] / 255, max(own[RED], own[RED + 1], own[BLUE]) / 255
        day, core = 1 - (1 - style.depths) * shade * (1.6 - 0.6 * shade), strongest * strongest * strongest * strongest
        dark = 1 - 0.92 * day * day * style.red * style.green  # a glow shows the more, and takes daylight's place
        for channel, ambient in enumerate((style.red, style.green, style.blue)):
            glow = own[RED + channel] / 255
            glow *= 0.3 + 0.7 * glow
            light = ambient * day * (1 - 0.6 * dark * strongest * strongest)
            factors[channel, column] = min(light + (_GLOW * glow + 0.5 * core) * dark, _BRIGHTEST)
            factors[3 + channel, column] = _HAZE * glow * glow * (dark + 0.1)
            is_plain &= light == 1 and glow == 0
    return is_plain


@helper
def _light_row(
    pixels: NDArray[np.uint32], upper: Array2D[np.float32], lower: Array2D[np.float32], offset: int, share: np.float32
) -> None:
    for channel in range(3):
        shift, kept = np.uint32(8 * channel), np.uint32(~(255 << 8 * channel))
        times, next_times = upper[channel, offset:], lower[channel, offset:]
        plus, next_plus = upper[3 + channel, offset:], lower[3 + channel, offset:]
        for x in range(len(pixels)):
            value = np.float32(np.int32(pixels[x] >> shift & 255)) * (times[x] + (next_times[x] - times[x]) * share)
            value += plus[x] + (next_plus[x] - plus[x]) * share + np.float32(0.5)
            pixels[x] = pixels[x] & kept | np.uint32(min(np.int32(value), np.int32(255))) << shift
