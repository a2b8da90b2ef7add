from pathlib import Path

import pytest

from scenes.format import reader, writer
from scenes.model.resizing import resized
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.bodies import MoveBody, RemoveBody
from sim.edits.holding import HoldBody, ReleaseBody
from sim.measures.registry import world_hash
from tests.worlds import built, rect, scene, settle, unexpected

CRATE = {"op": "body", "name": "crate", "shape": "box", "size": [10, 6], "at": [20, 20], "held": True}


def pose(timeline):
    body = timeline.world.bodies.get("crate")
    return body.x, body.y, body.angle


def test_a_held_body_sleeps_in_the_air_and_falls_when_it_is_released():
    timeline = settle(built((100, 60), CRATE), 60)
    assert pose(timeline) == pytest.approx((20, 20, 0), abs=0.01)
    timeline.add(ReleaseBody(body="crate"))
    timeline.seek(timeline.tick + 60)
    assert pose(timeline)[1] > 55


@pytest.mark.parametrize("speed", [0.1, 30])
def test_a_hold_carries_a_body_at_its_speed_and_turns_it(speed):
    timeline = built(
        (100, 60), CRATE, {"op": "hold", "body": "crate", "at": [90, 20], "angle": 1, "speed": speed}, ticks=120
    )
    assert pose(timeline) == pytest.approx((20 + 2 * speed, 20, 1), abs=0.03)


def test_a_wall_stops_a_held_body():
    timeline = built(
        (100, 60), CRATE, rect("stone", 50, 0, 1, 60), {"op": "hold", "body": "crate", "at": [90, 20]}, ticks=90
    )
    assert pose(timeline)[0] < 50


def test_moving_a_held_body_moves_its_hold():
    timeline = built((100, 60), CRATE)
    timeline.add(MoveBody(body="crate", at=(70, 30)))
    assert pose(settle(timeline, 60)) == pytest.approx((70, 30, 0), abs=0.01)


def test_a_hold_goes_with_its_body():
    timeline = built((100, 60), CRATE, ticks=2)
    for edit in (RemoveBody(body="crate"), HoldBody(body="crate"), ReleaseBody(body="nobody")):
        timeline.add(edit)
    timeline.step()
    assert not timeline.world.bodies.holds


def test_a_hold_under_way_is_saved():
    moving = scene((100, 60), CRATE, {"op": "hold", "body": "crate", "at": [90, 40], "speed": 20})
    timeline = moving.open(threads=1)
    timeline.seek(130)
    reopened = reader.from_document(writer.to_document(moving.at(timeline)), Path(), unexpected).open(threads=1)
    for each in (timeline, reopened):
        each.seek(160)
    assert world_hash(reopened.world) == world_hash(timeline.world)


def test_a_hold_keeps_its_place_when_the_world_is_resized():
    held = scene((100, 60), CRATE, {"op": "hold", "body": "crate", "at": [60, 30]})
    timeline = resized(held, Region(-10, -5, 120, 70)).open(threads=1)
    assert pose(settle(timeline, 100)) == pytest.approx((70, 35, 0), abs=0.01)


def test_a_hold_that_would_never_arrive_is_refused():
    with pytest.raises(InputError, match="speed"):
        scene((100, 60), CRATE, {"op": "hold", "body": "crate", "speed": 0})
