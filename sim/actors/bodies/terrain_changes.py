"""Finds which static cells have changed. The grid flags only chunks, so this remembers two bits of every cell.

Once the flags are read, those bits are a function of the grid. So a restored world needs nothing saved.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.bodies.colliders import Chunk
from sim.base.units import Region
from sim.cells.grid import CHUNK, STATIC, TERRAIN
from sim.cells.masks import Mask
from sim.cells.store import Cells
from sim.model.material import INDESTRUCTIBLE

_SOLID, _BEDROCK = range(2)
_UNFLAGGED = bytes(flags for flags in range(256) if not flags & TERRAIN)

Words = NDArray[np.int64]


class Change(NamedTuple):
    """A chunk in which a static cell was written."""

    chunk: Chunk
    before: Words  # [plane, row], a bit a cell
    after: Words

    @property
    def cuts(self) -> bool:
        return bool((self.before[_SOLID] & ~self.after[_SOLID]).any())

    @property
    def altered(self) -> Mask:
        return _cells(self.before[_SOLID] ^ self.after[_SOLID])

    @property
    def removed(self) -> Mask:
        return _cells(self.before[_SOLID] & ~self.after[_SOLID])

    @property
    def bedrock_before(self) -> Mask:
        return _cells(self.before[_BEDROCK])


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

    def bedrock(self, chunk: Chunk) -> Mask:
        """The chunk's indestructible cells, when changes were last taken."""
        return _cells(self._known[chunk[1], chunk[0], _BEDROCK])

    def _learn(self, rows: NDArray[np.intp], columns: NDArray[np.intp]) -> None:
        """In NumPy, so that opening a scene loads no kernel before the window shows."""
        cells = self._cells
        bedrocks = np.flatnonzero((cells.grid.materials["hardness"] >= INDESTRUCTIBLE) & (cells.grid.seen > 0))
        for row in set(rows.tolist()):
            wanted = columns[rows == row]
            first, count = int(wanted[0]), int(wanted[-1] - wanted[0]) + 1
            band = Region(first * CHUNK, row * CHUNK, count * CHUNK, CHUNK).clipped(cells.region)
            planes = np.zeros((2, CHUNK, count * CHUNK), np.bool_)
            solid, bedrock = planes[:, : band.height, : band.width]
            np.equal(cells.kinds(band), STATIC, out=solid)
            for material in bedrocks.tolist():
                bedrock |= solid & (cells.material[band.slices] == material)
            words = np.packbits(planes, axis=2, bitorder="little").view(np.int64)
            self._known[row, wanted] = words.transpose(2, 0, 1)[wanted - first]


def _cells(words: Words) -> Mask:
    return np.unpackbits(words.view(np.uint8), bitorder="little").reshape(CHUNK, CHUNK).view(np.bool_)
