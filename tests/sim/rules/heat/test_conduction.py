import math

import numpy as np
import pytest

from sim.cells.grid import AMOUNT_SHIFT, FULL
from sim.cells.layers import TEMPERATURE
from sim.measures.registry import volumes
from sim.physics.heat import hot_tiles
from sim.physics.heat.temperatures import temperatures
from tests.worlds import built, measure, rect


def kelvins(timeline):
    return temperatures(timeline.world, timeline.world.cells.region)


def energy(timeline):
    """In whole units: tenths of a joule a kelvin, times 256ths of a kelvin."""
    world = timeline.world
    tenths = np.round(world.settings.materials.records["heat_capacity"] * 10)[world.cells.material]
    capacities = np.floor(tenths * world.cells.amounts(world.cells.region) / FULL + 0.5).astype(np.int64)
    return int((capacities * np.round(kelvins(timeline) * 256).astype(np.int64)).sum())


def asleep(timeline, within):
    timeline.recording = False
    timeline.step()
    while timeline.world.active:
        assert timeline.tick < within
        timeline.step()
    return timeline


def blocks(hot="iron", cold="stone", **keys):
    edits = rect("bedrock", 0, 0, 80, 12), rect(hot, 56, 2, 8, 8, temperature=360), rect(cold, 64, 2, 10, 8)
    return built((80, 12), *edits, **keys)


@pytest.mark.parametrize(("hot", "cold"), [("iron", "stone"), ("water", "gold"), ("stone", "stone")])
def test_two_insulated_blocks_meet_at_their_weighted_mean_and_sleep(hot, cold):
    timeline = blocks(hot, cold)
    table, before = timeline.world.settings.materials, energy(timeline)
    mean = np.average([360, 293], weights=[8 * table[hot].heat_capacity, 10 * table[cold].heat_capacity])
    assert abs(kelvins(asleep(timeline, 6000))[2:10, 56:74] - mean).max() < 1
    assert energy(timeline) == before


def test_energy_is_exact_in_a_jumble_of_materials_and_part_filled_cells():
    random, names = np.random.default_rng(2), ("iron", "earth", "brick", "glass", "mercury", "honey", "rubber", "fog")
    edits = [
        rect(
            names[nth % 8],
            int(random.integers(140)),
            int(random.integers(30)),
            9,
            5,
            temperature=random.uniform(9, 3000),
        )
        for nth in range(200)
    ]
    timeline = built((140, 30), rect("concrete", 0, 0, 140, 30), *edits, gravity="none")
    cells, thin = timeline.world.cells, timeline.world.settings.materials.id_of("mercury")
    cells.matter[cells.material == thin] = thin | FULL // 3 << AMOUNT_SHIFT
    before, start = energy(timeline), kelvins(timeline)
    for _ in range(100):
        timeline.step()
        assert energy(timeline) == before
    assert start.min() < kelvins(timeline).min() < kelvins(timeline).max() < start.max()


@pytest.mark.parametrize(("material", "ticks"), [("iron", 400), ("stone", 1500), ("gold", 200)])
@pytest.mark.parametrize("upright", [False, True])
def test_a_bar_follows_the_diffusion_equation(material, ticks, upright):
    size, half = ((2, 160), (2, 80)) if upright else ((160, 2), (80, 2))
    timeline = built(size, rect(material, 0, 0, *size), rect(material, 0, 0, *half, temperature=793), ticks=ticks)
    properties = timeline.world.settings.materials[material]
    width = math.sqrt(4 * properties.conductivity / properties.heat_capacity * ticks)
    expected = [293 + 250 * math.erfc((x + 0.5 - 80) / width) for x in range(160)]
    assert abs(kelvins(timeline).mean(axis=int(upright)) - expected).max() < 0.01 * 500


def test_a_hot_spot_spreads_alike_in_every_direction_across_tiles():
    edits = rect("iron", 0, 0, 128, 48), rect("iron", 61, 21, 6, 6, temperature=1200)
    rise = kelvins(built((128, 48), *edits, ticks=60))[4:44, 44:84] - 293
    for turned in (rise[::-1], rise[:, ::-1], rise.T):
        assert abs(rise - turned).max() < 0.02 * rise.max()


@pytest.mark.parametrize(("start", "ambient"), [(900, 293), (100, 293), (293, 350)])
def test_air_takes_what_it_touches_to_the_ambient(start, ambient):
    timeline = built((9, 9), rect("iron", 3, 3, 2, 2, temperature=start), ambient=ambient, ticks=100)
    left = (measure(timeline, "temperature", "iron") - ambient) / (start - ambient)
    assert left == pytest.approx(math.exp(-100 * 2 * 0.01 / 3.5), rel=0.02)
    assert (kelvins(asleep(timeline, 3000)) == ambient).all()


def test_bedrock_conducts_nothing_even_as_a_diagonal():
    wall = {"op": "stroke", "material": "bedrock", "points": [[0, 0], [19, 19]]}
    edits = rect("iron", 0, 0, 20, 20), rect("iron", 10, 0, 10, 8, temperature=900), wall
    after = kelvins(built((20, 20), *edits, ticks=200))
    assert (after[np.tril_indices(20)] == 293).all()
    assert after[18, 19] > 300


def test_under_off_nothing_spreads_or_melts():
    timeline = built((9, 3), rect("iron", 0, 0, 9, 3), rect("ice", 3, 1, 1, 1, temperature=900), heat="off", ticks=50)
    assert sorted(set(kelvins(timeline).ravel())) == [293, 900]
    assert volumes(timeline.world)["ice"] == 1


def test_max_makes_energy_and_never_cools():
    timeline = built((30, 9), rect("iron", 2, 2, 26, 5), rect("iron", 2, 2, 1, 1, temperature=800), heat="max")
    for _ in range(60):
        before = kelvins(timeline)
        timeline.step()
        assert (kelvins(timeline) >= before).all()
    assert measure(asleep(timeline, 2000), "temperature.min", "iron") == 800


def test_a_heater_gives_heat_without_cooling():
    timeline = asleep(built((6, 1), rect("iron", 0, 0, 6, 1), rect("heater", 0, 0, 1, 1)), 3000)
    assert abs(kelvins(timeline) - 1000).max() < 0.1


def test_a_world_at_the_ambient_allocates_and_visits_nothing(monkeypatch):
    monkeypatch.setattr(hot_tiles, "_find_tiles", None)
    edits = rect("water", 0, 0, 9, 9), rect("sand", 12, 0, 9, 9), rect("wood", 0, 28, 30, 2)
    assert TEMPERATURE not in built((30, 30), *edits, ticks=40).world.cells.slots


def test_cooling_counts_as_active_but_not_as_movement():
    timeline = built((9, 9), rect("iron", 3, 3, 3, 3, temperature=600), ticks=20)
    assert measure(timeline, "active") > 0
    assert measure(timeline, "rest_tick") <= 1


def test_cement_sets_while_it_cools_and_stays_warm():
    timeline = built((6, 6), rect("cement", 0, 2, 6, 4, temperature=360), liquid="swap", ticks=200)
    assert volumes(timeline.world) == {"concrete": 24}
    assert 320 < measure(timeline, "temperature", "concrete") < 359


def test_nothing_conducts_outside_the_schedulers_window():
    edits = rect("iron", 0, 0, 100, 9), rect("iron", 60, 0, 9, 9, temperature=700)
    after = kelvins(built((100, 9), *edits, scheduler="window", parameters={"scheduler.width": 66}, ticks=50))
    assert (after[:, 66:69] == 700).all()
    assert (after[:, 69:] == 293).all()
    assert after[0, 58] > 400


@pytest.mark.parametrize("liquid", ["swap", "pressure"])
def test_hot_water_that_is_poured_into_cold_warms_it(liquid):
    edits = rect("water", 0, 30, 20, 10), rect("water", 5, 0, 10, 10, temperature=353)
    timeline = built((20, 40), *edits, liquid=liquid, materials={"air": {"conductivity": 0}}, ticks=300)
    assert measure(timeline, "temperature", "water") - 293 == pytest.approx(20, rel=0.25)
