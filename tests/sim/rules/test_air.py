"""Air that flows."""

from dataclasses import replace

import numpy as np
import pytest

from scenes.format import reader, writer
from scenes.model.resizing import resized
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.settings import Set, Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import world_hash
from tests.worlds import blast, body, measure, newest, rect, scene, unexpected

FLOOR = rect("bedrock", 0, 110, 160, 10)


def kettle(wall, x=61, thickness=2):
    """A closed vessel of hot water on a heater, 30 cells wide inside, whose top is at row 70."""
    outside = rect(wall, x - thickness, 70, 30 + 2 * thickness, 40)
    water = rect("water", x, 96, 30, 12, temperature=370)
    return FLOOR, outside, rect("air", x, 70 + thickness, 30, 36), water, rect("heater", x, 108, 30, 2)


def test_outside_air_has_no_pressure_no_speed_and_all_its_oxygen():
    timeline = newest((160, 120), FLOOR, rect("sand", 20, 10, 30, 30), rect("water", 90, 10, 30, 30), ticks=40)
    assert [measure(timeline, f"air.{name}") for name in ("pressure", "speed", "oxygen")] == [0, 0, 1]
    assert timeline.world.air.save() is None
    assert measure(timeline, "air.speed", region=(0, 112, 9, 2)) is None


@pytest.mark.parametrize(("x", "width"), [(70, 12), (53, 4), (40, 40)])
def test_air_over_a_heater_is_warmer_than_air_beside_it(x, width):
    timeline = newest((160, 120), FLOOR, rect("heater", x, 107, width, 3), ticks=300)
    above = measure(timeline, "temperature", region=(x + width // 2 - 2, 75, 4, 4))
    assert above > measure(timeline, "temperature", region=(x + width + 28, 105, 4, 4)) + 20


@pytest.mark.parametrize("x", [64, 69])
def test_a_chimney_draws(x):
    stack = rect("bedrock", x - 2, 20, 12, 90), rect("air", x, 20, 8, 90), rect("air", x - 2, 100, 2, 10)
    speeds = []
    for stove in ([], [rect("heater", x + 6, 90, 2, 20)]):
        timeline = newest((160, 120), FLOOR, *stack, *stove, ticks=300)
        speeds.append(
            (measure(timeline, "air.y", region=(x, 30, 8, 20)), measure(timeline, "air.x", region=(x - 10, 102, 8, 6)))
        )
    assert speeds[0] == (0, 0)
    assert speeds[1][0] < -15
    assert speeds[1][1] > 5


@pytest.mark.parametrize("offset", range(8))
@pytest.mark.parametrize("diagonal", [False, True])
def test_a_wall_of_one_cell_seals_air_wherever_it_lies(offset, diagonal):
    x, y = 40 + offset, 40 + 3 * offset % 8
    corners = [[-20, 0], [0, -20], [20, 0], [0, 20]] if diagonal else [[-15, -15], [15, -15], [15, 15], [-15, 15]]
    wall = {"op": "stroke", "material": "bedrock", "points": [[x + dx, y + dy] for dx, dy in [*corners, corners[0]]]}
    timeline = newest((96, 88), wall, blast(x, y, 5), wind=90, parameters={"blast.smoke": 0}, ticks=150)
    inside, held = (x - 8, y - 8, 16, 16), []
    for tick in (300, 500):
        timeline.seek(tick)
        held.append(measure(timeline, "air.pressure", region=inside))
    assert held[0] > 0.2
    assert held[1] == pytest.approx(held[0], rel=0.01)
    assert measure(timeline, "air.speed", region=inside) < 1


@pytest.mark.parametrize(
    ("fan", "axis", "sign"), [("fan", "y", -1), ("fan down", "y", 1), ("fan left", "x", -1), ("fan right", "x", 1)]
)
def test_a_fan_blows_its_way_and_most_of_the_air_then_sleeps(fan, axis, sign):
    timeline = newest((128, 128), rect(fan, 58, 58, 12, 12), ticks=700)
    ahead = (60 + 24 * sign * (axis == "x"), 60 + 24 * sign * (axis == "y"), 8, 8)
    assert sign * measure(timeline, f"air.{axis}", region=ahead) > 40
    assert timeline.world.active < timeline.world.air.total[0] / 5


@pytest.mark.parametrize("wind", [50, -50])
@pytest.mark.parametrize(("material", "carried"), [("smoke", True), ("steam", True), ("snow", True), ("sand", False)])
def test_wind_carries_what_is_light(wind, material, carried):
    cloud = rect(material, 95, 95, 10, 6, tick=60)
    timeline = newest((200, 240), cloud, wind=wind, heat="off", ticks=85)
    drift = (measure(timeline, "centre.x", material) - 100) * wind / abs(wind)
    assert drift > 4 if carried else abs(drift) < 1
    assert measure(timeline, "volume", material) == 60


def test_air_comes_to_rest_when_the_wind_drops():
    timeline = newest((160, 120), FLOOR, rect("bedrock", 60, 70, 30, 40), wind=80, ticks=100)
    assert measure(timeline, "air.x", region=(0, 10, 160, 20)) == pytest.approx(80, rel=0.1)
    timeline.add(Set(key="wind", value=0))
    timeline.seek(700)
    assert measure(timeline, "air.speed") < 0.05
    assert timeline.world.active == 0


def test_a_kettle_lifts_a_loose_lid():
    highest = {}
    for air in ("still", "flow"):
        timeline = newest(
            (160, 120),
            *kettle("bedrock"),
            rect("air", 61, 70, 30, 2),
            body("lid", "box", 76, 68.5, (38, 3), "stone"),
            air=air,
        )
        highest[air] = min(timeline.seek(tick) or measure(timeline, "body.y", body="lid") for tick in range(0, 400, 2))
    assert highest["still"] > 68.3
    assert highest["flow"] < 67.5


@pytest.mark.parametrize(("wall", "bursts"), [("glass", True), ("bedrock", False)])
@pytest.mark.parametrize("thickness", [1, 3])
def test_boiling_bursts_a_sealed_kettle_of_glass(wall, bursts, thickness):
    timeline = newest((160, 120), *kettle(wall, thickness=thickness))
    whole = measure(timeline, "volume", wall)
    timeline.seek(500)
    assert (measure(timeline, "volume", wall) < whole) == bursts
    pressure = measure(timeline, "air.pressure", region=(61, 75, 30, 10))
    assert pressure < 1 if bursts else pressure > 2


def test_air_that_is_stilled_and_set_flowing_again_starts_calm():
    timeline = newest((160, 120), *kettle("bedrock"), ticks=200)
    timeline.add(Use(family="air", version="still"))
    assert measure(timeline, "air.pressure") == 0
    timeline.seek(210)
    timeline.add(Use(family="air", version="flow"))
    timeline.seek(260)
    assert measure(timeline, "air.pressure", region=(61, 75, 30, 10)) > 0


def stirred_scene():
    edits = (
        *kettle("bedrock"),
        rect("fan right", 5, 60, 2, 12),
        rect("wood", 110, 100, 20, 10),
        rect("fire", 110, 98, 9, 2),
    )
    return scene((157, 117), *edits, rect("snow", 10, 30, 20, 9), catalogue=2, wind=-20, edges={"left": "open"})


def test_moving_air_runs_on_alike_from_a_file_after_a_rewind_and_with_no_sleep(tmp_path):
    original = stirred_scene()
    timeline = original.open()
    timeline.seek(130)
    reopened = reader.from_document(writer.to_document(original.at(timeline)), tmp_path, unexpected).open()
    sleepless = original.open()
    sleepless.add(Use(family="scheduler", version="full"))
    timeline.seek(200)
    expected = world_hash(timeline.world)
    timeline.seek(125)
    for each in (timeline, reopened, sleepless):
        each.seek(200)
        assert world_hash(each.world) == expected


def test_damaged_air_in_a_file_is_refused(tmp_path):
    timeline = (original := stirred_scene()).open()
    timeline.seek(120)
    document = writer.to_document(original.at(timeline))
    document["resume"]["keyframe"]["actors"]["air"]["count"] += 1
    with pytest.raises(InputError, match="the air is damaged"):
        reader.from_document(document, tmp_path, unexpected)


@pytest.mark.parametrize(("frame", "kept"), [(Region(16, 8, 100, 100), True), (Region(3, 0, 100, 117), False)])
def test_a_crop_keeps_the_air_if_it_lines_up_with_its_blocks(frame, kept):
    timeline = (original := stirred_scene()).open()
    timeline.seek(100)
    start = replace(timeline.present(), tick=0)
    cropped = resized(replace(original, start=start, edits=()), frame).open()
    assert (measure(cropped, "air.pressure", region=(61 - frame.x, 75 - frame.y, 20, 10)) > 0) == kept
    cropped.seek(30)


@pytest.mark.parametrize("name", ["airflow", "air pressure", "oxygen"])
def test_an_overlay_shows_only_air_that_is_not_calm(name):
    overlay, region = FAMILIES.overlays()[name], Region(3, 5, 150, 110)
    timeline = stirred_scene().open()
    assert np.isnan(overlay.values(timeline.world, region)).all()
    timeline.seek(100)
    assert np.isfinite(overlay.values(timeline.world, region)).sum() > 50
