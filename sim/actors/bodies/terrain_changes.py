"""Finds which static cells have changed. The grid flags only chunks, so this remembers two bits of every cell.

Once the flags are read, those bits are a function of the grid. So a restored world needs nothing saved.
"""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.colliders import Chunk
from sim.cells.cell import material_at
from sim.cells.grid import CHUNK, KIND_MASK, MATERIAL_MASK, STATIC, TERRAIN, Grid, index
from sim.cells.masks import Mask
from sim.cells.store import Cells
from sim.jit.arrays import Array2D
from sim.jit.bits import between, first
from sim.jit.kernel import kernel
from sim.jit.lanes import load
from sim.model.material import INDESTRUCTIBLE

SOLID, BEDROCK = range(2)
_UNFLAGGED = bytes(flags for flags in range(256) if not flags & TERRAIN)

Words = NDArray[np.int64]


class Change(NamedTuple):
    """A chunk in which a static cell was written."""

    chunk: Chunk
    before: Words  # [plane, row], a bit a cell
    after: Words

    @property
    def cuts(self) -> bool:
        return bool(self.removed.any())

    @property
    def altered(self) -> Mask:
        return _cells(self.before[SOLID] ^ self.after[SOLID])

    @property
    def removed(self) -> Words:
        return self.before[SOLID] & ~self.after[SOLID]

    @property
    def bedrock_before(self) -> Words:
        return self.before[BEDROCK]


class TerrainTracker:
    def __init__(self, cells: Cells) -> None:
        self._cells = cells
        self._known = np.zeros((*cells.grid.touched.shape, 2, CHUNK), np.int64)

    @property
    def changed(self) -> bool:
        """It is asked several times a tick, and NumPy takes longer to start than this does to finish."""
        return bool(self._cells.grid.touched.tobytes().translate(None, _UNFLAGGED))

    def take_changes(self) -> list[Change]:
        """What has changed since the last call, in reading order."""
        if not self.changed:
            return []
        rows, columns = np.nonzero(self._cells.take_touched(TERRAIN))
        before = self._known[rows, columns]
        self._learn(rows, columns)
        chunks = zip(columns.tolist(), rows.tolist(), strict=True)
        return list(map(Change, chunks, before, self._known[rows, columns]))

    def accept(self) -> None:
        """Takes the terrain as it is, as if it had always been so."""
        self._cells.take_touched(TERRAIN)
        if self._cells.may_hold(STATIC):
            self._learn(*np.indices(self._known.shape[:2]).reshape(2, -1))

    def _learn(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> None:
        learn(self._cells.grid, np.stack([columns, rows], axis=1), self._known)


@kernel
def learn(grid: Grid, chunks: Array2D[np.int64], known: Annotated[NDArray[np.int64], 4]) -> None:
    for nth in range(len(chunks)):
        words, left, top = known[chunks[nth, 1], chunks[nth, 0]], chunks[nth, 0] * CHUNK, chunks[nth, 1] * CHUNK
        for row in range(min(CHUNK, grid.height - top)):
            solid = (load(grid.state, index(grid, left, top + row)) & KIND_MASK) == STATIC
            words[SOLID, row] = solid = solid & between(0, grid.width - left)
            words[BEDROCK, row], materials = 0, load(grid.matter, index(grid, left, top + row)) & MATERIAL_MASK
            while solid:
                material = material_at(grid, left + first(solid), top + row)
                alike = solid & (materials == material)
                words[BEDROCK, row] |= alike if grid.materials[material].hardness >= INDESTRUCTIBLE else 0
                solid &= ~alike


def _cells(words: Words) -> Mask:
    return np.unpackbits(words.view(np.uint8), bitorder="little").reshape(CHUNK, CHUNK).view(np.bool_)
