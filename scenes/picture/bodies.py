"""Paints rigid bodies on the same lattice as the cells."""

import math
from typing import Annotated, Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scenes.picture.cells import MOTTLE
from scenes.picture.color import BLACK, WHITE, Rgb, color_of, cut_out, lit, mix, pack, unpack
from sim.actors.bodies.body import Body
from sim.actors.bodies.sprite import Patch
from sim.base.colors import OPAQUE
from sim.base.units import Region
from sim.cells.grid import SHADES
from sim.cells.properties import PROPERTIES
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.model.materials import MaterialTable

EDGE_LIGHT = ((0, -1, 0.3), (0, -2, 0.08), (-1, 0, 0.12), (0, 1, -0.24), (0, 2, -0.08), (1, 0, -0.14))


def paint_body(body: Body, materials: MaterialTable, part: Region, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints a body within `part` of `region`, whose picture is `pixels`."""
    part = part.moved(-region.x, -region.y)
    pose = (float(body.x - region.x), float(body.y - region.y), float(body.angle))
    if sprite := body.sprite:
        _paint_sprite(
            pixels, part, pose, sprite.centre, sprite.planes, materials.records[sprite.ids(materials)], MOTTLE
        )
    else:
        width, height = body.size or (2 * body.reach, 2 * body.reach)
        shape = (width / 2, height / 2, body.shape == "ball")
        _paint(pixels, part, pose, shape, materials.records, materials.id_of(body.material))


def body_picture(body: Body, materials: MaterialTable) -> NDArray[np.uint8]:
    """RGBA, unturned, from the top-left corner of its `frame`."""
    upright, shape = replace(body, x=-body.frame[0], y=-body.frame[1], angle=0.0), body.lattice_shape
    region = Region(0, 0, shape[1], shape[0])
    shots = [np.full(shape, background, np.uint32) for background in (BLACK, WHITE)]
    for pixels in shots:
        paint_body(upright, materials, region, region, pixels)
    return cut_out(*shots)


@kernel
def _paint(
    pixels: Array2D[np.uint32],
    part: Region,
    pose: tuple[float, float, float],
    shape: tuple[float, float, bool],
    records: Annotated[NDArray[Any], PROPERTIES],
    material: int,
) -> None:
    left, top, width, height = part
    half_width, half_height, ball = shape
    cos, sin = math.cos(pose[2]), math.sin(pose[2])
    for y in range(top, top + height):
        for x in range(left, left + width):
            dx, dy = x + 0.5 - pose[0], y + 0.5 - pose[1]
            along, across = dx * cos + dy * sin, dy * cos - dx * sin
            if ball:
                inside = half_width - math.hypot(dx, dy)
                light = 0.42 - 0.5 * math.hypot(dx / half_width + 0.35, dy / half_width + 0.45)
                light -= 0.16 * (along * across > 0)  # quarters, so that rolling shows
            else:
                inside = min(half_width - abs(along), half_height - abs(across))
                light = 0.2 - 0.3 * (1.4 < inside < 2.4) - 0.1 * (inside >= 2.4 and math.floor(across / 3) % 2 == 0)
                light -= 0.12 * (dx * 0.4 + dy) / max(half_width, half_height)
            if inside > -0.5:
                color = lit(color_of(records[material]), light)
                pixels[y, x] = pack(mix(unpack(pixels[y, x]), color, min(max(inside * 2 + 0.6, 0.0), 1.0)))


@kernel
def _paint_sprite(
    pixels: Array2D[np.uint32],
    part: Region,
    pose: tuple[float, float, float],
    centre: tuple[float, float],
    cells: Patch,
    records: Annotated[NDArray[Any], PROPERTIES],
    mottle: Array2D[np.float32],
) -> None:
    """It is lit like terrain, from above on screen however it is turned."""
    left, top, width, height = part
    cos, sin = math.cos(pose[2]), math.sin(pose[2])
    for y in range(top, top + height):
        for x in range(left, left + width):
            dx, dy = x + 0.5 - pose[0], y + 0.5 - pose[1]
            along, across = dx * cos + dy * sin + centre[0], dy * cos - dx * sin + centre[1]
            if _empty(cells, along, across):
                continue
            row, column = int(across), int(along)
            if cells.art[row, column]:
                pixels[y, x] = cells.art[row, column] | OPAQUE
                continue
            material = records[cells.ids[row, column]]
            color = sprite_color(cells, material, mottle, along, across, cos, sin)
            pixels[y, x] = pack(mix(unpack(pixels[y, x]), color, material.opacity))


@helper
def sprite_color(
    cells: Patch, material: Any, mottle: Array2D[np.float32], along: float, across: float, cos: float, sin: float
) -> Rgb:
    """Of a cell that has no artwork."""
    row, column = int(across), int(along)
    shade = cells.shades[row, column] * (2 / (SHADES - 1)) - 1
    light = material.grain * (0.13 * shade + 0.3 * mottle[row & 255, column & 255]) - 0.03
    for step_x, step_y, change in EDGE_LIGHT:
        light += change * _empty(cells, along + step_x * cos + step_y * sin, across + step_y * cos - step_x * sin)
    return lit(color_of(material), light)


@helper
def _empty(cells: Patch, along: float, across: float) -> bool:
    height, width = cells.ids.shape
    return not (0 <= along < width and 0 <= across < height and cells.ids[int(across), int(along)] != 0)
