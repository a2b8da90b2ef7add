from itertools import combinations

import numpy as np
import pytest

from sim.cells.grid import AMOUNT_SHIFT, FULL
from sim.measures.registry import volumes, world_hash
from sim.model.editions import FIRST, built_ins
from sim.rules import reactions
from tests.worlds import built, drawn, measure, picture, rect, rows, scene, settle

WHOLE_CELLS = {"liquid": "swap", "powder": "classic"}


def reaction(a, b, c, d, chance=1):
    return {"between": [a, b], "become": [c, d], "chance": chance}


def pairs(a, b, count=1000, **keys):
    """Many pairs of cells, each pair apart from the rest."""
    pattern = {"op": "grid", "size": [3, 2 * count], "rows": ["ab.", "..."], "legend": {"a": a, "b": b}}
    return built((3, 2 * count), pattern, gravity="none", heat="off", **keys)


def thin(timeline, material, share):
    cells = timeline.world.cells
    number = timeline.world.settings.materials.id_of(material)
    cells.matter[cells.material == number] = number | int(share * FULL) << AMOUNT_SHIFT
    return timeline


@pytest.mark.parametrize(("before", "after"), [("s#", "dW"), ("#s", "Wd"), ("s #", "d W"), ("# s", "W d")])
def test_each_of_a_pair_becomes_its_own_product(before, after):
    timeline = drawn(before, gravity="none", reactions=[reaction("sand", "stone", "dirt", "wood")])
    assert picture(settle(timeline, 2)) == rows(after)


def test_cells_that_meet_at_a_corner_do_not_react():
    timeline = drawn("s. .#", gravity="none", reactions=[reaction("sand", "stone", "air", "air")])
    assert picture(settle(timeline, 1)) == rows("s. .#")


def test_a_reaction_spreads_a_cell_a_tick():
    timeline = drawn("#" * 99 + "W" + "#" * 99, reactions=[reaction("wood", "stone", "wood", "wood")])
    timeline.seek(80)
    assert measure(timeline, "volume", "wood") == 2 * 80


def test_chance_is_the_share_that_reacts_in_a_tick():
    timeline = pairs("sand", "stone", reactions=[reaction("sand", "stone", "air", "stone", 0.2)], ticks=1)
    assert measure(timeline, "volume", "sand") == pytest.approx(800, abs=40)


def test_a_slow_reaction_stays_awake_until_it_is_done():
    timeline = pairs("sand", "stone", 5, reactions=[reaction("sand", "stone", "air", "air", 0.01)])
    assert volumes(settle(timeline, 2000).world) == {}


@pytest.mark.parametrize("edges", ["open", "closed"])
def test_air_reacts_but_the_edge_of_the_world_does_not(edges):
    timeline = drawn("#### ###. ####", edges=edges, reactions=[reaction("air", "stone", "air", "wood")])
    assert picture(settle(timeline, 2)) == rows("###W ##W. ###W")


def test_a_material_can_react_with_itself():
    timeline = drawn("##.#", reactions=[reaction("stone", "stone", "wood", "wood")])
    assert picture(settle(timeline, 2)) == ["WW.#"]


@pytest.mark.parametrize("each", built_ins(FIRST).reactions, ids=lambda each: "+".join(each.between))
def test_a_built_in_reaction_takes_place(each):
    timeline = pairs(*each.between, 200)
    for _ in range(20):
        timeline.step()
        if set(each.become) - {"air"} <= volumes(timeline.world).keys() and all(
            measure(timeline, "volume", name) < 200 for name in each.consumed
        ):
            return
    pytest.fail(f"after 20 ticks there is {volumes(timeline.world)}")


def test_the_everyday_materials_do_not_react_with_each_other():
    inert = ("sand", "dirt", "water", "oil", "napalm", "air", "gas", "stone")
    assert not {frozenset(pair) for pair in combinations(inert, 2)} & {each.pair for each in built_ins(FIRST).reactions}


def test_nothing_consumes_bedrock():
    timeline = pairs("acid", "bedrock", 5, reactions=[reaction("acid", "bedrock", "air", "air")])
    assert volumes(settle(timeline, 1).world) == {"acid": 5, "bedrock": 5}


def test_a_film_eats_only_its_own_volume():
    timeline = settle(thin(pairs("acid", "leaves"), "acid", 0.25), 100)
    assert measure(timeline, "volume", "acid") == 0
    assert measure(timeline, "volume", "leaves") == pytest.approx(750, abs=45)


def test_a_film_of_lava_makes_only_its_own_volume_of_stone():
    timeline = settle(thin(pairs("lava", "water"), "lava", 0.25), 100)
    assert measure(timeline, "volume", "stone") == pytest.approx(250, abs=45)
    assert measure(timeline, "volume", "steam") + measure(timeline, "volume", "water") == 1000


def test_liquid_that_becomes_liquid_keeps_its_amount():
    timeline = thin(pairs("water", "stone", 8, reactions=[reaction("water", "stone", "oil", "stone")]), "water", 0.25)
    assert volumes(settle(timeline, 2).world) == {"oil": 2, "stone": 8}


def test_a_world_without_a_reacting_pair_never_runs_the_kernel(monkeypatch):
    monkeypatch.setattr(reactions, "_react", None)
    timeline = built((20, 20), rect("glass", 0, 15, 20, 5), rect("acid", 5, 0, 5, 5), ticks=30, **WHOLE_CELLS)
    assert measure(timeline, "volume", "acid") == 25


def test_the_outcome_depends_on_neither_sleep_nor_threads_nor_what_was_once_seen():
    names = ("acid", "earth", "salt", "water", "lava", "wood", "ice", "cement", "gas")
    random = np.random.default_rng(1)
    edits = [rect(name, int(random.integers(380)), int(random.integers(60)), 40, 14) for name in names * 6]
    own = [reaction("steam", "smoke", "air", "air", 0.5), reaction("wood", "air", "wood", "leaves", 0.001)]
    results = set()
    for scheduler, threads, seen in (("active", 1, 0), ("full", 3, 0), ("active", 1, 1)):
        timeline = scene((400, 80), *edits, scheduler=scheduler, reactions=own).open(threads)
        timeline.world.cells.grid.seen[: len(timeline.world.settings.materials)] |= seen
        timeline.seek(250)
        timeline.close()
        results.add((world_hash(timeline.world), timeline.world.active))
    assert len(results) == 1
