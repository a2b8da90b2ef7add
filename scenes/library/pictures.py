"""What a prefab looks like: in hand, and as a thumbnail."""

import io
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from scenes.io.image_files import Pixels
from scenes.library.prefabs import Prefab
from scenes.objects.listing import Objects
from scenes.picture.painter import paint
from sim.actors.bodies.raster import covered
from sim.base.units import Point
from sim.engine.timeline import Timeline

THUMBNAIL_SIDE = 128

_LARGEST_SIDE = 1024
_LINE = (233, 191, 107, 255)
_DOT = 2  # pixels each way


class Look(NamedTuple):
    rgba: Pixels  # clear where there is nothing, and reduced if it is large
    lines: Sequence[Sequence[Point]]  # in cells, of the objects that are not matter


def look_of(prefab: Prefab) -> Look:
    timeline = Timeline(prefab.size, prefab.settings(), edits=prefab.edits, threads=1)
    world, step = timeline.world, -(-max(prefab.size) // _LARGEST_SIDE)
    rgba, shown = paint(world), world.cells.material != 0
    for body in world.bodies.all():
        if not (part := body.bounds.clipped(prefab.region)).empty:
            shown[part.slices] |= covered(body, part)
    rgba[..., 3] = 255 * shown
    others = (each.points for each in Objects.of(timeline).all() if each.id.kind != "body" and each.points)
    timeline.close()
    return Look(np.ascontiguousarray(rgba[::step, ::step]), [[*points, points[0]] for points in others])


def thumbnail_of(prefab: Prefab) -> bytes:
    """A PNG file."""
    look, scale = look_of(prefab), THUMBNAIL_SIDE / max(prefab.size)
    width, height = (max(round(side * scale), 1) for side in prefab.size)
    method = Image.Resampling.NEAREST if scale > 1 else Image.Resampling.BOX
    image = Image.fromarray(look.rgba).resize((width, height), method)
    pen = ImageDraw.Draw(image)
    for line in look.lines:
        points = [(min(x * scale, width - 1), min(y * scale, height - 1)) for x, y in line]
        pen.line(points, _LINE)
        for x, y in points if len(points) <= 3 else ():
            pen.ellipse((x - _DOT, y - _DOT, x + _DOT, y + _DOT), _LINE)
    image.save(file := io.BytesIO(), "PNG")
    return file.getvalue()
