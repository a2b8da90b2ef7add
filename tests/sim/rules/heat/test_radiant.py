"""Heat that radiates, rises and passes between bodies."""

import numpy as np
import pytest

from sim.physics.heat.temperatures import temperatures
from tests.worlds import amounts, body, measure, newest, rect

INSULATED = {"air": {"conductivity": 0}}


def over_lava(*edits, width=40, **keys):
    pool = rect("bedrock", 0, 60, 100, 20), rect("lava", 50 - width // 2, 60, width, 12)
    return newest((100, 80), *pool, *edits, **keys)


@pytest.mark.parametrize("width", [20, 60])
@pytest.mark.parametrize(("screen", "lights"), [((), True), ((rect("stone", 5, 55, 90, 2),), False)])
def test_wood_over_lava_lights_unless_stone_screens_it(width, screen, lights):
    timeline = over_lava(rect("wood", 40, 49, 20, 3), *screen, width=width, ticks=400)
    assert (measure(timeline, "volume", "wood") < 50) == lights


def test_a_body_is_lit_by_sight_and_gives_shade():
    crate, slab = (
        body("crate", "box", 50, 50, (12, 4), held=True),
        body("slab", "box", 50, 56, (70, 2), "stone", held=True),
    )
    assert not over_lava(crate, ticks=500).world.bodies.all()
    assert measure(over_lava(crate, slab, ticks=500), "body.temperature", body="crate") < 500


@pytest.mark.parametrize(("heat", "rises"), [("mean", False), ("radiant", True)])
def test_hot_water_rises(heat, rises):
    tank = rect("water", 0, 10, 30, 50), rect("water", 0, 50, 30, 10, temperature=360)
    timeline = newest((30, 60), *tank, heat=heat, materials=INSULATED, ticks=60)
    top, bottom = (measure(timeline, "temperature", "water", (0, y, 30, 10)) for y in (10, 50))
    assert (top > bottom + 10) == rises
    assert measure(timeline, "temperature", "water") == pytest.approx(293 + 67 / 5, abs=0.01)


@pytest.mark.parametrize("liquid", ["pressure", "mass", "pools"])
def test_merging_liquid_keeps_its_energy(liquid):
    waters = (
        rect("water", 0, 20, 25, 50, temperature=360),
        rect("water", 60, 40, 40, 30),
        rect("water", 40, 2, 9, 9, temperature=280),
    )
    timeline = newest((100, 70), *waters, liquid=liquid, materials=INSULATED, parameters={"heat.rate": 0.01})

    def mean():
        kelvins = temperatures(timeline.world, timeline.world.cells.region)
        return np.average(kelvins, weights=amounts(timeline, "water"))

    before = mean()
    timeline.seek(400)
    assert mean() == pytest.approx(before, abs=0.02)
    assert 280 <= measure(timeline, "temperature.min", "water") < measure(timeline, "temperature.max", "water") <= 360


FORMS = {
    "box": lambda name, y, kelvin: [body(name, "box", 30, y + 5, (10, 10), "iron", temperature=kelvin)],
    "solid": lambda _, y, kelvin: [
        rect("iron", 25, y, 10, 10, temperature=kelvin),
        {"op": "solid", "at": [25, y], "size": [10, 10]},
    ],
    "terrain": lambda _, y, kelvin: [rect("iron", 25, y, 10, 10, temperature=kelvin)],
}


@pytest.mark.parametrize(("hot", "cold"), [(a, b) for a in FORMS for b in FORMS if b != "terrain" or a == "solid"])
def test_bodies_and_solids_conduct_to_cells_and_to_each_other(hot, cold):
    lower, upper = (FORMS[cold]("cold", 40, 293), FORMS[hot]("hot", 30, 900))
    if hot == "terrain":
        lower, upper = FORMS[hot]("hot", 40, 900), FORMS[cold]("cold", 30, 293)
    timeline = newest((60, 50), *lower, *upper, materials=INSULATED, ticks=900)
    where = (25, 30 if hot == "terrain" else 40, 10, 10)
    read = {
        "box": ("body.temperature", None, None, "cold"),
        "solid": ("solid.temperature", None, where),
        "terrain": ("temperature", "iron", where),
    }
    assert 480 < measure(timeline, *read[cold]) < 600


def test_water_thrown_on_lava_makes_a_cloud_of_steam():
    most = {}
    for heat in ("mean", "radiant"):
        timeline = over_lava(rect("water", 35, 40, 30, 12), heat=heat, width=60)
        most[heat] = max(timeline.seek(tick) or measure(timeline, "volume", "steam") for tick in range(0, 200, 10))
    assert most["radiant"] > max(200, 3 * most["mean"])
