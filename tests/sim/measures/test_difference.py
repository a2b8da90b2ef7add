import numpy as np
import pytest

from sim.base.units import Region
from sim.cells.layers import ART, TEMPERATURE
from sim.measures.difference import differing, same
from sim.measures.registry import world_hash
from tests.worlds import built, rect

SIZE = (70, 12)
WHOLE = Region(0, 0, *SIZE)


def world(*edits, **keys):
    return built(SIZE, rect("stone", 0, 10, 70, 2), *edits, **keys).world


def places(a, b, region=WHOLE):
    assert same(a, b) == same(b, a) == (world_hash(a) == world_hash(b))
    return [(x + region.x, y + region.y) for y, x in np.argwhere(differing(a, b, region))]


@pytest.mark.parametrize("at", [(0, 0), (69, 11), (64, 3)])
def test_one_changed_cell_is_found(at):
    assert places(world(), world(rect("wood", *at, 1, 1))) == [at]


def test_only_the_region_is_reported():
    assert places(world(), world(rect("wood", 4, 4, 3, 1)), Region(6, 2, 9, 9)) == [(6, 4)]


def test_shades_artwork_and_empty_layers_do_not_count():
    a, b = world(), world()
    b.cells.matter[11] ^= 1 << 8
    b.cells.layer(ART)[11] = 7
    b.cells.layer(TEMPERATURE)
    assert places(a, b) == []
    assert not a.cells.slots


def test_a_layer_that_one_world_lacks_counts():
    a, b = world(), world()
    b.cells.layer(TEMPERATURE)[11, 5] = 99_000
    assert places(a, b) == [(5, 11)]


def test_materials_are_matched_by_name():
    tables = [{name: {"like": "stone"} for name in names} for names in (("slate", "tuff"), ("tuff", "slate"))]
    a, b = (world(rect("slate", 1, 1, 1, 1), materials=table) for table in tables)
    assert places(a, b) == []
    assert places(a, world(rect("tuff", 1, 1, 1, 1), materials=tables[1])) == [(1, 1)]


def test_a_body_that_differs_is_shown_in_both_places():
    a, b = (world({"op": "body", "shape": "box", "size": [1, 1], "at": [x, 4.5]}) for x in (3.5, 8.5))
    assert places(a, b) == [(3, 4), (8, 4)]
    assert places(a, a) == []
