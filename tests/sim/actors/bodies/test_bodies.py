import math
from statistics import median

import pytest

from sim.actors.bodies.bodies import REBUILD_TICKS
from sim.base.errors import InputError
from sim.base.limits import MAX_BODY_SPEED
from sim.edits.bodies import RemoveBody
from sim.edits.painting import Rect
from sim.edits.settings import Set
from sim.measures.registry import world_hash
from tests.sim.actors.bodies.scenery import ball, body, box, path, reopened
from tests.worlds import built, rect, scene, settle

FLOOR = rect("stone", 0, 50, 128, 14)


def resting(*edits, **keys):
    return settle(built((128, 64), FLOOR, *edits, **keys), 600)


@pytest.mark.parametrize("gravity", [0, 1, 90, 360])
def test_a_body_falls_with_the_gravity_of_the_scene(gravity):
    timeline = built((32, 400), ball(16, 10), gravity=gravity, ticks=60)
    assert body(timeline).vy == pytest.approx(gravity)
    assert body(timeline).y == pytest.approx(10 + gravity / 2, rel=0.01)


@pytest.mark.parametrize("shape", [ball(60, 10), box(60, 10)])
def test_a_body_sleeps_on_the_surface(shape):
    found = body(resting(shape))
    assert found.asleep
    assert found.y == pytest.approx(47, abs=0.11)


def test_a_rolling_ball_comes_to_rest():
    assert body(resting(ball(10, 47, velocity=[40, 0]))).x > 40


def test_rubber_bounces_higher_than_wood():
    def rebound(material):
        return min(each.vy for each in path(built((128, 64), FLOOR, ball(60, 10, material=material)), 40))

    assert rebound("rubber") < 2 * rebound("wood") < 0


@pytest.mark.parametrize("shape", [ball(60, 0), box(60, 0, 20, 6)])
def test_a_bounce_keeps_the_product_of_the_restitutions_and_never_more(shape):
    kept = []
    for height in range(20, 240, 11):
        edits = rect("stone", 0, 250, 128, 6), shape | {"at": [60, 247 - height]}
        speeds = [each.vy for each in path(built((128, 256), *edits), 80)]
        kept.append(-min(speeds) / max(speeds))
    assert (median(kept), max(kept)) == pytest.approx((0.4 * 0.5,) * 2, abs=0.02)


def test_a_box_slides_farther_on_ice():
    def slide(ground):
        return body(built((128, 64), rect(ground, 0, 50, 128, 14), box(10, 47, velocity=[60, 0]), ticks=60)).x - 10

    assert slide("ice") > 4 * slide("stone") > 0


def test_a_dense_ball_barely_slows_for_a_light_one():
    edits = ball(10, 30, material="iron", velocity=[60, 0]), ball(30, 30, name="light")
    assert 50 < body(built((128, 64), *edits, gravity="none", ticks=30)).vx < 58


@pytest.mark.parametrize("velocity", [[900, 0], [-900, 0], [0, 900], [0, -900]])
def test_closed_edges_hold_a_body_and_open_ones_let_it_go(velocity):
    closed, opened = (built((64, 64), ball(32, 32, velocity=velocity), edges=edge) for edge in ("closed", "open"))
    assert all(0 < each.x < 64 and 0 < each.y < 64 for each in path(closed, 30))
    assert path(opened, 5)[-1] is None


def test_a_name_that_is_taken_gets_a_number():
    timeline = built((64, 64), ball(10, 10), ball(20, 10), ball(30, 10, name=""), ball(40, 10, name=""))
    assert [each.name for each in timeline.world.bodies.all()] == ["it", "it 1", "ball 1", "ball 2"]


def test_a_shape_needs_its_own_measure():
    with pytest.raises(InputError, match="a ball has `radius`"):
        scene((8, 8), {"op": "body", "shape": "ball", "size": [2, 2], "at": [4, 4]})


def test_removing_a_body_drops_what_rests_on_it():
    timeline = resting(box(60, 47, name="under"), box(60, 41))
    for _ in range(2):
        timeline.add(RemoveBody(body="under"))
    assert body(settle(timeline, 200)).y == pytest.approx(47, abs=0.11)


def test_a_sleeper_wakes_when_it_is_hit():
    timeline = resting(box(60, 47), ball(20, 45, name="shot", material="iron", velocity=[300, 0], tick=100))
    timeline.seek(130)
    assert body(timeline).x > 70


def test_a_sleeper_wakes_when_gravity_changes():
    timeline = settle(built((64, 64), ball(30, 10), gravity="none"), 60)
    timeline.add(Set(key="gravity", value="down"))
    assert path(timeline, 1)[0].y > 10


@pytest.mark.parametrize("drop", [1, 40])
def test_a_slab_comes_to_rest_on_blocks_five_thousand_times_lighter(drop):
    blocks = [box(x, 298, 4, 4, name="") for x in (90, 156, 210)]
    slab = box(150, 246 - drop, 200, 100, material="stone")
    timeline = settle(built((300, 340), rect("stone", 0, 300, 300, 40), *blocks, slab), 120)
    assert body(timeline).y == pytest.approx(246, abs=0.3)


def test_a_push_off_centre_spins_a_body():
    timeline = resting(box(60, 20), gravity="none")
    mass = body(timeline).mass(timeline.world.settings.materials)
    timeline.world.bodies.push("it", (10 * mass, 0), at=(60, 17))
    (after,) = path(timeline, 1)
    assert (after.vx, after.spin) == pytest.approx((10, 5))


def test_a_force_lasts_one_tick_and_lets_a_body_sleep():
    timeline = built((64, 64), box(30, 20))
    weight = 360 * body(timeline).mass(timeline.world.settings.materials)
    for _ in range(40):
        timeline.world.bodies.apply_force("it", (0, -weight))
        timeline.step()
    assert body(timeline).asleep
    assert body(timeline).y == pytest.approx(20)


def test_speed_stays_within_what_a_file_can_hold():
    timeline = built((32, 4000), ball(16, 10, velocity=[0, MAX_BODY_SPEED]), gravity=100_000, ticks=5)
    assert math.hypot(body(timeline).vx, body(timeline).vy) == pytest.approx(MAX_BODY_SPEED)


def test_sleepers_need_no_space():
    timeline = resting(box(60, 47), box(60, 41, name="top"))
    before = timeline.world.bodies.all()
    timeline.add(Rect(material="air", at=(10, 50), size=(8, 8)))
    timeline.step()
    assert timeline.world.bodies.restorable
    assert timeline.world.bodies.all() is before


def busy_scene(collider):
    """Piles that sleep and are woken, with edits on, before and after the ticks of rebuilds."""
    pile = [box(30 + 7 * (nth % 3), 46.9 - 6.1 * (nth // 3), name="") for nth in range(9)]
    later = [
        rect("air", 26, 50, 9, 5, tick=REBUILD_TICKS),
        ball(110, 20, material="rubber", velocity=[-200, 0], tick=REBUILD_TICKS - 1),
        rect("brick", 60, 44, 9, 6, tick=REBUILD_TICKS + 1),
        rect("air", 36, 50, 30, 9, tick=2 * REBUILD_TICKS),
        {"op": "remove", "body": "box 2", "tick": 2 * REBUILD_TICKS + 30},
    ]
    return scene((128, 64), FLOOR, *pile, box(100, 47, name="aside"), *later, collider=collider)


@pytest.mark.parametrize("collider", ["triangles", "chains", "hybrid"])
def test_a_run_restored_at_any_tick_is_the_same_run(collider):
    made, end = busy_scene(collider), 330
    unwatched = made.open()
    unwatched.seek(end)
    expected = world_hash(unwatched.world)
    timeline = made.open()
    for tick in (10, 100, 119, 120, 121, 200, 240, 275):
        timeline.seek(tick)
        timeline.world.bodies.contacts()
        copy = reopened(made, timeline)
        assert world_hash(copy.world) == world_hash(timeline.world)
        copy.seek(end)
        assert world_hash(copy.world) == expected, f"saved at {tick}"
    for tick in (239, 120, 60):
        timeline.seek(tick)
        timeline.seek(end)
        assert world_hash(timeline.world) == expected, f"rewound to {tick}"


def test_setting_a_parameter_to_its_default_does_the_same_before_and_after_saving():
    same = {"op": "set", "tick": 100, "key": "collider.tolerance", "value": 1}
    made = scene((128, 64), FLOOR, box(40, 40, 8, 8), same)
    timeline = made.open()
    timeline.seek(101)
    assert body(timeline).asleep
    assert world_hash(reopened(made, timeline).world) == world_hash(timeline.world)
