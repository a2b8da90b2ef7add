import math

import numpy as np
import pytest

from tests.piles import collapsed, flanks, heights, holes, poured
from tests.worlds import amounts, built, measure, rect, settle


def depth(world):
    return measure(world, "centre.y", "sand") - 0.5


@pytest.mark.parametrize("gravity", [5, 60, 360, 1000])
def test_grains_fall_as_gravity_says(gravity):
    ticks = round(60 * math.sqrt(2 * 100 / gravity))
    spaced = {"op": "grid", "size": [200, 1], "rows": ["s..."], "legend": {"s": "sand"}}
    world = built((200, 200), spaced, gravity=gravity, ticks=ticks, powder="repose")
    assert depth(world) == pytest.approx(100, rel=0.1)


@pytest.mark.parametrize("gravity", [360, 100_000])
def test_a_lone_grain_falls_straight_and_reaches_eight_cells_a_tick(gravity):
    world = built((9, 900), rect("sand", 4, 0, 1, 1), gravity=gravity, powder="repose")
    depths = []
    for tick in range(100):
        world.seek(tick)
        depths.append(depth(world))
    assert np.diff(depths).max() == np.diff(depths)[-1] == 8
    assert measure(world, "centre.x", "sand") == 4.5


def test_a_fast_grain_stops_on_a_thin_shelf():
    world = built((9, 600), rect("sand", 4, 0, 1, 1), rect("stone", 0, 500, 9, 1), powder="repose")
    assert depth(settle(world, 200)) == 499


def test_grains_slow_in_liquid_and_more_in_a_thick_one():
    spaced = {"op": "grid", "size": [80, 1], "rows": ["s..."], "legend": {"s": "sand"}}
    air, water, honey = (
        depth(built((80, 300), rect(fluid, 0, 0, 80, 300), spaced, ticks=60, powder="repose", liquid="swap"))
        for fluid in ("air", "water", "honey")
    )
    assert air > 4 * water > 16 * honey > 0


@pytest.mark.parametrize("degrees", [20, 23, 27, 30, 34, 37, 40, 43, 45, 48, 50])
@pytest.mark.parametrize(("width", "seed"), [(1, 1), (5, 2), (16, 3)])
def test_a_poured_pile_stands_straight_at_its_angle(degrees, width, seed):
    world = poured(degrees, width, seed=seed, powder="repose")
    for angle, stray in flanks(world):
        assert angle == pytest.approx(degrees, abs=2)
        assert stray < 2.5
    assert holes(world) == 0


@pytest.mark.parametrize("degrees", [20, 27, 34, 42, 50])
def test_a_column_collapses_to_its_angle(degrees):
    for angle, _ in flanks(collapsed(degrees, powder="repose")):
        assert angle == pytest.approx(degrees, abs=3)


@pytest.mark.parametrize("degrees", [5, 10, 60, 70, 80])
def test_extreme_angles_are_met_too(degrees):
    for angle, _ in flanks(poured(degrees, 1, grains=900, powder="repose")):
        assert angle == pytest.approx(degrees, abs=4)


def test_no_pile_is_steeper_than_the_reach_of_a_rule_allows():
    for angle, _ in flanks(poured(85, 1, grains=900, powder="repose")):
        assert 78 < angle < 84


def test_a_tall_column_slumps_within_two_seconds():
    world = built((340, 130), rect("sand", 150, 10, 40, 120), ticks=120, powder="repose")
    assert heights(world).max() < 1.25 * math.sqrt(40 * 120 * math.tan(math.radians(34)))


def test_a_stream_has_no_stripes_and_frays():
    spout = {"op": "emitter", "material": "sand", "at": [20, 0], "size": [40, 1]}
    stream = amounts(built((80, 300), spout, ticks=70, powder="repose"), "sand")[20:80]
    assert 0 < stream.sum(axis=1).min() <= stream.sum(axis=1).max() < 35
    assert stream[:, :20].any()
    assert stream[:, 60:].any()


@pytest.mark.parametrize(("floor", "stays"), [("earth", True), ("ice", False)])
def test_a_slippery_ramp_sheds_sand(floor, stays):
    ramp = {"op": "polygon", "material": floor, "points": [[0, 10], [80, 30], [0, 30]]}
    world = settle(built((120, 40), ramp, rect("sand", 10, 5, 4, 4), powder="repose"), 600)
    assert measure(world, "volume", "sand", (0, 0, 80, 30)) == (16 if stays else 0)


def test_flaw_no_tunnel_stands():
    world = built((40, 40), rect("wet sand", 0, 10, 40, 30), rect("air", 18, 30, 3, 3), powder="repose")
    assert holes(settle(world, 200), "wet sand") == 0
