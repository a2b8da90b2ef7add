"""Writes a level's script: the edits that are still to come, the triggers, and the bodies that go to the game."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from scenes.runtime import bodies, contents, paintings
from scenes.runtime.paintings import Step
from scenes.runtime.rulebooks import Moves, Rulebooks
from scenes.runtime.text import Text
from sim.actors.bodies.body import Body
from sim.base import progress
from sim.base.limits import MAX_COORDINATE
from sim.base.units import Region
from sim.cells.arena import Scratch
from sim.cells.layers import Layer
from sim.edits.blast import Blast
from sim.edits.bodies import AddBody
from sim.edits.edit import Edit
from sim.edits.fixtures import Drain, Emitter, Switch
from sim.edits.painting import Painting
from sim.embedded import script
from sim.engine.triggers import Trigger, triggers_of
from sim.measures.cells import ALL, Formula
from sim.measures.registry import MEASURES
from sim.physics import sources
from sim.physics.embedded import events
from sim.world.world import World

_EVERYWHERE = Region(-MAX_COORDINATE, -MAX_COORDINATE, 2 * MAX_COORDINATE, 2 * MAX_COORDINATE)


class ScriptWriter:
    def __init__(self, world: World, later: Sequence[Edit], text: Text) -> None:
        """`later` is the rest of the log."""
        self._world, self._materials, self._text = world, world.settings.materials, text
        self._parts: defaultdict[Scratch, list[NDArray[Any]]] = defaultdict(list)
        self._lengths: Counter[Scratch] = Counter()
        self._triggers: list[Trigger] = []
        present = [*triggers_of(world.settings).values()]
        self.rulebooks = Rulebooks(world.settings, later, present)
        self.fastened = bodies.fastened(world, [*present, *later])
        self.unplayed: list[Edit] = []

        for body in world.bodies.all():
            if body.name not in self.fastened:
                self._add_body(body, events.EVENTS, events.CELLS)
        for edit in progress.tracked(later):
            self._add_edit(edit, edit.tick)
        for trigger in present:
            self._add_watch(trigger)
        for trigger in self._triggers:  # which grows with those that they add
            self._add_trigger(trigger)

    def lists(self) -> dict[Scratch, NDArray[Any]]:
        return {array: np.concatenate(parts) for array, parts in self._parts.items()}

    def _add(self, array: Scratch, items: NDArray[Any]) -> int:
        """Returns where they start."""
        self._parts[array].append(items.ravel())
        self._lengths[array] += items.size
        return self._lengths[array] - items.size

    def _add_row(self, array: Scratch, **fields: Any) -> int:
        row = np.zeros(1, array.dtype)
        for name, value in fields.items():
            row[name] = value
        return self._add(array, row)

    def _add_body(self, body: Body, heads: Scratch, pool: Scratch) -> tuple[int, int]:
        event, cells = bodies.as_event(body, self._materials, self._text, self._world.tick)
        return self._add(heads, event), self._add(pool, cells)

    def _add_edit(self, edit: Edit, tick: int) -> None:
        if not self._can_play(edit):
            self.unplayed.append(edit)
            return
        steps = [*self._steps_of(edit)]
        for nth, (fields, data) in enumerate(steps, 1):
            if data is not None:
                fields["row"] = self._add(script.WORDS if fields["op"] == script.LAYER else script.SHAPES, data)
            self._add_row(script.STEPS, tick=tick, ends_edit=nth == len(steps), **fields)

    def _can_play(self, edit: Edit) -> bool:
        if not set(edit.named_materials().values()) <= self._materials.keys():
            return False
        if isinstance(edit, Painting):
            return paintings.can_play(edit, self._world)
        if isinstance(edit, Trigger):
            return MEASURES[edit.when.measure].formula is not None
        if isinstance(edit, AddBody):
            return not (edit.held or edit.replaces or edit.name in self.fastened)
        return isinstance(edit, Blast | Emitter | Drain | Switch) or self.rulebooks.moves_of(edit) is not None

    def _steps_of(self, edit: Edit) -> Iterator[Step]:
        if isinstance(edit, Painting):
            yield from paintings.steps_of(edit, self._world)
        elif isinstance(edit, Blast):
            yield Step({"op": script.BLAST, "x": edit.at[0], "y": edit.at[1], "radius": edit.radius})
        elif isinstance(edit, Emitter | Drain):
            row = self._add(script.NEW_SOURCES, np.array([sources.row_of(edit, self._materials)], sources.SOURCE))
            yield Step({"op": script.SOURCE, "row": row, "name": self._key(edit.name)})
        elif isinstance(edit, Switch):
            ticks = 0 if not edit.on else script.NONE if edit.ticks is None else edit.ticks
            yield Step({"op": script.SWITCH, "name": self._key(edit.source), "count": ticks})
        elif isinstance(edit, Trigger):
            yield Step({"op": script.ARM, "row": self._number(edit)})
        elif isinstance(edit, AddBody):
            row, first = self._add_body(edit.body(self._materials), script.BODIES, script.BODY_CELLS)
            yield Step({"op": script.BODY, "row": row, "count": first})
        else:
            yield from self._changing_rules(self.rulebooks.moves_of(edit) or {})

    def _changing_rules(self, moves: Moves) -> Iterator[Step]:
        losses: defaultdict[Layer | int, Moves] = defaultdict(dict)
        for before, after in moves.items():
            for lost in self.rulebooks.lost_in(before, after):
                losses[lost][before] = after
        for lost, own in losses.items():
            if isinstance(lost, int):
                yield Step({"op": script.FORGET, "kind": lost, **self._transitions(own)})
            elif lost in contents.layers():
                yield Step({"op": script.FORGET, "kind": script.NONE, "layer": lost.key, **self._transitions(own)})
        yield Step({"op": script.RULES, **self._transitions(moves)})

    def _transitions(self, moves: Moves) -> dict[str, int]:
        row = self._add(script.TRANSITIONS, np.array([*moves.items()], script.TRANSITIONS.dtype))
        return {"row": row, "count": len(moves)}

    def _key(self, name: str) -> int:
        return self._text.start_of(name.casefold())

    def _number(self, trigger: Trigger) -> int:
        self._triggers.append(trigger)
        return len(self._triggers) - 1

    def _add_watch(self, trigger: Trigger) -> None:
        if not self._can_play(trigger):
            self.unplayed.append(trigger)
            return
        watch = self._world.triggers.watch(trigger.name)
        past = np.zeros(np.dtype(script.WATCHES.dtype)["past"].shape)
        past[: len(watch.past)] = watch.past
        memory = {"met": watch.met, "count": watch.count, "readings": len(watch.past), "past": past}
        row = self._add_row(script.WATCHES, trigger=self._number(trigger), **memory)
        for left in watch.waits:
            self._add_row(script.WAITS, watch=row, due=self._world.tick + left + 1)

    def _add_trigger(self, trigger: Trigger) -> None:
        first, when = self._lengths[script.STEPS], trigger.when
        for edit in trigger.do:
            self._add_edit(edit, script.NONE)
        key = trigger.name.casefold() or f"\n{self._lengths[script.TRIGGERS]}"
        self._add_row(
            script.TRIGGERS,
            name=self._text.start_of(trigger.name),
            key=self._key(key),
            watched=self._key(when.trigger or ""),
            **cast(Formula, MEASURES[when.measure].formula)._asdict(),
            rate_ticks=MEASURES[when.measure].rate_ticks,
            everywhere=when.region is None,
            **dict(zip(("left", "top", "right", "bottom"), (when.subject.region or _EVERYWHERE).box, strict=True)),
            **dict(zip(("low", "high"), when.interval, strict=True)),
            material=ALL if when.material is None else self._materials.id_of(when.material),
            delay=trigger.delay,
            repeat=trigger.repeat,
            first=first,
            stop=self._lengths[script.STEPS],
        )
