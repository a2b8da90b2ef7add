"""Python as the host of the compiled core: it keeps a world's record current, and provides its memory."""

from typing import Any

import numpy as np

from sim.cells.arena import Arena, is_scratch
from sim.cells.grid import Grid
from sim.cells.layers import coded
from sim.cells.thread_pool import SweepThreadPool
from sim.model.fixtures import SEA_MATERIAL
from sim.world.record import LAYERS, RECORD, Fields, WorldRecord

_PLANES = ("weight", "state", "matter", "narrow", "wide", "marks", "awake", "touched", "materials", "seen")


class CoreHost(Arena):
    def __init__(self, world: Any, pool: SweepThreadPool) -> None:
        super().__init__(world)
        self.fields = Fields(arena=self.directory.ctypes.data, right=world.size[0], bottom=world.size[1])
        self._record: WorldRecord = np.frombuffer(memoryview(self.fields), RECORD)[0]
        self._world, self._cells = world, world.cells
        self._grid: Grid | None = None  # as the record has it. Holding it keeps those addresses good
        self._outgoing: Grid | None = None
        self.use_pool(pool)
        self.notice_settings()

    def record(self, salt: int = 0, draws: int = 0) -> WorldRecord:
        """Up to date, for a kernel that is about to be called."""
        if self._cells.grid is not self._grid:
            self._notice_grid()
        self.fields.salt, self.fields.draws, self._outgoing = salt, draws, None
        return self._record

    def use_pool(self, pool: SweepThreadPool) -> None:
        self.pool, self.fields.board = pool, pool.board.ctypes.data

    def notice_settings(self) -> None:
        fields, settings = self.fields, self._world.settings
        fields.seed, fields.gravity, fields.ambient = settings.seed, settings.gravity, coded(settings.ambient)
        for side in ("left", "right", "top", "bottom"):
            setattr(fields, f"open_{side}", getattr(settings.edges, side) == "open")
        fields.has_sea, fields.sea_level = settings.sea_level is not None, settings.sea_level or 0
        fields.sea_material = settings.materials.id_of(SEA_MATERIAL) if fields.has_sea else 0
        fields.heat_spreads, fields.has_heavy_gas = settings.heat_spreads, settings.materials.has_heavy_gas
        fields.material_count = len(settings.materials)
        self.forget()

    def provide(self, key: int, length: int) -> None:
        """The key of a layer adds it to the grid."""
        layers = () if is_scratch(key) else self._world.settings.catalogue.layers().values()
        if layer := next((each for each in layers if each.key == key), None):
            self._outgoing = self._outgoing or self._grid  # the running kernel may still have views of it
            self._cells.slot(layer)
            self._notice_grid()
        else:
            super().provide(key, length)

    def _notice_grid(self) -> None:
        fields, grid = self.fields, self._cells.grid
        for name in _PLANES:
            setattr(fields, name, getattr(grid, name).ctypes.data)
        fields.width, fields.height, fields.pitch = grid.width, grid.height, grid.pitch
        fields.rows, (fields.columns, fields.bands) = grid.marks.shape[2], grid.awake.shape
        fields.narrow_layers, fields.wide_layers = len(grid.narrow), len(grid.wide)
        self._grid = grid
        self.forget(LAYERS)
