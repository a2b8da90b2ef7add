"""A runtime's tick: which entries its host runs, under which versions, and what follows them."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from sim.cells.arena import Scratch
from sim.cells.bounds import ANY, Bounds, up_to
from sim.cells.layers import NO_SLOT
from sim.embedded import triggers
from sim.embedded.editing import take_step
from sim.embedded.layers import slot_with
from sim.embedded.script import NONE, STEPS
from sim.engine.catalogue import default_settings
from sim.engine.stages import STAGES, Holds, Stage
from sim.jit.emission import entry
from sim.jit.keys import key_from
from sim.model.settings import Settings
from sim.model.version import Embedded, Family, Trait, Version
from sim.physics.embedded.host import clock_of
from sim.world.record import WorldRecord, may_hold, table
from sim.world.stage import CoreStage

Choice = tuple[str, str]
"""A family, and one of its versions."""


class Call(NamedTuple):
    """An entry, and when the host runs it."""

    stage: str
    entry: Any
    begins_turn: bool
    after_edit: bool  # and not in the tick
    only_with: frozenset[Choice]  # any of these, if there are any
    never_with: frozenset[Choice]
    layer: int = 0  # the key of one that it needs
    kind: int = NONE  # of cell that it needs


FAMILIES: dict[str, Family] = {stage.family.name: stage.family for stage in STAGES if stage.family}
"""With only their built-in versions."""


@cache
def calls() -> list[Call]:
    return [call for stage in STAGES for call in _calls_of(stage)]


@cache
def choices() -> dict[Choice, Version]:
    """Every version of each family that the calls depend on."""
    named = {family for call in calls() for family, _ in call.only_with | call.never_with}
    return {(name, each.id): each for name, family in FAMILIES.items() if name in named for each in family.versions}


def key_of_choice(choice: Choice) -> int:
    return key_from(".".join(choice))


def built_in(settings: Settings) -> Settings:
    """With the edition's default in place of each version from a rule file."""
    known = {name: {each.id for each in family.versions} for name, family in FAMILIES.items()}
    own = [name for name in FAMILIES if settings.versions[name] not in known[name]]
    defaults = {name: FAMILIES[name].default_in(settings.edition).id for name in own}
    return replace(settings, versions={**settings.versions, **defaults})


VERSIONS = Scratch(
    "rules.versions",
    np.int64,
    lambda world: [key_of_choice(each) for each in world.settings.versions.items() if each in choices()],
    Bounds(up_to(256), ANY),
)


def _calls_of(stage: Stage) -> Iterator[Call]:
    if stage.run is None and stage.family:
        for version in stage.family.versions:
            kind = NONE if stage.family.kind is None or Trait.UNPROMPTED in version.traits else stage.family.kind
            call = Call(stage.name, None, False, False, frozenset({(stage.name, version.id)}), frozenset(), kind=kind)
            yield from _turns(call, version.run, version.embedded)
    else:
        call = Call(stage.name, None, False, False, *_conditions(stage))
        if isinstance(stage.needs, Holds):
            call = call._replace(layer=stage.needs.layer.key, kind=stage.needs.kind or NONE)
        yield from _turns(call, stage.run, stage.embedded)


def _turns(call: Call, run: Any, embedded: Embedded) -> Iterator[Call]:
    own = (run.entry,) if isinstance(run, CoreStage) else ()
    for after_edit, entries in ((False, own + embedded.each_tick), (True, embedded.after_edit)):
        for nth, each in enumerate(entries):
            yield call._replace(entry=each, begins_turn=nth == 0, after_edit=after_edit)


def _conditions(stage: Stage) -> tuple[frozenset[Choice], frozenset[Choice]]:
    """The versions that each turn its `when` round, from what it is by default."""
    when, usual = stage.when or bool, built_in(default_settings())
    every = ((name, each.id) for name, family in FAMILIES.items() for each in family.versions)
    turning = frozenset(choice for choice in every if when(usual.changed(*choice)) != when(usual))
    return (frozenset(), turning) if when(usual) else (turning, frozenset())


@entry
def has_work(world: WorldRecord, layer: int, kind: int) -> bool:
    return (not layer or slot_with(world, layer) != NO_SLOT) and (kind == NONE or may_hold(world, kind))


@entry
def end_tick(world: WorldRecord) -> None:
    """Then come the triggers, and the edits of the new tick."""
    clock, steps = clock_of(world), table(world, STEPS)
    world.tick += 1
    if world.active or world.woken:
        clock.last_change = world.tick
    world.active, world.conducting = world.active + world.conducting, 0
    triggers.fire(world)
    while clock.edits_made < len(steps) and NONE < steps[clock.edits_made].tick <= world.tick:
        clock.edits_made += 1
        take_step(world, steps[clock.edits_made - 1])
