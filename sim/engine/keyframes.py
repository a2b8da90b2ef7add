"""The snapshots that a timeline can go back to, kept under a memory cap."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.edits.edit import Edit
from sim.engine.snapshot import Snapshot
from sim.model.settings import Settings

DEFAULT_CAP = 256 << 20

_BYTES_A_BODY = 400
_BYTES_A_REFERENCE = 40


class Keyframe(NamedTuple):
    snapshot: Snapshot
    settings: Settings
    applied: int  # how many edits of the log it includes

    @property
    def position(self) -> tuple[int, int]:
        return self.snapshot.tick, self.applied


class Keyframes:
    """Past the cap, the keyframes that save the least replaying go first. The start and the newest always stay."""

    def __init__(self, start: Keyframe, cap: int = DEFAULT_CAP) -> None:
        self.cap = cap
        self._kept = [start]
        self._users: dict[int, int] = {}  # how many keyframes share each block, by its identity
        self.bytes = 0
        self._count(start, 1)

    def __len__(self) -> int:
        return len(self._kept)

    def latest(self, tick: int, applied: int) -> Keyframe:
        """The last one that is no later than a position."""
        return next(kept for kept in reversed(self._kept) if kept.position <= (tick, applied))

    def add(self, keyframe: Keyframe) -> None:
        before = self.latest(*keyframe.position)
        if before.position != keyframe.position:
            self._kept.insert(next(nth for nth, kept in enumerate(self._kept) if kept is before) + 1, keyframe)
            self._count(keyframe, 1)
        self.limit(self.cap)

    def limit(self, cap: int) -> None:
        self.cap = cap
        while self.bytes > cap and len(self._kept) > 2:
            self._count(self._kept.pop(min(range(1, len(self._kept) - 1), key=self._worth)), -1)

    def keep_valid(self, edits: Sequence[Edit], unchanged: int) -> None:
        """Drops those that a new log would not lead to. It begins with `unchanged` edits of the old one."""
        while len(self._kept) > 1:
            tick, applied = self._kept[-1].position
            if applied <= unchanged and (applied == len(edits) or edits[applied].tick >= tick):
                return
            self._count(self._kept.pop(), -1)

    def _worth(self, nth: int) -> float:
        """The gap that losing a keyframe would leave, which matters less the longer ago it was."""
        before, after, newest = (self._kept[which].snapshot.tick for which in (nth - 1, nth + 1, -1))
        return (after - before) / (newest - before + 1)

    def _count(self, keyframe: Keyframe, change: int) -> None:
        actors = keyframe.snapshot.actors
        self.bytes += change * _BYTES_A_BODY * len(actors.bodies)
        for blocks in (list(actors.blocks()), *(plane.values() for plane in keyframe.snapshot.planes.values())):
            self.bytes += change * _BYTES_A_REFERENCE * len(blocks)
            for block in blocks:
                users = self._users.pop(id(block), 0)
                if users + change:
                    self._users[id(block)] = users + change
                if not (users and users + change):
                    self.bytes += change * len(block)
