"""The `pressure` liquid: heads, air and layers."""

import math

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from tests.worlds import amounts, built, drawn, measure, picture, rect, rows, settle, unexpected


def world(size, *edits, **keys):
    return built(size, *edits, liquid="pressure", **keys)


def test_communicating_vessels_pass_the_check_in_the_manual():
    timeline = world((48, 64), rect("stone", 20, 0, 8, 58), rect("water", 0, 14, 20, 50), ticks=600)
    assert 455 <= measure(timeline, "volume", "water", (28, 0, 20, 64)) <= 497


@pytest.mark.parametrize(("arm", "length", "bore"), [(20, 8, 6), (1, 30, 1), (4, 150, 2)])
def test_u_tube_levels_at_a_finite_rate(arm, length, bore):
    walls = rect("stone", arm, 0, length, 80 - bore)
    water = rect("water", 0, 10, arm, 70), rect("water", 0, 80 - bore, arm + length, bore)
    timeline = world((2 * arm + length, 80), walls, *water, ticks=5)
    assert measure(timeline, "surface", "water", (0, 0, arm, 80)) < 20
    settle(timeline, 3000)
    left, right = (measure(timeline, "surface", "water", (x, 0, arm, 80)) for x in (0, arm + length))
    assert abs(left - right) < 0.05


HOLES = {
    "floor": ([rect("air", 100, 200, 3, 4)], 204),
    "wall": ([rect("air", 200, 197, 4, 3)], 198.5),
    "pipe": ([rect("stone", 200, 190, 30, 14), rect("air", 200, 197, 30, 3)], 198.5),
}


@pytest.mark.parametrize("hole", HOLES)
def test_tank_drains_as_the_square_root_of_its_head(hole):
    (cuts, outlet), tank = HOLES[hole], (0, 0, 200, 200)
    coefficients = []
    for depth in (25, 50, 100, 180):
        edits = rect("stone", 0, 0, 204, 204), rect("air", *tank), *cuts, rect("water", 0, 200 - depth, 200, depth)
        timeline = world((300, 230), *edits, edges={"bottom": "open", "right": "open"}, ticks=100)
        before = measure(timeline, "volume", "water", tank)
        timeline.seek(160)
        after = measure(timeline, "volume", "water", tank)
        head = outlet - 200 + (before + after) / 400
        coefficients.append((before - after) / 60 / (3 * math.sqrt(2 * 0.1 * head)))
    assert coefficients == pytest.approx([np.mean(coefficients)] * 4, rel=0.15)


def siphon(primed):
    tube = [(30, 10, 5, 40), (30, 10, 35, 5), (60, 10, 5, 70)]
    bore = [(31, 11, 3, 39), (31, 11, 33, 3), (61, 11, 3, 69)]
    return world(
        (100, 100),
        rect("stone", 0, 60, 50, 2),
        rect("stone", 48, 18, 2, 42),
        rect("water", 0, 22, 48, 38),
        *(rect("stone", *part) for part in tube),
        *(rect("water" if primed else "air", *part) for part in bore),
        edges={"bottom": "open"},
    )


def test_primed_siphon_runs_and_stops_at_its_inlet():
    timeline, lowest = siphon(primed=True), 0
    while measure(timeline, "rest_tick") is None:
        assert timeline.tick < 3000
        timeline.step()
        lowest = max(lowest, measure(timeline, "surface", "water", (0, 0, 28, 60)))
    assert lowest == pytest.approx(50, abs=2)
    assert measure(timeline, "surface", "water", (0, 0, 28, 60)) == pytest.approx(49, abs=2)  # the rising leg runs back
    assert measure(timeline, "volume", "water", (30, 10, 35, 35)) < 1


def test_dry_siphon_does_not_start():
    assert measure(settle(siphon(primed=False), 3000), "surface", "water", (0, 0, 28, 60)) < 25


def test_diving_bell_keeps_its_air_under_waves():
    bell = rect("stone", 30, 150, 24, 22), rect("air", 32, 152, 20, 20), rect("water", 32, 168, 20, 4)
    timeline = settle(world((90, 200), rect("water", 0, 40, 90, 160), rect("water", 0, 10, 20, 30), *bell), 2000)
    assert 400 - measure(timeline, "volume", "water", (32, 152, 20, 20)) == pytest.approx(320, abs=2)


def test_open_bell_fills():
    bell = rect("stone", 30, 0, 24, 72), rect("air", 32, 0, 20, 72)
    timeline = settle(world((90, 100), rect("water", 0, 40, 90, 60), *bell), 2000)
    assert measure(timeline, "flatness", "water", (32, 0, 20, 100)) < 0.05
    assert measure(timeline, "surface", "water", (32, 0, 20, 100)) < 50


@pytest.mark.parametrize("height", [20, 500])
def test_upturned_bottle_in_a_pool_keeps_its_water(height):
    bottle = rect("stone", 20, 2, 12, height + 2), rect("water", 22, 4, 8, height)
    pool = rect("water", 0, height, 60, 20), rect("water", 0, height - 3, 10, 3)
    timeline = settle(world((60, height + 20), *pool, *bottle), 1000)
    assert measure(timeline, "volume", "water", (22, 4, 8, height)) == pytest.approx(8 * height, abs=0.01)


def test_upturned_bottle_in_the_air_empties():
    bottle = rect("stone", 20, 2, 16, 30), rect("water", 22, 4, 12, 20), rect("water", 26, 24, 4, 8)
    assert measure(settle(world((60, 60), *bottle), 2000), "volume", "water", (20, 0, 16, 32)) < 1


def test_bubble_rises_a_row_a_tick_and_pops():
    timeline = world(
        (40, 60), rect("water", 0, 10, 40, 50), {"op": "circle", "material": "air", "at": [20, 50], "radius": 4}
    )
    start = amounts(timeline, "water")[12:] == 0
    timeline.seek(25)
    assert np.array_equal(amounts(timeline, "water")[12:] == 0, np.roll(start, -25, axis=0))
    assert measure(settle(timeline, 1000), "flatness", "water") < 0.05


def test_bubble_stays_under_a_sealed_lid():
    timeline = settle(drawn("#######\n#wwwww#\n#wwwww#\n#ww.ww#\n#######", liquid="pressure"), 10)
    assert picture(timeline) == rows("#######\n#ww.ww#\n#wwwww#\n#wwwww#\n#######")


@pytest.mark.parametrize("thickness", [1, 5])
def test_air_escapes_from_under_an_overhang(thickness):
    edits = rect("water", 0, 10, 120, 40), rect("stone", 0, 25, 90, 2), rect("air", 5, 27, 12, thickness)
    assert amounts(settle(world((120, 50), *edits), 2000), "water")[27:].min() > 0.99


def test_air_with_no_way_up_stays():
    lid = rect("stone", 10, 25, 40, 6), rect("water", 12, 27, 36, 4), rect("air", 20, 35, 6, 6)
    timeline = settle(world((60, 50), rect("water", 0, 10, 60, 40), *lid), 2000)
    assert 36 * 4 - measure(timeline, "volume", "water", (12, 27, 36, 4)) == pytest.approx(36, abs=1)


LAYERS = {
    "chimney": [rect("water", 0, 40, 120, 20), rect("oil", 0, 20, 120, 20), rect("water", 55, 20, 10, 20)],
    "side by side": [rect("water", 0, 20, 60, 40), rect("oil", 60, 20, 60, 40)],
    "upside down": [rect("oil", 0, 40, 120, 20), rect("water", 0, 20, 120, 20)],
    "poured": [rect("oil", 0, 45, 120, 15), rect("water", 10, 0, 30, 40), rect("honey", 80, 0, 30, 30)],
}


@pytest.mark.parametrize("start", LAYERS)
def test_liquids_end_in_flat_layers_with_the_heaviest_lowest(start):
    timeline = settle(world((120, 60), *LAYERS[start]), 4000)
    assert measure(timeline, "flatness", "water") <= 1
    assert measure(timeline, "flatness", "oil") <= 1.5
    weights = timeline.world.cells.weight.astype(int)
    assert (np.diff(weights, axis=0) >= 0).all()


def test_oil_stands_higher_than_the_water_that_it_balances():
    edits = rect("water", 0, 60, 30, 40), rect("stone", 10, 0, 10, 94), rect("oil", 0, 20, 10, 40)
    timeline = settle(world((30, 100), *edits), 2000)
    left, right = (measure(timeline, "surface", None, (x, 0, 10, 100)) for x in (0, 20))
    assert right - left == pytest.approx(40 * (1 - 0.85), abs=1)


def test_large_dam_break_comes_to_rest():
    timeline = settle(world((1024, 512), rect("water", 0, 0, 341, 512)), 3000)
    assert measure(timeline, "flatness", "water") < 0.05
    assert measure(timeline, "volume", "water") == 341 * 512


def test_basin_with_a_part_row_goes_to_sleep_and_stays():
    timeline = settle(world((20, 12), rect("water", 0, 5, 15, 7)), 500)
    for _ in range(200):
        timeline.step()
        assert timeline.world.active == 0
    assert measure(timeline, "surface", "water") == pytest.approx(12 - 105 / 20, abs=0.01)


def test_honey_is_slower_than_water():
    runs = {}
    for name in ("water", "honey"):
        timeline = world((400, 50), rect(name, 0, 10, 30, 40), ticks=60)
        runs[name] = np.flatnonzero(amounts(timeline, name).any(axis=0)).max() - 29
    assert 0 < runs["honey"] < runs["water"] / 3


def test_more_damping_settles_the_demo_sooner():
    scene = reader.read(examples.paths()["dam-break"], unexpected)
    tilts = []
    for damping in (0.05, 0.6):
        timeline = scene.overridden({"liquid.damping": damping}, lambda notice: None).open()
        timeline.seek(900)
        tilts.append(measure(timeline, "flatness", "water", (40, 0, 380, 270)))
    assert tilts[1] < tilts[0] / 2


def test_flaw_one_liquid_cannot_push_another_along_a_flat_pipe():
    edits = (
        rect("stone", 4, 0, 20, 29),
        rect("water", 0, 0, 4, 30),
        rect("water", 4, 29, 8, 1),
        rect("oil", 12, 29, 4, 1),
    )
    assert measure(settle(world((28, 30), *edits), 500), "surface", "water", (0, 0, 4, 30)) < 1


def test_flaw_a_current_does_not_carry_what_floats_in_it():
    edits = rect("water", 0, 10, 300, 30), rect("water", 0, 4, 120, 6), rect("sawdust", 150, 9, 1, 1)
    timeline = world((300, 40), *edits, powder="classic", ticks=90)
    assert measure(timeline, "volume", "water", (151, 0, 149, 10)) > 300
    assert measure(timeline, "centre.x", "sawdust") == pytest.approx(150.5, abs=3)


def test_flaw_air_is_not_squeezed_by_depth():
    bell = rect("stone", 10, 570, 14, 22), rect("water", 12, 572, 10, 20), rect("air", 12, 572, 10, 15)
    timeline = settle(world((34, 600), rect("water", 0, 10, 34, 590), *bell), 100)
    assert measure(timeline, "volume", "air", (12, 572, 10, 20)) == 150
