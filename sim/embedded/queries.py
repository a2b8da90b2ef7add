"""A runtime's answers about the terrain."""

import math

import numpy as np

from sim.cells.arena import Scratch, shaped
from sim.cells.cell import material_at
from sim.cells.grid import Box, inside
from sim.embedded import triggers
from sim.embedded.painting import covered
from sim.jit.emission import entry
from sim.measures.queries import first_below
from sim.measures.rays import cast_ray, solid
from sim.world.record import WorldRecord, arena_of, clipped, grid_of

CLEAR, BOXES, PIXELS = range(3)
IDS = Scratch("queries.ids", np.uint8, lasting=True)


@entry
def cell_at(world: WorldRecord, x: int, y: int) -> tuple[int, bool]:
    """Its material, or -1 outside the world, and whether it is solid."""
    grid = grid_of(world)
    return material_at(grid, x, y) if inside(grid, x, y) else -1, solid(grid, x, y)


@entry
def surface(world: WorldRecord, x: int, y: int) -> int:
    row = first_below(grid_of(world), x, max(y, 0))
    return row if row < world.height else -1


@entry
def raycast(
    world: WorldRecord, x: float, y: float, dx: float, dy: float
) -> tuple[float, float, float, float, float, int, int, int]:
    """The fields of `silt_hit`. With no hit, the material is -1."""
    grid = grid_of(world)
    (column, row), share, point, normal = cast_ray(grid, x, y, dx, dy)
    material = material_at(grid, column, row) if inside(grid, column, row) else -1
    return point[0], point[1], normal[0], normal[1], share * math.sqrt(dx * dx + dy * dy), column, row, material


@entry
def overlap(world: WorldRecord, box: Box) -> int:
    """Of the cells that were last covered."""
    grid, where, found = grid_of(world), covered(world, box), CLEAR
    for y in range(box[1], box[3]):
        for x in range(box[0], box[2]):
            if solid(grid, x, y):
                found = max(found, PIXELS if where[y - box[1], x - box[0]] else BOXES)
    return found


@entry
def volume(world: WorldRecord, material: int, box: Box) -> float:
    return triggers.volume(world, material, clipped(world, box), False)


@entry
def list_cells(world: WorldRecord) -> None:
    """Fills `IDS`."""
    grid, ids = grid_of(world), shaped(arena_of(world), IDS, (world.height, world.width))
    for y in range(grid.height):
        for x in range(grid.width):
            ids[y, x] = material_at(grid, x, y)
