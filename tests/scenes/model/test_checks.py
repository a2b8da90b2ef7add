import pytest

from scenes.model.checks import run_checks
from tests.worlds import rect, scene


def outcomes(*checks, edits=()):
    loaded = scene((10, 20), rect("sand", 4, 0, 1, 1), *edits, checks=list(checks), powder="classic")
    return run_checks(loaded.open(), loaded.checks)


def test_checks_are_decided_at_their_own_ticks_and_reported_in_order():
    late, early = outcomes({"tick": 9, "measure": "surface", "equals": 9}, {"tick": 2, "measure": "surface", "max": 1})
    assert (late.passed, early.passed, early.value) == (True, False, 2)


def test_an_edit_applies_before_its_tick_is_measured():
    (outcome,) = outcomes(
        {"tick": 5, "measure": "volume", "material": "stone", "equals": 4}, edits=[rect("stone", 0, 0, 2, 2, tick=5)]
    )
    assert outcome.passed


def test_always_fails_at_the_first_tick_that_breaks_it():
    check = {"tick": 15, "measure": "volume", "region": [0, 6, 10, 1], "max": 0}
    once, always = outcomes(check, check | {"always": True})
    assert (once.passed, always.passed, always.tick) == (True, False, 6)


def test_flow_is_the_volume_gained_a_second():
    layers = [rect("stone", 0, 10 + nth, 3, 1, tick=20 * nth + 1) for nth in range(6)]
    (outcome,) = outcomes({"tick": 110, "measure": "flow", "material": "stone", "min": 0}, edits=layers)
    assert outcome.value == 9


@pytest.mark.parametrize(
    "subject",
    [{"measure": "centre.x", "material": "oil"}, {"measure": "body.x", "body": "gone"}, {"measure": "rest_tick"}],
)
def test_a_check_with_nothing_to_measure_fails(subject):
    gone = {"op": "body", "shape": "ball", "at": [2, 9], "radius": 1, "name": "gone"}, {"op": "remove", "body": "gone"}
    (outcome,) = outcomes({"tick": 3, "min": -1e9, **subject}, edits=gone)
    assert not outcome.passed
    assert "nothing to measure" in str(outcome)
