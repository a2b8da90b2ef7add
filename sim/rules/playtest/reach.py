"""Where the character can get to from a marker, on the terrain as it is, and by what input."""

import math
from collections.abc import Sequence
from functools import cached_property, reduce
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from sim.actors.playtest.state import Player
from sim.base.units import Point, Region
from sim.cells.arena import Arena
from sim.cells.masks import Mask
from sim.model.fixtures import Landmark
from sim.model.version import Overlay
from sim.rules.playtest import exploring
from sim.rules.playtest.exploring import FOOTHOLDS, HELD, MOVES, ORIGINS, PASSED, Trail
from sim.rules.playtest.stepping import Gait, walker_of
from sim.rules.playtest.surroundings import Surroundings
from sim.world.world import World

_UNDERFOOT, _IN_THE_AIR = 1, 3  # the overlay's labels
_SEARCHES_KEPT = 4


class Keys(NamedTuple):
    """What is held down for one tick."""

    move: int
    jump: bool


class Reach:
    """It copies what it needs from the world, so any thread may ask. The first question waits for the search."""

    def __init__(self, world: World, marker: Landmark) -> None:
        self._gait, self._size, self.start = Gait.of(world.settings), world.size, soles_at(marker)
        self._around = Surroundings(world, world.cells.region.grown(self._gait.height + 1))
        self.key = self._gait, self.start, self._around.checksum()

    def touches(self, marker: Landmark) -> bool:
        return bool(self._trail.flags[self._places(marker).slices].any())

    def route(self, marker: Landmark) -> list[Keys] | None:
        """The input that takes a character that starts afresh at `start` there."""
        if not self.touches(marker):
            return None
        goal = self._places(marker)
        attempts = [int(self._trail.attempts[goal.slices][self._trail.flags[goal.slices] != 0].min())]
        while (earlier := int(self._arena[ORIGINS][attempts[-1] // len(MOVES)])) >= 0:
            attempts.append(earlier)
        *before, last = map(self._replayed, reversed(attempts))
        columns, rows = last[:, 2] + self._gait.width, last[:, 3]
        there = (columns >= goal.x) & (columns < goal.right) & (rows >= goal.y) & (rows < goal.bottom)
        ticks = np.concatenate([*before, last[: there.argmax() + 1]])
        return [Keys(move, bool(jump)) for move, jump in ticks[:, :2].tolist()]

    @cached_property
    def labels(self) -> NDArray[np.uint8]:
        """For each cell, whether the character can cover it on a foothold, or only in the air, or else 0."""
        flags = self._trail.flags
        held, passed = self._covered(flags & HELD != 0), self._covered(flags != 0)
        return np.where(held, np.uint8(_UNDERFOOT), np.uint8(_IN_THE_AIR) * passed)

    def shown(self, region: Region) -> NDArray[np.float64]:
        return np.where(labels := self.labels[region.slices], labels, np.nan)

    @cached_property
    def _trail(self) -> Trail:
        gait, (width, height) = self._gait, self._size
        shape, self._arena, self._ground = (height + gait.height, width + gait.width), Arena(), self._around.ground()
        trail = Trail(np.zeros(shape, np.uint8), np.zeros(shape, np.int32))
        exploring.explore(self._arena.directory, self._ground, gait, walker_of(Player(*self.start)), trail)
        np.bitwise_and(trail.flags, PASSED | HELD, out=trail.flags)
        return trail

    def _replayed(self, attempt: int) -> NDArray[np.int64]:
        foothold, move = divmod(attempt, len(MOVES))
        me, log = (
            self._arena[FOOTHOLDS][foothold : foothold + 1].copy()[0],
            np.zeros((exploring.longest_move(self._trail), 4), np.int64),
        )
        return log[: exploring.play(self._ground, self._gait, me, move, attempt, self._trail, log)[0]]

    def _places(self, marker: Landmark) -> Region:
        """Those of the trail that touch a marker. A point has a cell to spare, so it can lie in the floor."""
        (x, y), (width, height) = marker.at, marker.size or (0, 0)
        left, top = math.floor(x), math.floor(y)
        cells = Region(left, top, math.ceil(x + width) - left, math.ceil(y + height) - top)
        cells = cells if marker.size else Region(left, top, 1, 1).grown(1)
        places = Region(
            cells.x + 1, cells.y + 1, cells.width + self._gait.width - 1, cells.height + self._gait.height - 1
        )
        return places.clipped(Region(0, 0, *self._trail.flags.shape[::-1]))

    def _covered(self, places: Mask) -> Mask:
        width, height = self._size
        columns = reduce(or_, (places[1 + row : 1 + row + height] for row in range(self._gait.height)))
        return reduce(or_, (columns[:, 1 + x : 1 + x + width] for x in range(self._gait.width)))


def soles_at(marker: Landmark) -> Point:
    """Where a character starts: at a point, or in the middle of an area's floor."""
    (x, y), (width, height) = marker.at, marker.size or (0, 0)
    return x + width / 2 + 0.0, y + height + 0.0


def markers_called(world: World, name: str | None) -> Sequence[Landmark]:
    """With no name, the spawns, or failing those all."""
    markers = list(world.settings.markers)
    if name is None:
        return [each for each in markers if "spawn" in f"{each.type} {each.name}".casefold()] or markers
    return [each for each in markers if each.name.casefold() == name.casefold()]


def reach_from(world: World, marker: Landmark) -> Reach:
    """It searches again only if the terrain has changed."""
    kept, new = world.cached(_searches), Reach(world, marker)
    kept[:] = [
        *(each for each in kept if each.key != new.key),
        next((each for each in kept if each.key == new.key), new),
    ]
    del kept[:-_SEARCHES_KEPT]
    return kept[-1]


def _searches(_: World) -> list[Reach]:
    return []


def _shown(world: World, region: Region) -> NDArray[np.float64]:
    markers = markers_called(world, None)
    return reach_from(world, markers[0]).shown(region) if markers else np.full(region[:1:-1], np.nan)


OVERLAY = Overlay(name="reach", about="Where the character can get to from a marker", values=_shown)
