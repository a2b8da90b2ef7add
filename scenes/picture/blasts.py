"""Paints blasts: the fireball, the flash, the ring of the front, and thrown matter."""

import math
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture.cells import FOAM, MOTTLE
from scenes.picture.color import Rgb, color_of, lit, mix, pack, unpack
from sim.actors.blasts.blasts import SPARK_CELLS, Blasts
from sim.actors.blasts.state import FLYING, GRAIN, GRAIN_UNITS, SPENT, Planes
from sim.base.units import Region
from sim.cells.grid import AMOUNT_SHIFT, FULL, LIQUID, MATERIAL_MASK, SHADE_SHIFT, SHADES
from sim.cells.properties import PROPERTIES
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.model.materials import MaterialTable
from sim.physics.blasts.strength import felt_distance

_WHITE = (255.0, 253.0, 240.0)
_RING = (214.0, 236.0, 255.0)
_FLASH = (255.0, 214.0, 140.0)
_FIREBALL = np.array(  # from its cold edge to its core: red, green, blue and opacity
    [
        (70, 60, 72, 0.35),
        (74, 54, 60, 0.7),
        (176, 48, 36, 0.88),
        (240, 104, 32, 0.95),
        (255, 178, 52, 1),
        (255, 232, 136, 1),
        (*_WHITE, 1),
    ]
)
_SPARK_COLOR = 0xFF88E8FF


def paint_blasts(blasts: Blasts, materials: MaterialTable, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints what lies in `region`, whose picture is `pixels`."""
    for front in blasts.fronts:
        if not (part := front.region.clipped(region)).empty:
            own, shift = part.moved(-front.region.x, -front.region.y), (part.x - region.x, part.y - region.y)
            paint_front(pixels, shift, own, front.planes, front.arrival, front.radius, front.burnt, MOTTLE)
    if blasts.grains.size:
        paint_grains(pixels, region.x, region.y, blasts.grains, materials.records)
    for charge in blasts.charges:
        paint_spark(pixels, charge.at[0] - region.x, charge.at[1] - region.y)


@kernel
def paint_spark(pixels: Array2D[np.uint32], x: int, y: int) -> None:
    for arm in range(-SPARK_CELLS, SPARK_CELLS + 1):
        for column, row in ((x + arm, y), (x, y + arm)):
            if 0 <= column < pixels.shape[1] and 0 <= row < pixels.shape[0]:
                pixels[row, column] = _SPARK_COLOR


@kernel
def paint_front(
    pixels: Array2D[np.uint32],
    shift: tuple[int, int],
    part: Region,
    planes: Planes,
    arrival: Array2D[np.float32],
    radius: float,
    burnt: float,
    mottle: Array2D[np.float32],
) -> None:
    """Only cells that the front has passed change, so the ring's outer edge is the front itself."""
    left, top, width, height = part
    wake = 3 + planes.radius / 3
    for row in range(top, top + height):
        for column in range(left, left + width):
            behind = radius - arrival[row, column]
            if behind > 0 and (burnt < 1 or behind < wake):
                y, x = row - top + shift[1], column - left + shift[0]
                strength = 1 - planes.spent[row, column] / SPENT
                color = mix(unpack(pixels[y, x]), _FLASH, 0.75 * strength**2 * max(1 - 2.5 * burnt, 0.0))
                color = _in_fireball(color, planes, column, row, burnt, mottle)
                ring = 0.9 if behind < 1.5 else 0.4 * max(1 - behind / wake, 0.0) ** 2
                pixels[y, x] = pack(mix(color, mix(_RING, _WHITE, strength), ring * min(1.5 * strength, 1.0)))


@helper
def _in_fireball(under: Rgb, planes: Planes, column: int, row: int, burnt: float, mottle: NDArray[np.float32]) -> Rgb:
    """It swells, cools through flat bands of colour, and breaks up into billows of smoke."""
    out = felt_distance(planes, column, row) / (planes.radius * (1.05 + 0.55 * math.sqrt(burnt)))
    if out > 1.2 or burnt >= 1:
        return under
    zoom = 12 / (planes.radius + 4) / (1 + 0.5 * burnt)
    billow = _noise(mottle, (column - planes.x) * zoom * 2.2 + 7 * planes.x, (row - planes.y) * zoom + 5 * burnt)
    heat = (1 - out * out + (0.2 + 0.35 * burnt) * billow) * 1.35 * (1 - burnt) - 0.45 * burnt * burnt
    if heat <= 0:
        return under
    band = _FIREBALL[min(int(heat * len(_FIREBALL)), len(_FIREBALL) - 1)]
    return mix(under, (band[0], band[1], band[2]), band[3])


@helper
def _noise(mottle: NDArray[np.float32], x: float, y: float) -> float:
    column, row, total = math.floor(x), math.floor(y), 0.0
    for dy in range(2):
        for dx in range(2):
            weight = (1 - abs(x - column - dx)) * (1 - abs(y - row - dy))
            total += weight * mottle[(row + dy) & 255, (column + dx) & 255]
    return total


@kernel
def paint_grains(
    pixels: Array2D[np.uint32],
    left: int,
    top: int,
    grains: Annotated[NDArray[Any], GRAIN],
    records: Annotated[NDArray[Any], PROPERTIES],
) -> None:
    for grain in grains:
        x, y = grain.x // GRAIN_UNITS - left, grain.y // GRAIN_UNITS - top
        if grain.phase == FLYING and 0 <= x < pixels.shape[1] and 0 <= y < pixels.shape[0]:
            material = records[grain.matter & MATERIAL_MASK]
            shade = (np.int64(grain.matter) >> SHADE_SHIFT & SHADES - 1) / (SHADES - 1)
            color = lit(color_of(material), 0.05 + 0.26 * material.grain * (2 * shade - 1))
            if material.kind == LIQUID and not material.glow:
                color = mix(color, FOAM, min((1 - material.opacity) * (0.3 + 1.5 * shade * shade), 1.0))
            fill = min((grain.matter >> AMOUNT_SHIFT) / FULL, 1.0)
            pixels[y, x] = pack(mix(unpack(pixels[y, x]), unpack(grain.art) if grain.art else color, math.sqrt(fill)))
