from pathlib import Path

import pytest

from scenes.format import reader, writer
from sim.cells.grid import AMOUNT_SHIFT, FULL
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from sim.rules.settling import STILL_TICKS
from tests.worlds import built, measure, rect, scene, settle, unexpected

QUICK = {"cement": {"settle_ticks": 10}}


@pytest.mark.parametrize(("wet", "dry", "ticks"), [("cement", "concrete", 180), ("mud", "dirt", 1200)])
def test_still_matter_settles_on_time_and_sleeps(wet, dry, ticks):
    timeline = built((70, 3), rect(wet, 0, 0, 70, 3), liquid="swap", powder="classic", ticks=ticks - 1)
    assert volumes(timeline.world) == {wet: 210}
    timeline.step()
    assert volumes(settle(timeline, 1).world) == {dry: 210}


def test_moving_matter_does_not_settle():
    timeline = built((1, 100), rect("cement", 0, 0, 1, 1), liquid="swap", materials=QUICK)
    assert measure(settle(timeline, 120), "centre.y", "concrete") == 99.5


def test_a_move_starts_the_count_again():
    edits = rect("cement", 0, 0, 1, 1), rect("stone", 0, 1, 1, 1), rect("air", 0, 1, 1, 1, tick=8)
    timeline = built((1, 2), *edits, liquid="swap", materials=QUICK, ticks=18)
    assert volumes(timeline.world) == {"cement": 1}
    timeline.step()
    assert volumes(timeline.world) == {"concrete": 1}


@pytest.mark.parametrize("kind", ["static", "powder", "gas"])
def test_any_kind_of_matter_can_settle(kind):
    own = {"stuff": {"kind": kind, "settles_to": "water", "settle_ticks": 5}}
    assert volumes(built((4, 4), rect("stuff", 0, 0, 4, 4), materials=own, ticks=5).world) == {"water": 16}


@pytest.mark.parametrize(("share", "blocks"), [(0.1, 0), (0.6, 10)])
def test_a_part_filled_cell_sets_to_the_nearest_whole(share, blocks):
    timeline = built((10, 1), rect("cement", 0, 0, 10, 1), gravity="none", materials=QUICK)
    timeline.world.cells.matter[:] -= int((1 - share) * FULL) << AMOUNT_SHIFT
    assert measure(settle(timeline, 12), "volume") == blocks


@pytest.mark.parametrize("liquid", [version.id for version in FAMILIES["liquid"].versions])
def test_a_pour_sets_to_a_slab_of_about_its_volume(liquid):
    timeline = settle(built((30, 30), rect("cement", 10, 0, 10, 12), liquid=liquid), 3000)
    assert volumes(timeline.world) == {"concrete": pytest.approx(120, abs=15)}
    assert measure(timeline, "flatness", "concrete") <= 2


def test_the_count_survives_saving():
    original = scene((30, 30), rect("cement", 10, 0, 10, 12), liquid="swap")
    timeline = original.open()
    timeline.seek(150)
    reopened = reader.from_document(writer.to_document(original.at(timeline)), Path(), unexpected).open()
    for each in (timeline, reopened):
        each.seek(215)
    assert 0 < measure(reopened, "volume", "concrete") < 120
    assert world_hash(reopened.world) == world_hash(timeline.world)


def test_a_world_with_nothing_that_settles_keeps_no_counts():
    assert STILL_TICKS not in built((9, 9), rect("water", 0, 0, 3, 3), ticks=5).world.cells.slots
