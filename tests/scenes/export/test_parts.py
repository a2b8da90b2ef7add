import math
from itertools import combinations

import numpy as np
import pytest

from scenes.export import parts
from sim.base.errors import InputError
from sim.cells.geometry.outlines import signed_area, turn
from tests.scenes.export.exported import colliders, level, write
from tests.sim.actors.bodies.test_touching_rings import VERTEX_ON_AN_EDGE, crossings, geode
from tests.worlds import built, drawn, rect

FLAT = 0.01 * 32  # Box2D 3 drops a corner that is within 0.01 m of a straight line


def collapses(polygon):
    """Whether dropping flat corners, in some order, leaves no polygon."""
    return len(polygon) < 3 or any(
        turn(*corner) <= FLAT * max(math.dist(*side) for side in combinations(corner, 2))
        and collapses([*polygon[: nth - 1], *polygon[nth:]] if nth else polygon[:-1])
        for nth in range(len(polygon))
        for corner in [(polygon[nth - 2], polygon[nth - 1], polygon[nth])]
    )


def cave():
    random = np.random.default_rng(3)
    places = zip(random.integers(0, 200, (40, 2)).tolist(), random.integers(3, 25, 40).tolist(), strict=True)
    hollows = [{"op": "circle", "material": "air", "at": at, "radius": radius} for at, radius in places]
    return built((200, 200), rect("stone", 0, 0, 200, 120), rect("earth", 0, 120, 200, 80), *hollows)


@pytest.mark.parametrize("tolerance", [0, 1, 2, 8])
def test_no_part_of_a_cave_is_a_sliver(tmp_path, tolerance):
    found = [part for piece in colliders(cave(), tmp_path, tolerance)["pieces"] for part in piece["convex"]]
    assert len(found) > 50
    assert not [*filter(collapses, found)]


@pytest.mark.parametrize("tolerance", [0, 1, 1.5, 4, 16])
def test_small_shapes_of_several_materials_are_covered_exactly_with_no_slivers(tolerance):
    random = np.random.default_rng(int(tolerance * 2))
    for _ in range(40):
        covered = parts.covered_outlines(geode(random), tolerance)
        assert not crossings([outline for outline, _ in covered])
        for outline, convex in covered:
            assert sum(map(signed_area, convex)) == outline.area
            assert not any(map(collapses, convex))


def test_no_part_of_a_long_thin_floor_with_teeth_on_it_is_a_sliver():
    random = np.random.default_rng(0)
    for _ in range(10):
        floor = np.array([random.random(120) < 0.5, np.ones(120, np.bool_)])
        ((_, convex),) = parts.covered_outlines(floor, 0)
        assert not any(map(collapses, convex))


def test_no_part_of_a_body_made_of_cells_is_a_sliver(tmp_path):
    rows = ["".join(".#"[min(cell, 1)] for cell in row) for row in cave().world.cells.material.tolist()]
    timeline = built((220, 220), {"op": "body", "shape": "sprite", "rows": rows, "at": [110, 110]})
    (body,), (ours,) = colliders(timeline, tmp_path)["bodies"], timeline.world.bodies.all()
    assert not any(map(collapses, body["convex"]))
    assert sum(map(signed_area, body["convex"])) == pytest.approx(sum(map(signed_area, ours.sprite.pieces)), rel=0.001)


@pytest.mark.parametrize("to", ["colliders", "tiled"])
def test_a_part_that_has_to_be_thin_is_reported_with_a_scale_that_suits_it(tmp_path, to):
    blade = {"op": "body", "shape": "box", "size": [10, 0.5], "at": [8, 2]}
    (warning,) = write(built((16, 8), rect("stone", 0, 6, 16, 2), blade), to, tmp_path / "out")
    assert "may refuse 1 of the convex parts" in warning
    assert warning.endswith("accepts them all at 24.3 or fewer")


def test_a_hole_that_touches_an_edge_leaves_nothing_uncovered(tmp_path):
    shell, _ = colliders(drawn(VERTEX_ON_AN_EDGE), tmp_path, 1)["pieces"]
    assert sum(map(signed_area, shell["convex"])) == sum(map(signed_area, [shell["outline"], *shell["holes"]])) > 28


@pytest.mark.parametrize("to", ["colliders", "tiled", "godot"])
@pytest.mark.parametrize("spoil", [lambda found: found[1:], lambda found: found + found[:1]], ids=["short", "over"])
def test_parts_of_the_wrong_area_stop_the_export(tmp_path, monkeypatch, to, spoil):
    cover = parts.convex_cover
    monkeypatch.setattr(parts, "convex_cover", lambda outline: spoil(cover(outline)))
    with pytest.raises(InputError, match=r"the piece at \[55, 10\] has an area of 27.0, but its convex parts have"):
        write(level(), to, tmp_path / "out")
    assert not [*tmp_path.iterdir()]
