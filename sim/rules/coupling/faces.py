"""The outline of a hull in cells: each side of a covered cell that faces one which is not."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.grid import SIDES, Grid
from sim.jit.kernel import routine
from sim.physics.walls import is_walled
from sim.rules.coupling.hull import COVERED, FRINGE, Hull, SpriteMasks, cover

FACE = np.dtype([(name, np.int64) for name in ("x", "y", "dx", "dy", "out_x", "out_y")] + [("pressure", np.float64)])
"""The covered cell, the way that it faces, and the cell that it meets. The pressure is in cells of water."""
Faces = NDArray[Any]

_FACES, _COVERS = Scratch("coupling.faces", FACE), Scratch("coupling.covers", np.uint8)


@routine
def faces_of(arena: Directory, grid: Grid, hull: Hull, masks: SpriteMasks, wanted: bool) -> Faces:
    """In reading order, and good until the next call. One looks past the hull's own fringe, if that is a wall."""
    if not wanted:
        return room(arena, _FACES)[:0]
    covers, total = shaped(arena, _COVERS, (hull.bottom - hull.top + 2, hull.right - hull.left + 2)), 0
    for row in range(covers.shape[0]):
        for column in range(covers.shape[1]):
            covers[row, column] = cover(hull, masks, hull.left + column - 1, hull.top + row - 1)
    for row in range(1, covers.shape[0] - 1):
        faces = room(arena, _FACES, total + 4 * covers.shape[1])
        for column in range(1, covers.shape[1] - 1):
            for dx, dy in SIDES:
                if covers[row, column] >= COVERED > covers[row + dy, column + dx]:
                    face, total, x, y = faces[total], total + 1, hull.left + column - 1, hull.top + row - 1
                    steps = 1 + (covers[row + dy, column + dx] == FRINGE and is_walled(grid, x + dx, y + dy))
                    face.x, face.y, face.dx, face.dy, face.pressure = x, y, dx, dy, 0.0
                    face.out_x, face.out_y = x + steps * dx, y + steps * dy
    return room(arena, _FACES)[:total]
