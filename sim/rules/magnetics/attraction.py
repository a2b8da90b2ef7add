"""Loose matter in a field.

Where the field is too weak to matter beside a cell's weight, the rules for powder and liquid move it as usual.
Elsewhere it is held: it moves here, by its energy, and is a wall to those rules. So each works with it unawares.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.cells.grid import BAND, LIQUID, POWDER, Grid
from sim.cells.layers import NO_SLOT
from sim.cells.marks import wake
from sim.cells.masks import Mask
from sim.jit.kernel import kernel
from sim.physics.liquid.drops import VELOCITY
from sim.physics.remanence import REMANENCE
from sim.physics.walls import reserve
from sim.rules.magnetics import holding
from sim.rules.magnetics.energy import PAD, PARTS, Landscape
from sim.rules.magnetics.field.field import TILE, Field, Tiles
from sim.rules.magnetics.field.magnetic_cells import FLUID, GRAINS, LOOSE, MagneticCells, is_awake
from sim.rules.magnetics.induction import INDUCED
from sim.rules.magnetics.moves import Cells
from sim.rules.magnetics.response import stencils_of, traits_of
from sim.world.turn import Turn
from sim.world.world import World

_MOVES = {POWDER: holding.move_grains, LIQUID: holding.move_liquid}
_ROLES = {POWDER: GRAINS, LIQUID: FLUID}
_AND_AROUND = np.argwhere(np.ones((3, 3))) - 1 + PAD // TILE


class Attraction:
    def __init__(
        self, world: World, magnetic: MagneticCells, strength: float, chaining: float, retention: float
    ) -> None:
        self._world, self._magnetic, self._retention = world, magnetic, float(retention)
        self._traits, self._stencils = traits_of(world.settings, strength), stencils_of(chaining)
        self._field: Field | None = None
        self._planes: _Planes | None = None

    def follow(self, field: Field) -> None:
        """A new field wakes all the matter that it could move."""
        if field is not self._field:
            self._field = field
            _wake(self._world.cells.grid, _listed(self._magnetic.tiles & LOOSE > 0))

    def attract(self, turn: Turn) -> None:
        cells, field = self._world.cells, self._field
        if cells.asleep or field is None or not (len(field.poles) or REMANENCE in cells.slots):
            return
        planes = self._prepared(field)
        for kind in _MOVES:
            dice = turn.dice()  # drawn whether or not it is used, since that depends on the scheduler
            if planes and _any_awake(cells.grid, planes.tiles[kind]):
                self._move(planes, kind, dice)
                planes = self._prepared(field)
        if planes:
            for kind in _MOVES:
                if len(planes.tiles[kind]):
                    held = self._held(planes, self._land(planes, kind), kind)
                    holding.wall_in(cells.grid, held, reserve(turn.world, len(held)))

    def _prepared(self, field: Field) -> "_Planes | None":
        """It is None if there is no loose magnetic matter."""
        self._magnetic.update()
        if not (loose := self._magnetic.tiles & LOOSE).any():
            return None
        self._planes = self._planes or _Planes(*loose.shape)
        self._planes.cover(loose, field)
        return self._planes

    def _move(self, planes: "_Planes", kind: int, dice: int) -> None:
        landscape, cells = self._land(planes, kind), self._world.cells
        if len(held := self._held(planes, landscape, kind)):
            holding.take_hold(cells.grid, landscape, held, planes.around, cells.find(VELOCITY), dice)
            _MOVES[kind](cells.grid, landscape, planes.lists._replace(held=held), dice, self._world.settings.seed)

    def _held(self, planes: "_Planes", landscape: Landscape, kind: int) -> Cells:
        held = planes.lists.held
        return held[
            : holding.find_held(self._world.cells.grid, landscape, self._magnetic.ids, planes.tiles[kind], kind, held)
        ]

    def _land(self, planes: "_Planes", kind: int) -> Landscape:
        world, window = self._world, self._world.window
        remanence = world.cells.slot(REMANENCE) if self._retention and kind == POWDER else NO_SLOT
        arrays = planes.field, planes.near, planes.clumps, self._stencils[kind], self._traits
        induced = world.cells.find(INDUCED) if kind == POWDER else NO_SLOT
        return Landscape(*arrays, remanence, self._retention, induced, *window.box)


class _Planes:
    """Working memory as large as the world, of which only the pages round loose magnetic matter are ever touched."""

    def __init__(self, rows: int, columns: int) -> None:
        self._filled: Mask = np.zeros((rows + 2 * PAD // TILE, columns + 2 * PAD // TILE), np.bool_)
        height, width = (TILE * side for side in self._filled.shape)
        self.field = np.zeros((2, height, width), np.float32)
        self.near = np.zeros((height, PARTS * width), np.int32)
        self.clumps = np.zeros((height, width), np.int32)
        self.lists = holding.Lists(*np.zeros((3, 0, 3), np.int64))
        self.tiles: dict[int, Tiles] = {}  # that hold each kind
        self.around: Tiles = np.zeros((0, 2), np.int64)  # those and their neighbours, counted in these planes
        self._source: Field | None = None
        self._loose = b""

    def cover(self, loose: NDArray[Any], field: Field) -> None:
        """Makes ready the tiles that hold loose matter, and those that it can reach in a tick."""
        if field is not self._source:
            self._source, self._filled[:], self._loose = field, False, b""
        if (pattern := loose.tobytes()) != self._loose:
            self._loose, self.tiles = pattern, {kind: _listed(loose & role > 0) for kind, role in _ROLES.items()}
            near, tiles = np.zeros_like(self._filled), _listed(loose > 0)
            near[*(tiles[:, None] + _AND_AROUND).T] = True
            field.fill(self.field, _listed(near & ~self._filled), -PAD, -PAD)
            self.around, self._filled = _listed(near), self._filled | near
            if (room := len(tiles) * TILE * TILE) > len(self.lists.held):
                self.lists = holding.Lists(*(np.zeros((size * room, 3), np.int64) for size in (2, 2, 4)))


def _listed(tiles: Mask) -> Tiles:
    return np.column_stack(np.nonzero(tiles)).copy()


@kernel
def _any_awake(grid: Grid, tiles: Tiles) -> bool:
    for tile in range(len(tiles)):
        for step in range(9):
            if is_awake(grid, (tiles[tile, 1] + step % 3 - 1) * TILE, (tiles[tile, 0] + step // 3 - 1) * TILE):
                return True
    return False


@kernel
def _wake(grid: Grid, tiles: Tiles) -> None:
    """It marks no cell, because `active` must not depend on what a cache remembers."""
    for tile in range(len(tiles)):
        for y in range(tiles[tile, 0] * TILE, min((tiles[tile, 0] + 1) * TILE, grid.height), BAND):
            wake(grid, tiles[tile, 1] * TILE, y)
