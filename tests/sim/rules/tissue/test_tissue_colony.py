import math

import numpy as np
import pytest

from sim.measures.registry import volumes
from tests.sim.rules.tissue.dishes import blot, cells_of, context
from tests.worlds import measure, rect

CORE = rect("core", 62, 62, 4, 4)


def colony(*edits, ticks=0, gravity="none", seed=0, **parameters):
    parameters = {f"tissue.{name}": value for name, value in parameters.items()}
    return context(128, *edits, tissue="colony", parameters=parameters, gravity=gravity, seed=seed, ticks=ticks)


@pytest.mark.parametrize(("income", "cost"), [(80, 200), (40, 100)])
def test_it_grows_as_its_budget_says(income, cost):
    timeline = colony(CORE, income=income, cost=cost)
    for tick in (cost, 2 * cost, 4 * cost):
        timeline.seek(tick)
        expected = 16 * income * (1 - math.exp(-tick / cost))
        assert measure(timeline, "volume", "tissue") == pytest.approx(expected, rel=0.08)
    assert measure(timeline, "tissue.pieces") == 1


def test_it_never_outgrows_its_income_however_cheap_a_cell_is():
    timeline = colony(CORE, income=10, cost=1)
    for _ in range(100):
        timeline.step()
        assert measure(timeline, "volume", "tissue") <= 160
    assert measure(timeline, "volume", "tissue") == 160


@pytest.mark.parametrize("regrowth", ["timer", "front"])
def test_a_dead_core_stays_dead_and_its_body_starves(regrowth):
    scald = rect("core", 62, 62, 4, 4, tick=200, temperature=340), rect("husk", 50, 50, 28, 28, tick=202, over="husk")
    timeline = context(128, CORE, *scald, tissue="colony", regrowth=regrowth, ticks=201)
    assert volumes(timeline.world)["tissue"] > 600
    while measure(timeline, "active"):
        assert "core" not in volumes(timeline.world)
        assert timeline.tick < 1_200
        timeline.step()
    assert volumes(timeline.world).keys() <= {"husk"}


@pytest.mark.parametrize("reserve", [30, 180])
def test_tissue_without_a_core_lasts_as_long_as_its_reserve(reserve):
    timeline = colony(rect("tissue", 10, 10, 20, 20), reserve=reserve, ticks=reserve // 2)
    assert measure(timeline, "tissue.vigour") == pytest.approx(0.5, abs=0.01)
    timeline.seek(reserve - 1)
    assert measure(timeline, "volume") == 400
    timeline.seek(reserve + 20)
    assert measure(timeline, "volume") < 380


def test_a_limb_that_is_walled_off_starves_and_the_rest_lives():
    wall = {"op": "stroke", "material": "stone", "points": [[70, 44], [110, 84]]}
    timeline = colony(rect("tissue", 50, 60, 70, 8), CORE, wall, cost=60_000, ticks=400)
    assert measure(timeline, "volume", "tissue", (96, 60, 32, 8)) == 0
    assert measure(timeline, "volume", "tissue", (50, 60, 12, 8)) == 96


def test_a_body_that_is_too_large_shrinks_to_fit_its_income():
    timeline = colony(blot("tissue", 64, 64, 20), CORE, income=40, reserve=20, ticks=1_200)
    assert measure(timeline, "volume", "tissue") == pytest.approx(640, rel=0.03)
    assert measure(timeline, "tissue.vigour") > 0.9


def test_branching_turns_a_lump_into_limbs():
    def spread(branching):
        rows, columns = np.nonzero(cells_of(colony(CORE, branching=branching, ticks=300)))
        return rows.var() + columns.var()

    assert spread(50) > 2 * spread(0)


def test_it_grows_against_gravity_and_favours_no_side():
    keys = {"tissue": "colony", "gravity": "down", "parameters": {"tissue.income": 10, "tissue.cost": 10}}
    runs = [context(40, rect("core", 18, 18, 4, 4), **keys, seed=seed, ticks=25) for seed in range(60)]
    assert np.mean([measure(run, "centre.x") for run in runs]) == pytest.approx(20, abs=0.5)
    assert np.mean([measure(run, "centre.y") for run in runs]) < 19.5


def test_a_core_grows_the_material_that_it_names():
    own = {"coral": {"like": "tissue"}, "polyp": {"like": "core", "grows": "coral"}}
    timeline = context(40, rect("polyp", 18, 18, 3, 3), materials=own, tissue="colony", ticks=50)
    assert volumes(timeline.world).keys() == {"polyp", "coral"}
