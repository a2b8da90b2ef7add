"""Whether the playtest's character can get from one marker to another, and how."""

from itertools import groupby
from typing import cast

from sim.actors.playtest.state import Direction
from sim.base.errors import unknown
from sim.edits.edit import Edit
from sim.edits.playtest import Input, Spawn
from sim.measures.subject import Subject
from sim.rules.playtest.reach import OVERLAY, Reach, markers_called, reach_from
from sim.world.world import World

__all__ = ["OVERLAY", "Reach", "markers_called", "reachable", "route"]


def reachable(world: World, subject: Subject) -> int | None:
    """Where markers share a name, each start has to lead to one of the goals."""
    starts, goals = (markers_called(world, name or "") for name in (subject.start, subject.to))
    if not (starts and goals):
        return None
    return int(all(any(map(reach_from(world, start).touches, goals)) for start in starts))


def route(world: World, start: str, to: str) -> list[Edit] | None:
    """The edits that play it from now on. The last lets go of the keys, at the tick when it arrives."""
    for name in (start, to):
        if not markers_called(world, name):
            raise unknown("marker", name, (each.name for each in world.settings.markers))
    reach, tick = reach_from(world, markers_called(world, start)[0]), world.tick
    if (ticks := next(filter(None, map(reach.route, markers_called(world, to))), None)) is None:
        return None
    edits: list[Edit] = [Spawn(tick=tick, at=reach.start)]
    for keys, alike in groupby(ticks):
        edits.append(Input(tick=tick, move=cast(Direction, keys.move), jump=keys.jump))
        tick += len(list(alike))
    return [*edits, Input(tick=tick)]
