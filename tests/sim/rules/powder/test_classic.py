import numpy as np
import pytest

from tests.piles import flanks, heights, holes, poured
from tests.worlds import built, drawn, measure, picture, rect, rows, settle


@pytest.mark.parametrize("gravity", [10, 360, 5000])
def test_a_grain_falls_a_cell_a_tick_whatever_the_gravity(gravity):
    world = built((3, 40), rect("sand", 1, 0, 1, 1), ticks=25, gravity=gravity, powder="classic")
    assert measure(world, "surface", "sand") == 25


def test_a_grain_slides_diagonally():
    world = drawn("#s.\n##.", ticks=1, powder="classic")
    assert picture(world) == rows("#..\n##s")


@pytest.mark.parametrize(("above", "floor"), [(2, "#s."), (3, "#ss")])
def test_a_grain_creeps_out_from_under_three_others(above, floor):
    world = settle(drawn("#s#\n" * above + "#s.", powder="classic"), 20)
    assert picture(world)[-1] == floor


@pytest.mark.parametrize("seed", range(8))
def test_a_column_ends_at_least_as_wide_as_tall_with_no_holes(seed):
    world = settle(built((21, 12), rect("sand", 10, 4, 1, 8), seed=seed, powder="classic"), 100)
    assert np.count_nonzero(heights(world)) >= heights(world).max()
    assert holes(world) == 0


@pytest.mark.parametrize("degrees", [20, 60])
def test_flaw_every_powder_piles_at_45_degrees(degrees):
    for angle, _ in flanks(poured(degrees, 2, powder="classic")):
        assert angle == pytest.approx(45, abs=2)
