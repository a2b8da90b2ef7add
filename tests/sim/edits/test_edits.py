import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.base.errors import InputError
from sim.edits.painting import Rect
from sim.edits.settings import Set
from sim.measures.registry import world_hash
from tests.worlds import built, drawn, measure, picture, rect, rows


def test_a_circle_holds_the_cells_within_its_radius_and_is_clipped():
    timeline = built((5, 4), {"op": "circle", "material": "stone", "at": [1, 1], "radius": 2})
    assert picture(timeline) == rows("###.. ####. ###.. .#...")


def test_a_polygon_s_points_lie_on_cell_corners():
    corners = [[1, 0], [4, 0], [4, 3], [3, 3], [3, 1], [1, 1]]
    assert picture(built((5, 4), {"op": "polygon", "material": "stone", "points": corners})) == rows(
        ".###. ...#. ...#. ....."
    )


def test_a_grid_repeats_to_fill_its_size_from_outside_the_world():
    grid = {"op": "grid", "at": [-1, 0], "size": [5, 3], "rows": ["a.", "bb"], "legend": {"a": "stone", "b": "wood"}}
    assert picture(built((5, 4), grid)) == rows(".#.#. WWWW. .#.#. .....")


@pytest.mark.parametrize(("over", "expected"), [("all", "WWW"), ("air", "#sW"), ("sand", "#W.")])
def test_over_limits_what_is_painted(over, expected):
    assert picture(drawn("#s.", rect("wood", 0, 0, 3, 1, over=over))) == [expected]


def test_a_shape_far_larger_than_the_world_costs_only_the_world():
    vast = {"op": "stroke", "material": "stone", "points": [[-(10**9), 1], [10**9, 1]], "radius": 0}
    assert picture(built((3, 3), rect("wood", -(10**8), 0, 10**9, 10**9), vast)) == rows("WWW ### WWW")


@given(st.lists(st.tuples(st.integers(0, 299), st.integers(0, 20)), min_size=2, max_size=2))
def test_the_thinnest_stroke_has_no_gap(points):
    painted = built((300, 21), {"op": "stroke", "material": "stone", "points": points}).world.cells.material > 0
    for axis in (0, 1):
        ends = sorted(point[axis] for point in points)
        assert np.flatnonzero(painted.any(axis=axis)).tolist() == list(range(ends[0], ends[1] + 1))


def test_edits_apply_by_tick_and_then_in_file_order():
    timeline = built((1, 1), rect("wood", 0, 0, 1, 1, tick=2), rect("sand", 0, 0, 1, 1), rect("stone", 0, 0, 1, 1))
    assert picture(timeline) == ["#"]
    timeline.seek(2)
    assert picture(timeline) == ["W"]


def test_painted_temperature_travels_with_the_matter():
    timeline = built((1, 9), rect("sand", 0, 0, 1, 1, temperature=500), ambient=280, ticks=40)
    assert measure(timeline, "temperature", region=(0, 8, 1, 1)) > 450
    assert measure(timeline, "temperature", region=(0, 0, 1, 1)) == pytest.approx(280, abs=5)


def test_a_material_can_change_kind_in_mid_run():
    timeline = drawn("W . .", ticks=5)
    timeline.add(Set(key="materials.wood.kind", value="powder"))
    timeline.seek(40)
    assert picture(timeline) == rows(". . W")


@pytest.mark.parametrize("edit", [Rect(material="cheese", at=(0, 0), size=(1, 1)), Set(key="gravity", value=-3)])
def test_a_refused_edit_changes_nothing(edit):
    timeline = drawn("s . .")
    before = world_hash(timeline.world), timeline.world.settings, list(timeline.edits)
    with pytest.raises(InputError):
        timeline.add(edit)
    assert (world_hash(timeline.world), timeline.world.settings, timeline.edits) == before
