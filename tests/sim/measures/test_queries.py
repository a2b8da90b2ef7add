import math
from fractions import Fraction

import numpy as np
import pytest

from sim.measures.queries import is_solid, material_at, raycast, solid_cells, surface
from tests.worlds import built, drawn, rect

LEDGE = """
    ......
    .##...
    ....g.
    ...sww
    ######
"""


def naive_distance(solid, start, end):
    """Clips the ray against every solid cell, in exact arithmetic."""
    shares = []
    for row, column in np.argwhere(solid).tolist():
        spans = [
            sorted((edge - Fraction(a)) / (Fraction(b) - Fraction(a)) for edge in (low, low + 1))
            for low, a, b in zip((column, row), start, end, strict=True)
        ]
        if (enter := max(0, spans[0][0], spans[1][0])) < min(1, spans[0][1], spans[1][1]):
            shares.append(enter)
    return float(min(shares)) * math.dist(start, end) if shares else None


def test_static_matter_and_powder_are_solid():
    world = drawn(LEDGE).world
    points = [(1, 1), (2.99, 1.99), (3, 1), (3, 3), (4, 3), (4, 2), (-0.5, 4), (6, 4), (0, 5)]
    names = ["stone", "stone", "air", "sand", "water", "gas", None, None, None]
    assert [material_at(world, point) for point in points] == names
    assert [is_solid(world, point) for point in points] == [name in ("stone", "sand") for name in names]


def test_the_surface_is_the_first_solid_row_from_a_height_down():
    world = drawn(LEDGE).world
    assert [surface(world, x) for x in range(-1, 7)] == [None, 4, 1, 1, 3, 4, 4, None]
    assert [surface(world, 1.5, y) for y in (-900, 1, 2, 5)] == [1, 1, 4, None]


@pytest.mark.parametrize(
    ("start", "point", "normal"),
    [
        ((15.5, -1e9), (15.5, 10), (0, -1)),
        ((15.5, 29), (15.5, 20), (0, 1)),
        ((-50, 15.5), (10, 15.5), (-1, 0)),
        ((29, 15.5), (20, 15.5), (1, 0)),
    ],
)
def test_a_ray_meets_each_side_of_a_block_squarely(start, point, normal):
    hit = raycast(built((30, 30), rect("ice", 10, 10, 10, 10)).world, start, (15.5, 15.5))
    assert (hit.point, hit.normal, hit.material) == (point, normal, "ice")
    assert hit.distance == pytest.approx(math.dist(start, point))


@pytest.mark.parametrize("height", [1, 2, 15, 20])
def test_a_flat_top_is_flat_right_up_to_its_corners(height):
    world = built((30, 30), rect("stone", 10, 5, 10, height), rect("stone", 0, 6 + height, 30, 1)).world
    assert {raycast(world, (x + 0.5, 0), (x + 0.5, 30)).normal for x in range(10, 20)} == {(0, -1)}


@pytest.mark.parametrize("degrees", [5, 15, 30, 45, 60, 80])
def test_a_stair_of_cells_has_the_normal_of_its_slope(degrees):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    corners = [(60.3 - 200 * cos, 60 - 200 * sin), (60.3 + 200 * cos, 60 + 200 * sin), (-300, 300)]
    world = built((120, 120), {"op": "polygon", "material": "stone", "points": corners}).world
    for along in range(-20, 20):
        x, y = 60.1 + along * cos, 60 + along * sin
        normal = raycast(world, (x + 9 * sin, y - 9 * cos), (x - 9 * sin, y + 9 * cos)).normal
        assert math.degrees(math.atan2(normal[0], -normal[1])) == pytest.approx(degrees, abs=6)


def test_rays_agree_with_a_naive_search():
    random = np.random.default_rng(4)
    world = drawn(" ".join("".join(random.choice([*"......w#s"], 12)) for _ in range(9))).world
    solid = solid_cells(world, world.cells.region)
    for start, end in random.uniform(-6, 18, (400, 2, 2)).tolist():
        hit, expected = raycast(world, start, end), naive_distance(solid, start, end)
        assert (hit and hit.distance) == pytest.approx(expected)
        if hit:
            assert solid[hit.cell[::-1]]
            assert math.dist(start, hit.point) == pytest.approx(expected)
            assert math.hypot(*hit.normal) == pytest.approx(1)
            assert np.dot(hit.normal, np.subtract(end, start)) < 0


def test_a_ray_does_not_slip_between_cells_that_meet_at_a_corner():
    assert raycast(drawn(".# #.").world, (0.5, 0.5), (1.5, 1.5)).point == (1, 1)
    assert raycast(drawn(".# ..").world, (0.5, 0.5), (1.5, 1.5)) is None


def test_a_ray_can_leave_the_point_where_another_hit():
    world = drawn("#### .... .... ####").world
    floor = raycast(world, (0.5, 2), (1.5, 9))
    assert raycast(world, floor.point, (2, -9)).point[1] == 1
    assert raycast(world, floor.point, (2, 9))[:2] == floor[:2]


def test_a_ray_from_inside_hits_at_once_and_a_short_one_misses():
    world = drawn(LEDGE).world
    assert raycast(world, (0.5, 4.5), (9, 4.5)) == ((0.5, 4.5), (-1, 0), "stone", (0, 4), 0)
    assert raycast(world, (0.5, 4.5), (0.5, 4.5)).distance == 0
    assert raycast(world, (0.5, 0), (0.5, 3.9)) is raycast(world, (0, 0), (0, 0)) is None
    assert raycast(world, (-1e9, -5), (1e9, -5)) is raycast(world, (-3, 4.5), (-9, 4.5)) is None
