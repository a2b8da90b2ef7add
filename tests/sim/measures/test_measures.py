import pytest

from sim.cells.layers import TEMPERATURE
from sim.measures.registry import volumes, world_hash
from tests.worlds import built, drawn, measure, rect, settle

BASIN = """
    ....
    w...
    ww#.
"""


@pytest.mark.parametrize(
    ("name", "material", "region", "expected"),
    [
        ("volume", "water", None, 3),
        ("volume", None, None, 4),
        ("volume", "air", None, 8),
        ("volume", "water", (1, -5, 99, 99), 1),
        ("volume", "water", (50, 50, 2, 2), 0),
        ("surface", "water", None, 1.5),
        ("surface", "water", (3, 0, 1, 3), None),
        ("flatness", "water", None, 1),
        ("centre.x", "stone", None, 2.5),
        ("centre.y", "water", (0, 1, 1, 2), 2),
        ("temperature", "water", None, 293),
    ],
)
def test_measures_of_cells(name, material, region, expected):
    assert measure(drawn(BASIN), name, material, region) == expected


def test_volumes_are_right_across_a_wide_world():
    assert volumes(built((203, 3), rect("stone", 1, 0, 200, 2), rect("wood", 70, 1, 1, 2)).world) == {
        "stone": 399,
        "wood": 2,
    }


def test_rest_tick_is_the_last_tick_with_movement():
    assert measure(settle(drawn("s . . .", powder="classic"), 10), "rest_tick") == 3


def test_the_hash_covers_contents_and_not_settings_or_empty_layers():
    plain, other = drawn(BASIN), drawn(BASIN, seed=5, liquid="mass", materials={"extra": {}})
    other.world.cells.layer(TEMPERATURE)
    assert world_hash(plain.world) == world_hash(other.world)
    assert world_hash(plain.world) != world_hash(drawn(BASIN.replace("#", "W")).world)
    assert world_hash(plain.world) != world_hash(drawn(BASIN, rect("stone", 2, 2, 1, 1, temperature=900)).world)
