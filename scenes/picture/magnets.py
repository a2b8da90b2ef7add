"""Paints the southern half of each magnet blue, so that its direction shows."""

import math
from typing import Annotated, Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from scenes.picture.color import pack, unpack
from sim.actors.bodies.body import Body
from sim.actors.bodies.raster import Indices, covered
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.bounds import BY_MATERIAL, Bounds, some_of
from sim.cells.cell import material_at, place, properties_at
from sim.cells.grid import MARGIN_X, MARGIN_Y, MATERIAL_MASK
from sim.cells.layers import ART, NO_SLOT
from sim.cells.masks import Mask
from sim.cells.properties import PROPERTIES
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.jit.pointers import array_at
from sim.model.materials import MaterialTable
from sim.physics.polarity import north_of
from sim.world.record import WorldRecord, find_slot, grid_of, present, table
from sim.world.world import World

SOUTH = np.array([66, 122, 214])

_RIM = 0.22  # cells
_LOOK = 60  # cells along a magnet. It is under a chunk, so a change repaints all that it affects


def _norths(world: World) -> list[tuple[float, float]]:
    return [north_of(material) for material in world.settings.materials.records]


_NORTHS = Scratch("picture.norths", (np.float64, 2), _norths, Bounds(BY_MATERIAL, (-1, 1)))
_MAGNETS = Scratch(
    "picture.magnets", np.int64, lambda world: world.cells.grid.materials["magnet_tesla"].nonzero()[0], some_of()
)


@routine
def paint_terrain(world: WorldRecord, left: int, top: int, pixels: Array2D[np.uint32]) -> None:
    if not len(present(world, table(world, _MAGNETS))):
        return
    grid, art, norths = grid_of(world), find_slot(world, ART), table(world, _NORTHS)
    plane = array_at(world.matter, np.uint32, (world.rows, world.pitch))
    for row in range(pixels.shape[0]):
        for column in range(pixels.shape[1]):
            x, y = left + column, top + row
            material, north = properties_at(grid, x, y), norths[material_at(grid, x, y)]
            bare = art == NO_SLOT or not grid.wide[art, place(grid, x, y)]
            if material.magnet_tesla and bare and _is_southern(plane, x + MARGIN_X, y + MARGIN_Y, north[0], north[1]):
                pixels[row, column] = _tinted(pixels[row, column], material)


def paint_body(body: Body, table: MaterialTable, part: Region, region: Region, pixels: NDArray[np.uint32]) -> None:
    sprite = body.sprite
    magnets = [name for name in (sprite.materials if sprite else [body.material]) if table[name].magnet_tesla]
    if not magnets:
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


@kernel
def _tint(pixels: Array2D[np.uint32], rows: Indices, columns: Indices, material: Annotated[Any, PROPERTIES]) -> None:
    for nth in range(len(rows)):
        pixels[rows[nth], columns[nth]] = _tinted(pixels[rows[nth], columns[nth]], material)


@helper
def _tinted(pixel: int, material: Any) -> int:
    """It keeps its lighting."""
    red, green, blue = unpack(pixel)
    light = (red + green + blue + 24) / (material.red + material.green + material.blue + 24)
    return pack((np.floor(SOUTH[0] * light), np.floor(SOUTH[1] * light), np.floor(SOUTH[2] * light)))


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
        south[nth] = _is_southern(ids, x, y, dx, dy)


@helper
def _is_southern(ids: Array2D[Any], x: int, y: int, dx: float, dy: float) -> bool:
    """`ids` has the materials in its lowest bits."""
    return _run(ids, x, y, -dx, -dy) < _run(ids, x, y, dx, dy)


@helper
def _run(ids: Array2D[Any], x: int, y: int, dx: float, dy: float) -> int:
    (height, width), own = ids.shape, ids[y, x] & MATERIAL_MASK
    for step in range(1, _LOOK):
        column, row = x + round(step * dx), y + round(step * dy)
        if not (0 <= column < width and 0 <= row < height and ids[row, column] & MATERIAL_MASK == own):
            return step
    return _LOOK
