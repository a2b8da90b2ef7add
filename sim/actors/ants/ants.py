"""A world's ants."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.actor import Actor, Host
from sim.actors.ants.state import FATAL_HARM, MAX_ANTS, AntsState, Swarm
from sim.actors.cargo import amounts_of
from sim.actors.renumbering import renumbered
from sim.base.appender import Appender
from sim.base.packing import pack
from sim.base.shifting import shifted
from sim.base.units import Region
from sim.cells.grid import CHUNK, MATERIAL_MASK, REPAINT
from sim.cells.masks import Mask


class Census(NamedTuple):
    living: int = 0
    carrying: int = 0
    delivered: int = 0  # cells of food, in all


class Ants(Actor[AntsState]):
    def __init__(self, world: Host) -> None:
        self._world = world
        self.delivered = 0
        self.swarm = AntsState().unpacked()
        self._appender = Appender()

    def save(self) -> AntsState | None:
        if not self.swarm.size:
            return AntsState(delivered=self.delivered) if self.delivered else None
        table, names = self._world.settings.materials, sorted(self.carried())
        data = pack(renumbered(self.swarm, table.positions_in(["air", *names])).tobytes())
        return AntsState(count=len(self.swarm), delivered=self.delivered, materials=tuple(names), data=data)

    def restore(self, state: AntsState) -> None:
        """Ants that a smaller world cuts off are left out."""
        swarm = renumbered(state.unpacked(), self._world.settings.materials.ids_of(["air", *state.materials]))
        swarm["x"] += state.at[0]
        swarm["y"] += state.at[1]
        self.swarm, self.delivered = swarm[within(swarm, self._world.cells.region)], state.delivered

    def shift(self, state: AntsState, frame: Region) -> AntsState:
        return shifted(state, frame)

    def carried(self) -> dict[str, int]:
        return amounts_of(self.swarm["matter"], self._world.settings.materials)

    def loads(self, region: Region | None = None) -> NDArray[np.uint32]:
        """For each living ant in a region, the id of the material that it carries, or 0."""
        chosen = self.swarm["harm"] < FATAL_HARM
        if region:
            chosen &= within(self.swarm, region)
        return self.swarm["matter"][chosen] & MATERIAL_MASK

    def census(self) -> Census:
        loads = self.loads()
        return Census(len(loads), int(np.count_nonzero(loads)), self.delivered)

    def add(self, ants: Swarm) -> None:
        """Leaves out those that are not in the world."""
        ants, room = ants[within(ants, self._world.cells.region)], MAX_ANTS - len(self.swarm)
        if len(ants) > room:
            self._world.notify(f"Some ants were left out: a world holds at most {MAX_ANTS:,}.")
        self._repaint(ants)
        self.swarm = self._appender.joined(self.swarm, ants[:room])

    def remove(self, which: Mask) -> None:
        """Their loads go with them."""
        self._repaint(self.swarm[which])
        self.swarm = self.swarm[~which]

    def _repaint(self, ants: Swarm) -> None:
        self._world.cells.grid.touched[ants["y"] // CHUNK, ants["x"] // CHUNK] |= REPAINT


def within(swarm: Swarm, region: Region) -> Mask:
    x, y = swarm["x"].astype(np.int64), swarm["y"].astype(np.int64)
    return (x >= region.x) & (x < region.right) & (y >= region.y) & (y < region.bottom)
