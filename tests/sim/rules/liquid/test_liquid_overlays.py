import numpy as np
import pytest

from sim.base.units import Region
from sim.engine import catalogue
from sim.measures.registry import world_hash
from tests.worlds import built, drawn, rect

BOTTLE = """
    .###.....
    .#w#.....
    .#w#.....
    w#w#o#.#.
    wwwww#w#.
"""


def values(timeline, name, region=None):
    return catalogue.FAMILIES.overlays()[name].values(timeline.world, region or timeline.world.cells.region)


def test_pools_tells_apart_liquids_and_bodies_that_do_not_touch():
    pools = values(drawn(BOTTLE), "pools")
    assert pools[1, 2] == pools[3, 0]
    assert len({pools[4, 0], pools[3, 4], pools[4, 6]}) == 3


def test_head_is_negative_in_an_upturned_bottle():
    assert values(drawn(BOTTLE), "head", Region(2, 1, 1, 4)).ravel().tolist() == [-1.5, -0.5, 0.5, 1.5]


def test_amount_adds_up_to_the_volume():
    timeline = built((20, 12), rect("water", 0, 5, 15, 7), liquid="pressure", ticks=20)
    assert np.nansum(values(timeline, "amount")) == 105


@pytest.mark.parametrize("name", ["amount", "pools", "head"])
@pytest.mark.parametrize("version", [version.id for version in catalogue.FAMILIES.family("liquid").versions])
def test_overlay_covers_just_the_liquid_and_changes_nothing(name, version):
    timeline = built((70, 30), rect("water", 5, 5, 15, 20), liquid=version, ticks=12)
    before = world_hash(timeline.world)
    assert np.array_equal(np.isnan(values(timeline, name)), timeline.world.cells.material == 0)
    assert world_hash(timeline.world) == before
