"""Edits of later ticks, and triggers, in the runtime and in the editor."""

import base64

import msgspec
import numpy as np
import pytest

from scenes.picture.painter import paint
from scenes.runtime import rulebooks
from scenes.runtime.level import level_of
from sim.base.units import Region
from sim.edits.selection import pack_bits
from sim.measures.registry import MEASURES
from sim.measures.subject import TAKES, Subject
from sim.model.clipping import Clipping
from tests.games.library import TRIGGER, Runtime
from tests.worlds import built, rect

SIZE = (300, 96)
YARD = (
    rect("stone", 0, 80, 300, 16),
    rect("wood", 30, 60, 30, 20),
    rect("sand", 100, 30, 30, 20, moisture=0.4),
    rect("water", 200, 20, 70, 30),
    rect("oil", 150, 50, 20, 10),
    rect("fire", 28, 56, 20, 4),
    {"op": "emitter", "name": "Tap", "material": "water", "at": [80, 5], "size": [2, 1], "until": 0},
)
RUNNING = {"measure": "active", "min": 1}


def clipping():
    world = built(SIZE, *YARD, rect("iron", 50, 50, 6, 6, temperature=900), ticks=20, catalogue=2).world
    return msgspec.to_builtins(Clipping.cut(world.cells, world.settings.materials, Region(20, 45, 110, 40)))


EDITS = {
    "rect": rect("lava", 240, 5, 40, 8, temperature=1_700),
    "circle": {"op": "circle", "material": "snow", "at": [255.5, 68], "radius": 12.5, "over": "water"},
    "ellipse": {"op": "ellipse", "material": "dirt", "at": [-9, 9], "size": [50, 21], "moisture": 0.5},
    "spray": {"op": "stroke", "material": "sand", "points": [[9, 9], [280, 12]], "radius": 5, "brush": "spray"},
    "polygon": {"op": "polygon", "material": "air", "points": [[0, 70], [300, 85], [0, 99]], "keep_air": True},
    "grid": {
        "op": "grid",
        "at": [250, 3],
        "rows": ["s.w", "o "],
        "legend": {"s": "sand", "w": "wood", "o": "air"},
        "size": [20, 9],
    },
    "mask": {
        "op": "mask",
        "material": "glass",
        "at": [5, 5],
        "size": [9, 9],
        "bits": base64.b64encode(pack_bits(np.eye(9, dtype=bool))).decode(),
    },
    "fill": {"op": "fill", "material": "honey", "at": [5, 70], "level": True},
    "fill outside": {"op": "fill", "material": "honey", "at": [-5, 70]},
    "selection": rect(
        "ice",
        0,
        0,
        300,
        96,
        within=[{"at": [9, 9], "size": [60, 30]}, {"points": [[0, 0], [40, 0], [40, 60]], "subtract": True}],
    ),
    "heat": {"op": "heat", "points": [[150, 79], [270, 79]], "radius": 4, "temperature": 900, "step": 300},
    "paste": {"op": "paste", "at": [180, 2], "cells": clipping, "flip_x": True},
    "blast": {"op": "blast", "at": [120.4, 78], "radius": 9},
    "emitter": {"op": "emitter", "material": "gas", "at": [9, 70], "size": [3, 3], "until": 50},
    "drain": {"op": "drain", "at": [150, 75], "size": [100, 5]},
    "switch": {"op": "switch", "source": "TAP", "ticks": 20},
    "liquid": {"op": "use", "family": "liquid", "version": "mass"},
    "fire": {"op": "use", "family": "fire", "version": "timer"},
    "still air": {"op": "use", "family": "air", "version": "still"},
    "edition": {"op": "set", "key": "catalogue", "value": 1},
    "edges": {"op": "set", "key": "edges", "value": "open"},
    "wind": {"op": "set", "key": "wind", "value": -60},
    "density": {"op": "set", "key": "materials.oil.density", "value": 3},
    "kind": {"op": "set", "key": "materials.wood.kind", "value": "powder"},
    "reaction": {"op": "reaction", "between": ["water", "oil"], "become": ["steam", "sand"], "chance": 0.3},
    "trigger": {"op": "trigger", "when": RUNNING, "delay": 5, "do": [rect("gravel", 9, 9, 9, 9)]},
}


def yard(*edits, **keys):
    return built(SIZE, *YARD, *edits, **{"catalogue": 2, "debris": "off"} | keys)


def run_together(timeline, ticks):
    """Returns the ticks and names of the runtime's firings."""
    level = level_of(timeline.world, timeline.later)
    assert not level.left_behind
    runtime, fired = Runtime(level.data), []
    for _ in range(ticks // 10):
        timeline.seek(timeline.tick + 10)
        runtime.step(10)
        assert (runtime.ids() == timeline.world.cells.material).all(), f"at tick {timeline.tick}"
        runtime = Runtime(runtime.saved())
        fired += [(event.tick, event.name.decode()) for event in runtime.events() if event.type == TRIGGER]
    assert (runtime.picture() == paint(timeline.world)).all()
    return fired


@pytest.mark.parametrize("name", EDITS)
@pytest.mark.parametrize("by_trigger", [False, True])
def test_an_edit_changes_the_same_cells(name, by_trigger):
    edit = {key: value() if callable(value) else value for key, value in EDITS[name].items()}
    timeline = yard(
        {"op": "trigger", "when": RUNNING, "delay": 23, "do": [edit]} if by_trigger else edit | {"tick": 24}
    )
    run_together(timeline, 80)
    plain = yard()
    plain.seek(80)
    assert (paint(plain.world) != paint(timeline.world)).any() == (name != "fill outside")


@pytest.mark.parametrize(
    "measure", [name for name, each in MEASURES.items() if each.formula and name != "trigger.count"]
)
@pytest.mark.parametrize("subject", [{}, {"material": "water"}, {"material": "air", "region": [20, 30, 150, 60]}])
def test_a_trigger_fires_on_the_same_ticks(measure, subject):
    subject = {key: value for key, value in subject.items() if key in TAKES[MEASURES[measure].of]}
    edits = {"op": "blast", "at": [120, 60], "radius": 9, "tick": 12}, EDITS["drain"] | {"tick": 30}
    probe, region = yard(*edits), subject.get("region")
    read = (
        MEASURES[measure].read(probe.world, Subject(subject.get("material"), region and Region(*region)))
        for _ in probe.seeking(60)
    )
    middle = -50 if measure == "flow" else float(np.median([each for each in read if each is not None] or [0]))
    triggers = [
        {
            "op": "trigger",
            "name": bound,
            "when": {"measure": measure, bound: middle, **subject},
            "repeat": True,
            "delay": 3,
        }
        for bound in ("min", "max", "equals")
    ]
    counter = {"op": "trigger", "name": "twice", "when": {"measure": "trigger.count", "trigger": "MIN", "min": 2}}
    timeline = yard(*edits, *triggers, counter)
    fired = run_together(timeline, 60)
    assert sorted(fired) == sorted(
        (tick, each.name) for each in timeline.world.triggers.watches.values() for tick in each.fired
    )


def test_a_trigger_can_wait_for_rest():
    trigger = {
        "op": "trigger",
        "name": "calm",
        "when": {"measure": "rest_tick", "min": 1},
        "do": [rect("sand", 9, 0, 1, 1)],
        "repeat": True,
    }
    timeline = built((32, 24), rect("sand", 9, 0, 1, 1), trigger)
    fired = run_together(timeline, 200)
    assert len(fired) > 2
    assert [tick for tick, _ in fired] == [*timeline.world.triggers.watch("calm").fired]


@pytest.mark.parametrize("tick", [13, 16, 25, 45])
def test_a_level_that_is_exported_in_mid_run_goes_on_from_there(tick):
    draining = {"measure": "flow", "material": "water", "max": -10}
    timeline = yard(
        {"op": "blast", "at": [120, 60], "radius": 12, "tick": 13},
        EDITS["drain"],
        {"op": "trigger", "when": RUNNING, "delay": 30, "do": [EDITS["wind"], EDITS["switch"]]},
        {"op": "trigger", "when": draining, "do": [EDITS["rect"], EDITS["liquid"]]},
        EDITS["edges"] | {"tick": 50},
    )
    timeline.seek(tick)
    run_together(timeline, 60)


def test_settings_past_the_limit_of_rulebooks_are_named(monkeypatch):
    monkeypatch.setattr(rulebooks, "MOST", 4)
    timeline = yard(*({"op": "set", "key": "wind", "value": tick, "tick": tick} for tick in range(1, 7)))
    level = level_of(timeline.world, timeline.later)
    assert level.left_behind == ["edits of later ticks or of triggers: 3 set"]
    Runtime(level.data).step(10)
