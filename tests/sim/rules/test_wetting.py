import math

import numpy as np
import pytest

from editor.worker.repainter import Repainter
from scenes.picture.painter import paint
from sim.edits.painting import Rect
from sim.edits.settings import Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from sim.physics.heat.temperatures import temperatures
from sim.physics.moisture import moisture
from tests.piles import flanks, heights
from tests.worlds import amounts, built, measure, rect, scene, settle

POWDERS = [version.id for version in FAMILIES["powder"].versions]
LIQUIDS = [version.id for version in FAMILIES["liquid"].versions]


def wet(size, *edits, **keys):
    return built(size, *edits, **{"wetting": "capillary"} | keys)


def damp(material, *box, **rest):
    return rect(material, *box, moisture=0.4, **rest)


def bank(material="sand", **keys):
    slope = {"op": "polygon", "material": material, "points": [[50, 40], [95, 10], [110, 10], [110, 40]]}
    return wet((110, 40), slope, rect("water", 0, 24, 110, 16, over="air"), **keys)


def moisture_of(timeline):
    return moisture(timeline.world, timeline.world.cells.region)


def steepness(timeline):
    """The angle of a triangle with the heap's height and foot."""
    profile = heights(timeline)
    return math.degrees(math.atan(2 * profile.max() / np.count_nonzero(profile)))


@pytest.mark.parametrize("liquid", LIQUIDS)
def test_a_bank_soaks_to_a_few_cells_above_the_waterline_and_sleeps_with_no_drop_lost(liquid):
    timeline = bank(liquid=liquid)
    before = volumes(timeline.world)
    settle(timeline, 3000)
    waterline, far_side = measure(timeline, "surface", "water"), moisture_of(timeline)[:, 105]
    assert 2 <= waterline - np.flatnonzero(far_side).min() <= 8
    assert far_side[-1] == 1024
    assert volumes(timeline.world) == before


def test_water_climbs_about_as_far_as_the_rise():
    low, high = (settle(bank(parameters={"wetting.rise": rise}), 3000) for rise in (2, 10))
    low, high = (
        measure(each, "surface", "water") - moisture_of(each)[:, 105].nonzero()[0].min() for each in (low, high)
    )
    assert low < 4
    assert high > 7


@pytest.mark.parametrize("keys", [{"material": "beads"}, {"wetting": "off"}], ids=str)
def test_nothing_soaks_without_pores_or_without_the_rule(keys):
    assert measure(bank(**keys, ticks=100), "moisture") == 0


def test_oil_does_not_soak_in():
    timeline = wet((20, 20), rect("sand", 0, 10, 20, 10), rect("oil", 0, 5, 20, 5), ticks=50)
    assert measure(timeline, "moisture") == 0


def test_the_volume_of_water_includes_moisture_in_a_region_in_the_editor_and_across_toggles():
    timeline, repainter = bank(), Repainter()
    before, inland = volumes(timeline.world), (90, 0, 20, 40)
    for version in ("capillary", "off", "capillary"):
        timeline.add(Use(family="wetting", version=version))
        timeline.seek(timeline.tick + 100)
        repainter.note_changes(timeline.world, changed=True)
        assert repainter.volumes(timeline.world) == volumes(timeline.world) == before
        assert measure(timeline, "volume", "water", (0, 0, 110, 40)) == before["water"]
        assert measure(timeline, "volume", "water", inland) == measure(timeline, "moisture", region=inland) > 0


def test_painted_moisture_is_a_share_of_what_each_grain_can_hold():
    edits = (rect(name, 10 * nth, 0, 10, 10, moisture=0.5) for nth, name in enumerate(("sand", "beads", "stone")))
    timeline = wet((30, 10), *edits)
    assert measure(timeline, "moisture") == measure(timeline, "moisture", "sand") == 100 * 0.25 * 0.5
    assert measure(timeline, "moisture", "beads") == 0


def test_a_thrown_grain_keeps_its_water_also_through_a_rewind():
    blast = {"op": "blast", "tick": 2, "at": [60, 58], "radius": 10}
    timeline = wet((120, 80), damp("sand", 0, 60, 120, 20), blast, heat="off")
    before, in_flight = volumes(timeline.world), 0
    for tick in range(0, 200, 5):
        timeline.seek(tick)
        assert volumes(timeline.world) == before
        assert measure(timeline, "moisture") == before["water"]
        in_flight = max(in_flight, before["water"] - measure(timeline, "moisture", region=(0, 0, 120, 80)))
    assert in_flight > 5
    assert not timeline.world.blasts.grains.size
    expected = world_hash(timeline.world)
    timeline.seek(20)
    timeline.seek(195)
    assert world_hash(timeline.world) == expected


def test_a_grain_that_an_ant_carries_keeps_its_water():
    ants = {"op": "ants", "at": [48, 20], "count": 30}
    timeline = wet((96, 60), damp("dirt", 0, 24, 96, 36), ants, ants="dig", powder="load")
    before, carried = volumes(timeline.world), 0
    for tick in range(0, 400, 20):
        timeline.seek(tick)
        assert volumes(timeline.world) == before
        carried = max(carried, measure(timeline, "ants.carrying"))
    assert carried
    timeline.world.saved_actors().ants.check()


def test_damp_sand_is_darker_and_the_overlay_shows_how_damp():
    dry, soaked = (wet((20, 20), rect("sand", 0, 10, 20, 10, moisture=share)).world for share in (0, 1))
    assert paint(soaked)[10:, :, :3].mean() < 0.8 * paint(dry)[10:, :, :3].mean()
    values = FAMILIES["wetting"].overlays[0].values(soaked, soaked.cells.region)
    assert np.isnan(values[:10]).all()
    assert (values[10:] == 1).all()


@pytest.mark.parametrize("powder", POWDERS)
def test_sand_that_was_watered_in_a_mould_stands_15_degrees_steeper_than_dry(powder):
    def turned_out(depth):
        mould = rect("stone", 59, 10, 32, 50), rect("air", 60, 10, 30, 50), rect("sand", 60, 30, 30, 30)
        lift = rect("air", 0, 0, 150, 60, over="stone", tick=300)
        timeline = wet((150, 60), *mould, rect("water", 60, 30 - depth, 30, depth), lift, powder=powder, ticks=301)
        return steepness(settle(timeline, 2000))

    assert turned_out(5) >= turned_out(0) + 15


def test_a_damp_pour_piles_15_degrees_steeper_than_a_dry_one():
    def poured(share):
        pour = (rect("sand", 59, 0, 3, 1, moisture=share, tick=2 * nth) for nth in range(200))
        return np.mean([angle for angle, _ in flanks(settle(wet((120, 60), *pour, ticks=400), 1000))])

    assert poured(0.4) >= poured(0) + 15


@pytest.mark.parametrize("powder", POWDERS)
@pytest.mark.parametrize(
    "tunnel",
    [
        rect("air", 60, 28, 8, 8),
        rect("air", 50, 30, 30, 4),
        {"op": "circle", "material": "air", "at": [64, 30], "radius": 5},
    ],
    ids=["square", "low", "round"],
)
def test_damp_sand_holds_a_small_tunnel(powder, tunnel):
    timeline = wet((128, 40), damp("sand", 0, 10, 128, 30), tunnel, powder=powder)
    before = amounts(timeline, "sand")
    assert np.array_equal(amounts(settle(timeline, 100), "sand"), before)


@pytest.mark.parametrize(
    "edits",
    [
        [rect("sand", 0, 20, 128, 30), rect("air", 60, 38, 8, 8)],
        [damp("sand", 0, 20, 128, 30), rect("air", 50, 34, 28, 12)],
        [damp("sand", 0, 20, 128, 30), rect("air", 60, 38, 8, 8), rect("water", 0, 4, 128, 16, tick=50)],
    ],
    ids=["dry", "wide", "under a lake"],
)
def test_any_other_tunnel_falls_in(edits):
    assert measure(wet((128, 50), *edits, ticks=600), "volume", "air", (60, 42, 8, 4)) == 0


def test_a_damp_clod_does_not_hang_in_the_air():
    assert measure(settle(wet((60, 60), damp("sand", 20, 5, 12, 12)), 300), "centre.y", "sand") > 50


@pytest.mark.parametrize("powder", POWDERS)
def test_a_damp_tower_slumps_when_it_is_flooded(powder):
    flood = rect("water", 0, 5, 120, 45, over="air", tick=100)
    timeline = wet((120, 50), damp("sand", 53, 20, 14, 30), flood, powder=powder, ticks=99)
    assert heights(timeline).max() == 30
    timeline.seek(101)
    assert steepness(settle(timeline, 3000)) < 50


def test_heat_dries_sand_into_about_as_much_steam():
    timeline = wet((200, 120), rect("sand", 0, 110, 200, 10, moisture=1, temperature=600), heat="off")
    assert measure(timeline, "moisture") == 500
    timeline.step()
    assert measure(timeline, "moisture") == 0
    assert measure(timeline, "volume", "steam") == pytest.approx(500, rel=0.15)


def test_on_a_heater_damp_sand_is_no_hotter_than_boiling_until_it_is_dry():
    timeline = wet((40, 30), rect("heater", 0, 24, 40, 6), damp("sand", 0, 20, 40, 4), edges={"top": "open"}, ticks=30)
    assert temperatures(timeline.world, timeline.world.cells.region)[moisture_of(timeline) > 0].max() <= 373
    timeline.seek(600)
    assert measure(timeline, "moisture") == 0


def test_an_ambient_over_boiling_dries_it_too():
    assert measure(wet((40, 30), damp("sand", 0, 26, 40, 4), ambient=450, ticks=100), "moisture") == 0


def test_damp_fuel_is_slow_to_light():
    def ticks_to_light(share):
        timeline = wet((30, 20), rect("heater", 0, 18, 30, 2), rect("sawdust", 10, 17, 10, 1, moisture=share))
        while not measure(timeline, "burning") and timeline.tick < 600:
            timeline.step()
        return timeline.tick

    assert 5 * ticks_to_light(0) < ticks_to_light(0.4) < 600


@pytest.mark.parametrize(("share", "left"), [(0, 0), (0.4, 200)])
def test_a_flame_sets_off_only_dry_gunpowder(share, left):
    edits = rect("gunpowder", 0, 35, 40, 5, moisture=share), rect("fire", 10, 31, 20, 4)
    assert measure(wet((40, 40), *edits, ticks=300), "volume", "gunpowder") == left


def test_damp_gunpowder_takes_no_part_in_its_neighbours_flash():
    edits = damp("gunpowder", 0, 38, 60, 2), rect("gunpowder", 28, 38, 4, 2, temperature=900)
    assert measure(wet((60, 40), *edits, ticks=300), "volume", "gunpowder") == 112


@pytest.mark.parametrize("powder", POWDERS)
def test_what_holds_depends_neither_on_sleep_nor_on_threads_nor_on_a_rewind(powder):
    edits = [
        damp("sand", 20, 30, 260, 70),
        damp("sand", 150, 0, 9, 30),
        *(rect("air", 40 + 50 * nth, 50 + 9 * nth, 6 + 4 * nth, 8) for nth in range(5)),
        rect("air", 10, 94, 130, 6, tick=30),
        rect("water", 200, 10, 100, 20, over="air", tick=60),
        {"op": "body", "tick": 20, "shape": "box", "size": [9, 9], "at": [100, 10]},
    ]
    active, full = (wet((300, 100), *edits, powder=powder, scheduler=name, ticks=200) for name in ("active", "full"))
    expected = world_hash(full.world)
    assert world_hash(active.world) == expected
    threaded = scene((300, 100), *edits, powder=powder, wetting="capillary").open(threads=3)
    for tick in (200, 130, 200):
        threaded.seek(tick)
    threaded.close()
    assert world_hash(threaded.world) == expected


@pytest.mark.parametrize(
    ("keys", "material", "remedy"),
    [({"wetting": "off"}, "sand", "capillary"), ({"fire": "timer"}, "coal", "sustain"), ({}, "coal", None)],
)
def test_painting_damp_powder_brings_advice_where_it_would_make_no_difference(keys, material, remedy):
    painting = Rect(material=material, at=(0, 0), size=(2, 2), moisture=0.4)
    advice = FAMILIES["wetting"].advise(wet((4, 4), **keys).world.settings, painting)
    assert (advice and advice.version) == remedy
