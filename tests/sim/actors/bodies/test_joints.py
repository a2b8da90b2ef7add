import math

import pytest

import siltworks
from sim.base.errors import InputError
from tests.worlds import built, measure, rect, scene

WEIGHT = 10 * 10 * 0.6 * 360  # of the crate


def crate(x, y, name="crate", size=(10, 10), **rest):
    return {"op": "body", "name": name, "shape": "box", "size": size, "at": [x, y], **rest}


def joint(kind, at, name="joint", body="crate", **rest):
    return {"op": "joint", "name": name, "kind": kind, "body": body, "at": at, **rest}


def world(*edits, ticks=0, **keys):
    made = siltworks.new(160, 120, threads=1, edits=list(edits), **keys)
    made.step(ticks)
    return made


def pose(sim, name="crate"):
    return tuple(sim.measure(f"body.{key}", body=name) for key in ("x", "y", "angle"))


BEAM = rect("stone", 0, 0, 160, 10)
HUNG = [BEAM, crate(80, 45), joint("rope", [80, 40], end=[80, 9.5])]


def test_a_pendulum_keeps_its_length_and_has_the_period_of_physics():
    sim = world(crate(84, 60, size=(2, 2)), joint("hinge", [80, 20]))
    places = [(sim.step(), pose(sim))[1] for _ in range(400)]
    assert all(math.hypot(x - 80, y - 20) == pytest.approx(math.hypot(4, 40), abs=0.25) for x, y, _ in places)
    crossings = [tick for tick in range(1, 400) if places[tick - 1][0] > 80 >= places[tick][0]]
    assert crossings[2] - crossings[1] == pytest.approx(60 * math.tau * math.sqrt(40.2 / 360), abs=2)


@pytest.mark.parametrize("kind", ["hinge", "weld", "rope", "spring", "slider"])
def test_a_joint_bears_the_weight_of_its_body_and_lets_it_sleep(kind):
    ends = {"rope": {"end": [80, 10]}, "spring": {"end": [80, 10]}, "slider": {"end": [120, 40]}}
    sim = world(crate(80, 45), joint(kind, [80, 40], **ends.get(kind, {})), ticks=400)
    assert sim.measure("joint.force", joint="JOINT") == pytest.approx(WEIGHT, rel=0.02)
    assert pose(sim)[1] == pytest.approx(49 if kind == "spring" else 45, abs=0.2)
    assert sim.measure("rest_tick") is not None


def test_a_rope_may_be_given_from_either_end_and_is_slack_when_short():
    sim = world(BEAM, crate(80, 25), joint("rope", [80, 9.5], end=[80, 20], length=40), ticks=10)
    assert sim.measure("joint.force", joint="joint") == 0
    sim.step(200)
    assert pose(sim)[1] == pytest.approx(54.5, abs=0.2)


def test_a_weld_holds_two_bodies_as_one():
    sim = world(crate(60, 30, spin=3), crate(70, 30, "other"), joint("weld", [65, 30], to="other"), ticks=200)
    (x, y, angle), (other_x, other_y, other_angle) = pose(sim), pose(sim, "other")
    assert (math.hypot(x - other_x, y - other_y), angle - other_angle) == pytest.approx((10, 0), abs=0.2)
    assert y > 100


def test_a_motor_turns_a_wheel_on_a_post_that_it_overlaps():
    wheel = {"op": "body", "name": "crate", "shape": "ball", "radius": 12, "at": [80, 60]}
    sim = world(rect("stone", 78, 58, 4, 62), wheel, joint("hinge", [80, 60], motor={"speed": 2}), ticks=180)
    assert pose(sim) == pytest.approx((80, 60, 6), abs=0.05)


def test_a_motor_stops_at_a_limit_goes_back_and_stalls_when_it_is_too_weak():
    arm = crate(95, 60, size=(30, 2)), joint("hinge", [80, 60], limits=[-1, 0], motor={"speed": -1})
    sim = world(*arm, ticks=30)
    assert pose(sim)[2] == pytest.approx(-0.5, abs=0.03)
    sim.step(120)
    assert pose(sim)[2] == pytest.approx(-1, abs=0.01)
    assert sim.measure("rest_tick") is not None
    sim.edit("motor", joint="joint", speed=-1, force=1000)
    sim.step(120)
    assert pose(sim)[2] == pytest.approx(0, abs=0.02)


@pytest.mark.parametrize("kind", ["slider", "rope"])
def test_a_motor_draws_a_body_to_the_end_at_its_speed(kind):
    sim = world(crate(80, 100), joint(kind, [80, 95], end=[80, 45], motor={"speed": 20}), ticks=60)
    assert pose(sim) == pytest.approx((80, 80, 0), abs=1)
    sim.step(240)
    assert pose(sim) == pytest.approx((80, 50, 0), abs=1.2)


def test_a_very_slow_motor_is_not_put_to_sleep():
    sim = world(crate(80, 60), joint("hinge", [80, 60], motor={"speed": 0.01}), ticks=300)
    assert pose(sim)[2] == pytest.approx(0.05, rel=0.05)


@pytest.mark.parametrize(("share", "holds"), [(0.9, 0), (1.1, 1)])
def test_a_joint_breaks_only_above_its_force(share, holds):
    hinge = joint("hinge", [80, 40], breaks_at=share * WEIGHT)
    sim = world(crate(80, 45), hinge, ticks=130)
    assert (sim.measure("joint.intact", joint="joint"), pose(sim)[1] < 50) == (holds, holds)


@pytest.mark.parametrize("tick", [0, 200])
def test_a_joint_lets_go_when_its_terrain_goes(tick):
    sim = world(*HUNG, ticks=tick)
    sim.carve(at=(20, 9), radius=4)
    sim.carve(at=(80, 9), radius=4)
    sim.step(100)
    assert (sim.measure("joint.force", joint="joint"), round(pose(sim)[1])) == (None, 115)


def test_a_joint_follows_the_part_of_its_body_that_it_was_on():
    plank = rect("wood", 40, 50, 60, 4), {"op": "detach", "at": [40, 50], "name": "crate"}
    sim = world(*plank, joint("weld", [42, 52]), ticks=5)
    sim.edit("rect", material="air", at=(55, 40), size=(4, 20))
    sim.step(90)
    assert pose(sim, "debris 1") == pytest.approx((47.5, 52, 0), abs=0.1)
    assert pose(sim)[1] > 100
    sim.carve(at=(41, 52), radius=6)
    assert sim.measure("joint.intact", joint="joint") == 0


def test_a_push_on_one_body_wakes_all_that_are_joined_to_it():
    sim = world(
        *HUNG, crate(80, 90, "low"), joint("rope", [80, 85], "tail", "low", to="crate", end=[80, 50]), ticks=200
    )
    assert sim.measure("rest_tick") is not None
    sim.edit("move", body="low", velocity=(80, 0))
    sim.step(30)
    assert pose(sim)[0] > 83
    sim.edit("remove", body="crate")
    assert [each["op"] for each in sim.objects()] == ["body"]


@pytest.mark.parametrize("kind", ["hinge", "rope"])
def test_a_chain_that_is_made_dead_straight_sags_a_little_and_bears_a_load_calmly(kind):
    def link(nth, body, **rest):
        x = 30 + 8 * nth
        return joint(
            kind, [x + 0.5, 50], f"link {nth}", body, **rest, **({"end": [x - 0.5, 50]} if kind == "rope" else {})
        )

    planks = [crate(34 + 8 * nth, 50, f"p{nth}", (7, 2)) for nth in range(12)]
    links = [link(nth, f"p{nth}", to=f"p{nth - 1}") for nth in range(1, 12)]
    sim = world(*planks, *links, link(0, "p0"), link(12, "p11"), crate(80, 30, material="stone"), ticks=350)
    heights = [(sim.step(), pose(sim, "p6")[1])[1] for _ in range(20)]  # through a rebuild
    assert 52 < min(heights) <= max(heights) < min(heights) + 0.3 < 62
    assert pose(sim)[1] < heights[-1]


def test_machines_replay_exactly_after_a_rewind_and_from_a_file(tmp_path):
    swing = crate(110, 30, "swing"), joint("spring", [110, 30], "spring", "swing", to="crate", end=[80, 45])
    sim = world(*HUNG, *swing, {"op": "circle", "tick": 200, "material": "air", "at": [80, 9], "radius": 5}, ticks=150)
    sim.save(tmp_path / "scene.json")
    sim.step(100)
    expected = sim.hash
    sim.seek(130)
    sim.seek(250)
    reopened = siltworks.load(tmp_path / "scene.json")
    reopened.step(100)
    assert sim.hash == reopened.hash == expected


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (joint("hinge", [0, 0], body="crat"), r"edits\[1\].body: no body called 'crat'.*nearest is 'crate'"),
        (joint("hinge", [0, 0], to="ghost"), r"edits\[1\].to: no body called 'ghost'"),
        (joint("hinge", [0, 0], to="crate"), "two different bodies"),
        (joint("rope", [0, 0]), "a rope needs an `end`"),
        (joint("slider", [1, 1], end=[1, 1]), "two different ends"),
        (joint("weld", [0, 0], motor={"speed": 1}), "a weld has no `motor`"),
        (joint("hinge", [0, 0], limits=[1, 0]), "lower limit comes first"),
        (joint("hing", [0, 0]), "did you mean 'hinge'"),
    ],
)
def test_a_bad_joint_is_refused(edit, message):
    with pytest.raises(InputError, match=message):
        scene((40, 40), crate(9, 9), edit)


def test_a_joint_to_a_body_that_has_gone_changes_nothing():
    sim = world(crate(9, 9), {"op": "remove", "body": "crate"}, ticks=1)
    before = sim.hash
    with pytest.raises(InputError, match="unknown body 'crate'"):
        sim.edit("joint", kind="hinge", body="crate", at=(9, 9))
    assert (sim.hash, sim.objects()) == (before, [])


def test_a_door_on_a_slider_slides_into_the_wall():
    door = {"op": "body", "name": "door", "shape": "box", "size": [6, 20], "at": [33, 50]}
    track = {"op": "joint", "name": "track", "kind": "slider", "body": "door", "at": [33, 50], "end": [33, 30]}
    timeline = built((64, 64), rect("stone", 30, 0, 6, 40), door, track | {"motor": {"speed": 20}}, ticks=90)
    assert measure(timeline, "body.y", body="door") == pytest.approx(30, abs=0.3)
