"""The versions of fire that work from temperature."""

import numpy as np
import pytest

from sim.edits.painting import Rect
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes
from sim.physics.burning import BURN, LIT
from sim.physics.heat.temperatures import temperatures
from tests.worlds import built, measure, rect, scene

OPEN = {"edges": {"top": "open"}, "debris": "off"}
SLOW = {"materials": {"wood": {"burn_ticks": 600}}, "debris": "off"}


def alight(timeline):
    return timeline.world.cells.layer(BURN) >= LIT


@pytest.mark.parametrize("thickness", [1, 3, 8])
@pytest.mark.parametrize("way", ["across", "up", "down"])
def test_a_dry_beam_lit_at_one_end_burns_to_the_other(way, thickness):
    beam, match, end = {
        "across": ((10, 30, 40, thickness), (9, 30, 1, thickness), (49, 30, 1, thickness)),
        "up": ((20, 10, thickness, 40), (20, 50, thickness, 1), (20, 10, thickness, 1)),
        "down": ((20, 10, thickness, 40), (20, 9, thickness, 1), (20, 49, thickness, 1)),
    }[way]
    timeline = built((60, 60), rect("wood", *beam), rect("fire", *match), **OPEN)
    while not measure(timeline, "burning", "wood", end):
        assert timeline.tick <= 40 / 0.05
        timeline.step()
    assert timeline.tick >= 40 / 0.5
    timeline.seek(timeline.tick + 300)
    assert measure(timeline, "volume", "wood") == 0


def test_fire_leaves_smoke_and_ash_and_then_sleeps():
    timeline = built((40, 40), rect("wood", 5, 25, 30, 3), rect("fire", 5, 28, 30, 1), debris="off", ticks=300)
    assert volumes(timeline.world).keys() == {"smoke", "ash"}
    while timeline.world.active:
        assert timeline.tick < 4000
        timeline.step()


@pytest.mark.parametrize(("kelvin", "lights"), [(480, False), (640, True)])
def test_fuel_lights_from_its_temperature_with_no_flame(kelvin, lights):
    timeline = built((20, 20), rect("wood", 5, 5, 8, 8, temperature=kelvin), ticks=2)
    assert measure(timeline, "burning") == 28 * lights


def test_fuel_needs_air_beside_it():
    edits = rect("bedrock", 0, 0, 12, 12), rect("wood", 2, 2, 8, 8, temperature=900)
    timeline = built((12, 12), *edits, rect("air", 5, 0, 1, 2, tick=50), ticks=49, **OPEN)
    assert (measure(timeline, "burning"), measure(timeline, "volume", "wood")) == (0, 64)
    timeline.seek(52)
    assert measure(timeline, "burning") == 1


def test_the_front_is_thin_and_rough():
    def depths(**parameters):
        edits = rect("wood", 0, 20, 100, 40), rect("wood", 0, 20, 100, 1, temperature=700)
        timeline = built(
            (100, 60), *edits, materials={"wood": {"residue": None}}, parameters=parameters, ticks=300, **OPEN
        )
        assert alight(timeline).sum(axis=0).mean() < 2.5
        return (timeline.world.cells.material == timeline.world.settings.materials.id_of("wood")).argmax(axis=0)

    rough, smooth = depths(), depths(**{"fire.jitter": 0})
    assert rough.min() > 22
    assert rough.std() > max(1.5 * smooth.std(), 0.5)


@pytest.mark.parametrize(("jitter", "together"), [(0, True), (0.12, False)])
def test_jitter_gives_each_cell_an_ignition_point_of_its_own(jitter, together):
    timeline = built((99, 3), rect("wood", 0, 2, 99, 1, temperature=570), parameters={"fire.jitter": jitter}, ticks=1)
    assert measure(timeline, "burning") == (99 if together else pytest.approx(50, abs=15))


def test_self_heating_fades_smoothly_between_380_and_330_kelvin():
    def gain(kelvin):
        chill = {"op": "heat", "tick": 1, "points": [[1, 1]], "temperature": kelvin}
        timeline = built((3, 3), rect("wood", 1, 1, 1, 1, temperature=700), chill, heat="off", ticks=2, **SLOW)
        return measure(timeline, "temperature", "wood") - kelvin, measure(timeline, "burning")

    gains = [gain(kelvin)[0] for kelvin in (335, 345, 355, 365, 380)]
    assert gain(330) == (0, 0)
    assert 0 < gains[0] < 0.02 * gains[-1]
    assert (np.diff(gains) > 0).all()


def doused(fire, **keys):
    edits = (
        rect("wood", 0, 26, 20, 4),
        rect("wood", 0, 26, 20, 1, temperature=700),
        rect("water", 0, 10, 20, 16, tick=30),
    )
    return built((20, 30), *edits, fire=fire, ticks=29, **(SLOW | keys))


def test_water_puts_sustain_out_by_taking_its_heat():
    timeline = doused("sustain")
    assert measure(timeline, "burning") == 20
    timeline.seek(150)
    assert measure(timeline, "burning") == 0
    assert measure(timeline, "temperature.max", "wood") < 480
    assert measure(timeline, "temperature", "water") > 295


def test_enough_cooling_wins_even_in_air():
    for fire, left in (("sustain", 0), ("floor", 20)):
        edits = rect("cooler", 0, 6, 20, 1), rect("wood", 0, 5, 20, 1, temperature=900)
        assert measure(built((20, 8), *edits, fire=fire, ticks=200, **SLOW), "burning") == left


def test_under_floor_burning_matter_stays_over_505_kelvin_under_water():
    timeline = doused("floor")
    for _ in range(120):
        timeline.step()
        lit = alight(timeline)
        assert lit.sum() >= 20
        assert temperatures(timeline.world, timeline.world.cells.region)[lit].min() >= 505


def test_rain_saves_a_hedge():
    def left(*rain):
        edits = rect("leaves", 0, 34, 120, 4), rect("stone", 0, 38, 120, 2), rect("fire", 0, 32, 4, 2)
        return measure(built((120, 40), *edits, *rain, edges="open", liquid="swap", ticks=700), "volume", "leaves")

    drops = [{"op": "emitter", "tick": 60, "material": "water", "at": [x, 0], "until": 300} for x in range(4, 120, 12)]
    assert left() < 60
    assert left(*drops) > 300


@pytest.mark.parametrize("liquid", ["swap", "mass", "pools", "pressure"])
def test_burning_oil_floats_on(liquid):
    edits = rect("water", 0, 28, 60, 12), rect("oil", 0, 24, 60, 4), rect("fire", 0, 22, 4, 2)
    timeline = built((60, 40), *edits, liquid=liquid, ticks=140, **OPEN)
    assert measure(timeline, "burning", "oil", (0, 20, 60, 10)) == measure(timeline, "burning") > 15
    timeline.seek(500)
    assert measure(timeline, "volume", "oil") < 24
    assert measure(timeline, "volume", "water") > 600


@pytest.mark.parametrize(("gravity", "rises"), [("down", True), ("none", False)])
def test_free_flame_rises_and_burning_matter_stays(gravity, rises):
    edits = rect("fire", 2, 40, 6, 4), rect("wood", 20, 40, 2, 2, temperature=700)
    timeline = built((30, 50), *edits, gravity=gravity, ticks=15, **OPEN)
    assert (measure(timeline, "centre.y", "fire", (0, 0, 14, 50)) < 36) == rises
    assert measure(timeline, "burning", "wood", (20, 40, 2, 2)) == 4


def test_flames_do_not_cross_a_diagonal_wall():
    wall = {"op": "stroke", "material": "bedrock", "points": [[0, 0], [29, 29]]}
    edits = (
        {"op": "polygon", "material": "gas", "points": [[0, 0], [30, 0], [30, 30]]},
        rect("fire", 0, 20, 18, 10),
        wall,
    )
    timeline = built((30, 30), *edits, ticks=80)
    assert measure(timeline, "volume", "gas") == 29 * 15


@pytest.mark.parametrize("blast", ["sedov", "radial"])
def test_more_gunpowder_makes_a_larger_crater(blast):
    def crater(side):
        edits = rect("stone", 0, 0, 90, 90), rect("gunpowder", 40, 40, side, side), rect("fire", 39, 40, 1, 1)
        timeline = built((90, 90), *edits, blast=blast, ticks=60)
        assert "gunpowder" not in volumes(timeline.world)
        return 90 * 90 - measure(timeline, "volume", "stone")

    assert crater(1) == 2
    for side in (6, 12):
        assert crater(side) == pytest.approx(np.pi * (1.5 * side) ** 2, rel=0.06)


def test_a_burnt_through_beam_falls_as_debris_that_burns_on():
    edits = rect("stone", 0, 10, 6, 4), rect("wood", 6, 10, 50, 4), rect("fire", 8, 7, 4, 10, over="air")
    timeline = built((64, 50), *edits, edges={"top": "open"}, ticks=200)
    assert max(body.y for body in timeline.world.bodies.all()) > 40
    assert measure(timeline, "volume", "wood") > 60
    timeline.seek(900)
    assert measure(timeline, "volume", "wood") < 20


@pytest.mark.parametrize(("debris", "burns"), [("pixel", True), ("rigid", False)])
def test_a_pixel_body_carries_its_fire_with_it(debris, burns):
    log = {"op": "body", "shape": "sprite", "rows": ["#" * 20] * 4, "at": [20, 20], "velocity": [40, 0]}
    timeline = built((300, 40), log, rect("fire", 8, 14, 14, 12), debris=debris, gravity="none", ticks=330)
    assert measure(timeline, "volume", "wood") == (0 if burns else 80)


def test_painting_an_explosive_under_timer_offers_sustain():
    advise, keg = FAMILIES["fire"].advise, Rect(material="gunpowder", at=(0, 0), size=(2, 2))
    assert advise(scene((4, 4), fire="timer").settings, keg)[1:] == ("fire", "sustain")
    assert advise(scene((4, 4)).settings, keg) is None
