import numpy as np
import pytest

from tests.worlds import amounts, built, drawn, measure, picture, rect, rows, settle


def after(ticks, text):
    return picture(drawn(text, liquid="pools", ticks=ticks))


def test_a_u_tube_levels_in_one_tick():
    assert after(1, "ww#.. ww#.. ww#.. ww#.. wwwww") == rows("..#.. ..#.. ww#ww ww#ww wwwww")


def test_a_dam_break_levels_in_one_tick():
    timeline = built((300, 120), rect("water", 0, 0, 100, 120), liquid="pools", ticks=1)
    assert (amounts(timeline, "water")[80:] == 1).all()


def test_a_basin_keeps_what_lies_behind_its_sill():
    timeline = built((60, 20), rect("water", 0, 4, 14, 16), rect("stone", 8, 12, 3, 8), liquid="pools")
    assert measure(settle(timeline, 100), "volume", "water", (0, 0, 8, 20)) == 64


def test_the_heaviest_liquid_is_lowest_after_one_tick():
    assert after(1, "hwo ohw woh") == rows("ooo www hhh")


def test_a_chimney_of_water_through_oil_heals():
    healed = after(
        1,
        """
        .....
        oowoo
        oowoo
        oowoo
        oowoo
        oowoo
        wwwww
        """,
    )
    assert healed == rows("..... ooooo ooooo ooooo ooooo wwwww wwwww")


@pytest.mark.parametrize("x", [0, 12])
@pytest.mark.parametrize("size", [1, 4])
def test_a_bubble_rises_a_row_a_tick_and_keeps_its_shape(x, size):
    timeline = built((30, 30), rect("water", 0, 5, 30, 25), rect("air", x, 30 - size, size, size), liquid="pools")
    start = amounts(timeline, "water")[5:]
    for tick in range(1, 20):
        timeline.step()
        assert (amounts(timeline, "water")[5:] == np.roll(start, -tick, axis=0)).all()


def test_a_bubble_pops_at_the_surface():
    timeline = built((8, 20), rect("water", 0, 5, 8, 15), rect("air", 2, 14, 4, 2), liquid="pools")
    assert picture(settle(timeline, 15)) == ["." * 8] * 6 + ["w" * 8] * 14


def test_a_bubble_stays_under_a_sealed_lid():
    timeline = drawn(
        """
        .........
        wwwwwwwww
        ww#####ww
        ww#www#ww
        ww#www#ww
        wwww.wwww
        wwwwwwwww
        """,
        liquid="pools",
    )
    assert picture(settle(timeline, 10))[1:] == rows("wwwwwwwww ww#####ww ww#w.w#ww ww#www#ww wwwwwwwww wwwwwwwww")


@pytest.mark.parametrize("length", [8, 150])
def test_a_bubble_escapes_from_under_an_overhang(length):
    edits = rect("water", 0, 4, 160, 20), rect("stone", 0, 12, length, 2), rect("air", 2, 18, 4, 3)
    timeline = settle(built((160, 24), *edits, liquid="pools"), 100)
    assert measure(timeline, "volume", "air", (0, 5, 160, 19)) == 0


def test_a_full_upturned_bottle_keeps_its_water():
    bottle = ["..###.."] + ["..#w#.."] * 300 + ["ww#w#ww", "wwwwwww"]
    assert after(20, " ".join(bottle)) == bottle


def test_a_drop_falls_a_row_a_tick_in_a_sealed_room():
    assert after(2, "##### #...# #.w.# #...# #...# #...# #####") == rows("##### #...# #...# #...# #.w.# #...# #####")


def test_a_hole_under_the_oil_lets_out_water():
    tank = (
        rect("stone", 0, 20, 32, 2),
        rect("stone", 30, 0, 2, 18),
        rect("oil", 0, 6, 30, 4),
        rect("water", 0, 10, 32, 10, over="air"),
    )
    timeline = built((50, 60), *tank, liquid="pools", ticks=30)
    assert measure(timeline, "volume", "water", (32, 0, 18, 60)) > 30
    assert measure(timeline, "volume", "oil", (32, 0, 18, 60)) == 0


def test_flaw_oil_in_one_arm_comes_up_in_both():
    assert after(1, ".#. o#w o#w www") == rows(".#. o#o w#w www")


def test_flaw_honey_is_as_quick_as_water():
    assert after(1, "h.. h.. h..") == rows("... ... hhh")
