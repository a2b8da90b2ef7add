import numpy as np
import pytest

from sim.measures.registry import volumes
from tests.sim.rules.tissue.dishes import LEGEND, blot, cells_of, context
from tests.worlds import drawn, measure, picture, rect, rows, settle

FLESH = rect("tissue", 0, 0, 80, 80)


def ambient(kelvin, tick):
    return {"op": "set", "key": "ambient", "value": kelvin, "tick": tick}


@pytest.mark.parametrize("delay", [1, 25])
def test_timer_revives_husk_by_itself_after_its_delay(delay):
    timeline = context(4, rect("husk", 0, 0, 4, 4), regrowth="timer", parameters={"regrowth.delay": delay})
    timeline.seek(delay - 1)
    assert volumes(timeline.world) == {"husk": 16}
    timeline.step()
    assert volumes(timeline.world) == {"tissue": 16}


def test_timer_starts_again_when_husk_is_heated():
    edits = rect("husk", 0, 0, 4, 4), ambient(340, 20), ambient(293, 100)
    timeline = context(4, *edits, regrowth="timer", parameters={"regrowth.delay": 25}, ticks=124)
    assert volumes(timeline.world) == {"husk": 16}
    timeline.step()
    assert volumes(timeline.world) == {"tissue": 16}


def test_a_body_that_is_burnt_right_through_stays_dead_under_front_and_comes_back_under_timer():
    edits = rect("tissue", 5, 5, 10, 10), ambient(340, 10), ambient(293, 20)
    assert volumes(settle(context(20, *edits, regrowth="front", ticks=400), 1).world) == {"husk": 100}
    assert volumes(context(20, *edits, regrowth="timer", ticks=400).world) == {"tissue": 100}


def test_front_moves_a_cell_a_tick_at_most_and_not_past_a_diagonal_wall():
    before = """
        txxx#x
        xxx#xx
        xx#xxx
        x#xxxx
        #xxxxx
    """
    timeline = drawn(before, legend=LEGEND, parameters={"regrowth.chance": 1}, ticks=2)
    assert picture(timeline, LEGEND) == rows("tttx#x ttx#xx tx#xxx x#xxxx #xxxxx")
    timeline.seek(50)
    assert picture(timeline, LEGEND) == rows("tttt#x ttt#xx tt#xxx t#xxxx #xxxxx")


def test_a_wound_closes_from_its_rim():
    timeline = context(80, FLESH, blot("husk", 40, 40, 24), ticks=150)
    distance, husk = np.hypot(*np.indices((80, 80)) - 40), cells_of(timeline, "husk")
    assert husk[distance < 8].all()
    assert not husk[distance > 21].any()
    assert np.argwhere(husk).mean(axis=0) == pytest.approx([40, 40], abs=1.5)


def test_the_time_to_close_goes_as_the_width_of_a_wound_over_the_chance():
    def ticks(radius, chance):
        timeline = context(80, FLESH, blot("husk", 40, 40, radius), parameters={"regrowth.chance": chance})
        while measure(timeline, "volume", "husk") > 0.05 * radius**2:
            timeline.step()
        return timeline.tick

    assert ticks(32, 0.03) / ticks(16, 0.03) == pytest.approx(2, rel=0.2)
    assert ticks(32, 0.015) / ticks(32, 0.03) == pytest.approx(2, rel=0.2)


def test_a_wound_in_a_culture_that_is_free_to_move_closes_too():
    timeline = context(80, blot("tissue", 40, 40, 25), rect("husk", 0, 0, 40, 80, over="tissue"), ticks=900)
    assert measure(timeline, "volume", "husk") == 0


@pytest.mark.parametrize("version", ["timer", "front"])
def test_husk_must_be_a_little_cooler_than_what_kills(version):
    def husk_left(kelvin):
        return measure(drawn("txxt", legend=LEGEND, regrowth=version, ambient=kelvin, ticks=300), "volume", "husk")

    assert (husk_left(324), husk_left(327)) == (0, 2)


def test_tissue_that_is_about_to_die_heals_nothing():
    scald = rect("tissue", 0, 0, 1, 1, temperature=340)
    timeline = drawn("txxx", scald, legend=LEGEND, parameters={"regrowth.chance": 1}, ticks=5)
    assert picture(timeline, LEGEND) == ["xxxx"]
