"""A world's deformable solids."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from sim.actors.actor import Actor, Host
from sim.actors.bodies.bodies import Bodies
from sim.actors.bodies.lattice import warmed
from sim.actors.bodies.warmth import WARM_CELL
from sim.actors.solids import raster
from sim.actors.solids.pieces import Pieces, neighbours, pieces_of, selected
from sim.actors.solids.state import CELL, LOAD, UNBONDED, SolidCells, SolidLoads, SolidsState, SolidWarmth
from sim.base.appender import Appender
from sim.base.packing import pack, unpack
from sim.base.shifting import placed_in
from sim.base.units import Region
from sim.cells.grid import FULL, MARGIN_X, MARGIN_Y, POWDER, REPAINT
from sim.cells.masks import Mask
from sim.model.settings import Settings
from sim.model.version import Trait

_TILE, _BLOCK = 128, 16


class Solids(Actor[SolidsState]):
    """All their cells are in one array, and a solid is whatever bonds hold together."""

    def __init__(self, world: Host, bodies: Bodies) -> None:
        self._world, self._bodies = world, bodies
        self.cells: SolidCells = np.zeros(0, CELL)
        self.warmth: SolidWarmth = np.zeros(0, WARM_CELL)  # like `loads`, one for each of `cells`
        self.loads: SolidLoads = np.zeros(0, LOAD)  # they follow from the world, and are not saved
        self.rebounds: dict[str, list[float]] = {}  # the impulse that each rigid body is owed in this tick
        self._appender = Appender()

    # Looking

    @cached_property
    def pieces(self) -> Pieces:
        return pieces_of(self.cells)

    @cached_property
    def sides(self) -> NDArray[np.int32]:
        """The cell that is bonded to each side of each cell."""
        return neighbours(self.cells)

    @cached_property
    def footprint(self) -> NDArray[np.int64]:
        """Where the grid's planes have the cells that the solids cover, in order."""
        store, places = self._world.cells, [np.zeros(0, np.int64)]
        blocks = _blocks(self.pieces.boxes, _TILE)
        for tile in {tile for block in blocks for tile in block.clipped(store.region).tiles(_TILE)}:
            rows, columns = np.nonzero(self.owners(tile) != raster.NO_OWNER)
            places.append((rows + tile.y + MARGIN_Y) * store.grid.pitch + columns + tile.x + MARGIN_X)
        return np.sort(np.concatenate(places))

    @property
    def hold_heat(self) -> bool:
        return self._world.settings.has("heat", Trait.RADIATES) or self._world.settings.has("fracture", Trait.SOFTENS)

    def owners(self, region: Region) -> NDArray[np.int32]:
        """Which of `cells` is seen at each place in a region, or `NO_OWNER`."""
        if not self.cells.size:
            return np.full((region.height, region.width), raster.NO_OWNER, np.int32)
        return raster.owners(self.cells, self.sides, region)

    def within(self, region: Region, where: Mask | None = None) -> Mask:
        """Which of `cells` have their centres in a region, or over some of its cells."""
        x, y = self.cells["x"] - region.x, self.cells["y"] - region.y
        inside = (x >= 0) & (x < region.width) & (y >= 0) & (y < region.height)
        if where is not None:
            inside[inside] = where[y[inside].astype(np.intp), x[inside].astype(np.intp)]
        return inside

    def carried(self) -> dict[str, int]:
        counts, names = np.bincount(self.cells["material"]), self._world.settings.materials.names
        return {names[nth]: int(counts[nth]) * FULL for nth in np.flatnonzero(counts)}

    # Saving

    def save(self) -> SolidsState | None:
        if not self.cells.size:
            return None
        table, names, cells = self._world.settings.materials, sorted(self.carried()), self.cells.copy()
        cells["material"] = table.positions_in(names)[cells["material"]]
        return SolidsState(len(cells), tuple(names), pack(cells.tobytes()), warmth=warmed(self.warmth))

    def restore(self, state: SolidsState) -> None:
        self.cells = state.unpacked()
        self.cells["material"] = self._world.settings.materials.ids_of(state.materials)[self.cells["material"]]
        self.warmth, self.loads = np.zeros(state.count, WARM_CELL), np.zeros(state.count, LOAD)
        if state.warmth:
            self.warmth = np.frombuffer(unpack(state.warmth.data), WARM_CELL)
        self._forget()

    def shift(self, state: SolidsState, frame: Region) -> SolidsState:
        return placed_in(state, frame)

    # Changing

    def add(self, new: SolidCells, warmth: SolidWarmth | None = None) -> None:
        """Their bonds count from the first of them."""
        first = len(self.cells)
        self.cells = self._appender.joined(self.cells, new)
        self.warmth = np.concatenate([self.warmth, np.zeros(len(new), WARM_CELL) if warmth is None else warmth])
        self.loads = np.zeros(len(self.cells), LOAD)
        bonded = self.cells["bonded"][first:]
        bonded[bonded != UNBONDED] += first
        self._forget()
        self._announce_at(pieces_of(new).boxes)

    def update(self, which: Mask, moved: SolidCells) -> None:
        """Takes back some whole pieces, which were `selected` and have moved or cracked since."""
        self._announce(which)
        places = np.flatnonzero(which)
        if len(places) < len(which):
            moved["bonded"] = np.append(places, UNBONDED)[moved["bonded"]]
        self.cells.view(f"V{CELL.itemsize}")[places] = moved.view(f"V{CELL.itemsize}")  # many times faster as bytes
        self._forget()
        self._announce(which)

    def remove(self, which: Mask) -> None:
        """What they were bonded to wakes, and so does all that they may have held up."""
        if not which.any():
            return
        self._announce(which)
        boxes, lost = self.pieces.boxes, np.append(which, False)[self.sides]
        for box in boxes[np.unique(self.pieces.of[which])].tolist():
            self.cells["still"][self.pieces.near(box, 2)[self.pieces.of]] = 0
            self._bodies.wake(_around(*box))
        self.cells["cracks"] |= np.packbits(lost, axis=1, bitorder="little")[:, 0]
        self.cells["damage"][lost[:, :2]] = 0
        self.cells, self.warmth, self.loads = selected(self.cells, ~which), self.warmth[~which], self.loads[~which]
        self._forget()

    def erase(self, region: Region, where: Mask, only: int | None = None) -> None:
        """Removes what lies over some cells of a region. `only` is a material's id, or None for all."""
        if self.cells.size and where.any():
            over, seen = self.within(region, where), self.owners(region)[where]
            over[seen[seen != raster.NO_OWNER]] = True
            self.remove(over if only is None else over & (self.cells["material"] == only))

    def notice_settings(self, before: Settings) -> None:
        self.loads[:] = 0
        if not self.hold_heat:
            self.warmth[:] = 0
        if self._world.tick and _physics(before) != _physics(self._world.settings):
            self.cells["still"] = 0

    def _forget(self) -> None:
        for derived in ("pieces", "sides", "footprint"):
            self.__dict__.pop(derived, None)

    def _announce(self, which: Mask) -> None:
        """Has the place of some cells' pieces repainted, and wakes the cells there that they hold back."""
        self._announce_at(self.pieces.boxes[... if which.all() else self.pieces.add_up(which) > 0])

    def _announce_at(self, boxes: NDArray[np.float64]) -> None:
        store = self._world.cells
        for region in _blocks(boxes, _BLOCK):
            store.touch(region, REPAINT)
            if store.may_hold(POWDER) or self._world.settings.has("coupling", Trait.UNIFIES):
                store.wake(region)


def _blocks(boxes: NDArray[np.float64], side: int) -> list[Region]:
    """Whole squares of a lattice that hold all that is drawn of some pieces. A cloud of dust needs few."""
    spans = (boxes + raster.REACH * np.array([-1, -1, 1, 1])) // side + (0, 0, 1, 1)
    distinct = set(map(tuple, (spans * side).astype(np.int64).tolist()))
    return [Region(left, top, right - left, bottom - top) for left, top, right, bottom in distinct]


def _around(left: float, top: float, right: float, bottom: float) -> Region:
    return Region(int(left), int(top), int(right) - int(left) + 1, int(bottom) - int(top) + 1)


def _physics(settings: Settings) -> tuple[object, ...]:
    """The settings that decide where a solid comes to rest."""
    families = ("stiffness", "fracture", "coupling")
    tuning = settings.tuning(*families)
    return settings.gravity, id(settings.materials), [settings.versions[name] for name in families], tuning
