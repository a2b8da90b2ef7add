import numpy as np
import pytest

from sim.measures.registry import world_hash
from sim.physics.tissue.queries import vigours
from tests.sim.rules.tissue.dishes import beside, blot, cells_of, context, naive_bump, naive_crowding
from tests.worlds import measure, rect

BLOT = blot("tissue", 64, 64, 12)


def state(timeline):
    return cells_of(timeline) * vigours(timeline.world, timeline.world.cells.region)


@pytest.mark.parametrize(("niche", "tolerance"), [(0.27, 0.072), (0.2, 0.05)])
@pytest.mark.parametrize("tick", [0, 30, 120])
def test_a_tick_is_a_step_of_lenia(tick, niche, tolerance):
    parameters = {"tissue.niche": niche, "tissue.tolerance": tolerance}
    timeline = context(100, BLOT, rect("tissue", 0, 3, 30, 9), tissue="automata", parameters=parameters, ticks=tick)
    before = state(timeline)
    growth = 2 * naive_bump(naive_crowding(before), niche, 2.5 * tolerance) - 1
    expected = np.clip(before + 0.04 * growth, 0, 1) * ((before > 0) | beside(before > 0))
    timeline.step()
    assert state(timeline) == pytest.approx(expected, abs=0.004)
    assert abs(expected - before).max() > 0.03


def test_a_blot_fills_the_room_and_a_speck_fades_away():
    spread = cells_of(context(129, BLOT, tissue="automata", ticks=300))
    assert all(spread[y : y + 20, x : x + 20].any() for y in range(0, 120, 20) for x in range(0, 120, 20))
    speck = context(40, blot("tissue", 20, 20, 3), tissue="automata", ticks=60)
    assert (measure(speck, "volume"), measure(speck, "active")) == (0, 0)


def test_it_has_no_chance_in_it_and_keeps_every_symmetry():
    one, other = (context(129, BLOT, tissue="automata", seed=seed, ticks=150) for seed in (1, 2))
    assert world_hash(one.world) == world_hash(other.world)
    assert np.array_equal(state(one), state(one).T)
    assert np.array_equal(state(one), state(one)[::-1])


def test_a_new_cell_is_of_its_neighbours_material():
    own = {"mould": {"like": "tissue"}}
    timeline = context(129, blot("mould", 64, 64, 12), materials=own, tissue="automata", ticks=80)
    assert measure(timeline, "volume", "mould") == measure(timeline, "volume") > 1_000
