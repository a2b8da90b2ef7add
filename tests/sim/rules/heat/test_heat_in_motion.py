"""Heat in bodies and debris, and from impacts, blasts and the brush."""

from pathlib import Path

import numpy as np
import pytest
import zstandard
from msgspec.structs import replace

from scenes.format import reader, writer
from sim.actors.bodies.body import check_bodies
from sim.actors.bodies.warmth import Warmth
from sim.base.errors import InputError
from sim.edits.heating import Heat
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.worlds import built, measure, rect, scene, unexpected

STILL_AIR = {"air": {"conductivity": 0}}


def box(material, x, y, side=8, **rest):
    return {
        "op": "body",
        "name": "it",
        "shape": "box",
        "size": [side, side],
        "at": [x, y],
        "material": material,
        **rest,
    }


def slab(material, x, y, **rest):
    return {
        "op": "body",
        "name": "it",
        "shape": "sprite",
        "rows": ["#" * 12] * 4,
        "at": [x, y],
        "material": material,
        **rest,
    }


def brush(x, y, radius, kelvin, **rest):
    return {"op": "heat", "points": [[x, y]], "radius": radius, "temperature": kelvin, **rest}


@pytest.mark.parametrize("heat", ["off", "mean"])
def test_debris_takes_its_temperature_out_of_the_grid_and_back(heat):
    edits = rect("bedrock", 0, 10, 8, 2), rect("iron", 8, 10, 20, 4, temperature=700), rect("air", 4, 10, 4, 2, tick=1)
    timeline = built(
        (40, 40), *edits, heat=heat, materials=STILL_AIR, parameters={"debris.return_every": 150}, ticks=20
    )
    assert measure(timeline, "body.temperature", body="debris 1") == 700
    timeline.seek(160)
    assert measure(timeline, "temperature", "iron", (0, 30, 40, 10)) == 700


def test_each_part_of_a_body_that_is_cut_keeps_its_own_heat():
    edits = slab("wood", 20, 10), brush(15, 10, 3, 400, tick=1), rect("air", 19, 0, 2, 20, tick=2)
    timeline = built((40, 20), *edits, heat="off", gravity="none", ticks=3)
    left, right = sorted(timeline.world.bodies.all(), key=lambda body: body.x)
    assert measure(timeline, "body.temperature", body=left.name) > 350
    assert measure(timeline, "body.temperature", body=right.name) == 293


def test_a_hot_box_gives_the_floor_exactly_what_it_loses():
    edits = rect("gold", 0, 18, 20, 2), box("iron", 10, 14, temperature=800)
    timeline = built((20, 20), *edits, materials=STILL_AIR, ticks=600)
    body, floor = measure(timeline, "body.temperature", body="it"), measure(timeline, "temperature", "gold")
    assert 64 * 3.5 * (800 - body) == pytest.approx(40 * 2.5 * (floor - 293), abs=1e-6)
    assert body - floor < 10
    assert timeline.world.bodies.get("it").asleep


def test_a_body_cools_in_air_and_is_then_plain_again():
    timeline = built((20, 20), box("iron", 10, 10, 2, temperature=400), gravity="none", ticks=2)
    while timeline.world.active:
        timeline.step()
    assert timeline.world.bodies.get("it").warmth is None


@pytest.mark.parametrize(("debris", "melts"), [("pixel", True), ("rigid", False)])
def test_a_pixel_body_melts_with_nothing_lost(debris, melts):
    timeline = built(
        (40, 20), slab("ice", 20, 18), debris=debris, ambient=360, liquid="swap", coupling="off", ticks=900
    )
    assert volumes(timeline.world) == {"water" if melts else "ice": 48}


def test_a_harder_impact_heats_both_sides_more():
    def warming(speed, **keys):
        edits = rect("stone", 0, 30, 40, 10), box("iron", 20, 16, velocity=[0, speed])
        timeline = built((40, 40), *edits, gravity="none", ticks=8, **keys)
        return measure(timeline, "body.temperature", body="it") - 293, measure(timeline, "temperature", "stone") - 293

    assert warming(120) == warming(800, heat="off") == warming(800, parameters={"heat.impact": 0}) == (0, 0)
    assert min(warming(450)) > 0
    assert np.divide(warming(900), warming(450)) == pytest.approx(4, rel=0.15)


def blasted(*edits, **keys):
    return built((90, 60), *edits, {"op": "blast", "at": [45, 30], "radius": 10}, gravity="none", **keys)


def test_a_blast_heats_its_crater_once_however_slow_its_front():
    def rim(**parameters):
        timeline = blasted(rect("stone", 0, 0, 90, 60), parameters={"heat.rate": 0.01, **parameters}, ticks=40)
        return measure(timeline, "temperature.max", "stone") - 293

    assert rim() == pytest.approx(150 / 2.1 * 0.6**2, rel=0.25)
    assert rim(**{"blast.sound": 40}) == pytest.approx(rim(), rel=0.05)
    assert rim(**{"blast.heat": 0}) == 0


def test_a_blast_lights_gas_unless_bedrock_shields_it():
    edits = rect("gas", 50, 26, 6, 8), rect("bedrock", 38, 0, 2, 60), rect("gas", 30, 26, 6, 8)
    timeline = blasted(*edits, ticks=200)
    assert measure(timeline, "volume", "gas") == measure(timeline, "volume", "gas", (0, 0, 38, 60)) == 48


def test_the_brush_steps_matter_toward_its_temperature_and_leaves_air():
    timeline = built((9, 9), rect("iron", 0, 4, 9, 5), brush(4, 4, 2, 1000, step=50), brush(4, 6, 0, 100))
    assert [measure(timeline, "temperature", region=(4, y, 1, 1)) for y in (3, 4, 6, 7)] == [293, 343, 100, 293]


def test_heat_that_is_painted_in_build_survives_saving():
    made = scene((20, 20), rect("ice", 2, 2, 9, 9), box("iron", 15, 15, 4, temperature=600))
    timeline = made.open()
    timeline.add(Heat(points=((5, 5),), radius=2, temperature=300))
    timeline.seek(130)
    reopened = reader.from_document(writer.to_document(made.at(timeline, flatten=True)), Path(), unexpected)
    for copy in (reopened.open(), reopened.restarted().open()):
        copy.seek(130)
        assert world_hash(copy.world) == world_hash(timeline.world)


@pytest.mark.parametrize("data", [b"junk", zstandard.compress(bytes(8 * 63))])
def test_a_body_with_damaged_temperatures_is_refused(data):
    body = built((20, 20), box("iron", 10, 10)).world.bodies.get("it")
    with pytest.raises(InputError, match="temperatures are damaged"):
        check_bodies([replace(body, warmth=Warmth(data))])


def test_the_overlay_shows_cells_and_bodies_and_leaves_air_clear():
    world = built(
        (30, 12), rect("lava", 0, 0, 2, 2), rect("stone", 4, 0, 2, 2), box("iron", 20, 6, temperature=600)
    ).world
    values = FAMILIES.overlays()["temperature"].values(world, world.cells.region)
    assert (values[0, 0], values[6, 20], np.count_nonzero(~np.isnan(values))) == (1500, 600, 8 + 64)
