"""The character with health."""

import pytest

from scenes.picture.painter import paint
from tests.worlds import blast, body, measure, newest, rect

FLOOR = rect("bedrock", 0, 190, 200, 10)


def playing(*edits, at=(100, 190), **keys):
    return newest((200, 200), FLOOR, {"op": "player", "at": list(at)}, *edits, **keys)


def least_health(timeline, ticks):
    return min(timeline.seek(tick) or measure(timeline, "player.health") for tick in range(0, ticks, 5))


def test_walking_and_jumping_do_no_harm_and_a_still_character_lets_the_world_rest():
    timeline = playing({"op": "input", "move": 1, "jump": True}, {"op": "input", "tick": 100})
    assert least_health(timeline, 200) == 100
    assert measure(timeline, "rest_tick") is not None


HAZARDS = {
    "a blast": [blast(112, 185, 8)],
    "falling debris": [body("rock", "box", 100, 60, (8, 8), "stone")],
    "fire": [rect("fire", 94, 180, 12, 10)],
    "lava": [rect("lava", 0, 188, 200, 2)],
    "acid": [rect("acid", 0, 187, 200, 3)],
    "drowning": [rect("bedrock", 0, 170, 200, 2), rect("water", 0, 172, 200, 18)],
}


@pytest.mark.parametrize("hazard", HAZARDS)
def test_it_is_hurt_by(hazard):
    assert least_health(playing(*HAZARDS[hazard]), 400) < 90
    assert least_health(playing(*HAZARDS[hazard], playtest="walker"), 100) == 100


def test_a_bar_over_its_head_shows_that_it_is_hurt():
    whole, hurt = playing(), playing(rect("acid", 0, 187, 200, 3))
    for timeline in whole, hurt:
        timeline.seek(40)
    assert (paint(whole.world) != paint(hurt.world)).any(axis=2)[:177].sum() == 12


def test_a_blast_throws_it_and_hurts_less_from_afar():
    near, far = (playing(blast(100 + gap, 186, 8), ticks=40) for gap in (10, 28))
    assert measure(near, "player.x") < 85
    assert measure(near, "player.health") < measure(far, "player.health") < 100


@pytest.mark.parametrize(("height", "water", "hurts"), [(35, False, False), (120, False, True), (120, True, False)])
def test_a_long_fall_hurts_unless_it_ends_in_water(height, water, hurts):
    timeline = playing(*[rect("water", 0, 150, 200, 40)] * water, at=(100, 190 - height))
    assert (least_health(timeline, 150) < 100) == hurts


def test_it_comes_back_at_its_start():
    timeline = playing(rect("lava", 130, 190, 60, 8), {"op": "input", "move": 1}, at=(110, 190))
    while measure(timeline, "player.health"):
        timeline.step()
        assert timeline.tick < 300
    timeline.seek(timeline.tick + 61)
    assert measure(timeline, "player.health") == 100
    assert measure(timeline, "player.x") == pytest.approx(110, abs=2)


@pytest.mark.parametrize(("to", "speed"), [([160, 150], 40), ([100, 60], 120), ([40, 180], 60)])
def test_it_rides_a_lift(to, speed):
    lift = (
        body("lift", "box", 100, 150, (30, 4), "iron", held=True),
        {"op": "hold", "body": "lift", "at": to, "speed": speed, "tick": 20},
    )
    timeline = playing(*lift, at=(100, 148), ticks=160)
    assert measure(timeline, "player.x") == pytest.approx(to[0], abs=3)
    assert measure(timeline, "player.y") == pytest.approx(to[1] - 2, abs=1.5)
    assert measure(timeline, "player.health") == 100


def test_it_rides_a_raft_and_weighs_on_it():
    lake = rect("water", 0, 150, 200, 40), rect("air", 40, 150, 40, 4), body("raft", "box", 60, 150.6, (40, 6))
    shove = {"op": "move", "body": "raft", "velocity": [60, 0], "tick": 200}
    empty, timeline = newest((200, 200), FLOOR, *lake, ticks=199), playing(*lake, shove, at=(60, 147), ticks=199)
    assert measure(timeline, "body.y", body="raft") > measure(empty, "body.y", body="raft") + 0.3
    timeline.seek(400)
    assert measure(timeline, "body.x", body="raft") > 66
    assert measure(timeline, "player.x") == pytest.approx(measure(timeline, "body.x", body="raft"), abs=4)


def test_it_pushes_a_crate():
    timeline = playing(body("crate", "box", 112, 185, (10, 10)), {"op": "input", "move": 1}, ticks=90)
    assert measure(timeline, "body.x", body="crate") > 130


def test_a_current_sweeps_it_along():
    river = (
        {"op": "emitter", "material": "water", "at": [0, 170], "size": [4, 20]},
        {"op": "drain", "at": [196, 150], "size": [4, 40]},
    )
    assert measure(playing(*river, at=(60, 190), ticks=200), "player.x") > 100
    assert measure(playing(*river, at=(60, 190), playtest="walker", ticks=200), "player.x") == 60
