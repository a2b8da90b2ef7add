"""Paints cells: a sky, grain, lit edges, and liquid that deepens."""

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import Rgb, color_of, lit, mix, pack
from sim.base.colors import OPAQUE
from sim.cells.cell import amount_at, kind_at, material_at, place, properties_at
from sim.cells.grid import AIR, FIRE, FULL, GAS, LIQUID, POWDER, SHADE_SHIFT, SHADES, STATIC, Grid
from sim.cells.layers import NO_SLOT
from sim.jit.arrays import Array2D
from sim.jit.bits import count, scramble
from sim.jit.kernel import helper, kernel

SHADOW_ROWS = 63
"""How far below a cell its presence can change the picture."""

SOFTNESS = 3
"""How far to each side."""

_HAZE = (168.0, 150.0, 176.0)
FOAM = (235.0, 248.0, 255.0)
_FLAME_CORE = (255.0, 244.0, 170.0)
_EMBER = (205.0, 48.0, 20.0)
_NEAR = (1 << 20) - 1


def _mottle() -> NDArray[np.float32]:
    """Tiling noise, stretched into strata, which keeps broad areas of rock from looking flat."""
    across, down = np.meshgrid(np.fft.fftfreq(256), np.fft.fftfreq(256))
    spectrum = np.fft.fft2(np.random.RandomState(1).standard_normal((256, 256)))
    noise = np.fft.ifft2(spectrum / (0.035**2 + (2.2 * across) ** 2 + down**2) ** 1.1).real
    return np.round(noise / noise.std() * 1.2).clip(-2, 2).astype(np.float32) / 2


MOTTLE = _mottle()


@kernel
def paint_cells(
    grid: Grid,
    art: int,
    tick: int,
    mottle: Array2D[np.float32],
    left: int,
    top: int,
    cover: NDArray[np.int64],
    roofed: Array2D[np.bool_],
    pixels: Array2D[np.uint32],
) -> None:
    """`cover` is zeroed, with `SOFTNESS` more columns on each side. Its bits track which rows above are filled.

    `roofed` says which cells lie under a body, whose own cells are air.
    """
    height, width = pixels.shape
    for y in range(max(top - SHADOW_ROWS, 0), top + height):
        if y >= top:
            sky = sky_at(grid, y)
            row, packed_sky = pixels[y - top], pack(sky)
            for column in range(width):
                x = left + column
                kind = kind_at(grid, x, y)
                if kind == AIR:
                    row[column] = packed_sky
                elif kind >= POWDER and art != NO_SLOT and grid.wide[art, place(grid, x, y)]:
                    row[column] = grid.wide[art, place(grid, x, y)] | OPAQUE
                elif kind >= POWDER:
                    row[column] = pack(_solid(grid, x, y, sky, mottle, _depth(cover, column, _NEAR) / 20))
                elif kind == LIQUID:
                    row[column] = pack(
                        _liquid(grid, x, y, sky, _depth(cover, column, -1) / SHADOW_ROWS, roofed[y - top, column])
                    )
                elif kind == GAS:
                    row[column] = pack(_gas(grid, x, y, sky))
                elif kind == FIRE:
                    row[column] = pack(_flame(grid, x, y, tick))
        for column in range(cover.size):
            filled = kind_at(grid, min(max(left + column - SOFTNESS, 0), grid.width - 1), y) >= LIQUID
            cover[column] = (cover[column] << 1 | filled) & ~(1 << SHADOW_ROWS)


@helper
def _depth(cover: NDArray[np.int64], column: int, rows: int) -> float:
    """How many of the rows above are filled, averaged over nearby columns."""
    total = 0
    for offset in range(2 * SOFTNESS + 1):
        total += count(cover[np.uint64(column + offset)] & rows)
    return total * (1 / (2 * SOFTNESS + 1))


@helper
def sky_at(grid: Grid, y: int) -> Rgb:
    down = (y + 0.5) / grid.height
    return mix(lit(color_of(grid.materials[0]), 0.75 * down - 0.3), _HAZE, 0.3 * down * down)


@helper
def _grain(grid: Grid, x: int, y: int) -> float:
    """From -1 to 1, times the material's graininess. It travels with the cell."""
    shade = np.int64(grid.matter[place(grid, x, y)]) >> SHADE_SHIFT & SHADES - 1
    return (shade * (2 / (SHADES - 1)) - 1) * properties_at(grid, x, y).grain


@helper
def _exposed(grid: Grid, x: int, y: int) -> bool:
    return (kind_at(grid, x, y) < POWDER) & (y >= 0) & (y < grid.height) & (x >= 0) & (x < grid.width)


@helper
def _solid(grid: Grid, x: int, y: int, sky: Rgb, mottle: NDArray[np.float32], depth: float) -> Rgb:
    material, light = properties_at(grid, x, y), -0.13 * depth
    if kind_at(grid, x, y) == STATIC:
        light += 0.13 * _grain(grid, x, y) + 0.3 * material.grain * mottle[y & 255, x & 255]
        light += 0.3 * _exposed(grid, x, y - 1) + 0.08 * _exposed(grid, x, y - 2) + 0.12 * _exposed(grid, x - 1, y)
        light -= 0.24 * _exposed(grid, x, y + 1) + 0.08 * _exposed(grid, x, y + 2) + 0.14 * _exposed(grid, x + 1, y)
    else:
        light += 0.26 * _grain(grid, x, y) + 0.09 * _exposed(grid, x, y - 1)
    return mix(sky, lit(color_of(material), light), material.opacity)


@helper
def _liquid(grid: Grid, x: int, y: int, sky: Rgb, depth: float, roofed: bool) -> Rgb:
    material = properties_at(grid, x, y)
    deep = depth * (2 - depth)
    color = lit(color_of(material), 0.3 * _grain(grid, x, y) + 0.1 - 0.48 * deep * (1 - material.glow))
    opacity = material.opacity + (1 - material.opacity) * (0.15 + 0.6 * deep)
    fill, covered = min(amount_at(grid, x, y) / FULL, 1.0), roofed or kind_at(grid, x, y - 1) >= LIQUID
    over = 1.0 if roofed else min(amount_at(grid, x, y - 1) / FULL, 1.0) * covered
    if not covered or (over < 1 and kind_at(grid, x, y - 2) < LIQUID):  # the surface's shine is one cell thick in all
        color = mix(color, _FLAME_CORE if material.glow > 0.5 else FOAM, 0.36 * (1 - over))
        opacity += max(0.9 - opacity, 0.0) * (1 - over)
    elif kind_at(grid, x, y - 1) == LIQUID and material_at(grid, x, y - 1) != material_at(grid, x, y):
        color = mix(color, FOAM, 0.12)
    if covered and over < 1:  # part-filled cells lie on each other only in a stream, where air whitens them
        color = mix(color, _FLAME_CORE if material.glow > 0.5 else FOAM, 0.42 * (1 - max(fill, over)))
    if covered and kind_at(grid, x, y + 1) >= LIQUID:
        fill = 1.0 if over == 1 else np.sqrt(fill)
    return mix(sky, color, opacity * np.sqrt(fill))


@helper
def _gas(grid: Grid, x: int, y: int, sky: Rgb) -> Rgb:
    material = properties_at(grid, x, y)
    return mix(sky, color_of(material), min(material.opacity * (1 + 0.6 * _grain(grid, x, y)), 1.0))


@helper
def _flame(grid: Grid, x: int, y: int, tick: int) -> Rgb:
    material = properties_at(grid, x, y)
    flicker = ((scramble((y << 20 | x) ^ (tick + x + 2 * y) // 4 << 40) & 255) / 127.5 - 1) * material.grain
    return mix(color_of(material), _FLAME_CORE if flicker > 0 else _EMBER, abs(flicker) * 0.85)
