import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from tests.worlds import amounts, built, drawn, measure, rect, settle, unexpected


def test_a_column_spreads_over_its_floor_in_30_ticks_and_ends_flat():
    timeline = built((13, 10), rect("water", 6, 4, 1, 6), liquid="mass", ticks=30)
    assert amounts(timeline, "water")[-1] == pytest.approx(6 / 13, abs=0.003)
    assert measure(settle(timeline, 30), "flatness", "water") <= 0.003


def test_a_wide_lake_ends_flat():
    timeline = settle(built((200, 30), rect("water", 0, 0, 45, 30), liquid="mass"), 3000)
    assert measure(timeline, "flatness", "water") <= 0.01


def test_each_cell_of_depth_adds_two_percent():
    column = amounts(settle(built((3, 40), rect("water", 0, 0, 3, 40), liquid="mass"), 200), "water")[:, 1]
    assert np.diff(column[column >= 1]) == pytest.approx(0.02, abs=0.001)


def test_flaw_deep_liquid_shrinks():
    timeline = settle(built((2, 100), rect("water", 0, 0, 2, 100), liquid="mass"), 500)
    assert 100 - measure(timeline, "surface", "water") == pytest.approx(62, abs=1)


def test_it_rises_in_a_u_tube():
    timeline = built((20, 50), rect("stone", 6, 0, 8, 45), rect("water", 0, 0, 6, 50), liquid="mass")
    settle(timeline, 2000)
    left, right = (measure(timeline, "surface", "water", (x, 0, 6, 50)) for x in (0, 14))
    assert right < 40
    assert left == pytest.approx(right, abs=0.25)


def test_no_drop_hangs_in_the_air():
    ledges = [rect("stone", 7 * nth, 12 + 5 * nth, 9, 1) for nth in range(5)]
    timeline = settle(built((60, 48), *ledges, rect("water", 0, 0, 12, 10), liquid="mass"), 2000)
    water, stone = amounts(timeline, "water"), amounts(timeline, "stone")
    assert ((water + stone)[1:][water[:-1] > 0] >= 1).all()


@pytest.mark.parametrize("reach", [1, 5, 25])
def test_reach_is_how_far_it_spreads_in_a_tick(reach):
    timeline = built((101, 1), rect("water", 50, 0, 1, 1), liquid="mass", parameters={"liquid.reach": reach}, ticks=1)
    assert np.count_nonzero(amounts(timeline, "water")) == 2 * reach + 1


def test_a_short_reach_holds_the_water_back_in_the_demo():
    demo = reader.read(examples.paths()["terraces"], unexpected)
    centres = []
    for reach in (2, 25):
        timeline = demo.overridden({"liquid.reach": reach}, unexpected).open()
        timeline.seek(400)
        centres.append(measure(timeline, "centre.x", "water"))
    assert centres[0] < centres[1] - 3


def test_flaw_an_upturned_bottle_empties():
    timeline = drawn(
        """
        ....###....
        ....#w#....
        ....#w#....
        ....#w#....
        wwww#w#wwww
        wwwwwwwwwww
        """,
        liquid="mass",
    )
    assert measure(settle(timeline, 2000), "volume", "water", (5, 1, 1, 2)) == 0


def test_flaw_honey_runs_as_fast_as_water():
    honey, water = (
        amounts(built((90, 12), rect(m, 0, 0, 9, 12), liquid="mass", ticks=8), m) for m in ("honey", "water")
    )
    assert (honey == water).all()
