"""Holes that touch their outline at a corner, with another material inside them."""

import numpy as np
import pytest

from sim.cells.geometry.convex import MAX_VERTICES, triangles
from sim.cells.geometry.monotone import convex_cover
from sim.cells.geometry.outlines import edges_of, outlines, signed_area
from tests.sim.cells.geometry.test_outlines import side
from tests.worlds import rows

VERTEX_ON_AN_EDGE = "..#####. .##...#. ##....## #..W...# ###WW..# ..##W### ...#WW#. ....###. ......#."
CORNER_CUT_OFF = "###..... #W#..... #W####.. #W#WWW#. #W##WW## #W#WWWW# #WWWWW## #######."


def values_of(text):
    return np.pad(np.array([[".#W".index(letter) for letter in row] for row in rows(text)], np.uint8), 1)


def grown(mask, steps):
    return np.any([np.roll(mask, step, (0, 1)) for step in steps], axis=0)


def geode(random):
    """A thin shell round a filling of other materials. Some of its corners are missing, so it meets itself there."""
    size, sides = random.integers(8, 16), [(0, 1), (1, 0), (0, -1), (-1, 0)]
    filling = np.zeros((size, size), np.bool_)
    walk = size // 2 + np.cumsum(random.choice(sides, random.integers(4, 50)), axis=0)
    filling[tuple(walk.clip(2, size - 3).T)] = True
    corners = grown(filling, [(1, 1), (1, -1), (-1, 1), (-1, -1)]) & (random.random(filling.shape) < 0.85)
    shell = grown(filling, sides) | corners
    shell |= grown(shell, sides) & (random.random(filling.shape) < random.choice([0, 0.2, 0.5]))
    values = np.where(shell, 1, random.choice([0, 0, 2, 3])).astype(np.uint8)
    values[filling] = 2
    values[filling & (random.random(filling.shape) < random.choice([0, 0.3]))] = random.choice([0, 1, 3])
    return values


def crossings(found):
    edges = np.array([edge for outline in found for ring in outline.rings for edge in edges_of(ring)])
    a, b = edges.transpose(1, 2, 0)
    straddles = side(a[..., None], b[..., None], a) * side(a[..., None], b[..., None], b) < 0
    return np.count_nonzero(straddles & straddles.T)


def assert_covered(found):
    assert not crossings(found)
    for outline in found:
        parts = convex_cover(outline)
        assert sum(map(signed_area, parts)) == outline.area
        assert sum(map(signed_area, triangles(outline))) == pytest.approx(outline.area)
        assert all(3 <= len(part) <= MAX_VERTICES for part in parts)
        assert all(side(*edge, point) >= 0 for part in parts for edge in edges_of(part) for point in part)


def test_a_hole_whose_vertex_lands_on_an_edge_of_the_outline_is_covered_round():
    shell, _ = found = outlines(values_of(VERTEX_ON_AN_EDGE), 1)
    assert (5, 8) in shell.holes[0]
    assert ((7, 10), (3, 6)) in edges_of(shell.outer)
    assert sum(map(signed_area, convex_cover(shell))) == 29.5
    assert_covered(found)


def test_an_outline_does_not_cut_off_the_corner_where_its_hole_touches_it():
    assert_covered(outlines(values_of(CORNER_CUT_OFF), 1.5))


@pytest.mark.parametrize("tolerance", [0, 0.5, 0.75, 1, 1.5, 2, 4, 16])
def test_convex_parts_cover_small_shapes_of_several_materials_that_touch_at_corners(tolerance):
    random = np.random.default_rng(int(tolerance * 4))
    known = [values_of(text) for text in (VERTEX_ON_AN_EDGE, CORNER_CUT_OFF)]
    for values in (np.rot90(each, turns) for shape in known for each in (shape, shape.T) for turns in range(4)):
        assert_covered(outlines(values, tolerance))
        for _ in range(4):
            changed = np.where(random.random(values.shape) < 0.03, random.integers(0, 4, values.shape), values)
            assert_covered(outlines(changed.astype(np.uint8), tolerance))
    for _ in range(80):
        assert_covered(outlines(geode(random), tolerance))
