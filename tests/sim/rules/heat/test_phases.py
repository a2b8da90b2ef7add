import pytest

from sim.base.errors import InputError
from sim.measures.registry import volumes
from tests.worlds import built, measure, rect, scene


@pytest.mark.parametrize(
    ("before", "kelvin", "after"),
    [
        ("ice", 280, "water"),
        ("snow", 280, "water"),
        ("water", 260, "ice"),
        ("water", 400, "steam"),
        ("steam", 350, "water"),
        ("stone", 1600, "lava"),
        ("lava", 900, "stone"),
        ("sand", 2000, "glass"),
        ("glacier", 900, "glacier"),
    ],
)
def test_matter_that_is_painted_past_its_point_changes_phase(before, kelvin, after):
    timeline = built((4, 4), rect(before, 0, 0, 4, 4, temperature=kelvin), ticks=120)
    assert volumes(timeline.world) == {after: 16}


def test_ice_stays_at_its_melting_point_until_it_has_its_latent_heat():
    timeline = built((3, 3), rect("ice", 1, 1, 1, 1, temperature=273), gravity="none")
    ticks = 150 / (4 * 0.01 * (293 - 273))
    while "ice" in volumes(timeline.world):
        assert measure(timeline, "temperature", "ice") == pytest.approx(273, abs=0.1)
        timeline.step()
    assert timeline.tick == pytest.approx(ticks, rel=0.03)


def test_ice_in_warm_water_ends_where_its_latent_heat_says():
    edits = rect("water", 0, 0, 8, 8, temperature=333), rect("ice", 2, 2, 4, 4)
    timeline = built((8, 8), *edits, gravity="none", ticks=600)
    joules = 48 * 4.2 * (333 - 273) - 16 * (1.9 * 20 + 150)
    assert volumes(timeline.world) == {"water": 64}
    assert measure(timeline, "temperature") == pytest.approx(273 + joules / (64 * 4.2), abs=0.2)


def test_a_pond_freezes_from_the_top_in_a_frost():
    timeline = built((10, 40), rect("water", 0, 6, 10, 34, temperature=274), ambient=150, ticks=700)
    assert measure(timeline, "volume", "ice", (0, 6, 10, 1)) == 10
    assert measure(timeline, "volume", "water", (0, 30, 10, 10)) == 100


def test_ice_lasts_in_a_frost_and_glacier_anywhere():
    assert volumes(built((9, 9), rect("ice", 2, 2, 2, 2), ambient=260, ticks=900).world) == {"ice": 4}
    assert volumes(built((9, 9), rect("glacier", 2, 2, 2, 2), ambient=500, ticks=9).world) == {"glacier": 4}


def test_steam_condenses_under_a_ceiling_and_rains():
    timeline = built((20, 40), rect("steam", 5, 20, 10, 4), ticks=40)
    assert measure(timeline, "centre.y", "steam") < 3
    timeline.seek(1500)
    assert volumes(timeline.world) == {"water": 40}
    assert measure(timeline, "centre.y", "water") > 37


def test_fresh_lava_is_hot_whether_it_is_painted_or_emitted():
    emitter = {"op": "emitter", "material": "lava", "at": [8, 0]}
    timeline = built((12, 30), rect("lava", 0, 0, 2, 2), emitter)
    assert measure(timeline, "temperature", "lava") == 1500
    timeline.seek(4)
    assert 1400 < measure(timeline, "temperature", "lava", (6, 0, 6, 30)) < 1500


def test_lava_and_water_make_stone_and_steam_with_no_reaction():
    edits = rect("lava", 0, 26, 10, 4), rect("water", 0, 10, 10, 16)
    off = {"between": ["lava", "water"], "become": ["lava", "water"], "chance": 0}
    plain, without = (built((10, 30), *edits, reactions=own, ticks=60) for own in ([], [off]))
    assert volumes(plain.world) == volumes(without.world)
    assert volumes(plain.world).keys() == {"lava", "water", "stone", "steam"}


def test_lava_never_sets_in_mid_air():
    timeline = built((3, 200), rect("lava", 1, 0, 1, 1, temperature=500), liquid="swap", ticks=260)
    assert measure(timeline, "volume", "stone", (0, 199, 3, 1)) == 1


def test_a_material_of_ones_own_changes_phase():
    materials = {
        "wax": {"heats_to": "molten wax", "heats_at": 330},
        "molten wax": {"kind": "liquid", "cools_to": "wax", "cools_at": 330, "latent_heat": 20},
    }
    timeline = built((9, 9), rect("wax", 3, 0, 3, 3, temperature=400), materials=materials, liquid="swap", ticks=600)
    assert measure(timeline, "volume", "wax", (0, 6, 9, 3)) == 9


@pytest.mark.parametrize(
    ("materials", "place"),
    [
        ({"water": {"cools_at": 400}}, "water.cools_at"),
        ({"air": {"heats_to": "fire"}}, "air.heats_to"),
        ({"ice": {"heats_to": "watr"}}, "ice.heats_to"),
        ({"iron": {"heat_capacity": 0}}, "iron.heat_capacity"),
    ],
)
def test_thermal_properties_that_make_no_sense_are_refused(materials, place):
    with pytest.raises(InputError, match=place):
        scene((2, 2), materials=materials)
