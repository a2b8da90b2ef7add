import numpy as np
import pytest

from scenes.picture.painter import paint
from sim.cells.grid import CHUNK, REPAINT
from sim.engine import catalogue
from sim.measures.registry import volumes
from tests.sim.rules.blast.blasting import ball, blast, blasted, circle, speed
from tests.worlds import built, measure, rect


def ring(timeline):
    world = timeline.world
    return ~np.isnan(catalogue.FAMILIES.overlays()["front"].values(world, world.cells.region))


def distances(mask, x, y):
    rows, columns = np.nonzero(mask)
    return np.hypot(columns - x, rows - y)


def test_the_front_grows_as_the_root_of_time_and_then_at_the_speed_of_sound():
    timeline, radii = blasted((420, 420), blast(210, 210, 40, tick=0)), []
    for _ in range(58):
        timeline.step()
        radii.append(distances(ring(timeline), 210, 210).max())
    exponent = np.polyfit(np.log(np.arange(1, 21)), np.log(radii[:20]), 1)[0]
    assert exponent == pytest.approx(0.5, abs=0.005)
    assert np.diff(radii[20:]) * 60 == pytest.approx(150, rel=0.03)


def test_the_front_passes_each_cell_once():
    timeline, passes = blasted((120, 120), rect("bedrock", 70, 50, 3, 20), blast(60, 60, 10)), 0
    for _ in range(40):
        timeline.step()
        passes += ring(timeline).astype(int)
    assert passes.max() == 1
    assert distances(passes[:, :60] == 0, 60, 60).min() > 50


def test_the_drawn_ring_is_the_real_front():
    timeline = blasted((200, 200), rect("bedrock", 110, 85, 4, 30), blast(100, 100, 18))
    calm, passed = paint(timeline.world), np.zeros((200, 200), bool)
    timeline.step()
    for _ in range(16):
        timeline.step()
        passed |= ring(timeline)
        brighter = paint(timeline.world).sum(axis=2, dtype=int) - calm.sum(axis=2, dtype=int)
        assert not brighter[~passed].any()
        assert brighter[:, :100][ring(timeline)[:, :100]].min() > 0


def test_every_pixel_that_changes_is_flagged_for_repainting():
    timeline = blasted((320, 200), rect("sand", 0, 170, 320, 30), rect("water", 0, 165, 320, 5), blast(128, 170, 16))
    shown = paint(timeline.world)
    for _ in range(90):
        timeline.world.cells.take_touched(REPAINT)
        timeline.step()
        flagged = timeline.world.cells.take_touched(REPAINT).repeat(CHUNK, 0).repeat(CHUNK, 1)[:200, :320]
        before, shown = shown, paint(timeline.world)
        assert not (before != shown).any(axis=2)[:128][~flagged[:128]].any()


def test_a_body_is_pushed_once_as_the_front_passes_whatever_the_substeps():
    gains = []
    for others in ([], [ball("bullet", 10, 5, radius=1, velocity=[3000, 0])]):
        edits = rect("bedrock", 0, 10, 300, 2), ball("ball", 130, 90), *others, blast(80, 90, 16)
        timeline, speeds, touched = blasted((300, 180), *edits, gravity="none"), [0], []
        for _ in range(40):
            timeline.step()
            speeds.append(speed(timeline, "ball"))
            touched.append(ring(timeline)[90, 127])
        assert np.flatnonzero(abs(np.diff(speeds)) > 1e-6).tolist() == [touched.index(True)]
        gains.append(speeds[-1])
    assert gains[0] == pytest.approx(gains[1])
    assert gains[0] > 20


def test_a_body_that_rushes_inward_does_not_jump_the_front():
    for x in range(300, 320, 3):
        timeline = blasted((400, 60), ball("ball", x, 30, 1, velocity=[-1200, 0]), blast(20, 30, 40), gravity="none")
        timeline.seek(13)
        assert timeline.world.bodies.get("ball").vx > -1100


@pytest.mark.parametrize(("material", "radii"), [("iron", 0.62), ("stone", 1), ("earth", 1.39), ("leaves", 2.04)])
def test_hardness_sets_the_size_of_the_crater(material, radii):
    timeline = blasted((100, 100), rect(material, 0, 0, 100, 100), blast(50, 50, 20), ticks=30)
    assert np.sqrt(measure(timeline, "volume", "air") / np.pi) / 20 == pytest.approx(radii, abs=0.01)


@pytest.mark.parametrize("wall", [[[52, 0], [52, 99]], [[2, 99], [101, 0]]], ids=["upright", "diagonal"])
def test_one_cell_of_bedrock_shields_all_behind_it(wall):
    behind = rect("wood", 56, 50, 5, 50), rect("sand", 62, 50, 4, 4), ball("ball", 70, 45)
    edits = *behind, {"op": "stroke", "material": "bedrock", "points": wall}
    timeline = blasted((102, 100), *edits, blast(46, 46, 30), ticks=80, gravity="none")
    assert np.array_equal(timeline.world.cells.matter, blasted((102, 100), *edits).world.cells.matter)
    assert speed(timeline, "ball") == 0


def test_a_short_wall_casts_a_shadow():
    edits = rect("bedrock", 106, 85, 2, 31), ball("behind", 120.5, 100.5), ball("open", 80.5, 100.5)
    timeline = blasted((200, 200), *edits, blast(100, 100, 14), ticks=20, gravity="none")
    assert speed(timeline, "behind") < 0.3 * speed(timeline, "open")


def test_a_blast_in_a_cavity_vents_through_an_opening():
    vault = circle("bedrock", 100, 100, 24), circle("air", 100, 100, 14)
    balls = ball("vent", 145.5, 100.5), ball("wall", 55.5, 100.5)
    speeds = {}
    for name, walls in {"sealed": vault, "vented": (*vault, rect("air", 110, 98, 20, 5)), "open": ()}.items():
        timeline = blasted((260, 200), *walls, *balls, blast(100, 100, 12), ticks=40, gravity="none")
        speeds[name] = speed(timeline, "vent"), speed(timeline, "wall")
    assert speeds["sealed"] == (0, 0)
    assert speeds["vented"][1] == 0
    assert speeds["vented"][0] > 2.5 * speeds["open"][0] > 0


def test_a_wall_built_after_the_charge_goes_off_does_not_shield():
    edits = ball("ball", 90, 30), blast(30, 30, 16), rect("bedrock", 70, 0, 3, 60, tick=3)
    timeline = blasted((200, 60), *edits, ticks=30, gravity="none")
    assert speed(timeline, "ball") > 10
    assert volumes(timeline.world) == {"bedrock": 180}


def test_the_course_is_no_larger_in_a_larger_map():
    courses = []
    for size in ((400, 400), (4000, 2000)):
        timeline = blasted(size, rect("earth", 0, 200, 400, 200), blast(200, 200, 16), ticks=2)
        courses.append(timeline.world.blasts.fronts[0].state.course)
    assert courses[0] == courses[1]


def test_a_blast_between_communicating_vessels_breaks_the_wall_and_spills_no_water():
    edits = rect("stone", 20, 0, 8, 58), rect("water", 0, 14, 20, 50), blast(24, 40, 8, tick=700)
    timeline = built((48, 64), *edits, seed=7, blast="sedov", liquid="pressure", ticks=900)
    assert measure(timeline, "volume", "water") == 1000
    assert measure(timeline, "volume", "stone", region=(20, 36, 8, 8)) < 64
