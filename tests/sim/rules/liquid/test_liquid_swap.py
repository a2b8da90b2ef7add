from itertools import pairwise

import numpy as np
import pytest

from tests.worlds import amounts, built, drawn, measure, picture, rect, rows, settle


def track(timeline, material, ticks):
    """The column of a lone cell, at each tick."""
    columns = []
    for tick in range(ticks):
        timeline.seek(tick)
        columns.append(int(np.argwhere(amounts(timeline, material))[0, 1]))
    return columns


def test_a_cell_goes_down_and_then_diagonally():
    timeline = drawn("#w. #.. ##. ###", liquid="swap", ticks=1)
    assert picture(timeline) == rows("#.. #w. ##. ###")
    timeline.step()
    assert picture(timeline) == rows("#.. #.. ##w ###")


@pytest.mark.parametrize(("material", "distance"), [("water", 4), ("oil", 3), ("lava", 2), ("honey", 1)])
def test_a_cell_runs_its_flow_distance_a_tick_and_keeps_its_direction(material, distance):
    columns = track(built((101, 1), rect(material, 50, 0, 1, 1), liquid="swap"), material, 8)
    assert {after - before for before, after in pairwise(columns)} in ({distance}, {-distance})


def test_a_cell_stops_at_its_second_reversal():
    timeline = built((21, 1), rect("water", 10, 0, 1, 1), liquid="swap")
    columns = track(timeline, "water", 40)
    ends = [column for before, column in pairwise(columns) if column != before and column in (0, 20)]
    assert (sorted(ends), columns[-1], timeline.world.active) == ([0, 20], ends[-1], 0)


def test_105_cells_in_a_basin_20_wide_come_to_rest_and_stay_there():
    timeline = settle(built((20, 30), rect("water", 3, 0, 7, 15), liquid="swap"), 400)
    timeline.seek(timeline.tick + 200)
    assert (measure(timeline, "volume", "water"), measure(timeline, "flatness", "water"), timeline.world.active) == (
        105,
        1,
        0,
    )


def test_a_dam_break_ends_nearly_level():
    assert measure(settle(built((96, 48), rect("water", 0, 0, 32, 48), liquid="swap"), 3_000), "flatness", "water") <= 2


def test_oil_rises_through_water():
    assert picture(settle(drawn("www ooo ooo www", liquid="swap"), 100)) == rows("ooo ooo www www")


def test_flaw_it_does_not_rise_in_a_u_tube():
    tube = rect("stone", 8, 0, 4, 36), rect("water", 0, 4, 8, 36)
    assert measure(settle(built((20, 40), *tube, liquid="swap"), 1_000), "surface", "water", (12, 0, 8, 40)) >= 36
