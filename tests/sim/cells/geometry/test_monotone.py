import numpy as np
import pytest

from sim.cells.geometry.monotone import convex_cover, monotone_rings
from sim.cells.geometry.outlines import edges_of, outlines, signed_area
from tests.sim.cells.geometry.test_outlines import coverage


def sponges(count):
    """Mostly solid, so that holes touch each other and the outline in every way."""
    random = np.random.default_rng(5)
    return [random.random((16, 16)) < random.uniform(0.6, 0.9) for _ in range(count)]


@pytest.mark.parametrize("tolerance", [0, 1, 2])
def test_each_ring_goes_down_once_and_up_once_and_together_they_are_the_outline(tolerance):
    for outline in (each for mask in sponges(60) for each in outlines(mask, tolerance)):
        rings = list(monotone_rings(outline))
        assert sum(map(signed_area, rings)) == outline.area
        assert set().union(*rings) <= set().union(*outline.rings)
        for ring in rings:
            falls = [a[::-1] < b[::-1] for a, b in edges_of(ring)]
            assert np.count_nonzero(falls != np.roll(falls, 1)) == 2
            assert signed_area(ring) > 0


def test_the_pieces_cover_each_cell_once_and_their_vertices_are_cell_corners():
    for mask in sponges(60):
        found = outlines(mask, 0)
        pieces = [piece for outline in found for piece in convex_cover(outline)]
        assert (coverage(pieces, mask.shape) == mask).all()
        assert all(isinstance(number, int) for piece in pieces for vertex in piece for number in vertex)
