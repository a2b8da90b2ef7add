"""A world's blasts."""

import math
from typing import TYPE_CHECKING

from sim.blasts.state import MAX_RADIUS, BlastsState, Charge
from sim.units import Point

if TYPE_CHECKING:
    from sim.world import World


class Blasts:
    def __init__(self, world: "World", state: BlastsState | None = None) -> None:
        self._world = world
        self.charges = list(state.charges if state else ())

    def save(self) -> BlastsState | None:
        return BlastsState(tuple(self.charges)) if self.charges else None

    def carried(self) -> dict[str, int]:
        """How much of each material is in flight, in the units of a cell's amount."""
        return {}

    def lay(self, at: Point, radius: float) -> None:
        """Lays a charge, which goes off in the next turn of the `blast` family."""
        if radius > MAX_RADIUS:
            self._world.notify(f"A blast is smaller than was asked: its radius is at most {MAX_RADIUS} cells.")
        cell = math.floor(at[0] + 0.5), math.floor(at[1] + 0.5)
        self.charges.append(Charge(cell, float(min(radius, MAX_RADIUS)) + 0.0))
