import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from tests.worlds import amounts, built, drawn, measure, picture, rect, rows, settle, unexpected

both = pytest.mark.parametrize("gas", ["swap", "lift"])
CLOUD = {"op": "circle", "material": "gas", "at": [64, 80], "radius": 12}


def ticks_to_flatten(gas):
    timeline = built((300, 200), rect("gas", 100, 100, 100, 50), gas=gas)
    while amounts(timeline, "gas")[18:].any():
        timeline.seek(timeline.tick + 10)
    return timeline.tick


@pytest.mark.parametrize(("gas", "speed"), [("swap", 1), ("lift", 6)])
def test_a_cloud_rises_as_one_body(gas, speed):
    timeline = built((131, 100), CLOUD, gas=gas)
    start = amounts(timeline, "gas")
    timeline.seek(10)
    assert np.array_equal(amounts(timeline, "gas"), np.roll(start, -10 * speed, axis=0))


@pytest.mark.parametrize("rise", [1, 3, 8])
def test_rise_sets_the_speed(rise):
    timeline = built((131, 100), CLOUD, gas="lift", parameters={"gas.rise": rise}, ticks=5)
    assert measure(timeline, "centre.y", "gas") == 80.5 - 5 * rise


def test_rise_changes_the_demo():
    scene = reader.read(examples.paths()["gas-under-a-lid"], unexpected)
    heights = []
    for rise in (2, 6):
        timeline = scene.overridden({"gas.rise": rise}, unexpected).open()
        timeline.seek(15)
        heights.append(measure(timeline, "centre.y", "gas"))
    assert heights[1] < heights[0] - 10


@both
def test_a_cloud_slides_round_an_obstacle(gas):
    boulder = {"op": "circle", "material": "stone", "at": [64, 45], "radius": 16}
    timeline = settle(built((131, 100), CLOUD, boulder, gas=gas), 1000)
    assert not amounts(timeline, "gas")[6:].any()


@both
def test_a_fast_cloud_does_not_jump_a_thin_shelf(gas):
    timeline = settle(built((131, 100), CLOUD, rect("stone", 0, 40, 131, 1), gas=gas), 1000)
    assert not amounts(timeline, "gas")[:40].any()


@both
def test_an_upturned_cup_keeps_its_gas(gas):
    cup = """
        .......
        .#####.
        .#ggg#.
        .#ggg#.
        .......
    """
    assert picture(settle(drawn(cup, gas=gas), 5)) == rows(cup)


@pytest.mark.parametrize("cloud", [(100, 100, 100, 50), (0, 100, 37, 51)])
def test_lift_comes_to_rest_flat_to_a_row(cloud):
    timeline = settle(built((300, 200), rect("gas", *cloud), gas="lift"), 700)
    assert np.ptp(amounts(timeline, "gas").sum(axis=0)) <= 1


def test_swap_heaps_under_a_ceiling_for_far_longer_than_lift():
    assert ticks_to_flatten("lift") <= 200
    assert ticks_to_flatten("swap") >= 800


@both
@pytest.mark.parametrize("liquid", ["water", "honey", "mercury"])
def test_gas_rises_through_liquid(gas, liquid):
    timeline = built((12, 30), rect(liquid, 0, 10, 12, 20), rect("gas", 3, 26, 6, 4), gas=gas)
    assert measure(settle(timeline, 2000), "volume", "gas", (0, 0, 12, 3)) == 24


@both
def test_gas_rises_through_powder(gas):
    timeline = built((12, 30), rect("sand", 0, 10, 12, 20), rect("gas", 3, 26, 6, 4), gas=gas)
    assert measure(settle(timeline, 500), "volume", "gas", (0, 0, 12, 3)) == 24


@both
def test_gases_layer_by_density(gas):
    order = ["steam", "gas", "smoke", "air", "fog"]
    clouds = [rect(name, 0, 4 * nth, 10, 4) for nth, name in enumerate(reversed(order))]
    timeline = settle(built((10, 20), *clouds, gas=gas), 500)
    assert [measure(timeline, "volume", name, (0, 4 * nth, 10, 4)) for nth, name in enumerate(order)] == [40] * 5


@both
def test_heavy_gas_sinks_and_lies_on_water(gas):
    timeline = built((20, 30), rect("water", 0, 25, 20, 5), rect("fog", 5, 0, 10, 4), gas=gas, liquid="swap")
    assert measure(settle(timeline, 500), "volume", "fog", (0, 22, 20, 3)) == 40


@both
def test_gas_as_dense_as_air_hangs(gas):
    timeline = built((131, 100), CLOUD, gas=gas, materials={"gas": {"density": 0.0012}})
    assert measure(settle(timeline, 1), "centre.y", "gas") == 80.5


def test_gas_that_cannot_flow_sideways_stays_a_column():
    timeline = built((9, 30), rect("gas", 4, 20, 1, 10), gas="lift", materials={"gas": {"flow_distance": 0}})
    assert amounts(settle(timeline, 10), "gas")[:10, 4].all()
