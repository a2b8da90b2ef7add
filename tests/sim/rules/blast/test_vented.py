"""Blasts in air."""

import pytest

from sim.physics.burning import BURN
from tests.worlds import blast, fronts_until, measure, newest, rect

CAVITY = (80, 70, 30, 20)
ROCK = rect("stone", 0, 30, 200, 90), rect("air", *CAVITY)


@pytest.mark.parametrize("air", ["still", "flow"])
@pytest.mark.parametrize("offset", [-24, 14, 24])
def test_smoke_beside_a_blast_is_pushed_away(air, offset):
    cloud = rect("smoke", 96 + offset, 54, 8, 8)
    timeline = newest(
        (200, 120), cloud, blast(100, 58, 8), gravity="none", air=air, parameters={"blast.smoke": 0}, ticks=30
    )
    assert abs(measure(timeline, "centre.x", "smoke") - 100) >= abs(offset) + 5
    assert measure(timeline, "volume", "smoke") == 64


def test_a_blast_sets_the_air_going():
    assert measure(newest((200, 120), blast(100, 58, 8), ticks=5), "air.x", region=(112, 54, 8, 8)) > 20


@pytest.mark.parametrize(
    "source",
    [
        [blast(95, 80, 8)],
        [
            rect("water", 80, 86, 30, 4, temperature=372),
            rect("heater", 90, 90, 10, 2),
            rect("stone", 90, 90, 10, 2, tick=250),
        ],
    ],
)
def test_digging_releases_a_cavitys_pressure_as_one_front(source):
    timeline = newest((200, 120), *ROCK, *source, rect("air", 93, 30, 4, 45, tick=260), ticks=259)
    assert (pent := measure(timeline, "air.pressure", region=CAVITY)) > 0.5
    (front,) = fronts_until(timeline, 600)
    assert abs(front.at[0] - 95) + abs(front.at[1] - 70) < 20
    assert measure(timeline, "air.pressure", region=CAVITY) < pent / 5


def test_a_blast_in_an_open_pit_leaves_no_pressure():
    timeline = newest(
        (200, 120), *ROCK, rect("air", 93, 30, 4, 45), blast(95, 80, 8), rect("air", 80, 30, 4, 45, tick=200)
    )
    assert len(fronts_until(timeline, 400)) == 1


@pytest.mark.parametrize(("material", "cracks"), [("stone", True), ("glass", True), ("earth", False), ("iron", False)])
def test_it_leaves_smoke_a_scorched_rim_and_cracks_in_brittle_matter(material, cracks):
    ground, charge = rect(material, 0, 40, 160, 80), blast(80, 45, 14)
    plain, vented = (newest((160, 120), ground, charge, blast=name, ticks=30) for name in ("sedov", "vented"))
    lost = measure(plain, "volume", material) - measure(vented, "volume", material)
    assert lost > 10 if cracks else lost == 0
    assert measure(vented, "volume", "smoke") > 50
    assert (vented.world.cells.layer(BURN)[vented.world.cells.kinds(vented.world.cells.region) == 5] > 0).sum() > 30
