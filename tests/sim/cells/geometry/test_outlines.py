from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.cells.geometry.convex import MAX_VERTICES, convex_pieces, slab_triangles, triangles
from sim.cells.geometry.outlines import edges_of, outlines, signed_area
from sim.cells.labelling import label
from tests.worlds import rows

CUTS = [triangles, slab_triangles, convex_pieces]

AWKWARD = {
    "lone cell": "... .#. ...",
    "spur": "..#.. ..#.. ##### #####",
    "corner": "##.. ##.. ..## ..##",
    "ring": "#### #..# #..# ####",
    "ring closed at a corner": "###. #..# #..# ####",
}


def mask_of(text):
    return np.array([[letter == "#" for letter in row] for row in rows(text)])


@st.composite
def noise(draw, values=1):
    """Random cells, from speckle to blobs."""
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    field = random.random((values + 1, draw(st.integers(1, 26)), draw(st.integers(1, 26))))
    for _ in range(draw(st.integers(0, 3))):
        field = sum(np.roll(field, step, axis) for step in (-1, 0, 1) for axis in (1, 2))
    return field.argmax(axis=0).astype(np.uint8)


def side(a, b, c):
    return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])


def coverage(polygons, shape):
    """How many convex polygons hold a point near the middle of each cell."""
    y, x = np.indices(shape) + np.array([0.4871, 0.5313])[:, None, None]
    return sum(np.all([side(a, b, (x, y)) > 0 for a, b in edges_of(ring)], axis=0) * 1 for ring in polygons)


def cross(first, second):
    return side(*first, second[0]) * side(*first, second[1]) < 0 > side(*second, first[0]) * side(*second, first[1])


def within(point, edge):
    return side(*edge, point) == 0 and min(edge) < point < max(edge)


def assert_simple(found):
    for outline in found:
        assert signed_area(outline.outer) > 0
        assert all(signed_area(hole) < 0 for hole in outline.holes)
        for ring in outline.rings:
            assert len(set(ring)) == len(ring)
            assert not any(within(point, edge) for point in ring for edge in edges_of(ring))
    edges = [edge for outline in found for ring in outline.rings for edge in edges_of(ring)]
    assert not any(cross(*pair) for pair in combinations(edges, 2))


@pytest.mark.parametrize("cut", CUTS)
@pytest.mark.parametrize("text", ["#.## ##.# #.#. .###", ".### #.#. ##.# #.##", "###. #.## ##.# .#.#"])
def test_holes_that_touch_are_not_covered(cut, text):
    mask = mask_of(text)
    pieces = [piece for outline in outlines(mask, 0) for piece in cut(outline)]
    assert sum(map(signed_area, pieces)) == 11
    assert (coverage(pieces, mask.shape) == mask).all()


@pytest.mark.parametrize("tolerance", [0, 1, 2])
@pytest.mark.parametrize("name", AWKWARD)
def test_awkward_shapes_stay_simple_and_none_is_dropped(name, tolerance):
    mask = mask_of(AWKWARD[name])
    found = outlines(mask, tolerance)
    assert_simple(found)
    assert len(found) == label(mask, corners=False)[1]
    assert sum(len(outline.holes) for outline in found) == name.startswith("ring")


@given(noise(values=2))
def test_pieces_cover_exactly_the_cells_at_tolerance_0(values):
    found = outlines(values, 0)
    for cut in CUTS:
        for value in (1, 2):
            pieces = [piece for outline in found if outline.value == value for piece in cut(outline)]
            assert sum(map(signed_area, pieces)) == np.count_nonzero(values == value)
            assert (coverage(pieces, values.shape) == (values == value)).all()


@given(noise(values=2), st.sampled_from([0.5, 1, 2, 5]))
def test_simplified_rings_never_cross_and_their_pieces_are_convex(values, tolerance):
    found = outlines(values, tolerance)
    assert_simple(found)
    for outline in found:
        pieces = convex_pieces(outline)
        assert sum(map(signed_area, pieces)) == pytest.approx(outline.area)
        for piece in pieces:
            assert 3 <= len(piece) <= MAX_VERTICES
            assert all(side(a, b, point) > -1e-9 for a, b in edges_of(piece) for point in piece)


def test_a_stair_becomes_a_slope_and_a_thin_shelf_stays_square():
    y, x = np.indices((40, 60))
    (slope,) = outlines(y >= x / 3 + 5, 1)
    assert len(slope.outer) <= 6
    (shelf,) = outlines((x < 10) | ((y == 20) & (x < 25)), 2)
    assert {(10, 20), (25, 20), (25, 21), (10, 21)} <= set(shelf.outer)


def test_two_materials_share_their_simplified_border():
    y, x = np.indices((50, 50))
    found = outlines(np.where(np.hypot(x - 24, y - 22) < 15.3, 2, 1).astype(np.uint8), 1)
    assert set(found[0].holes[0]) == set(found[1].outer)
    assert sum(outline.area for outline in found) == 2500


def test_an_l_far_from_the_origin_keeps_its_corners():
    mask = np.zeros((6, 60_000), np.bool_)
    mask[1:5, 59_990] = mask[4, 59_990:59_995] = True
    (found,) = outlines(mask, 0)
    assert found.outer == ((59_990, 1), (59_991, 1), (59_991, 4), (59_995, 4), (59_995, 5), (59_990, 5))


def test_only_edges_that_face_nothing_are_exposed():
    (found,) = outlines(np.array([[0, 0, 0, 0], [1, 1, 1, 2], [1, 1, 1, 1]], np.uint8), 0, bordered=True)
    assert found.exposed == [((0, 0), (2, 0))]
