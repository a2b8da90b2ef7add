"""Fire that needs oxygen."""

import numpy as np
import pytest

from tests.worlds import amounts, body, fronts_until, measure, newest, rect

X, Y = 43, 37
ROOMS = [((40, 30), (20, 6)), ((24, 16), (12, 4)), ((40, 30), (30, 12))]


def burning_room(room, fuel, *edits, material="wood", **keys):
    (width, height), left = room, X + (room[0] - fuel[0]) // 2
    walls = rect("stone", 0, Y + height, 160, 120), rect("stone", X - 4, Y - 4, width + 8, height + 8)
    stack = rect(material, left, Y + height - fuel[1], *fuel), rect("fire", left, Y + height - fuel[1] - 2, fuel[0], 2)
    return newest((160, 120), *walls, rect("air", X, Y, *room), *stack, *edits, **keys)


def door(tick):
    return rect("air", X - 4, Y + 14, 4, 14, tick=tick)


@pytest.mark.parametrize(("room", "fuel"), ROOMS)
def test_a_fire_in_a_sealed_room_goes_out_with_over_half_of_its_fuel_left(room, fuel):
    timeline = burning_room(room, fuel, ticks=900)
    assert measure(timeline, "burning") == measure(timeline, "volume", "fire") == 0
    assert 0.5 < measure(timeline, "volume", "wood") / np.prod(fuel) < 0.98
    assert measure(timeline, "air.oxygen", region=(X, Y, *room)) < 0.5


@pytest.mark.parametrize(("room", "fuel"), ROOMS)
def test_with_two_vents_nine_tenths_burn_and_nothing_flashes_over(room, fuel):
    timeline = burning_room(
        room, fuel, rect("air", X - 4, Y + room[1] - 5, 4, 4), rect("air", X + room[0], Y + 1, 4, 4)
    )
    assert fronts_until(timeline, 2_000) == []
    assert measure(timeline, "volume", "wood") / np.prod(fuel) <= 0.1


@pytest.mark.parametrize(("material", "kelvin"), [("wood", 345), ("leaves", 320), ("coal", 370)])
def test_starved_fuel_smoulders_at_its_own_temperature_and_a_draught_relights_it(material, kelvin):
    timeline = burning_room((24, 16), (24, 8), rect("air", X - 4, Y, 4, 8, tick=1_100), material=material, ticks=1_099)
    assert measure(timeline, "burning") == 0
    assert measure(timeline, "temperature.max", material) == pytest.approx(kelvin, abs=3)
    assert max(timeline.seek(tick) or measure(timeline, "burning") for tick in range(1_100, 1_300, 10)) > 3


@pytest.mark.parametrize("tick", [450, 1_000])
def test_opening_a_hot_starved_room_gives_exactly_one_front(tick):
    timeline = burning_room(*ROOMS[0], door(tick))
    assert fronts_until(timeline, tick) == []
    (front,) = fronts_until(timeline, tick + 900)
    assert X <= front.at[0] < X + 40


def test_opening_a_room_that_has_gone_cold_gives_none():
    timeline = burning_room(*ROOMS[0], door(1_200), parameters={"fire.embers": 60}, ticks=1_199)
    left = measure(timeline, "volume", "wood")
    assert fronts_until(timeline, 1_600) == []
    assert measure(timeline, "volume", "wood") == left
    assert measure(timeline, "air.oxygen", region=(X, Y, 40, 30)) > 0.9


def test_water_puts_embers_out():
    timeline = burning_room(*ROOMS[0], rect("water", X, Y + 16, 40, 14, over="air", tick=600), door(700))
    assert fronts_until(timeline, 1_000) == []
    assert measure(timeline, "burning") == 0


@pytest.mark.parametrize("wind", [20, -60])
@pytest.mark.parametrize("fuel", ["grass", "wood"])
def test_fire_spreads_at_least_twice_as_fast_downwind(wind, fuel):
    ground = rect("stone", 0, 60, 400, 10), rect(fuel, 0, 57, 400, 3), rect("fire", 197, 55, 6, 2, tick=60)
    timeline = newest((400, 70), *ground, wind=wind, ticks=260)
    burnt = np.flatnonzero(amounts(timeline, fuel)[57] == 0)
    upwind, downwind = (200 - burnt.min(), burnt.max() - 200)[:: 1 if wind > 0 else -1]
    assert downwind > 2 * upwind
    assert (measure(timeline, "centre.x", "smoke") - 200) * np.sign(wind) > 20


@pytest.mark.parametrize("fuel", ["oil", "grass", "wood", "sawdust"])
def test_its_own_draught_does_not_hold_back_a_fire_in_the_open(fuel):
    bed = rect("stone", 0, 80, 300, 20), rect(fuel, 0, 74, 300, 6), rect("fire", 150, 70, 10, 4)
    still, flow = (
        1_800 - measure(newest((300, 100), *bed, air=air, ticks=300), "volume", fuel) for air in ("still", "flow")
    )
    assert flow > still / 2 > 100


def test_thick_smoke_rolls_off_a_fire_and_clears_but_painted_smoke_stays():
    pyre = rect("stone", 0, 110, 160, 10), rect("wood", 70, 104, 20, 6), rect("fire", 70, 102, 20, 2)
    made = {
        fire: measure(newest((160, 120), *pyre, fire=fire, ticks=150), "volume", "smoke")
        for fire in ("sustain", "oxygen")
    }
    assert made["oxygen"] > 5 * made["sustain"] > 0
    assert measure(newest((160, 120), *pyre, rect("smoke", 5, 5, 4, 4), ticks=1_200), "volume", "smoke") == 16


@pytest.mark.parametrize("form", ["terrain", "box"])
def test_wood_that_lies_under_lava_chars_away(form):
    wood = rect("wood", 36, 54, 8, 6) if form == "terrain" else body("crate", "box", 40, 57, (8, 6), held=True)
    timeline = newest((80, 70), rect("bedrock", 0, 60, 80, 10), wood, rect("lava", 0, 20, 80, 34), ticks=900)
    assert measure(timeline, "volume", "wood") < 24
    assert all(each.sprite for each in timeline.world.bodies.all())
