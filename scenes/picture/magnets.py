"""Paints the southern half of each magnet blue, so that its direction shows."""

import math
from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import Indices, covered
from sim.base.units import Region
from sim.cells.layers import ART
from sim.cells.masks import Mask
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel
from sim.model.materials import MaterialTable
from sim.physics.polarity import north_of
from sim.world.world import World

SOUTH = np.array([66, 122, 214])

_RIM = 0.22  # cells
_LOOK = 60  # cells along a magnet. It is under a chunk, so a change repaints all that it affects


def paint_terrain(world: World, region: Region, pixels: NDArray[np.uint32]) -> None:
    cells, records = world.cells, world.cells.grid.materials
    around = region.grown(_LOOK).clipped(cells.region)
    for number in np.flatnonzero((records["magnet_tesla"] > 0) & (cells.grid.seen > 0)).tolist():
        where = cells.material[region.slices] == number
        if ART in cells.slots:
            where &= cells.layer(ART)[region.slices] == 0
        if where.any():
            rows, columns = np.nonzero(where)
            xs, ys = columns + (region.x - around.x + 0.5), rows + (region.y - around.y + 0.5)
            south = _southern(cells.material[around.slices].copy(), records[number], xs, ys)
            _tint(pixels, rows[south], columns[south], records[number])


def paint_body(body: Body, table: MaterialTable, region: Region, pixels: NDArray[np.uint32]) -> None:
    sprite = body.sprite
    magnets = [name for name in (sprite.materials if sprite else [body.material]) if table[name].magnet_tesla]
    if not magnets or (part := body.bounds.clipped(region)).empty:
        return
    rows, columns = np.nonzero(covered(_with_rim(body), part))
    dx, dy = columns + (part.x + 0.5 - body.x), rows + (part.y + 0.5 - body.y)
    cos, sin = math.cos(body.angle), math.sin(body.angle)
    along, across = dx * cos + dy * sin, dy * cos - dx * sin
    for number in map(table.id_of, magnets):
        material = table.records[number]
        if sprite:
            patch, xs, ys = sprite.patch(table), along + sprite.centre[0], across + sprite.centre[1]
            cell = ys.astype(np.intp).clip(0, sprite.size[1] - 1), xs.astype(np.intp).clip(0, sprite.size[0] - 1)
            south = (patch.ids[cell] == number) & (patch.art[cell] == 0)
            south[south] = _southern(patch.ids, material, xs[south], ys[south])
        else:
            south = along * north_of(material)[0] + across * north_of(material)[1] < 0
        _tint(pixels, rows[south] + part.y - region.y, columns[south] + part.x - region.x, material)


def _with_rim(body: Body) -> Body:
    """A ball or a box is painted with a soft edge, a little larger than it is."""
    size = body.size and (body.size[0] + 2 * _RIM, body.size[1] + 2 * _RIM)
    return replace(body, size=size, radius=body.radius and body.radius + _RIM)


def _tint(pixels: NDArray[np.uint32], rows: Indices, columns: Indices, material: Any) -> None:
    """It keeps their lighting."""
    rgba = pixels[..., None].view(np.uint8)
    plain = material["red"] + material["green"] + material["blue"]
    light = (rgba[rows, columns, :3].sum(axis=1, keepdims=True) + 24) / (plain + 24)
    rgba[rows, columns, :3] = (SOUTH * light).clip(0, 255)


def _southern(ids: NDArray[np.uint8], material: Any, xs: NDArray[Any], ys: NDArray[Any]) -> Mask:
    """Whether each point is nearer to the south end of its material than to the north."""
    south = np.zeros(len(xs), np.bool_)
    _find_southern(ids, *north_of(material), xs, ys, south)
    return south


@kernel
def _find_southern(
    ids: Array2D[np.uint8],
    dx: float,
    dy: float,
    xs: NDArray[np.float64],
    ys: NDArray[np.float64],
    south: Mask,
) -> None:
    for nth in range(len(xs)):
        x, y = min(int(xs[nth]), ids.shape[1] - 1), min(int(ys[nth]), ids.shape[0] - 1)
        south[nth] = _run(ids, x, y, -dx, -dy) < _run(ids, x, y, dx, dy)


@helper
def _run(ids: NDArray[np.uint8], x: int, y: int, dx: float, dy: float) -> int:
    (height, width), own = ids.shape, ids[y, x]
    for step in range(1, _LOOK):
        column, row = x + round(step * dx), y + round(step * dy)
        if not (0 <= column < width and 0 <= row < height and ids[row, column] == own):
            return step
    return _LOOK
