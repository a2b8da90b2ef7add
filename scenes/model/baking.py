"""What a run's present needs to become the start of a scene."""

import dataclasses
from collections.abc import Iterator
from typing import cast

from msgspec.structs import replace

from sim.base.chain import Chain
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter
from sim.engine.keyframes import Keyframe
from sim.engine.timeline import Timeline


def baked(timeline: Timeline) -> tuple[Keyframe, list[Edit]]:
    """The new start and log. Later edits keep their distance from the present, and a spent trigger stays spent."""
    tick, settings, present = timeline.tick, timeline.world.settings, timeline.present()
    if triggers := present.actors.triggers:
        triggers = replace(triggers, watches=tuple(replace(each, fired=()) for each in triggers.watches), revisions=())
    actors = replace(present.actors, triggers=triggers)
    start = timeline.start._replace(
        snapshot=dataclasses.replace(present, tick=0, active=0, last_change=0, actors=actors),
        settings=dataclasses.replace(settings, sources=Chain(), markers=Chain(), triggers={}),
    )
    lasting = cast(list[Edit], [*settings.sources, *settings.markers, *settings.triggers.values()])
    edits = [*lasting, *timeline.edits[timeline.applied :]]
    return start, [each for edit in edits for each in _sooner(edit, tick)]


def _sooner(edit: Edit, ticks: int) -> Iterator[Edit]:
    """An emitter or a drain that has ended is dropped, unless it has a name that a `switch` could start it by."""
    edit = replace(edit, tick=max(edit.tick - ticks, 0))
    if not isinstance(edit, Emitter | Drain) or edit.until is None:
        yield edit
    elif edit.until > ticks or edit.name:
        yield replace(edit, until=max(edit.until - ticks, 0))
