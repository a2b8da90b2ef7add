"""The exports that play a level. `tests/games` runs them."""

import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis.extra.numpy import arrays

import siltworks
from scenes.runtime import binaries, build, contents
from scenes.runtime.level import level_of
from sim.base.errors import InputError
from sim.base.run_length import expand, squeeze
from sim.embedded.tick import calls, choices
from sim.engine.catalogue import default_settings
from sim.engine.stages import STAGES
from tests.worlds import built, rect

GROUND = rect("stone", 0, 40, 64, 8)
BALL = {"op": "body", "name": "ball", "shape": "ball", "radius": 3, "at": [9, 9]}
WET = {"measure": "volume", "material": "water", "min": 1}


def left_behind(*edits):
    timeline = built((64, 48), GROUND, *edits)
    return level_of(timeline.world, timeline.later).left_behind


def test_a_level_of_cells_leaves_nothing_behind():
    later = rect("air", 0, 40, 4, 4, tick=9), {"op": "set", "tick": 20, "key": "wind", "value": 9}
    trigger = {"op": "trigger", "when": WET, "do": [{"op": "blast", "at": [5, 5], "radius": 3}]}
    assert left_behind(*later, trigger, {"op": "emitter", "material": "lava", "at": [3, 3]}) == []


@pytest.mark.parametrize("tick", [0, 30])
@pytest.mark.parametrize(
    ("edits", "phrase"),
    [
        ([BALL], "bodies' coupling"),
        ([BALL | {"held": True}], "fasten: 'ball'"),
        ([BALL, {"op": "joint", "kind": "hinge", "body": "ball", "at": [9, 9]}], "fasten: 'ball'"),
        ([rect("wood", 5, 5, 9, 4), {"op": "solid", "at": [6, 6]}], "solids"),
        ([rect("magnet", 5, 5, 4, 4)], "magnets"),
        ([{"op": "ants", "at": [9, 30], "count": 2}], "ants"),
        ([rect("tissue", 5, 5, 4, 4)], "tissue"),
        ([{"op": "player", "at": [9, 39]}], "character"),
        ([{"op": "trigger", "name": "door", "when": {"measure": "player.x", "min": 3}}], "'door' (player.x)"),
        ([{"op": "trigger", "when": WET, "do": [{"op": "transform", "by": [1, 0]}]}], "1 transform"),
    ],
)
def test_all_that_stays_behind_is_named_even_if_it_comes_later(edits, phrase, tick):
    assert phrase in "\n".join(left_behind(*(edit | {"tick": tick} for edit in edits)))


def test_an_export_that_fails_leaves_no_folder(tmp_path, monkeypatch, any_runtime):
    monkeypatch.setattr("os.fsync", lambda _: (_ for _ in ()).throw(OSError(28, "No space left on device")))
    with pytest.raises(InputError, match="no space"):
        siltworks.new(8, 8).export("phaser", tmp_path / "game")
    assert not any(tmp_path.iterdir())


def test_a_godot_project_keeps_its_own_settings(tmp_path, any_runtime):
    (own := tmp_path / "project.godot").write_text("mine")
    with warnings.catch_warnings(action="error"):
        written = siltworks.new(8, 8).export("godot-live", tmp_path)
    assert own.read_text() == "mine"
    assert own not in written


def test_a_stale_runtime_is_never_shipped(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "key", lambda: "another source")
    monkeypatch.setattr(binaries, "find_spec", lambda _: None)
    with pytest.raises(InputError, match="older than its source"):
        siltworks.new(8, 8).export("html", tmp_path / "level.html")
    assert not any(tmp_path.iterdir())


def test_the_runtime_runs_a_stage_under_the_same_versions_as_the_editor():
    random, stages = np.random.default_rng(1), [each for each in STAGES if each.when]
    for _ in range(100):
        chosen = dict(map(tuple, random.permutation([*choices()]).tolist()))
        chosen_settings = default_settings()
        for choice in chosen.items():
            chosen_settings = chosen_settings.changed(*choice)
        runs = [
            call.stage
            for call in calls()
            if call.begins_turn and any(call.stage == each.name for each in stages)
            if (not call.only_with or call.only_with & chosen.items()) and not call.never_with & chosen.items()
        ]
        known = {call.stage for call in calls()}
        assert runs == [each.name for each in stages if each.name in known and each.when(chosen_settings)]


def test_every_table_that_the_runtime_reads_has_bounds():
    assert len(contents.tables()) > 30


@settings(max_examples=40)
@given(arrays(np.uint8, (300, 3)))
def test_packed_items_expand_to_the_same_and_a_cut_is_noticed(items):
    packed = np.empty(2 * items.size, np.uint8)
    packed, again = packed[: squeeze(items, packed)], np.zeros_like(items)
    assert expand(packed, again)
    assert (again == items).all()
    assert not expand(packed[:-1], again)
