"""A world's blasts."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.actors.actor import Actor, Host
from sim.actors.blasts.cropping import cropped
from sim.actors.blasts.front import Front
from sim.actors.blasts.state import (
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
from sim.actors.cargo import amounts_of
from sim.actors.renumbering import renumbered
from sim.base.errors import InputError
from sim.base.packing import pack
from sim.base.units import Point, Region
from sim.cells.grid import AMOUNT_SHIFT, MATERIAL_MASK, REPAINT

SPARK_CELLS = 2
"""How far the picture of a waiting charge reaches."""


def as_laid(x: float, y: float, radius: float) -> tuple[int, int, float]:
    """A charge's cell and radius."""
    return math.floor(x + 0.5), math.floor(y + 0.5), float(min(max(radius, MIN_RADIUS), MAX_RADIUS))


class Blasts(Actor[BlastsState]):
    def __init__(self, world: Host) -> None:
        self._world = world
        self.charges: list[Charge] = []
        self.fronts: list[Front] = []
        self.grains: NDArray[Any] = np.zeros(0, GRAIN)

    def save(self) -> BlastsState | None:
        if not (self.charges or self.fronts or self.grains.size):
            return None
        thrown = self._packed() if self.grains.size else None
        return BlastsState(tuple(self.charges), tuple(front.state for front in self.fronts), thrown)

    def restore(self, state: BlastsState) -> None:
        self.charges, self.fronts = list(state.charges), [Front(front) for front in state.fronts]
        if state.thrown:
            self.grains = self._unpacked(state.thrown)
        if any(front.region.clipped(self._world.cells.region) != front.region for front in self.fronts):
            raise InputError("a front lies outside the world", ".actors.blasts.fronts")

    def shift(self, state: BlastsState, frame: Region) -> BlastsState:
        return cropped(state, frame)

    def carried(self) -> dict[str, int]:
        return amounts_of(self.grains["matter"], self._world.settings.materials)

    def lay(self, at: Point, radius: float) -> None:
        """Lays a charge, which goes off in the next turn of the `blast` family."""
        if radius > MAX_RADIUS:
            self._world.notify(f"A blast is smaller than was asked: its radius is at most {MAX_RADIUS} cells.")
        x, y, radius = as_laid(*at, radius)
        self.charges.append(Charge((x, y), radius))
        self._world.cells.touch(Region(x, y, 1, 1).grown(SPARK_CELLS), REPAINT)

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
