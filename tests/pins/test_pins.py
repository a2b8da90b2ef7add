"""A released version never changes. Its scenes and its pins are never edited: an improvement is a new version."""

import json
from functools import cache

import pytest

from tests.pins import frozen
from tests.pins.frozen import EVERYWHERE, SCENES, VERSIONS, document, moments, uses_cells_alone, version_of

PINS = frozen.read(frozen.PINS)
OF_CELLS = [scene for scene in SCENES if uses_cells_alone(scene)]
OF_FLOATS = [scene for scene in SCENES if not uses_cells_alone(scene)]
# A version with both kinds of scene is told from its siblings by the one of cells.
TELLING = {version_of(scene): scene for scene in OF_FLOATS + OF_CELLS if "+" not in scene}

pytestmark = pytest.mark.filterwarnings("error::UserWarning")
every_scene = pytest.mark.parametrize("scene", SCENES)


@cache
def run_of(scene):
    return list(moments(scene))


def states_of(scene):
    return {str(tick): state for tick, state, _ in run_of(scene)}


def parameters_of(name):
    return {f"{name.split('=')[0]}.{each['name']}" for each in VERSIONS[name]["parameters"]}


def test_every_version_has_a_pin_and_nothing_pinned_is_gone():
    assert set(TELLING) == set(VERSIONS), "each version needs a scene in tests/pins/scenes"
    assert set(PINS) == set(SCENES), "`python -m tests.pins.frozen` pins a new scene"


@every_scene
def test_a_scene_is_frozen_and_leaves_nothing_to_defaults(scene):
    keys, name = document(scene), version_of(scene)
    assert frozen.digest(scene) == PINS[scene]["scene"]
    assert name in map("=".join, keys["versions"].items())
    assert parameters_of(name) <= set(keys["parameters"])
    assert {edit["material"] for edit in keys["edits"] if "material" in edit} <= set(keys["materials"])


@every_scene
def test_a_scene_changes_each_parameter_of_its_version_in_mid_run(scene):
    assert parameters_of(version_of(scene)) <= {edit["key"] for edit in document(scene)["edits"] if edit["op"] == "set"}


@every_scene
def test_a_version_gives_exactly_its_pinned_states(scene):
    platform = frozen.platform_of(scene)
    if platform != EVERYWHERE and platform not in PINS[scene]:
        pytest.skip(f"only measures are pinned for `{platform}`; `python -m tests.pins.frozen` adds its hashes")
    assert list(states_of(scene).items()) == list(PINS[scene][platform].items())


@pytest.mark.parametrize("scene", OF_FLOATS)
def test_a_version_gives_its_pinned_measures(scene):
    assert {check["tick"] for check in document(scene)["checks"]} <= set(frozen.ticks_of(scene))
    assert [how for _, _, failures in run_of(scene) for how in failures] == []


@pytest.mark.parametrize("scene", OF_CELLS)
def test_cells_alone_give_the_pinned_states_on_several_threads_and_after_a_rewind(scene):
    simulation = frozen.started(document(scene), version_of(scene), threads=2)
    for tick in (80, 60, 80):
        simulation.seek(tick)
        assert frozen.state(simulation) == PINS[scene][EVERYWHERE][str(tick)]
        assert not simulation.bodies


@pytest.mark.parametrize(("name", "sibling"), [(name, other) for name in TELLING for other in frozen.siblings(name)])
def test_a_sibling_fails_the_pin_on_every_platform(name, sibling):
    scene = later if (later := f"{TELLING[name]}+{sibling.split('=')[1]}") in SCENES else TELLING[name]
    assert any(
        state != states_of(scene)[str(tick)] and (uses_cells_alone(scene) or failures)
        for tick, state, failures in moments(scene, sibling)
    )


@pytest.mark.parametrize("pair", frozen.MEANT_TO_BE_EQUAL, ids=lambda pair: "+".join(sorted(pair)))
def test_versions_that_are_meant_to_be_equal_pass_each_others_pins(pair):
    for name, other in (sorted(pair), sorted(pair, reverse=True)):
        assert list(moments(TELLING[name], other)) == run_of(TELLING[name])


def test_pinning_adds_what_is_missing_and_keeps_the_rest(tmp_path):
    scene, path = "cells/gas-swap", tmp_path / "states.json"
    before = {scene: {"scene": PINS[scene]["scene"], "another machine": {"240": "kept"}}, "other": {"scene": "kept"}}
    path.write_text(json.dumps(before))
    frozen.pin_all(path, [scene])
    assert frozen.read(path) == before | {scene: before[scene] | PINS[scene]}


@pytest.mark.parametrize("key", ["scene", EVERYWHERE])
def test_pinning_never_replaces_a_pin(tmp_path, key):
    scene, path = "cells/gas-swap", tmp_path / "states.json"
    path.write_text(before := json.dumps({scene: {key: "old"}}))
    with pytest.raises(SystemExit, match="differs from its pin"):
        frozen.pin_all(path, [scene])
    assert path.read_text() == before
