"""`debris=structural`: terrain has strength."""

from pathlib import Path

import numpy as np
import pytest

from scenes.format import reader, writer
from sim.base.units import Region
from sim.edits.painting import Rect
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from sim.measures.structure import greatest_stress
from sim.measures.subject import Subject
from sim.rules.debris.structural.runs import RUNS
from tests.worlds import built, drawn, measure, picture, rect, rows, scene, settle, unexpected

WIDTH = 200


def structure(size, *edits, ticks=1, **keys):
    return built(size, *edits, ticks=ticks, debris="structural", **keys)


def ledge(length, thickness, *edits, material="stone", mirrored=False, **keys):
    wall, x = (WIDTH - 10, WIDTH - 10 - length) if mirrored else (0, 10)
    return structure(
        (WIDTH, 90), rect("bedrock", wall, 0, 10, 90), rect(material, x, 20, length, thickness), *edits, **keys
    )


def longest(thickness, **keys):
    held, broken = 1, WIDTH - 12
    while broken - held > 1:
        length = (held + broken) // 2
        held, broken = (held, length) if ledge(length, thickness, **keys).world.bodies.all() else (length, broken)
    return held


def stress(timeline, region=None, material=None):
    return greatest_stress(timeline.world, Subject(material, region and Region(*region)))


def cave(material, span, roof, pillars):
    """Its pillars are dug out at tick 20."""
    places = [10 + span * (nth + 1) // (pillars + 1) - 2 for nth in range(pillars)]
    edits = [rect(material, 0, 10, span + 20, roof + 50), rect("air", 10, 10 + roof, span, 40)]
    edits += [rect(material, x, 10 + roof, 4, 40) for x in places]
    edits += [rect("air", x, 10 + roof, 4, 40, tick=20) for x in places]
    return scene((span + 20, roof + 60), *edits, debris="structural")


def test_stone_four_cells_thick_holds_forty_whichever_way_it_points():
    assert longest(4) == longest(4, mirrored=True) == 40


@pytest.mark.parametrize(("material", "thickness"), [("stone", 4), ("wood", 2), ("earth", 8), ("brick", 1)])
def test_four_times_as_thick_holds_twice_as_long(material, thickness):
    ratio = longest(4 * thickness, material=material) / longest(thickness, material=material)
    assert ratio == pytest.approx(2, rel=0.05)


def test_strength_and_gravity_scale_the_length_by_their_roots():
    assert longest(4, parameters={"debris.strength": 4}) == longest(4, gravity=90) == 80
    assert not ledge(180, 1, gravity="none").world.bodies.all()


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(("length", "thickness"), [(45, 4), (180, 4), (100, 16)])
def test_a_ledge_breaks_at_its_root_and_falls_whole(length, thickness, mirrored):
    timeline = settle(ledge(length, thickness, mirrored=mirrored), 600)
    (body,) = timeline.world.bodies.all()
    assert body.y > 70
    assert measure(timeline, "volume", "stone", (14, 0, WIDTH - 28, 90)) == 0
    assert measure(timeline, "volume", "stone") == length * thickness


def test_a_ledge_breaks_at_a_notch_but_not_at_a_pore():
    notched = ledge(70, 16, rect("air", 30, 20, 2, 13))
    assert measure(notched, "volume", "stone", (10, 20, 20, 16)) == 320
    assert measure(notched, "volume", "stone", (34, 20, 50, 16)) == 0
    assert not ledge(70, 16, rect("air", 12, 27, 2, 2)).world.bodies.all()


@pytest.mark.parametrize(("material", "span", "roof", "pillars"), [("stone", 130, 6, 1), ("earth", 201, 24, 2)])
def test_a_roof_falls_when_its_pillars_go(material, span, roof, pillars):
    timeline = cave(material, span, roof, pillars).open(threads=1)
    timeline.seek(19)
    assert not timeline.world.bodies.all()
    timeline.seek(20)
    expected = volumes(timeline.world)
    blocks = settle(timeline, 900).world.bodies.all()
    assert len(blocks) >= 3
    assert min(block.y for block in blocks) > 10 + roof + 15
    assert measure(timeline, "volume", material, (20, 10, span - 20, roof)) == 0
    assert volumes(timeline.world) == expected


def test_a_thin_cut_through_a_pillar_is_enough():
    edits = rect("stone", 0, 10, 130, 4), rect("stone", 63, 14, 4, 36), rect("air", 63, 30, 4, 1, tick=5)
    assert not structure((130, 50), *edits, ticks=4).world.bodies.all()
    assert structure((130, 50), *edits, ticks=7).world.bodies.all()


def test_a_deep_plug_between_thick_walls_wedges_as_an_arch():
    def plug(depth):
        edits = rect("stone", 0, 5, 60, 85), rect("air", 10, 5 + depth, 40, 30)
        return structure((60, 90), *edits, parameters={"debris.strength": 0.01}).world.bodies.all()

    assert plug(12)
    assert not plug(30)


def test_bedrock_never_fails_nor_does_a_floating_island():
    assert not ledge(180, 1, rect("sand", 100, 0, 80, 20), material="bedrock", ticks=20).world.bodies.all()
    heap_under_one_end = rect("sand", 0, 12, 30, 28), rect("bedrock", 30, 14, 1, 26)
    island = structure((WIDTH, 40), rect("stone", 20, 10, 170, 2), *heap_under_one_end, ticks=20)
    assert not island.world.bodies.all()
    assert stress(island, material="stone") is None


def test_a_tower_on_sand_stands_and_its_balcony_can_break():
    tower = rect("sand", 0, 50, 120, 10), rect("brick", 10, 10, 24, 40)
    assert not structure((120, 60), *tower, rect("brick", 34, 10, 30, 4)).world.bodies.all()
    assert measure(structure((120, 60), *tower, rect("brick", 34, 10, 60, 4)), "volume", "brick", (38, 0, 80, 50)) == 0


def test_sand_loads_a_ledge_and_water_bears_up_ice():
    assert ledge(34, 4, rect("sand", 14, 10, 28, 10)).world.bodies.all()
    assert ledge(150, 3, material="glacier").world.bodies.all()
    assert not ledge(150, 3, rect("water", 10, 23, WIDTH - 10, 67), material="glacier", ticks=20).world.bodies.all()


def test_a_piece_smaller_than_a_crumb_holds_on():
    text = """
        ..............
        #######.......
        ..............
        ############..
        ..............
        ..............
    """
    timeline = drawn(text, debris="structural", parameters={"debris.strength": 0.01})
    timeline.step()
    assert picture(timeline) == [*rows(text)[:3], "##............", *rows(text)[4:]]


def test_the_overlay_shows_the_stress_of_beam_theory_and_follows_an_edit():
    timeline, overlay = ledge(30, 4), FAMILIES.overlays()["terrain stress"]
    values = overlay.values(timeline.world, Region(5, 19, 40, 3))
    assert np.isnan(values[0, 5:]).all()
    assert (values[:, :5] == 0).all()
    assert values[1, 5:35] == pytest.approx((np.arange(30, 0, -1) / 40.3) ** 2, abs=0.002)
    timeline.add(Rect(material="air", at=(25, 20), size=(20, 4)))
    assert stress(timeline) == pytest.approx(values[1, 5] / 4)


def test_a_still_world_is_not_analysed():
    timeline = ledge(30, 4, ticks=3)
    (runs := timeline.world.core[RUNS])["x"] = -1  # an analysis writes them all anew
    timeline.seek(50)
    assert runs.size
    assert (timeline.world.core[RUNS]["x"] == -1).all()
    timeline.add(Rect(material="stone", at=(40, 20), size=(20, 4)))
    timeline.step()
    assert timeline.world.core[RUNS]["x"][0] >= 0
    assert timeline.world.bodies.all()


@pytest.mark.parametrize("stop", [19, 21, 40])
def test_a_collapse_repeats_after_reopening_and_however_it_is_watched(stop):
    mine = cave("stone", 130, 6, 1)
    straight = mine.open(threads=1)
    straight.seek(stop)
    saved = reader.from_document(writer.to_document(mine.at(straight)), Path(), unexpected).open(threads=1)
    straight.seek(70)
    for _ in saved.seeking(70):
        assert stress(saved) is not None
    assert world_hash(saved.world) == world_hash(straight.world)


@pytest.mark.parametrize("seed", range(4))
def test_ragged_terrain_and_its_mirror_image_break_alike_and_lose_nothing(seed):
    coarse = np.random.default_rng(seed).choice(list("#W.."), (12, 24), p=(0.4, 0.1, 0.25, 0.25))
    coarse[0], left = ".", []
    for cells in (coarse.repeat(3, 0).repeat(5, 1), coarse[:, ::-1].repeat(3, 0).repeat(5, 1)):
        timeline = drawn("\n".join(map("".join, cells)), debris="structural", parameters={"debris.strength": 0.1})
        expected = volumes(timeline.world)
        timeline.step()
        assert timeline.world.bodies.all()
        assert volumes(timeline.world) == expected
        left.append(timeline.world.cells.material.copy())
    assert np.array_equal(left[0], left[1][:, ::-1])
