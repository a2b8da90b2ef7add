"""What a world remembers of its triggers, as plain data. What they watch and do is among its settings."""

from typing import Annotated

from msgspec import Meta, Struct

from sim.actors.actor import Actor
from sim.base.units import TICKS_PER_SECOND, Label, Region, Tick

FIRINGS_KEPT = 100


class Watch(Struct, frozen=True, omit_defaults=True):
    """One trigger's memory."""

    name: Label  # folded
    met: bool = False  # whether its condition held at the last reading
    count: Tick = 0  # of its firings
    waits: tuple[Tick, ...] = ()  # the ticks left until each delayed firing
    fired: Annotated[tuple[Tick, ...], Meta(max_length=FIRINGS_KEPT)] = ()  # the ticks of its latest firings
    past: Annotated[tuple[float, ...], Meta(max_length=TICKS_PER_SECOND + 1)] = ()  # the readings that a rate needs


class TriggersState(Struct, frozen=True, omit_defaults=True):
    watches: tuple[Watch, ...] = ()
    # The tick and the name of each firing that changed a setting. A file's keyframe has no settings of its own.
    revisions: tuple[tuple[Tick, Label], ...] = ()


class Triggers(Actor[TriggersState]):
    def __init__(self) -> None:
        self.watches: dict[str, Watch] = {}
        self.revisions: list[tuple[int, str]] = []

    def watch(self, name: str) -> Watch:
        return self.watches.get(key := name.casefold()) or Watch(key)

    def save(self) -> TriggersState | None:
        return TriggersState(tuple(self.watches.values()), tuple(self.revisions)) if self.watches else None

    def restore(self, state: TriggersState) -> None:
        self.watches, self.revisions = {each.name: each for each in state.watches}, list(state.revisions)

    def shift(self, state: TriggersState, frame: Region) -> TriggersState:
        return state
