"""Edges and gravity, under every version of each kind of loose matter."""

import pytest

from sim.edits.settings import Set
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import world_hash
from tests.worlds import built, measure, rect, settle

MATERIALS = {"powder": "sand", "liquid": "water", "gas": "gas"}
CASES = [(family, version.id) for family in MATERIALS for version in FAMILIES[family].versions]

every_version = pytest.mark.parametrize(("family", "version"), CASES, ids=["=".join(case) for case in CASES])


def left_after(family, version, edges):
    """How much stays of a block that fills a narrow world from side to side."""
    timeline = built((8, 40), rect(MATERIALS[family], 0, 5, 8, 30), edges=edges, **{family: version})
    return measure(settle(timeline, 3000), "volume")


@every_version
def test_closed_edges_keep_matter_in(family, version):
    assert left_after(family, version, "closed") == 240


@every_version
def test_matter_leaves_by_the_edge_that_it_moves_toward(family, version):
    toward, away = ("top", "bottom") if family == "gas" else ("bottom", "top")
    assert left_after(family, version, {toward: "open"}) == 0
    assert left_after(family, version, {away: "open"}) == 240


@every_version
@pytest.mark.parametrize("side", ["left", "right"])
def test_matter_spills_over_an_open_side(family, version, side):
    assert left_after(family, version, {side: "open"}) <= (60 if family == "powder" else 8)


def test_static_matter_stays_at_an_open_edge():
    assert measure(built((5, 5), rect("stone", 0, 0, 5, 5), edges="open", ticks=5), "volume") == 25


@every_version
def test_opening_an_edge_wakes_what_rests_on_it(family, version):
    timeline = settle(built((8, 8), rect(MATERIALS[family], 0, 0, 8, 8), **{family: version}), 500)
    timeline.add(Set(key="edges", value="open"))
    assert measure(settle(timeline, 500), "volume") == 0


@every_version
def test_without_gravity_nothing_moves_until_it_returns(family, version):
    timeline = built((20, 30), rect(MATERIALS[family], 5, 12, 6, 6), gravity="none", **{family: version})
    start = world_hash(timeline.world)
    assert world_hash(settle(timeline, 1).world) == start
    timeline.add(Set(key="gravity", value="down"))
    assert abs(measure(settle(timeline, 2000), "centre.y") - 15) > 10
