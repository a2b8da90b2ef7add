import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from sim.base.units import Region
from sim.edits.painting import Circle, Rect
from sim.engine import catalogue
from sim.measures.registry import world_hash
from tests.sim.actors.bodies.scenery import ball, body, box, path
from tests.worlds import built, rect, settle, unexpected

EVERY = pytest.mark.parametrize("collider", ["triangles", "chains", "hybrid"])
SLICK = {"slick": {"friction": 0}}
FLOOR = rect("stone", 0, 50, 128, 14)


def glide(collider, shape, speed, size):
    """The share of its speed that a frictionless body keeps over ten flat chunks, and its highest hop."""
    start = ball(20, 50 - size / 2, size / 2) if shape == "ball" else box(20, 50 - size / 2, size, size)
    edits = rect("stone", 0, 50, 800, 30), start | {"material": "slick", "velocity": [speed, 0]}
    states = path(built((800, 80), *edits, materials=SLICK, collider=collider), 640 * 60 // speed)
    return states[-1].vx / speed, 50 - size / 2 - min(each.y for each in states)


GLIDES = [(shape, speed, size) for shape in ("ball", "box") for speed in (70, 230, 900) for size in (3, 8)]


@pytest.mark.parametrize("collider", ["chains", "hybrid"])
@pytest.mark.parametrize("case", GLIDES, ids=str)
def test_a_frictionless_body_glides_over_ten_chunks(collider, case):
    kept, hop = glide(collider, *case)
    assert kept > 0.95
    assert hop < 0.1


def test_a_body_catches_on_the_seams_between_triangles():
    assert any(kept < 0.95 or hop > 0.1 for kept, hop in (glide("triangles", *case) for case in GLIDES))


@pytest.mark.parametrize("depth", [1, 8, 40])
@pytest.mark.parametrize("shape", [ball, box])
def test_hybrid_pushes_a_buried_body_out(shape, depth):
    timeline = built((128, 160), rect("stone", 0, 50, 128, 110), shape(61, 50 + depth), collider="hybrid")
    assert body(settle(timeline, 200)).y == pytest.approx(47, abs=0.2)


def test_hybrid_frees_a_sleeper_that_is_painted_over():
    timeline = settle(built((128, 64), FLOOR, ball(60, 47), collider="hybrid"), 60)
    timeline.add(Rect(material="brick", at=(20, 38), size=(80, 12)))
    assert body(settle(timeline, 200)).y == pytest.approx(35, abs=0.2)


def test_hybrid_pushes_a_body_into_a_sealed_cave_if_that_is_nearest():
    edits = rect("stone", 0, 10, 64, 54), rect("air", 20, 40, 20, 10), ball(30, 33)
    assert body(settle(built((64, 64), *edits, collider="hybrid"), 200)).y == pytest.approx(47, abs=0.2)


@pytest.mark.parametrize(("collider", "freed"), [("triangles", True), ("chains", False)])
def test_triangles_push_out_a_sunken_body_and_chains_trap_it(collider, freed):
    timeline = built((128, 64), FLOOR, ball(20, 51), collider=collider, ticks=120)
    assert (body(timeline).y < 48) == freed


@EVERY
@pytest.mark.parametrize("wall", [[[150, 0], [150, 127]], [[110, 0], [190, 127]], [[90, 0], [217, 127]]], ids=str)
def test_a_small_fast_body_never_passes_a_thin_wall(collider, wall):
    (left, _), (right, _) = wall
    for nth in range(6):
        start = box(10 + 7.3 * nth, 50 + 3 * nth, 3, 3, velocity=[3000, 0], angle=0.3 * nth, material="iron")
        timeline = built((300, 128), {"op": "stroke", "material": "stone", "points": wall}, start, collider=collider)
        assert all(each.x < left + 1 + (right - left) * each.y / 127 for each in path(timeline, 12))


@EVERY
def test_a_resting_body_does_not_twitch_while_terrain_is_carved_beside_it(collider):
    timeline = settle(built((128, 64), FLOOR, box(30, 47), collider=collider), 100)
    rested = body(timeline)
    for x in range(60, 39, -2):
        timeline.add(Circle(material="air", at=(x, 50), radius=4))
        assert path(timeline, 2)[-1] == rested
    timeline.add(Rect(material="air", at=(33, 50), size=(9, 9)))
    assert all(np.hypot(each.x - rested.x, each.y - rested.y) < 0.01 for each in path(timeline, 60))


@EVERY
@pytest.mark.parametrize("ticks", [20, 30, 200])
def test_a_body_falls_on_the_tick_after_its_support_goes(collider, ticks):
    timeline = built((128, 64), FLOOR, box(64, 47), box(64, 41, name="top"), collider=collider, ticks=ticks)
    before = timeline.world.bodies.all()
    timeline.add(Rect(material="air", at=(56, 50), size=(16, 10)))
    timeline.step()
    assert all(now.y > then.y and now.vy > 5 for now, then in zip(timeline.world.bodies.all(), before, strict=True))


@EVERY
def test_colliders_are_rebuilt_only_where_static_cells_change_near_a_body(collider):
    edits = rect("stone", 0, 50, 512, 14), rect("water", 0, 0, 60, 30), ball(20, 47, velocity=[20, 0])
    timeline = built((512, 64), *edits, collider=collider, liquid="swap", ticks=1)
    timeline.add(Circle(material="air", at=(400, 50), radius=6))
    timeline.seek(30)
    assert timeline.world.bodies.rebuilt_chunks == 1
    timeline.add(Circle(material="air", at=(50, 50), radius=3))
    timeline.step()
    assert timeline.world.bodies.rebuilt_chunks == 2


def ball_run(changes, ticks):
    timeline = reader.read(examples.paths()["ball-run"], unexpected).overridden(changes, unexpected).open()
    timeline.seek(ticks)
    return timeline


@EVERY
def test_a_ball_rolls_faster_down_a_simplified_slope(collider):
    stairs, slope = (ball_run({"collider": collider, "collider.tolerance": cells}, 120) for cells in (0, 1))
    assert body(slope, "iron ball").x > body(stairs, "iron ball").x + 2


def test_each_version_runs_the_demo_differently():
    assert len({world_hash(ball_run({"collider": name}, 500).world) for name in ("triangles", "chains", "hybrid")}) == 3


def test_overlays_show_colliders_chunks_and_contacts():
    world = built((128, 64), FLOOR, ball(20.5, 47), collider="hybrid", ticks=10).world
    overlays = {overlay.name: overlay for overlay in catalogue.FAMILIES.family("collider").overlays}
    shown = {name: overlay.values(world, world.cells.region) for name, overlay in overlays.items()}
    assert not np.isnan(shown["colliders"][50]).any()
    assert np.isnan(shown["colliders"][55, 1:]).all()
    assert shown["chunks"][0, 10] > shown["chunks"][0, 100]
    assert abs(np.argwhere(~np.isnan(shown["contacts"])) - (50, 20)).max() <= 2
    for name, overlay in overlays.items():
        part = Region(17, 40, 60, 20)
        np.testing.assert_array_equal(overlay.values(world, part), shown[name][part.slices])
