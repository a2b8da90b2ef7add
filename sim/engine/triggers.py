"""Triggers, which make edits when a condition comes true.

After each tick, and before the log's edits for the new tick, every trigger reads its condition from the same world.
Then those that are due make their edits, in the order in which the triggers were added. What a firing changes is read
a tick later, so no trigger fires twice in a tick, and triggers that fire each other cannot hang one.
"""

import dataclasses
from collections.abc import Iterable, Iterator
from contextlib import suppress
from heapq import merge
from typing import Annotated, ClassVar, Self, cast

from msgspec import Meta
from msgspec.structs import replace

from sim.actors.bodies.naming import Names
from sim.actors.triggers import FIRINGS_KEPT, TriggersState, Watch
from sim.base.errors import InputError, within
from sim.base.references import Refers
from sim.base.units import TICKS_PER_SECOND, Label, Region, Tick
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter
from sim.edits.registry import PlainEdit
from sim.engine.editing import apply_edit
from sim.measures.conditions import Condition, Reading
from sim.measures.registry import MEASURES
from sim.model.settings import Settings
from sim.world.world import World

MAX_TRIGGERS = 1_000
MAX_ACTIONS = 1_000


class Trigger(Edit, frozen=True, kw_only=True, tag="trigger"):
    """Makes the edits in `do` when its condition turns true. It replaces any trigger of its name."""

    refers: ClassVar[Refers] = {"name": "trigger", "when": "records", "do": "records"}

    name: Label = ""  # left out, it is "trigger" and a number
    when: Condition
    do: "Annotated[tuple[PlainEdit | Trigger, ...], Meta(max_length=MAX_ACTIONS)]" = ()
    delay: Tick = 0
    repeat: bool = False  # whether it fires each time that the condition turns true, and not only the first

    def named_materials(self) -> dict[str, str]:
        names = {".when.material": self.when.material} if self.when.material else {}
        for nth, edit in enumerate(self.do):
            names |= {f".do[{nth}]{place}": name for place, name in edit.named_materials().items()}
        return names

    def shifted(self, frame: Region) -> Self:
        return replace(self, when=self.when.shifted(frame), do=tuple(edit.shifted(frame) for edit in self.do))

    def revise(self, settings: Settings) -> Settings:
        with within(".when"):
            self.when.validate(settings.materials)
            if self.when.measure == "hash":
                raise InputError("a trigger cannot wait for a hash, which it is part of", ".measure")
        tried = settings
        for nth, edit in enumerate(self.do):
            with within(f".do[{nth}]"):
                if edit.tick:
                    raise InputError("a trigger's edit has no `tick`; give the trigger a `delay`", ".tick")
                tried = edit.revise(tried)
        named = self if self.name else replace(self, name=Names(settings.triggers).unused("trigger"))
        if len(triggers := {**settings.triggers, named.name.casefold(): named}) > MAX_TRIGGERS:
            raise InputError(f"a scene has at most {MAX_TRIGGERS:,} triggers")
        return dataclasses.replace(settings, triggers=triggers)

    def edits_at(self, tick: int) -> Iterator[Edit]:
        """What it does on firing then. An emitter's or a drain's `until` counts from the firing."""
        for edit in self.do:
            if isinstance(edit, Emitter | Drain) and edit.until:
                yield replace(edit, tick=tick, until=tick + edit.until)
            else:
                yield replace(edit, tick=tick)


def triggers_of(settings: Settings) -> dict[str, Trigger]:
    """By their folded names, oldest first."""
    return cast(dict[str, Trigger], settings.triggers)


def with_actions(edits: Iterable[Edit]) -> Iterator[Edit]:
    """The edits, each trigger followed by all that it can do."""
    for edit in edits:
        yield edit
        if isinstance(edit, Trigger):
            yield from with_actions(edit.do)


def fire(world: World) -> None:
    """Runs the triggers, once a tick has ended."""
    watches = world.triggers.watches
    read = [_watched(world, trigger) for trigger in triggers_of(world.settings).values()]
    for watch in read:
        watches[watch.name] = replace(watch, waits=tuple(left - 1 for left in watch.waits if left))
    for name in [watch.name for watch in read if 0 in watch.waits]:
        watch, before = watches[name], world.settings
        watches[name] = replace(watch, count=watch.count + 1, fired=(*watch.fired, world.tick)[-FIRINGS_KEPT:])
        for edit in (trigger := triggers_of(before)[name]).edits_at(world.tick):
            try:
                apply_edit(world, edit)
            except InputError as error:
                world.notify(f"The trigger {trigger.name!r} cannot make one of its edits: {error.cause}.")
        if world.settings is not before:
            world.triggers.revisions.append((world.tick, name))
    if any(watch.waits for watch in watches.values()):
        world.last_change = world.tick


def settings_after(settings: Settings, edits: Iterable[Edit], state: TriggersState | None) -> Settings:
    """The settings of a run that has made some of its log's edits, and whose triggers have come to `state`."""
    logged = ((edit.tick, edit) for edit in edits)
    for tick, change in merge(state.revisions if state else (), logged, key=lambda entry: entry[0]):
        if isinstance(change, Edit):
            settings = change.revise(settings)
        elif trigger := triggers_of(settings).get(str(change)):
            for edit in trigger.edits_at(tick):
                with suppress(InputError):
                    settings = edit.revise(settings)
    return settings


def _watched(world: World, trigger: Trigger) -> Watch:
    watch = world.triggers.watch(trigger.name)
    if not trigger.repeat and (watch.count or watch.waits):
        return watch
    measure, past = MEASURES[trigger.when.measure], watch.past
    value: Reading = measure.read(world, trigger.when.subject)
    if measure.rate_ticks:
        past = (*past[-measure.rate_ticks :], float(value or 0))
        value = (past[-1] - past[0]) * TICKS_PER_SECOND / max(len(past) - 1, 1)
    met = trigger.when.accepts(value)
    waits = (*watch.waits, trigger.delay) if met and not watch.met else watch.waits
    return replace(watch, met=met, waits=waits, past=past)
