"""Questions about the terrain. Cell (x, y) covers the points from x up to x + 1, and from y up to y + 1.

Static matter and powder are solid. Liquid, gas, bodies and whatever lies outside the world are not.
"""

import math
from typing import NamedTuple

from sim.base.units import Cell, Point, Region
from sim.cells.grid import KIND_MASK, POWDER, Grid
from sim.cells.masks import Mask
from sim.cells.sprites import OVERLAP_TILE, Overlap, PlacedSprite
from sim.jit.kernel import kernel
from sim.measures.rays import cast_ray, solid
from sim.world.world import World


class Hit(NamedTuple):
    """Where a ray meets the terrain."""

    point: Point
    normal: Point  # of length 1, out of the surface
    material: str
    cell: Cell
    distance: float


def material_at(world: World, point: Point) -> str | None:
    """None outside the world."""
    cell = _cell_at(world, point)
    return cell and world.settings.materials.names[world.cells.material[cell[1], cell[0]]]


def is_solid(world: World, point: Point) -> bool:
    cell = _cell_at(world, point)
    return cell is not None and bool(world.cells.state[cell[1], cell[0]] & KIND_MASK >= POWDER)


def solid_cells(world: World, region: Region) -> Mask:
    """The region lies in the world."""
    return world.cells.kinds(region) >= POWDER


def surface(world: World, x: float, y: float = 0) -> int | None:
    """The row of the first solid cell in a column, from `y` down."""
    row = first_below(world.cells.grid, math.floor(x), max(math.floor(y), 0))
    return row if row < world.size[1] else None


def raycast(world: World, start: Point, end: Point) -> Hit | None:
    """The first solid on the way from one point to another. From inside one, that is at once, facing back."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    cell, share, point, normal = cast_ray(world.cells.grid, start[0], start[1], dx, dy)
    material = material_at(world, cell)
    return None if material is None else Hit(point, normal, material, cell, share * math.hypot(dx, dy))


def _cell_at(world: World, point: Point) -> Cell | None:
    (x, y), (width, height) = point, world.size
    return (int(x), int(y)) if 0 <= x < width and 0 <= y < height else None


@kernel
def first_below(grid: Grid, x: int, y: int) -> int:
    while y < grid.height and not solid(grid, x, y):
        y += 1
    return y


def terrain_overlap(world: World, sprite: PlacedSprite) -> Overlap:
    """`pixels` if it covers a solid cell, `boxes` if there is only one in its box, and otherwise `clear`."""
    found: Overlap = "clear"
    for tile in sprite.box.clipped(world.cells.region).tiles(OVERLAP_TILE):
        if (solid := solid_cells(world, tile)).any():
            if (solid & sprite.covers(tile)).any():
                return "pixels"
            found = "boxes"
    return found
