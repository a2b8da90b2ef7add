"""Where a ray meets the terrain, and which way the surface faces there."""

import math

from sim.base.units import Cell, Point
from sim.cells.cell import kind_at
from sim.cells.grid import POWDER, SIDES, Grid, inside
from sim.jit.kernel import helper, kernel, routine

_UP, _RIGHT, _DOWN, _LEFT = range(4)  # as in `SIDES`
_SLOPE_EDGES = 8  # how far along the surface, each way, a normal is averaged
_WALKED = 2 * _SLOPE_EDGES + 1


@kernel
def cast_ray(grid: Grid, x: float, y: float, dx: float, dy: float) -> tuple[Cell, float, Point, Point]:
    """The cell, the share of the way to it, the point and the normal. With no hit, the cell is outside the world."""
    column, row = _first_solid(grid, x, y, dx, dy)
    left, top = float(column + (dx < 0)), float(row + (dy < 0))
    across, down = (left - x) / dx if dx else -1.0, (top - y) / dy if dy else -1.0
    share = max(across, down)
    if solid(grid, column, row) and share >= 0:  # it enters by the side that it reaches last, or by both at a corner
        for entered, face, point in (
            (down == share, _UP if dy > 0 else _DOWN, (x + share * dx, top)),
            (across == share, _LEFT if dx > 0 else _RIGHT, (left, y + share * dy)),
        ):
            out_x, out_y = SIDES[face]
            if entered and not solid(grid, column + out_x, row + out_y):
                normal = _normal(grid, column, row, face)
                grazing = normal[0] * dx + normal[1] * dy >= 0
                return (column, row), share, point, _unit(float(out_x), float(out_y)) if grazing else normal
    return (column, row), 0.0, (x, y), _unit(-dx, -dy) if dx * dx + dy * dy else (0.0, -1.0)


@routine
def _normal(grid: Grid, x: int, y: int, face: int) -> Point:
    """The mean of the nearby edges' normals, so that a stair of cells acts as the slope that it draws."""
    behind, ahead = _walk(grid, x, y, face, -1), _walk(grid, x, y, face, 1)
    (across, down), length = SIDES[face], _run_end(behind, 0) + _run_end(ahead, 0) - 1
    for faces in (behind, ahead):
        for nth in range(1, min(_slope_end(faces, length), _SLOPE_EDGES + 1)):
            across, down = across + SIDES[_face(faces, nth)][0], down + SIDES[_face(faces, nth)][1]
    return _unit(float(across), float(down))


@routine
def _walk(grid: Grid, x: int, y: int, face: int, hand: int) -> int:
    """Goes along the surface, clockwise if `hand` is 1. Returns which way each edge faces, in two bits each."""
    faces = face
    for nth in range(1, _WALKED):
        (out_x, out_y), (dx, dy) = SIDES[face], SIDES[(face + hand) & 3]
        if solid(grid, x + dx + out_x, y + dy + out_y):
            x, y, face = x + dx + out_x, y + dy + out_y, (face - hand) & 3
        elif solid(grid, x + dx, y + dy):
            x, y = x + dx, y + dy
        else:
            face = (face + hand) & 3
        faces |= face << 2 * nth
    return faces


@helper
def _face(faces: int, nth: int) -> int:
    return faces >> 2 * nth & 3


@helper
def _run_end(faces: int, start: int) -> int:
    """Where a straight stretch ends."""
    end = start + 1
    while end < _WALKED and _face(faces, end) == _face(faces, start):
        end += 1
    return end


@helper
def _slope_end(faces: int, length: int) -> int:
    """Where a real corner is. In a stair, turns alternate, and tread or riser is one edge."""
    end = _run_end(faces, 0)
    while end < _WALKED:
        stop = _run_end(faces, end)
        if (stop < _WALKED and _face(faces, stop) != _face(faces, end - 1)) or min(length, stop - end) > 1:
            break
        length, end = stop - end, stop
    return end


@helper
def _unit(x: float, y: float) -> Point:
    length = math.sqrt(x * x + y * y) or 1.0
    return x / length + 0.0, y / length + 0.0


@routine
def _first_solid(grid: Grid, x: float, y: float, dx: float, dy: float) -> Cell:
    """Visits each cell that the ray crosses (Amanatides and Woo). With no hit, it gives a cell outside the world."""
    share = max(_arrival(x, dx, grid.width), _arrival(y, dy, grid.height), 0.0)
    if share > 1:
        return -1, -1
    column, row = _entered(x, dx, share), _entered(y, dy, share)
    step_x, step_y = 1 if dx > 0 else -1, 1 if dy > 0 else -1
    while not solid(grid, column, row):
        across, down = _departure(x, dx, column), _departure(y, dy, row)
        if min(across, down) > 1 or not (-1 <= column <= grid.width and -1 <= row <= grid.height):
            return -1, -1
        if across == down and solid(grid, column + step_x, row) and solid(grid, column, row + step_y):
            return column, row + step_y  # cells that meet at a corner are a wall
        column, row = column + step_x * (across <= down), row + step_y * (down <= across)
    return column, row


@helper
def solid(grid: Grid, x: int, y: int) -> bool:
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
