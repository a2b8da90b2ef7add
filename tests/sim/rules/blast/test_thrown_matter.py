from pathlib import Path

import msgspec
import numpy as np
import pytest
import zstandard

from scenes.format import reader, writer
from scenes.model import resizing
from scenes.model.scene import Scene
from sim.actors.blasts.state import GRAIN_UNITS
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.painting import Rect
from sim.engine.snapshot import Snapshot
from sim.measures.registry import volumes
from tests.sim.rules.blast.blasting import blast, blasted, circle
from tests.worlds import amounts, measure, rect, settle, unexpected


def in_flight(timeline):
    return timeline.world.blasts.grains


@pytest.mark.parametrize("gravity", ["down", "none", 0.5, 100_000])
@pytest.mark.parametrize("liquid", ["swap", "pressure"])
def test_totals_are_exact_at_every_tick_and_everything_lands(gravity, liquid):
    edits = rect("sand", 0, 50, 120, 30), rect("water", 0, 40, 120, 10), blast(60, 48, 12), blast(70, 60, 9, tick=5)
    timeline, most = blasted((120, 80), *edits, gravity=gravity, liquid=liquid), 0
    while timeline.tick < 9 or in_flight(timeline).size:
        timeline.step()
        most = max(most, in_flight(timeline).size)
        assert volumes(timeline.world) == {"sand": 3600, "water": 1200}
        assert timeline.tick < 1500
    assert most > 100


def test_sand_is_thrown_up_and_out_of_a_crater_evenly_to_both_sides():
    centres = []
    for seed in range(4):
        timeline = blasted((301, 160), rect("sand", 0, 120, 301, 40), blast(150, 122, 14), ticks=20, seed=seed)
        assert in_flight(timeline)["y"].min() < 80 * GRAIN_UNITS
        settle(timeline, within=900)
        assert measure(timeline, "surface", "sand", region=(146, 0, 9, 160)) > 130
        centres.append(measure(timeline, "centre.x", "sand"))
    assert np.mean(centres) == pytest.approx(150.5, abs=0.5)


@pytest.mark.parametrize("material", ["sand", "water"])
def test_nothing_is_thrown_out_of_a_full_diamond_of_diagonal_walls(material):
    y, x = np.indices((70, 100))
    distance = abs(x - 62) + abs(y - 34)
    rows = ["".join(row) for row in np.select([distance < 30, distance == 30], ["m", "#"], ".")]
    diamond = {"op": "grid", "rows": rows, "legend": {"m": material, "#": "bedrock"}}
    timeline = blasted((100, 70), diamond, blast(60, 40, 9), ticks=6, parameters={"blast.wind": 3000})
    assert in_flight(timeline).size > 300
    assert np.array_equal(amounts(settle(timeline, within=900), material), distance < 30)


def test_grains_leave_by_an_open_edge():
    timeline = blasted(
        (40, 40), rect("bedrock", 0, 38, 40, 2), rect("sand", 10, 33, 20, 5), blast(20, 37, 12), edges="open"
    )
    assert measure(settle(timeline, within=600), "volume", "sand") < 50


def test_a_grain_keeps_its_temperature():
    timeline = blasted((80, 60), rect("sand", 20, 50, 40, 10, temperature=500), blast(40, 52, 14), heat="off")
    assert measure(settle(timeline, within=600), "temperature", "sand") == 500


def test_grains_with_no_room_wait_until_there_is_some():
    cave = rect("bedrock", 0, 0, 40, 40), circle("sand", 20, 20, 8), blast(20, 20, 8)
    timeline = blasted((40, 40), *cave, rect("water", 0, 0, 40, 40, over="air", tick=4))
    settle(timeline, within=200)
    assert in_flight(timeline).size
    assert measure(timeline, "volume", "sand") == 197
    timeline.add(Rect(material="air", at=(0, 0), size=(40, 40), over="water"))
    timeline.seek(timeline.tick + 31)
    assert measure(timeline, "volume", "sand", region=(0, 0, 40, 40)) == 197


def with_grain(blasts, **fields):
    grains = blasts.thrown.unpacked()
    for name, value in fields.items():
        grains[name][0] = value
    return {"thrown": msgspec.structs.replace(blasts.thrown, data=zstandard.compress(grains.tobytes()))}


def with_course(blasts, **fields):
    (front,) = blasts.fronts
    return {"fronts": (msgspec.structs.replace(front, course=msgspec.structs.replace(front.course, **fields)),)}


DAMAGE = {
    "grain outside": lambda blasts: with_grain(blasts, x=-1),
    "empty grain": lambda blasts: with_grain(blasts, matter=0),
    "unlisted material": lambda blasts: with_grain(blasts, matter=1 << 24 | 9),
    "unknown material": lambda blasts: {"thrown": msgspec.structs.replace(blasts.thrown, materials=("snad",))},
    "wrong count": lambda blasts: {"thrown": msgspec.structs.replace(blasts.thrown, count=1)},
    "front outside": lambda blasts: with_course(blasts, corner=(50, 0)),
    "front cut short": lambda blasts: with_course(blasts, data=blasts.fronts[0].course.data[:-9]),
    "too many fronts": lambda blasts: {"fronts": with_course(blasts, size=(2000, 2000))["fronts"] * 9},
}


def opened_with(damage):
    state = blasted((60, 60), rect("sand", 0, 40, 60, 20), blast(30, 42, 8), ticks=4).world.saved_actors()
    state = msgspec.structs.replace(state, blasts=msgspec.structs.replace(state.blasts, **damage(state.blasts)))
    document = writer.to_document(Scene(size=(60, 60), start=Snapshot(actors=state)))
    return reader.from_document(document, Path(), unexpected).open()


@pytest.mark.parametrize("damage", DAMAGE)
def test_damaged_saved_blasts_are_refused(damage):
    with pytest.raises(InputError, match=r"\$\.start\.actors\.blasts\."):
        opened_with(DAMAGE[damage])


def test_a_saved_grain_at_any_speed_lands():
    timeline = opened_with(lambda blasts: with_grain(blasts, vx=2**31 - 1, vy=-(2**31)))
    thrown = volumes(timeline.world)["sand"]
    assert measure(settle(timeline, within=900), "volume", "sand", region=(0, 0, 60, 60)) == thrown


def baked_in_mid_blast():
    timeline = blasted((120, 80), rect("sand", 0, 50, 120, 30), blast(60, 52, 12), ticks=6)
    assert timeline.world.blasts.fronts and len(in_flight(timeline)) > 20
    return Scene(size=timeline.size, settings=timeline.world.settings, start=timeline.present())


def test_a_blast_keeps_its_place_on_the_land_when_the_world_grows():
    scene = baked_in_mid_blast()
    before, after = (each.timeline().world.blasts for each in (scene, resizing.resized(scene, Region(-9, -4, 140, 90))))
    assert after.fronts[0].region == before.fronts[0].region.moved(9, 4)
    assert np.array_equal(after.grains["x"], before.grains["x"] + 9 * GRAIN_UNITS)
    assert np.array_equal(after.grains["y"], before.grains["y"] + 4 * GRAIN_UNITS)


@pytest.mark.parametrize("frame", [Region(62, 0, 58, 80), Region(0, 0, 57, 51), Region(0, 0, 1, 1)])
def test_a_world_can_be_cropped_through_a_blast(frame):
    scene = baked_in_mid_blast()
    cropped = reader.from_document(writer.to_document(resizing.resized(scene, frame)), Path(), unexpected).timeline()
    assert len(in_flight(cropped)) < len(in_flight(scene.timeline()))
    sand = volumes(cropped.world).get("sand")
    cropped.seek(300)
    assert not len(in_flight(cropped)) and not cropped.world.blasts.fronts
    assert volumes(cropped.world).get("sand") == sand
