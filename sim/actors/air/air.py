"""A world's air."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.actor import Actor, Host
from sim.actors.air.state import BLOCK, FACES, NODE, PARTS, SAVED_BLOCK, AirState
from sim.base.packing import pack
from sim.base.units import Region
from sim.model.settings import Settings
from sim.model.version import Trait

ROWS_ABOVE, COLUMNS_BESIDE = 2, 1
"""The blocks outside the world. Those beside it stand for the open air, and the rest only spare a test."""
_SPARE = 128


def lattice_of(width: int, height: int) -> tuple[int, int, int, int]:
    """A world's columns and rows of blocks, their pitch, and the length of an array of them."""
    columns, rows = -(-width // BLOCK), -(-height // BLOCK)
    pitch = columns + 2 * COLUMNS_BESIDE
    return columns, rows, pitch, (rows + 2 + ROWS_ABOVE) * pitch + COLUMNS_BESIDE + _SPARE


class Air(Actor[AirState | None]):
    """Its arrays are empty unless air flows. They are flat, by block, and cost memory only where they are used."""

    def __init__(self, world: Host) -> None:
        self._world = world
        self.columns, self.rows, self.pitch, self._blocks = lattice_of(*world.size)
        self._allocate()

    @property
    def flows(self) -> bool:
        return bool(self.stirred.size)

    @property
    def is_calm(self) -> bool:
        return not self.total[0]

    def block_at(self, column: Any, row: Any) -> Any:
        return (row + ROWS_ABOVE) * self.pitch + column + COLUMNS_BESIDE

    def save(self) -> AirState | None:
        return None if self.is_calm else _packed(self.stirred_blocks())

    def stirred_blocks(self) -> NDArray[Any]:
        """A `SAVED_BLOCK` for each."""
        blocks = np.flatnonzero(self.stirred)
        saved = np.zeros(len(blocks), SAVED_BLOCK)
        saved["row"], saved["column"] = blocks // self.pitch - ROWS_ABOVE, blocks % self.pitch - COLUMNS_BESIDE
        saved["nodes"], saved["faces"] = self.nodes[:, blocks].T, self.faces[blocks]
        saved["nodes"][~self._within(saved, 0)] = 0  # the cells of the open air are only a cache
        return saved

    def restore(self, state: AirState | None) -> None:
        if state and self.flows:
            saved = (saved := state.unpacked())[self._within(saved, 1)]
            blocks = self.block_at(saved["column"], saved["row"])
            saved["nodes"][~self._within(saved, 0)] = 0
            self.nodes[:, blocks], self.faces[blocks], self.stirred[blocks] = saved["nodes"].T, saved["faces"], 1
            self.total[0] = np.count_nonzero(self.stirred)

    def shift(self, state: AirState | None, frame: Region) -> AirState | None:
        """Air that would no longer line up with the blocks goes calm."""
        if not state or frame.x % BLOCK or frame.y % BLOCK:
            return None
        saved = state.unpacked()
        saved["column"] -= frame.x // BLOCK
        saved["row"] -= frame.y // BLOCK
        return _packed(saved)

    def notice_settings(self, before: Settings) -> None:
        if self._world.settings.has("air", Trait.FLOWS) != self.flows:
            self._allocate()

    def _allocate(self) -> None:
        blocks = self._blocks * self._world.settings.has("air", Trait.FLOWS)
        self.nodes: NDArray[Any] = np.zeros((PARTS, blocks), NODE)
        self.faces: NDArray[np.int16] = np.zeros(blocks, FACES)
        self.stirred = np.zeros(blocks, np.uint8)  # whether any of a block is other than calm
        self.total = np.zeros(1, np.int64)  # of those

    def _within(self, saved: NDArray[Any], border: int) -> NDArray[np.bool_]:
        columns, rows = saved["column"], saved["row"]
        return (columns >= -border) & (columns < self.columns) & (rows >= -border) & (rows < self.rows)


def _packed(saved: NDArray[Any]) -> AirState:
    return AirState(len(saved), pack(saved.tobytes()))
