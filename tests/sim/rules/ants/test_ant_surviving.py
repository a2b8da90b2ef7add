import numpy as np
import pytest

from sim.actors.ants.state import CORPSE_TICKS, FATAL_HARM
from sim.measures.registry import volumes
from tests.sim.rules.ants.colonies import GROUND, VERSIONS, ants, field, places
from tests.worlds import built, measure, rect

LEDGE = rect("bedrock", 10, 10, 20, 2)


def test_ants_walk_all_round_a_ledge_and_never_fall_off():
    timeline, visited = built((40, 40), LEDGE, ants(20, 9, 10)), set()
    for _ in range(200):
        timeline.step()
        visited.update(places(timeline))
    assert visited == {(x, y) for x in range(9, 31) for y in range(9, 13) if x in (9, 30) or y in (9, 12)}


def test_an_ant_falls_ever_faster_when_its_hold_goes_and_lands_unhurt():
    timeline = built((40, 80), LEDGE, ants(20, 9, 20), rect("air", 0, 0, 40, 20, tick=10))
    rows = []
    for tick in (10, 20, 30, 120):
        timeline.seek(tick)
        rows.append(sum(y for _, y in places(timeline)) / 20)
    assert 0 < rows[1] - rows[0] < rows[2] - rows[1]
    assert rows[3] == 79


@pytest.mark.parametrize("version", VERSIONS)
@pytest.mark.parametrize("material", ["sand", "food"])
def test_buried_ants_dig_out(version, material):
    timeline = field("bedrock", rect(material, 0, 8, 96, GROUND - 8, tick=5), version=version, ticks=6)
    assert all(y > 20 for _, y in places(timeline))
    timeline.seek(150)
    assert sum(y < 14 for _, y in places(timeline)) == 40


def test_an_ant_shut_in_underground_burrows_out_in_the_end():
    edits = rect("dirt", 0, 20, 30, 20), rect("air", 12, 30, 5, 2), ants(14, 31)
    start_digging = {"op": "use", "tick": 2, "family": "ants", "version": "dig"}
    keys = {"ants": "forage", "powder": "load", "parameters": {"ants.branching": 0, "ants.speed": 60}}
    timeline = built((30, 40), *edits, start_digging, **keys, ticks=1000)
    assert places(timeline)[0][1] >= 30
    timeline.seek(2900)
    assert places(timeline)[0][1] < 28


def test_ants_swim_up_and_paddle_to_the_shore():
    edits = rect("bedrock", 0, 20, 60, 20), rect("water", 15, 20, 30, 16), ants(30, 34, 10)
    timeline = built((60, 40), *edits, ticks=300)
    assert [(y, 15 < x < 44) for x, y in places(timeline)] == [(19, False)] * 10


def test_a_moat_keeps_ants_in():
    edits = rect("bedrock", 0, 20, 60, 20), rect("water", 25, 20, 10, 8), ants(10, 19, 30)
    timeline = built((60, 40), *edits)
    for tick in range(20, 600, 20):
        timeline.seek(tick)
        assert max(x for x, _ in places(timeline)) <= 25


def test_ants_with_no_way_to_air_drown_after_eight_seconds():
    timeline = built((10, 10), rect("water", 0, 0, 10, 10), ants(5, 5, 4), ticks=470)
    assert measure(timeline, "ants") == 4
    timeline.seek(481)
    assert measure(timeline, "ants") == 0
    timeline.seek(490 + CORPSE_TICKS)
    assert not timeline.world.ants.swarm.size
    timeline.seek(timeline.tick + 2)
    assert measure(timeline, "rest_tick") is not None


@pytest.mark.parametrize(
    "danger", [rect("fire", 0, 0, 60, 9) | {"op": "emitter"}, rect("bedrock", 0, 9, 60, 1, temperature=600)]
)
def test_flames_and_hot_ground_kill(danger):
    assert measure(built((60, 10), rect("bedrock", 0, 9, 60, 1), danger, ants(30, 8, 5), ticks=30), "ants") == 0


def test_ants_turn_back_from_hot_ground():
    edits = rect("bedrock", 0, 9, 60, 1), rect("bedrock", 30, 9, 10, 1, temperature=600), ants(10, 8, 30)
    timeline = built((60, 10), *edits, ticks=400)
    assert len(places(timeline)) == 30
    assert max(x for x, _ in places(timeline)) < 30


@pytest.mark.parametrize("blast", ["radial", "sedov"])
def test_a_blast_kills_the_near_throws_the_farther_and_spares_the_far(blast):
    colonies = [ants(x, 59, 5, tick=10) for x in (42, 58, 150)]
    charge = {"op": "blast", "tick": 11, "at": [40, 58], "radius": 10}
    timeline = built((160, 61), rect("bedrock", 0, 60, 160, 1), *colonies, charge, blast=blast, heat="off", ticks=11)
    highest = np.full(15, 59)
    while timeline.tick < 60:
        timeline.step()
        highest = np.minimum(highest, timeline.world.ants.swarm["y"])
    assert (timeline.world.ants.swarm["harm"] > 0).tolist() == [True] * 5 + [False] * 10
    assert (highest[5:] < 59).tolist() == [True] * 5 + [False] * 5


def test_bedrock_shields_ants_from_a_front():
    edits = rect("bedrock", 22, 0, 2, 30), ants(25, 28, 5), {"op": "blast", "tick": 1, "at": [20, 28], "radius": 12}
    assert measure(built((50, 30), *edits, ticks=60), "ants") == 5


def test_the_dead_give_up_their_loads():
    timeline = field("dirt", ticks=400)
    assert measure(timeline, "ants.carrying") > 0
    timeline.world.ants.swarm["harm"] = FATAL_HARM
    timeline.seek(700)
    assert not timeline.world.ants.swarm.size
    assert measure(timeline, "volume", "dirt", (0, 0, 96, 72)) == 96 * 48


def test_a_load_that_is_walled_in_still_counts():
    timeline = field("dirt", rect("iron", 0, 0, 96, 72, tick=400, over="air"), ticks=600)
    assert measure(timeline, "ants") < 5
    assert volumes(timeline.world)["dirt"] == 96 * 48 > measure(timeline, "volume", "dirt", (0, 0, 96, 72))


def test_ants_fall_out_of_an_open_edge_but_do_not_walk_out():
    assert measure(built((9, 9), ants(4, 4, 5), edges="open", ticks=60), "ants") == 0
    assert measure(built((9, 9), ants(4, 4, 5), edges="open", gravity="none", ticks=200), "ants") == 5
