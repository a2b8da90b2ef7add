"""Magnets and iron as bodies."""

import math

import numpy as np
import pytest

from sim.edits.bodies import MoveBody
from sim.edits.painting import Rect
from sim.edits.settings import Set
from sim.rules.magnetics.body_forces import FORCE
from sim.rules.magnetics.field import sources
from tests.sim.rules.magnetics.magnetism import VERSIONS, box, disc
from tests.worlds import built, measure, rect, settle


def ball(name, material, x, y, radius, **rest):
    return {"op": "body", "name": name, "shape": "ball", "material": material, "at": [x, y], "radius": radius, **rest}


def load_on(timeline, name):
    """The force, as a complex number, and the torque."""
    body, table = timeline.world.bodies.get(name), timeline.world.settings.materials
    across, down, round_ = timeline.world.bodies.magnetised[name].pull
    return complex(across, down) * body.mass(table), round_ * body.moment(table)


@pytest.mark.parametrize(("offset", "turn"), [(50, 0), (50j, 0), (35 + 35j, 1.0), (-40 + 30j, 2.5)])
def test_two_round_magnets_pull_and_turn_as_two_dipoles(offset, turn):
    second = ball("b", "magnet right", 100 + offset.real, 100 + offset.imag, 10, angle=turn)
    timeline = built((200, 200), ball("a", "magnet right", 100, 100, 10), second, gravity="none", ticks=1)
    product = FORCE * (100 * math.pi) ** 2 * np.exp(1j * turn) / math.tau
    (force, torque), (reaction, _) = load_on(timeline, "b"), load_on(timeline, "a")
    assert force == pytest.approx(np.conj(-2 * product / offset**3), rel=0.03)
    assert torque == pytest.approx(-(product / offset**2).imag, abs=0.03 * abs(product / offset**2))
    assert reaction == pytest.approx(-force)


def test_an_iron_ball_is_pulled_up_the_gradient_of_the_squared_field():
    edits = disc("magnet right", 40, 40, 25), ball("ball", "iron", 110.5, 40.5, 8)
    timeline = built((140, 81), *edits, gravity="none", ticks=1)
    tesla = measure(timeline, "volume") / math.tau / 70**2
    expected = -FORCE * 2 * (64 * math.pi) * tesla * 2 * tesla / 70
    assert load_on(timeline, "ball")[0] == pytest.approx(expected, rel=0.05)


@pytest.mark.parametrize("version", VERSIONS)
def test_iron_leaps_to_a_magnet_sleeps_there_and_falls_when_it_is_switched_off(version):
    edits = rect("magnet", 20, 0, 20, 30), box("iron", "iron", 30, 39, 6, 6), box("gold", "gold", 50, 39, 6, 6)
    timeline = settle(built((60, 80), *edits, magnetics=version), 300)
    assert measure(timeline, "body.y", body="iron") == pytest.approx(33, abs=0.5)
    assert measure(timeline, "body.y", body="gold") > 76
    timeline.add(Set(key="materials.magnet.magnet_tesla", value=0))
    timeline.seek(timeline.tick + 60)
    assert measure(timeline, "body.y", body="iron") > 70


def test_a_sleeper_wakes_when_a_magnet_is_painted_over_it():
    timeline = settle(built((60, 50), box("iron", "iron", 30, 47, 6, 6)), 100)
    timeline.add(Rect(material="magnet", at=(20, 5), size=(20, 33)))
    timeline.seek(timeline.tick + 40)
    assert measure(timeline, "body.y", body="iron") < 42


def test_like_poles_hold_a_magnet_up_in_a_tube():
    tube = rect("glass", 0, 0, 4, 80), rect("glass", 17, 0, 4, 80), rect("magnet", 4, 60, 13, 20)
    timeline = settle(built((21, 80), *tube, box("float", "magnet down", 10.5, 20, 12, 20)), 900)
    assert 20 < measure(timeline, "body.y", body="float") < 46


@pytest.mark.parametrize("size", [(2, 1), (5, 3), (24, 8)])
def test_a_needle_of_any_size_settles_on_the_field(size):
    poles = rect("magnet right", 0, 0, 30, 120), rect("magnet right", 90, 0, 30, 120)
    needle = box("needle", "magnet right", 60, 60, *size, angle=2.0)
    timeline = built((120, 120), *poles, needle, gravity="none", ticks=150)
    assert abs(math.remainder(measure(timeline, "body.angle", body="needle"), math.tau)) < 0.1


def test_magnets_snap_together_without_moving_their_common_centre():
    pair = box("a", "magnet right", 40, 40, 14, 6), box("b", "magnet right", 68, 47, 14, 6, angle=1)
    a, b = settle(built((110, 90), *pair, gravity="none"), 900).world.bodies.all()
    assert math.dist((a.x, a.y), (b.x, b.y)) < 15
    assert ((a.x + b.x) / 2, (a.y + b.y) / 2) == pytest.approx((54, 43.5), abs=1.5)


def test_sand_bears_a_body_that_a_magnet_pulls_down():
    edits = (
        rect("sand", 0, 30, 60, 10),
        rect("stone", 0, 40, 60, 30),
        rect("magnet", 15, 40, 30, 30),
        box("iron", "iron", 30, 26, 10, 8),
    )
    assert measure(settle(built((60, 70), *edits), 200), "body.y", body="iron") < 26.3


def test_a_held_magnet_is_dragged_with_its_load():
    edits = box("magnet", "magnet", 20, 30, 16, 24, held=True), box("iron", "iron", 20, 46, 6, 6)
    timeline = built((120, 100), *edits, ticks=20)
    for step in range(80):
        timeline.add(MoveBody(body="magnet", toward=(20 + step, 30)))
        timeline.step()
    magnet, iron = settle(timeline, 400).world.bodies.all()
    assert (magnet.x, magnet.y) == pytest.approx((99, 30), abs=0.3)
    assert math.dist((magnet.x, magnet.y), (iron.x, iron.y)) < 18


def test_a_magnet_that_is_cut_loose_is_still_one():
    edits = rect("stone", 28, 0, 4, 10), rect("magnet", 24, 10, 12, 12), rect("air", 0, 4, 60, 6, tick=2)
    timeline = built((60, 70), *edits, ticks=90)
    assert measure(timeline, "field", region=(0, 50, 60, 20)) > 10 * measure(timeline, "field", region=(0, 0, 60, 20))


@pytest.mark.parametrize("iron", [rect("iron", 40, 17, 24, 6), box("rod", "iron", 52, 20, 24, 6, held=True)])
def test_iron_stays_magnetised_only_under_fantasy(iron):
    edits = rect("magnet right", 0, 10, 30, 20), iron, rect("air", 0, 0, 32, 40, tick=10)
    left = {
        version: measure(built((90, 40), *edits, magnetics=version, ticks=30), "field.x", region=(66, 18, 4, 4))
        for version in ("poles", "fantasy")
    }
    assert left["poles"] == 0
    assert left["fantasy"] > 0.02


def test_the_user_is_told_when_there_is_too_much_iron(monkeypatch):
    monkeypatch.setattr(sources, "MOST_BLOCKS", 40)
    lumps = (box("lump", "iron", x, 10, 8, 8) for x in range(30, 90, 12))
    timeline = built((100, 20), rect("magnet", 0, 0, 10, 20), *lumps, ticks=1)
    assert timeline.world.notices == ["Some iron is not magnetised: at most 40 blocks of it are."]
