"""The entry of the compiled core that turns cells into simplified rings."""

import numpy as np

from sim.cells.arena import Directory, Scratch, room, shaped
from sim.cells.geometry.simplifying import pin_crossings, pin_kept, simplify
from sim.cells.geometry.tracing import (
    END,
    RING_COLUMNS,
    STEP_COLUMNS,
    trace,
)
from sim.cells.labelling import label_cells
from sim.jit.arrays import Array2D
from sim.jit.kernel import kernel, routine

STEPS = Scratch("outlines.steps", (np.int64, len(STEP_COLUMNS)))
RINGS = Scratch("outlines.rings", (np.int64, len(RING_COLUMNS)))
_INNER, _FLAGS = Scratch("outlines.inner", np.uint8), Scratch("outlines.flags", np.bool_)
_LABELS, _PARENTS = Scratch("outlines.labels", np.int32), Scratch("outlines.parents", np.int32)


@kernel
def find_rings(arena: Directory, values: Array2D[np.uint8], tolerance: float, keep: Array2D[np.float64]) -> int:
    """Fills `STEPS` and `RINGS`, and counts the rings. Any that turns at one of `keep` has a vertex there."""
    height, width = values.shape
    inner, parts = shaped(arena, _INNER, (height, width)), shaped(arena, _LABELS, (height, width))
    edges = _copy_inner(values, inner)
    if not edges:
        return 0
    steps, rings = shaped(arena, STEPS, (edges + edges // 4,)), shaped(arena, RINGS, (edges // 4,))
    flags = shaped(arena, _FLAGS, (2, height - 1, width - 1))
    parts[:], flags[:] = 0, False
    label_cells(inner, 0, parts, room(arena, _PARENTS, inner.size + 1))
    rings = rings[: trace(parts, values, flags[0], steps, rings)]
    steps, owners = steps[: rings[-1, END] + 1], shaped(arena, _LABELS, (height - 1, width - 1))
    pin_kept(steps, keep, flags[0], flags[1])
    while True:
        simplify(steps, rings, tolerance, flags[1], owners)
        if not pin_crossings(steps, flags[1], owners):
            return len(rings)


@routine
def _copy_inner(values: Array2D[np.uint8], inner: Array2D[np.uint8]) -> int:
    """Copies all but the border. Returns twice the number of edges between unlike cells of the copy."""
    (height, width), edges = values.shape, 0
    inner[:] = 0
    for y in range(1, height):
        for x in range(1, width):
            if y < height - 1 and x < width - 1:
                inner[y, x] = values[y, x]
            edges += int(inner[y, x] != inner[y - 1, x]) + int(inner[y, x] != inner[y, x - 1])
    return 2 * edges
