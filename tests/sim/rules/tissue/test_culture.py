import numpy as np
import pytest

from sim.measures.registry import volumes
from tests.sim.rules.tissue.dishes import beside, blot, cells_of, context, naive_bump, naive_crowding
from tests.worlds import built, measure, rect

BLOT = blot("tissue", 50, 50, 28)


def test_a_solid_blot_forms_pores_inside_one_membrane_at_constant_mass():
    timeline = context(100, BLOT)
    mass = volumes(timeline.world)
    assert measure(timeline, "tissue.pores") == 0
    for _ in range(400):
        timeline.step()
        assert volumes(timeline.world) == mass
    assert measure(timeline, "tissue.pores") >= 10
    assert measure(timeline, "tissue.pieces") == 1


def test_cells_move_up_the_field():
    timeline, gains = context(100, BLOT), []
    for _ in range(20):
        before = cells_of(timeline)
        timeline.step()
        field, after = naive_bump(naive_crowding(before), 0.42, 0.8), cells_of(timeline)
        gains.append(field[after].sum() - field[before].sum())
    assert min(gains) > 0


def test_less_packing_spreads_a_culture_wider():
    def spread(packing):
        rows, columns = np.nonzero(cells_of(context(100, BLOT, parameters={"tissue.packing": packing}, ticks=200)))
        return rows.var() + columns.var()

    assert spread(0.3) > 1.05 * spread(0.45) > 1.1 * spread(0.7)


def test_adhesion_keeps_the_outline_short():
    def outline(adhesion):
        tissue = cells_of(context(100, BLOT, parameters={"tissue.adhesion": adhesion}, ticks=200))
        return np.count_nonzero(tissue & beside(~tissue))

    assert outline(0) > 1.5 * outline(1.4)


def test_it_sinks_faster_under_more_gravity():
    none, some, more = (measure(context(100, BLOT, gravity=g, ticks=200), "centre.y") for g in (0, 360, 1000))
    assert none == pytest.approx(50.5, abs=0.5)
    assert none + 2 < some < more - 2


@pytest.mark.parametrize("divisions", [1, 2])
def test_growth_nearly_spends_its_budget_and_never_passes_it(divisions):
    timeline = context(64, rect("tissue", 27, 27, 10, 10), parameters={"tissue.divisions": divisions}, ticks=1_000)
    assert 0.9 * 100 * 2**divisions <= measure(timeline, "volume", "tissue") <= 100 * 2**divisions


def test_neither_cold_nor_burial_nor_solitude_kills_it():
    edits = rect("stone", 0, 0, 9, 9), rect("tissue", 3, 3, 3, 3), rect("tissue", 30, 30, 1, 1)
    assert volumes(context(40, *edits, ambient=100, ticks=300).world) == {"stone": 72, "tissue": 10}


def test_a_core_is_ignored():
    timeline = context(20, rect("core", 8, 8, 3, 3), gravity="down", ticks=50)
    assert volumes(timeline.world) == {"core": 9}
    assert cells_of(timeline, "core")[8:11, 8:11].all()


def test_it_leaves_by_an_open_edge_and_not_by_a_closed_one():
    edit = rect("tissue", 10, 24, 12, 8)
    assert measure(context(32, edit, gravity=3_000, ticks=300), "volume") == 96
    assert measure(context(32, edit, gravity=3_000, edges="open", ticks=300), "volume") == 0


def test_no_side_is_favoured_and_no_seam_shows():
    """The slab lies across the whole world, so every column should keep as much as any other."""
    centres, columns = [], np.zeros(64)
    for seed in range(12):
        timeline = context(64, blot("tissue", 31.5, 31.5, 18), seed=seed, ticks=100)
        centres.append([measure(timeline, "centre.x"), measure(timeline, "centre.y")])
        slab = built((512, 64), rect("tissue", 0, 16, 512, 32), gravity="none", seed=seed, ticks=40)
        columns += cells_of(slab)[:, 64:448].sum(axis=0).reshape(-1, 64).sum(axis=0)
    assert np.mean(centres, axis=0) == pytest.approx([32, 32], abs=0.2)
    assert np.ptp(columns) / columns.mean() < 0.06
