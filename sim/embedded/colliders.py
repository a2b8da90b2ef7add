"""A runtime's outlines and convex parts, of the chunks that have changed and of pieces."""

import numpy as np

from sim.actors.bodies.sprite import OUTLINE_TOLERANCE
from sim.cells.arena import Scratch, resized, shaped
from sim.cells.bounds import BY_MATERIAL, FLAG, ONE, Bounds
from sim.cells.cell import kind_at, material_at
from sim.cells.geometry.rings import find_rings
from sim.cells.geometry.slabs import POINTS, POLYGONS, list_polygons
from sim.cells.grid import CHUNK, RECORD, STATIC
from sim.jit.arrays import Array2D
from sim.jit.bits import scramble
from sim.jit.emission import entry
from sim.jit.kernel import helper, routine
from sim.physics.embedded import events
from sim.physics.embedded.terrain import RESHAPED
from sim.world.record import WorldRecord, arena_of, clipped, grid_of, table

MAX_TOLERANCE = 16
TOLERANCE = Scratch("level.tolerance", np.float64, None, Bounds(ONE, (0, MAX_TOLERANCE)), lasting=True)
INCLUDED = Scratch("level.included", np.uint8, None, Bounds(BY_MATERIAL, FLAG), lasting=True)
"""Which loose materials have colliders too."""

_GIVEN = Scratch("colliders.given", np.int64, lasting=True)  # a digest of each chunk's cells, which is 0 for none
_VALUES, _NO_POINTS = Scratch("colliders.values", np.uint8), Scratch("colliders.no points", np.float64)
_CURSOR = Scratch("colliders.cursor", np.int64, least=1)


@entry
def outline(world: WorldRecord, of_event: bool) -> tuple[int, int]:
    """Fills `POLYGONS` for the oldest event, or else for the next chunk that has changed.

    Returns that chunk's column and row, which are negative if there is none.
    """
    arena, chunk = arena_of(world), (-1, -1)
    resized(arena, POLYGONS, 0)
    resized(arena, POINTS, 0)
    if of_event:
        event = table(world, events.EVENTS)[0]
        values, x, y = _event_cells(world), -event.centre_x, -event.centre_y
    else:
        values = shaped(arena, _VALUES, (CHUNK + 2, CHUNK + 2))
        chunk = _next_changed(world, values)
        x, y = float(chunk[0] * CHUNK), float(chunk[1] * CHUNK)
    if of_event or chunk[0] >= 0:
        tolerance = OUTLINE_TOLERANCE if of_event else table(world, TOLERANCE)[0]
        list_polygons(arena, find_rings(arena, values, tolerance, shaped(arena, _NO_POINTS, (0, 2))), x, y)
    return chunk


@helper
def _event_cells(world: WorldRecord) -> Array2D[np.uint8]:
    """A ball has none."""
    event, cells = table(world, events.EVENTS)[0], table(world, events.CELLS)
    values = shaped(arena_of(world), _VALUES, (event.height + 2, event.width + 2))
    values[:] = 0
    for nth in range(0 if event.radius else event.width * event.height):
        values[nth // event.width + 1, nth % event.width + 1] = event.material if cells[nth].material else 0
    return values


@routine
def _next_changed(world: WorldRecord, values: Array2D[np.uint8]) -> tuple[int, int]:
    """It goes on from the last, so that a game which takes only a few at a time still gets them all."""
    touched, cursor = grid_of(world).touched, table(world, _CURSOR)
    given = shaped(arena_of(world), _GIVEN, touched.shape)
    flags = RESHAPED | RECORD if table(world, INCLUDED).any() else RESHAPED
    for _ in range(touched.size):
        row, column = divmod(cursor[0], touched.shape[1])
        cursor[0] = (cursor[0] + 1) % touched.size
        if touched[row, column] & flags:
            touched[row, column] &= ~flags
            before, given[row, column] = given[row, column], _copy_chunk(world, column * CHUNK, row * CHUNK, values)
            if given[row, column] != before:
                return column, row
    return -1, -1


@helper
def _copy_chunk(world: WorldRecord, left: int, top: int, values: Array2D[np.uint8]) -> int:
    """Returns its digest."""
    grid, included, digest = grid_of(world), table(world, INCLUDED), 0
    _, _, right, bottom = clipped(world, (left, top, left + CHUNK, top + CHUNK))
    values[:] = 0
    for y in range(top, bottom):
        for x in range(left, right):
            material = material_at(grid, x, y)
            if material and (kind_at(grid, x, y) == STATIC or included[material]):
                values[y - top + 1, x - left + 1] = material
                digest ^= scramble(material << 40 | y << 20 | x)
    return digest
