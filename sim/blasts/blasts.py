"""A world's blasts."""

import math
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sim.blasts.front import Front
from sim.blasts.state import (
    FLYING,
    GRAIN,
    GRAIN_UNITS,
    MAX_RADIUS,
    MIN_RADIUS,
    STRANDED,
    BlastsState,
    Charge,
    Thrown,
)
from sim.cells.grid import AMOUNT_SHIFT, MATERIAL_MASK, REPAINT
from sim.errors import InputError
from sim.packing import pack, renumbered
from sim.units import Point, Region

if TYPE_CHECKING:
    from sim.world import World

SPARK_CELLS = 2
"""How far the picture of a waiting charge reaches."""


class Blasts:
    def __init__(self, world: "World", state: BlastsState | None = None) -> None:
        """A state from a file has passed its own `check`, but may still not fit this world."""
        state = state or BlastsState()
        self._world = world
        self.charges = list(state.charges)
        self.fronts = [Front(front) for front in state.fronts]
        self.grains = self._unpacked(state.thrown) if state.thrown else np.zeros(0, GRAIN)
        if any(front.region.clipped(world.cells.region) != front.region for front in self.fronts):
            raise InputError("a front lies outside the world", ".actors.blasts.fronts")

    def save(self) -> BlastsState | None:
        if not (self.charges or self.fronts or self.grains.size):
            return None
        thrown = self._packed() if self.grains.size else None
        return BlastsState(tuple(self.charges), tuple(front.state for front in self.fronts), thrown)

    def carried(self) -> dict[str, int]:
        """How much of each material is in flight, in the units of a cell's amount."""
        matter, names = self.grains["matter"], self._world.settings.materials.names
        totals = np.bincount(matter & MATERIAL_MASK, matter >> AMOUNT_SHIFT)
        return {names[nth]: int(totals[nth]) for nth in np.flatnonzero(totals)}

    def lay(self, at: Point, radius: float) -> None:
        """Lays a charge, which goes off in the next turn of the `blast` family."""
        if radius > MAX_RADIUS:
            self._world.notify(f"A blast is smaller than was asked: its radius is at most {MAX_RADIUS} cells.")
        cell = math.floor(at[0] + 0.5), math.floor(at[1] + 0.5)
        self.charges.append(Charge(cell, float(min(max(radius, MIN_RADIUS), MAX_RADIUS))))
        self._world.cells.touch(Region(*cell, 1, 1).grown(SPARK_CELLS), REPAINT)

    def take_charge(self) -> Charge:
        """The oldest, which is then no longer waiting."""
        self._world.cells.touch(Region(*self.charges[0].at, 1, 1).grown(SPARK_CELLS), REPAINT)
        return self.charges.pop(0)

    def _packed(self) -> Thrown:
        table, names = self._world.settings.materials, sorted(self.carried())
        data = pack(renumbered(self.grains, table.positions_in(names)).tobytes())
        return Thrown(len(self.grains), tuple(names), data)

    def _unpacked(self, thrown: Thrown) -> NDArray[Any]:
        grains, (width, height) = thrown.unpacked(), self._world.size
        allowed = [
            (grains["x"], 0, width * GRAIN_UNITS - 1),
            (grains["y"], 0, height * GRAIN_UNITS - 1),
            (grains["phase"], FLYING, STRANDED),
            (grains["matter"] & MATERIAL_MASK, 0, len(thrown.materials) - 1),
            (grains["matter"] >> AMOUNT_SHIFT, 1, math.inf),
        ]
        if any(values.min() < least or values.max() > most for values, least, most in allowed):
            raise InputError("a grain is damaged, or lies outside the world", ".actors.blasts.thrown.data")
        return renumbered(grains, self._world.settings.materials.ids_of(thrown.materials))
