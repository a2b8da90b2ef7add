from dataclasses import replace
from pathlib import Path

import pytest
from msgspec import structs

import siltworks
from scenes.format import reader, writer
from scenes.model.checks import run_checks
from scenes.model.measure_specs import MeasureSpec
from tests.sim.actors.bodies.scenery import ball, body, reopened
from tests.worlds import built, rect, scene, unexpected

SIZE = (32, 32)


def move(name, tick=2):
    return {"op": "move", "tick": tick, "body": name, "at": [20, 5]}


def warnings_of(*edits, **keys):
    said = []
    reader.from_document({"siltworks": 1, "size": [32, 32], "edits": list(edits), **keys}, Path(), said.append)
    return said


@pytest.mark.parametrize(("given", "used"), [("bob", "Bob"), ("Bob", "bob"), ("Straße", "STRASSE"), ("", "Ball 1")])
def test_edits_checks_and_probes_find_a_body_in_any_case(given, used):
    check = {"tick": 3, "measure": "body.x", "body": used, "equals": 20}
    loaded = scene(SIZE, ball(5, 5, name=given), move(used), gravity="none", checks=[check])
    assert [outcome.passed for outcome in run_checks(loaded.open(), loaded.checks)] == [True]
    assert MeasureSpec.parse(f"body.x:{used}").resolved(loaded, unexpected).subject.body == (given or "ball 1")


@pytest.mark.parametrize("op", ["move", "remove", "hold", "release"])
def test_a_name_that_the_scene_never_has_is_warned_of_once(op):
    typos = [{"op": op, "tick": tick, "body": "bobb"} for tick in (2, 1)]
    assert warnings_of(ball(5, 5, name="BOB"), ball(9, 9, name="alice"), *typos) == [
        "$.edits[2].body: the scene never has a body called 'bobb'; the nearest is 'BOB'"
    ]


def test_a_check_and_a_probe_warn_of_an_unknown_name():
    cause = "the scene never has a body called 'bob', or adds any other"
    assert warnings_of(checks=[{"tick": 1, "measure": "body.x", "body": "bob", "min": 0}]) == [
        f"$.checks[0].body: {cause}"
    ]
    said = []
    MeasureSpec.parse("body.x:bob").resolved(scene(SIZE), said.append)
    assert said == [f"--measure body.x:bob: {cause}"]


def test_numbered_names_are_known_as_far_as_the_scene_gives_them():
    bodies = [ball(5, 5, name=name) for name in ("", "", "bob", "bob")]
    said = warnings_of(*bodies, *map(move, ["ball 2", "bob 1", "ball 3", "bob 2"]))
    assert [text.partition(":")[0] for text in said] == ["$.edits[6].body", "$.edits[7].body"]


def test_many_unknown_names_are_summed_up():
    said = warnings_of(*(move(f"ghost {nth}") for nth in range(25)))
    assert (len(said), said[-1]) == (11, "and 15 more names fit no body")


def test_bob_in_two_cases_is_two_bodies_even_once_one_has_gone():
    both = ball(5, 5, name="Bob"), ball(5, 20, name="bob")
    timeline = built(SIZE, *both, {"op": "remove", "tick": 1, "body": "Bob"}, move("Bob"), gravity="none", ticks=3)
    assert [(each.name, each.x) for each in timeline.world.bodies.all()] == [("bob", 5)]
    assert warnings_of(*both, move("BOB")) == [
        "$.edits[2].body: the body 'BOB' could be 'Bob' or 'bob'; spell it as one of them is"
    ]


def test_debris_that_there_has_not_been_gets_a_notice_and_debris_that_has_gone_does_not():
    ledge = rect("stone", 0, 10, 12, 2), rect("air", 2, 10, 2, 2, tick=1)
    later = {"op": "remove", "tick": 2, "body": "Debris 1"}, move("debris 1", 125), move("debris 2", 125)
    timeline = built(SIZE, *ledge, *later, ticks=126)
    timeline.seek(121)
    timeline.seek(126)
    assert timeline.world.bodies.all() == ()
    assert timeline.world.notices == [
        "An edit does nothing: it names 'debris 2', and no such piece has been cut loose by then."
    ]


def test_a_run_that_was_saved_while_a_name_matched_nothing_is_replayed():
    loaded = scene(SIZE, ball(5, 5, name="bob"), move("bob"), gravity="none")
    stale = replace(loaded, edits=(loaded.edits[0], structs.replace(loaded.edits[1], body="Bob")))
    timeline = stale.open()
    timeline.seek(130)
    assert body(timeline, "bob").x == 5
    assert "keyframe" in writer.to_document(stale.at(timeline))["resume"]
    assert body(reopened(stale, timeline), "bob").x == 20


def test_python_matches_names_and_warns_as_a_file_does():
    world = siltworks.new(*SIZE, gravity="none")
    with pytest.warns(UserWarning, match="never has a body called 'BOB'"):
        world.edit("move", tick=2, body="BOB", at=(20, 5))
    world.edit("body", name="Bob", shape="ball", radius=2, at=(5, 5))
    world.step(3)
    assert world.measure("body.x", body="bob") == 20
    world.pin("body.x", body="bob", tick=2, equals=20)
    assert [outcome.passed for outcome in world.test()] == [True]
    world.edit("remove", body="bob")
    assert world.bodies == []
    with pytest.warns(UserWarning, match="the nearest is 'Bob'"):
        assert world.measure("body.x", body="rob") is None
