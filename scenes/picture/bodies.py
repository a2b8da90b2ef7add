"""Paints rigid bodies on the same lattice as the cells."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scenes.picture.color import color_of, lit, mix, pack, unpack
from sim.bodies.body import Body
from sim.compiled.kernel import kernel
from sim.materials import MaterialTable
from sim.units import Region


def paint_body(body: Body, materials: MaterialTable, region: Region, pixels: NDArray[np.uint32]) -> None:
    """Paints the part of a body that lies in `region`, whose picture is `pixels`."""
    part = body.bounds.clipped(region).moved(-region.x, -region.y)
    if not part.empty:
        width, height = body.size or (2 * body.reach, 2 * body.reach)
        pose = (float(body.x - region.x), float(body.y - region.y), float(body.angle))
        shape = (width / 2, height / 2, body.shape == "ball")
        _paint(pixels, part, pose, shape, materials.records, materials.id_of(body.material))


@kernel
def _paint(
    pixels: NDArray[np.uint32],
    part: Region,
    pose: tuple[float, float, float],
    shape: tuple[float, float, bool],
    records: NDArray[Any],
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
