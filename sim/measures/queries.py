"""Questions about the terrain. Cell (x, y) covers the points from x up to x + 1, and from y up to y + 1.

Static matter and powder are solid. Liquid, gas, bodies and whatever lies outside the world are not.
"""

import math
from collections.abc import Iterator
from itertools import groupby, islice
from typing import NamedTuple

from sim.base.units import Cell, Point, Region
from sim.cells.cell import kind_at
from sim.cells.grid import KIND_MASK, POWDER, Grid, inside
from sim.cells.masks import Mask
from sim.cells.sprites import OVERLAP_TILE, Overlap, PlacedSprite
from sim.jit.kernel import helper, kernel
from sim.world.world import World

_SLOPE_EDGES = 8  # how far along the surface, each way, a normal is averaged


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
    top = max(math.floor(y), 0)
    column = Region(math.floor(x), top, 1, world.size[1]).clipped(world.cells.region)
    solid = solid_cells(world, column)
    return top + int(solid.argmax()) if solid.any() else None


def raycast(world: World, start: Point, end: Point) -> Hit | None:
    """The first solid on the way from one point to another. From inside one, that is at once, facing back."""
    x, y, dx, dy = float(start[0]), float(start[1]), float(end[0] - start[0]), float(end[1] - start[1])
    cell = _first_solid(world.cells.grid, x, y, dx, dy)
    if (material := material_at(world, cell)) is None:
        return None
    length = math.hypot(dx, dy)
    for share, point, face in _entries(cell, (x, y), (dx, dy)):
        if not is_solid(world, (cell[0] + face[0], cell[1] + face[1])):
            normal = _normal(world, cell, face)
            grazing = normal[0] * dx + normal[1] * dy >= 0
            return Hit(point, _unit(*face) if grazing else normal, material, cell, share * length)
    return Hit((x, y), _unit(-dx, -dy) if length else (0.0, -1.0), material, cell, 0.0)


def _cell_at(world: World, point: Point) -> Cell | None:
    (x, y), (width, height) = point, world.size
    return (int(x), int(y)) if 0 <= x < width and 0 <= y < height else None


def _entries(cell: Cell, start: Point, way: Point) -> list[tuple[float, Point, Cell]]:
    """The side by which a ray enters a cell, or both at a corner: how far along, where, and which way it faces."""
    (x, y), (dx, dy) = start, way
    sides: list[tuple[float, Point, Cell]] = []
    if dy and (share := ((top := cell[1] + float(dy < 0)) - y) / dy) >= 0:
        sides.append((share, (x + share * dx, top), (0, -1 if dy > 0 else 1)))
    if dx and (share := ((left := cell[0] + float(dx < 0)) - x) / dx) >= 0:
        sides.append((share, (left, y + share * dy), (-1 if dx > 0 else 1, 0)))
    return [side for side in sides if side[0] == max(sides)[0]]


def _normal(world: World, cell: Cell, face: Cell) -> Point:
    """The mean of the nearby edges' normals, so that a stair of cells acts as the slope that it draws."""
    behind, ahead = (_runs(face, _faces(world, cell, face, hand)) for hand in (-1, 1))
    length = len(behind[0]) + len(ahead[0]) - 1
    faces = [*_slope(behind, length), face, *_slope(ahead, length)]
    return _unit(sum(x for x, _ in faces), sum(y for _, y in faces))


def _faces(world: World, cell: Cell, face: Cell, hand: int) -> Iterator[Cell]:
    """Walks along the surface, clockwise if `hand` is 1, and yields which way each edge faces."""
    (x, y), (out_x, out_y) = cell, face
    while True:
        dx, dy = -out_y * hand, out_x * hand
        if is_solid(world, (x + dx + out_x, y + dy + out_y)):
            x, y, out_x, out_y = x + dx + out_x, y + dy + out_y, -dx, -dy
        elif is_solid(world, (x + dx, y + dy)):
            x, y = x + dx, y + dy
        else:
            out_x, out_y = dx, dy
        yield out_x, out_y


def _runs(first: Cell, faces: Iterator[Cell]) -> list[list[Cell]]:
    """The straight stretches of the nearby surface."""
    return [list(run) for _, run in groupby([first, *islice(faces, 2 * _SLOPE_EDGES)])]


def _slope(runs: list[list[Cell]], first_length: int) -> list[Cell]:
    """The edges after the first, up to a real corner. In a stair, turns alternate, and tread or riser is one edge."""
    edges, length = runs[0], first_length
    for nth, run in enumerate(runs[1:], 1):
        turns_back = nth + 1 < len(runs) and runs[nth + 1][0] != runs[nth - 1][0]
        if turns_back or min(length, len(run)) > 1:
            break
        edges, length = edges + run, len(run)
    return edges[1 : _SLOPE_EDGES + 1]


def _unit(x: float, y: float) -> Point:
    length = math.hypot(x, y) or 1.0
    return x / length + 0.0, y / length + 0.0


@kernel
def _first_solid(grid: Grid, x: float, y: float, dx: float, dy: float) -> Cell:
    """Visits each cell that the ray crosses (Amanatides and Woo). With no hit, it gives a cell outside the world."""
    share = max(_arrival(x, dx, grid.width), _arrival(y, dy, grid.height), 0.0)
    if share > 1:
        return -1, -1
    column, row = _entered(x, dx, share), _entered(y, dy, share)
    step_x, step_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
    while not _solid(grid, column, row):
        across, down = _departure(x, dx, column), _departure(y, dy, row)
        if min(across, down) > 1 or not (-1 <= column <= grid.width and -1 <= row <= grid.height):
            return -1, -1
        if across == down and _solid(grid, column + step_x, row) and _solid(grid, column, row + step_y):
            return column, row + step_y  # cells that meet at a corner are a wall
        column, row = column + step_x * (across <= down), row + step_y * (down <= across)
    return column, row


@helper
def _solid(grid: Grid, x: int, y: int) -> bool:
    return inside(grid, x, y) and kind_at(grid, x, y) >= POWDER


@helper
def _arrival(start: float, way: float, side: int) -> float:
    """How far along its length the ray comes within half a cell of the world, on one axis."""
    return ((-0.5 if way > 0 else side + 0.5) - start) / way if way else 0.0


@helper
def _entered(start: float, way: float, share: float) -> int:
    """From a border, the ray is in the cell that it is heading into. So it can leave a surface that it has hit."""
    at = start + share * way
    return math.ceil(at) - 1 if way < 0 else math.floor(at)


@helper
def _departure(start: float, way: float, cell: int) -> float:
    return (cell + (way > 0) - start) / way if way else math.inf


def terrain_overlap(world: World, sprite: PlacedSprite) -> Overlap:
    """`pixels` if it covers a solid cell, `boxes` if there is only one in its box, and otherwise `clear`."""
    found: Overlap = "clear"
    for tile in sprite.box.clipped(world.cells.region).tiles(OVERLAP_TILE):
        if (solid := solid_cells(world, tile)).any():
            if (solid & sprite.covers(tile)).any():
                return "pixels"
            found = "boxes"
    return found
