"""Finds a front's course, by fast marching (Sethian, 1996) through all that is loose or that it can break.

The unknown is the detour, which is the length of the way less the straight distance (Luo and Qian's additive factoring,
2012). That is exactly 0 in plain sight of the charge, so a crater in one material is an exact circle. The front passes
only between cells that share a side, so a diagonal wall holds it.
"""

import math

import numpy as np
from numpy.typing import NDArray

from sim.actors.blasts.state import MAX_TRAVEL, PER_CELL, SPENT, UNREACHED, Charge, Course, Planes
from sim.base.units import Region
from sim.cells.arena import Directory, Scratch, release, room, shaped
from sim.cells.cell import kind_at, properties_at
from sim.cells.grid import STATIC, Box, Grid
from sim.jit import heap
from sim.jit.arrays import Array2D
from sim.jit.kernel import helper, kernel, routine
from sim.physics.blasts.strength import REACH, breaks, felt_distance, reached, straight
from sim.world.record import WorldRecord, arena_of, grid_of
from sim.world.world import World

_CONFINED_REACH = 2 * REACH  # in crater radii, along even the narrowest tunnel
_SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))
_SIDE_BITS = 12
_SIDE_MASK = (1 << _SIDE_BITS) - 1
_KEYS_A_CELL = 1 << 20
_WALL = -1.0

_DETOURS, _QUEUE = Scratch("blast.detours", np.float32), Scratch("blast.queue", np.int64)


def farthest_for(radius: float) -> float:
    return min(_CONFINED_REACH * radius, MAX_TRAVEL)


def course_of(world: World, charge: Charge) -> Course | None:
    """None if the front can reach no cell."""
    farthest = farthest_for(charge.radius)
    if (region := Region(*charge.at, 1, 1).grown(math.ceil(farthest)).clipped(world.cells.region)).empty:
        return None
    shape, (x, y) = (region.height, region.width), charge.at
    detour, spent = np.empty(shape, np.uint16), np.empty(shape, np.uint8)
    planes = Planes(detour, spent, x - region.x, y - region.y, charge.radius)
    left, top, right, bottom = find_course(world.core.record(), region.x, region.y, planes, farthest)
    if (used := Region(left, top, right - left, bottom - top)).empty:
        return None
    return Course.of(charge, used.moved(region.x, region.y), detour[used.slices], spent[used.slices])


@kernel
def find_course(world: WorldRecord, left: int, top: int, planes: Planes, farthest: float) -> Box:
    """Fills the planes, and returns the part of them that the front reaches."""
    arena, (height, width) = arena_of(world), planes.detour.shape
    detours = shaped(arena, _DETOURS, (height, width))
    planes.detour[:], planes.spent[:], detours[:] = UNREACHED, 0, np.inf
    _march(grid_of(world), left, top, planes, farthest, detours, arena)
    release(arena, _DETOURS)
    release(arena, _QUEUE)
    box = width, height, 0, 0
    for row in range(height):
        for column in range(width):
            if planes.detour[row, column] != UNREACHED:
                box = min(box[0], column), min(box[1], row), max(box[2], column + 1), row + 1
    return box


@routine
def _march(
    grid: Grid, left: int, top: int, planes: Planes, farthest: float, detours: Array2D[np.float32], arena: Directory
) -> None:
    """`detours` is the best found so far for each cell, unrounded. A cell is queued again whenever that improves."""
    queue = room(arena, _QUEUE, len(_SIDES) * (detours.shape[0] + detours.shape[1]))
    queue[0] = swept = 0
    _begin(planes, detours, queue)
    while queue[0]:
        if queue[0] + len(_SIDES) >= len(queue):
            queue = room(arena, _QUEUE, 2 * len(queue))
        row, column = _cell_of(heap.pop(queue))
        if not _is_open(planes, detours, column, row):
            continue
        way = straight(planes, column, row) + detours[row, column]
        if way > farthest or way * _confinement(way, swept) > REACH * planes.radius:
            break
        if _enter(grid, left + column, top + row, planes, detours, column, row):
            swept += 1
            felt = felt_distance(planes, column, row) * _confinement(way, swept) / (REACH * planes.radius)
            planes.spent[row, column] = int(SPENT * min(max(felt, way / farthest), 1.0) + 0.5)
            for dx, dy in _SIDES:
                if _is_open(planes, detours, column + dx, row + dy) and _shorten(
                    planes, detours, column + dx, row + dy
                ):
                    heap.push(queue, _key(planes, detours, column + dx, row + dy))


@helper
def _begin(planes: Planes, detours: NDArray[np.float32], queue: heap.Heap) -> None:
    """Queues the charge's own cell or, if that is outside the world, the cells on the edges that face it."""
    height, width = detours.shape
    near_x, near_y = min(max(planes.x, 0), width - 1), min(max(planes.y, 0), height - 1)
    for row in range(height):
        facing = row == near_y != planes.y
        for column in range(0 if facing else near_x, width if facing else near_x + 1):
            if row == near_y or near_x != planes.x:
                detours[row, column] = 0
                heap.push(queue, _key(planes, detours, column, row))


@helper
def _key(planes: Planes, detours: NDArray[np.float32], column: int, row: int) -> int:
    way = min(straight(planes, column, row) + detours[row, column], 2.0 * MAX_TRAVEL)
    return int(way * _KEYS_A_CELL) << 2 * _SIDE_BITS | row << _SIDE_BITS | column


@helper
def _cell_of(key: int) -> tuple[int, int]:
    return key >> _SIDE_BITS & _SIDE_MASK, key & _SIDE_MASK


@helper
def _is_open(planes: Planes, detours: NDArray[np.float32], column: int, row: int) -> bool:
    """Whether the cell is still to be decided."""
    height, width = detours.shape
    inside = 0 <= column < width and 0 <= row < height
    return inside and planes.detour[row, column] == UNREACHED and detours[row, column] != _WALL


@helper
def _confinement(way: float, swept: int) -> float:
    """Pressure is energy over the area swept, so a front that has swept less than a half disc is as if nearer."""
    return min(math.sqrt(2 * swept / math.pi) / max(way, 1.0), 1.0)


@helper
def _enter(grid: Grid, x: int, y: int, planes: Planes, detours: NDArray[np.float32], column: int, row: int) -> bool:
    planes.detour[row, column] = int(detours[row, column] * PER_CELL + 0.5)
    if kind_at(grid, x, y) == STATIC and not breaks(planes, column, row, properties_at(grid, x, y).hardness):
        planes.detour[row, column], detours[row, column] = UNREACHED, _WALL
        return False
    return True


@helper
def _shorten(planes: Planes, detours: NDArray[np.float32], column: int, row: int) -> bool:
    """Solves for the cell from its neighbours that the front has reached. True if that is a shorter way."""
    distance = straight(planes, column, row)
    across = _upwind(planes, detours, column, row, 1, 0, (column - planes.x) / distance)
    down = _upwind(planes, detours, column, row, 0, 1, (row - planes.y) / distance)
    gap = abs(across - down)
    detour = max((across + down + math.sqrt(2 - gap * gap)) / 2 if gap < 1 else min(across, down) + 1, 0.0)
    if np.float32(detour) >= detours[row, column]:
        return False
    detours[row, column] = detour
    return True


@helper
def _upwind(
    planes: Planes, detours: NDArray[np.float32], column: int, row: int, dx: int, dy: int, slope: float
) -> float:
    """The better neighbour's detour along one axis, less what the straight distance gains from it to this cell."""
    best = np.inf
    for side in (-1, 1):
        if reached(planes, column + side * dx, row + side * dy):
            best = min(best, detours[row + side * dy, column + side * dx] + side * slope)
    return best
