from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.cells.geometry.outlines import edges_of, signed_area
from tests.scenes.export.exported import AWKWARD_TEXTS, cells_of, colliders, layers, level, named_awkwardly, write
from tests.sim.cells.geometry.test_outlines import AWKWARD, cross, noise, side, within
from tests.worlds import built, drawn, rect


def parts(pieces):
    return [part for piece in pieces for part in piece["convex"]]


def area(piece):
    return sum(map(signed_area, [piece["outline"], *piece["holes"]]))


def assert_sound(piece):
    for ring in [piece["outline"], *piece["holes"], *piece["convex"]]:
        assert len({tuple(point) for point in ring}) == len(ring) >= 3
        assert all(isinstance(number, int) for point in ring for number in point)
        assert not any(cross(*pair) for pair in combinations(edges_of(ring), 2))
        assert not any(within(point, edge) for point in ring for edge in edges_of(ring))
    for part in piece["convex"]:
        assert len(part) <= 8
        assert all(side(*edge, point) >= 0 for edge in edges_of(part) for point in part)
    assert sum(map(signed_area, piece["convex"])) == area(piece) > 0


def speckled(values):
    return drawn(" ".join("".join(".#W"[value] for value in row) for row in values))


def test_a_block_is_one_piece_with_its_materials_surface(tmp_path):
    found = colliders(built((9, 7), rect("ice", 2, 1, 5, 3)), tmp_path)
    (part,) = found["pieces"][0].pop("convex")
    outline = [[2, 1], [7, 1], [7, 4], [2, 4]]
    piece = {"material": "ice", "friction": 0.03, "restitution": 0.3, "outline": outline, "holes": []}
    assert found == {"size": [9, 7], "pieces": [piece], "markers": [], "bodies": [], "liquids": []}
    assert sorted(part) == sorted(outline)


def test_an_l_far_from_the_origin_rasterises_to_the_same_cells(tmp_path):
    timeline = built((40_100, 90), rect("stone", 39_990, 30, 7, 50), rect("stone", 39_990, 75, 90, 5))
    (piece,) = colliders(timeline, tmp_path)["pieces"]
    assert len(piece["outline"]) == 6  # it crosses chunks, and is not cut at them
    for polygons in ([piece["outline"]], piece["convex"]):
        assert (layers(polygons, timeline.size) == cells_of(timeline, "stone")).all()


@pytest.mark.parametrize("text", ["#.## ##.# #.#. .###", ".### #.#. ##.# #.##", "###. #.## ##.# .#.#"])
def test_a_square_with_five_holes_that_touch_has_an_area_of_11(tmp_path, text):
    timeline = drawn(text)
    pieces = colliders(timeline, tmp_path)["pieces"]
    assert sum(map(signed_area, parts(pieces))) == sum(map(area, pieces)) == 11
    assert (layers(parts(pieces), (4, 4)) == cells_of(timeline, "stone")).all()


@pytest.mark.parametrize("tolerance", [0, 1, 2])
@pytest.mark.parametrize("name", AWKWARD)
def test_small_shapes_are_simple_and_none_is_dropped(tmp_path, name, tolerance):
    timeline = drawn(AWKWARD[name])
    pieces = colliders(timeline, tmp_path, tolerance)["pieces"]
    assert len(pieces) == (2 if name == "corner" else 1)
    assert sum(len(piece["holes"]) for piece in pieces) == name.startswith("ring")
    for piece in pieces:
        assert_sound(piece)


@settings(max_examples=40)
@given(values=noise(values=2))
def test_at_tolerance_0_each_material_covers_exactly_its_cells(tmp_path, values):
    timeline = speckled(values)
    found = colliders(timeline, tmp_path)["pieces"]
    for material in ("stone", "wood"):
        pieces, cells = [piece for piece in found if piece["material"] == material], cells_of(timeline, material)
        assert sum(map(area, pieces)) == sum(map(signed_area, parts(pieces))) == cells.sum()
        assert (layers(parts(pieces), timeline.size) == cells).all()


@settings(max_examples=30)
@given(values=noise(values=2), tolerance=st.sampled_from([0, 1, 2]))
def test_every_polygon_is_simple_and_no_piece_or_hole_is_lost(tmp_path, values, tolerance):
    timeline = speckled(values)
    exact, pieces = (colliders(timeline, tmp_path, each)["pieces"] for each in (0, tolerance))
    assert [len(piece["holes"]) for piece in pieces] == [len(piece["holes"]) for piece in exact]
    for piece in pieces:
        assert_sound(piece)


def test_tolerance_trades_points_for_exactness(tmp_path):
    timeline = built((90, 90), {"op": "circle", "material": "stone", "at": [45, 45], "radius": 40})
    exact, fine, coarse = (colliders(timeline, tmp_path, each)["pieces"][0] for each in (0, 1, 3))
    assert len(exact["outline"]) > 4 * len(fine["outline"]) > 4 * len(coarse["outline"])
    assert area(fine) == pytest.approx(area(exact), rel=0.03)


def test_markers_bodies_and_liquids_are_listed(tmp_path):
    timeline = level()
    found = colliders(timeline, tmp_path)
    (ball, crate), (pond,) = found["bodies"], found["liquids"]
    assert found["markers"] == [{"name": "spawn", "at": [8, 20.5]}]
    assert ball.items() >= {"name": "ball", "x": 12, "y": 9, "radius": 4, "material": "rubber"}.items()
    assert crate["convex"] == [[[-7, -3], [7, -3], [7, 3], [-7, 3]]]
    assert (crate["angle"], crate["mass"]) == (0.5, pytest.approx(14 * 6 * 0.6))
    assert (pond["material"], pond["density"]) == ("water", 1)
    assert (layers([pond["outline"]], timeline.size) == cells_of(timeline, "water")).all()


def test_loose_materials_are_named_when_left_out_and_have_pieces_when_included(tmp_path):
    timeline = level()
    (warning,) = write(timeline, "colliders", tmp_path / "out.json")
    assert warning.endswith("left out: sand, water")
    (warning,) = write(timeline, "colliders", tmp_path / "out.json", include=["Sand"])
    assert warning.endswith("left out: water")
    pieces = colliders(timeline, tmp_path, include=["sand"])["pieces"]
    assert (layers(parts(pieces), timeline.size) == cells_of(timeline, "stone", "ice", "sand")).all()


def test_an_empty_world_exports_with_a_warning(tmp_path):
    assert write(built((1, 1)), "colliders", tmp_path / "out.json") == ["there is no terrain to make colliders of"]
    assert colliders(built((1, 1)), tmp_path)["pieces"] == []


def test_text_comes_back_unchanged(tmp_path):
    found = colliders(named_awkwardly(), tmp_path)
    assert [marker["name"] for marker in found["markers"]] == AWKWARD_TEXTS
    assert [found["bodies"][0]["name"], found["pieces"][0]["material"]] == AWKWARD_TEXTS[:2]
