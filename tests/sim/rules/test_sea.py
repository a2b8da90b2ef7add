from pathlib import Path

import pytest

from scenes.format import reader, writer
from sim.edits.settings import Set
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import world_hash
from tests.worlds import built, measure, rect, scene, settle, unexpected

every_liquid = pytest.mark.parametrize("liquid", [version.id for version in FAMILIES["liquid"].versions])
SEA = rect("water", 0, 20, 40, 10)


def level(timeline, region=None):
    return measure(settle(timeline, 3000), "surface", "water", region)


@every_liquid
@pytest.mark.parametrize("edges", [{"left": "open"}, {"right": "open"}, "open"], ids=str)
def test_the_sea_fills_up_to_its_level_and_rests(liquid, edges):
    assert level(built((40, 30), edges=edges, sea_level=20, liquid=liquid)) == pytest.approx(20, abs=0.25)


@every_liquid
def test_water_above_the_sea_leaves(liquid):
    timeline = built((40, 30), rect("water", 0, 5, 40, 25), edges={"left": "open"}, sea_level=20, liquid=liquid)
    assert level(timeline) == pytest.approx(20, abs=0.25)


@every_liquid
def test_the_sea_follows_a_change_of_level_and_can_be_taken_away(liquid):
    timeline = built((40, 30), SEA, edges="open", sea_level=20, liquid=liquid)
    for row in (14, 25):
        timeline.add(Set(key="sea_level", value=row))
        assert level(timeline) == pytest.approx(row, abs=0.25)
    timeline.add(Set(key="sea_level", value=None))
    assert measure(settle(timeline, 500), "volume") == 0


@every_liquid
def test_a_dyke_keeps_the_sea_out(liquid):
    timeline = built((40, 30), rect("stone", 15, 18, 1, 12), edges={"left": "open"}, sea_level=22, liquid=liquid)
    assert level(timeline, (0, 0, 15, 30)) == pytest.approx(22, abs=0.25)
    assert measure(timeline, "volume", "water", (15, 0, 25, 30)) == 0


@pytest.mark.parametrize("keys", [{"edges": "closed", "sea_level": 3}, {"edges": "open", "sea_level": 30}], ids=str)
def test_there_is_no_sea_without_an_open_side_under_its_level(keys):
    assert measure(built((40, 30), ticks=5, **keys), "volume") == 0


@every_liquid
@pytest.mark.parametrize("size", [(1, 1), (9, 7)])
def test_a_sea_above_the_world_drowns_it(liquid, size):
    timeline = settle(built(size, edges="open", sea_level=-5, liquid=liquid), 1000)
    assert measure(timeline, "volume", "air") == 0


def test_sand_sinks_out_through_an_open_sea_bed():
    timeline = settle(built((40, 30), SEA, rect("sand", 15, 0, 6, 6), edges="open", sea_level=20), 3000)
    assert measure(timeline, "volume", "sand") == 0
    assert level(timeline) == pytest.approx(20, abs=0.25)


@every_liquid
def test_a_tide_is_the_same_asleep_rewound_and_reopened(liquid):
    edits = rect("sand", 90, 0, 20, 9), {"op": "set", "tick": 60, "key": "sea_level", "value": 12}
    hashes = set()
    for scheduler in ("active", "full"):
        original = scene((150, 30), *edits, edges={"left": "open"}, sea_level=22, liquid=liquid, scheduler=scheduler)
        timeline = original.open()
        timeline.seek(130)
        reopened = reader.from_document(writer.to_document(original.at(timeline)), Path(), unexpected).open()
        timeline.seek(125)
        for each in (timeline, reopened):
            each.seek(200)
            hashes.add(world_hash(each.world))
    assert len(hashes) == 1


def test_saving_keeps_the_water_that_the_sea_is_made_of():
    assert "water" in writer.to_document(scene((4, 4), edges="open", sea_level=2))["materials"]


def test_tissue_on_the_sea_bed_runs_on_alike_after_a_rewind():
    timeline = built((131, 67), rect("tissue", 4, 64, 120, 3), edges="open", sea_level=33, ticks=170)
    expected = world_hash(timeline.world)
    timeline.seek(121)
    timeline.seek(170)
    assert world_hash(timeline.world) == expected
