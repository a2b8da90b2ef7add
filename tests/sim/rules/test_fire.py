import pytest

from tests.worlds import built, drawn, measure, picture, rect, rows, settle

STILL = {"fire": "timer", "gravity": "none"}


def after(text, ticks, **keys):
    timeline = drawn(text, **(STILL | keys))
    timeline.seek(ticks)
    return picture(timeline)


def test_a_flame_stays_put_for_forty_ticks():
    flame = "... .f. ..."
    assert after(flame, 39, gravity="down") == rows(flame)
    assert after(flame, 40, gravity="down") == ["..."] * 3


@pytest.mark.parametrize(("fuel", "ticks"), [("wood", 40), ("fuse", 8), ("coal", 300)])
def test_fuel_burns_for_its_own_time(fuel, ticks):
    timeline = built((2, 1), rect("fire", 0, 0, 1, 1), rect(fuel, 1, 0, 1, 1), ticks=ticks, **STILL)
    assert picture(timeline)[0][1] == "f"
    timeline.step()
    assert picture(timeline)[0][1] == "."


@pytest.mark.parametrize("ticks", [1, 2, 3, 4])
def test_a_flame_lights_one_neighbour_a_tick(ticks):
    assert "".join(after(".W. WfW .W.", ticks)).count("f") == 1 + ticks


def test_a_flame_does_not_reach_across_a_corner():
    assert after("W.W .f. W.W", 50) == rows("W.W ... W.W")


@pytest.mark.parametrize("size", [(401, 1), (1, 401)])
def test_fire_spreads_a_cell_a_tick_and_never_as_a_chain(size):
    width, height = size
    timeline = built(size, rect("wood", 0, 0, *size), rect("fire", width // 2, height // 2, 1, 1), **STILL)
    for tick in range(1, 150):
        timeline.step()
        assert measure(timeline, "volume", "wood") == 401 - 2 * tick


@pytest.mark.parametrize("seed", range(6))
def test_water_puts_a_flame_out_before_it_lights_anything(seed):
    assert after(".W. Wfw .W.", 1, seed=seed) == rows(".W. W.. .W.")


def test_a_flame_uses_up_one_cell_of_water():
    assert "".join(after(".w. wfw .w.", 5)).count("w") == 3


def test_what_is_not_flammable_is_left_alone():
    assert after(".s. #fd .h.", 50) == rows(".s. #.d .h.")


def test_every_fuel_catches_equally_fast_and_needs_no_air():
    for fuel in ("coal", "gunpowder"):
        timeline = built((21, 1), rect(fuel, 0, 0, 21, 1), rect("fire", 0, 0, 1, 1), ticks=8, **STILL)
        assert measure(timeline, "volume", fuel) == 12


def test_a_burnt_out_world_sleeps():
    timeline = built((30, 20), rect("oil", 0, 10, 30, 10), rect("fire", 3, 9, 1, 1), fire="timer", liquid="swap")
    assert measure(settle(timeline, 400), "volume") == 0
