import numpy as np
import pytest

from scenes.testing import laws
from tests.worlds import amounts, built, drawn, measure, picture, rect, rows, settle

BLOCKS = {"powder": "margolus", "liquid": "margolus", "gas": "margolus"}


def rested(text, within=600, **keys):
    return picture(settle(drawn(text, **BLOCKS, **keys), within), keys.get("legend"))


@pytest.mark.parametrize(("letter", "order"), [("w", 1), ("g", -1)])
def test_a_cell_falls_or_rises_straight_a_row_a_tick(letter, order):
    lines = [f".{letter}.", *["..."] * 5][::order]
    timeline = drawn("\n".join(lines), **BLOCKS)
    timeline.seek(4)
    assert picture(timeline)[::order] == [*["..."] * 4, f".{letter}.", "..."]


def test_no_cell_leaves_its_block():
    cells = np.random.default_rng(1).choice(list("swogh#..."), (20, 140))
    timeline = drawn("\n".join(map("".join, cells)), **BLOCKS)
    for tick in range(6):
        before = timeline.world.cells.material.copy()
        timeline.step()
        old, new = (
            np.sort(np.pad(each, tick & 1).reshape(-1, 2, 70 + tick % 2, 2).swapaxes(1, 2).reshape(-1, 4))
            for each in (before, timeline.world.cells.material)
        )
        assert np.array_equal(old, new)
        assert not np.array_equal(before, timeline.world.cells.material)


def test_a_column_of_water_spreads_flat():
    assert rested("""
        ww......
        ww......
        ww......
        ww......
    """) == rows("""
        ........
        ........
        ........
        wwwwwwww
    """)


def test_gas_spreads_flat_under_a_ceiling():
    assert rested("""
        ......gg
        ......gg
        ......gg
        ......gg
    """) == rows("""
        gggggggg
        ........
        ........
        ........
    """)


def test_everything_sorts_by_density():
    assert rested(
        """
        hhhhh
        wwwww
        ooooo
        FFFFF
        .....
        kkkkk
        ggggg
        """,
        legend={"F": "fog", "k": "smoke"},
    ) == [letter * 5 for letter in "gk.Fowh"]


def test_sand_sinks_through_water_and_sawdust_floats_on_it():
    assert rested(
        """
        s#w
        w#w
        w#D
        """,
        legend={"D": "sawdust"},
    ) == rows("""
        w#D
        w#w
        s#w
    """)


def test_water_finds_a_hole_at_the_far_end_of_a_long_shelf():
    timeline = built((300, 8), rect("stone", 0, 4, 299, 1), rect("water", 0, 1, 4, 3), **BLOCKS)
    assert measure(settle(timeline, 2_000), "volume", "water", (0, 7, 300, 1)) == 12


@pytest.mark.parametrize("material", ["water", "oil", "gas", "fog"])
def test_a_heap_levels_to_one_row_and_sleeps(material):
    timeline = settle(built((150, 40), rect(material, 10, 5, 23, 30), **BLOCKS), 9_000)
    assert np.ptp(amounts(timeline, material).sum(axis=0)) == 1
    assert timeline.world.cells.asleep


@pytest.mark.parametrize("seed", [8, 13])
def test_a_pool_comes_to_rest_beside_a_pocket_that_stands_higher(seed):
    assert laws.first_violation("matter comes to rest", BLOCKS, [seed]) is None


def test_a_tank_that_was_filled_row_by_row_still_drains_flat():
    drips = [rect("water", 0, 0, 5, 4, tick=150 * nth) for nth in range(10)]
    timeline = built((80, 20), rect("stone", 20, 0, 1, 20), *drips, rect("air", 20, 0, 1, 20, tick=1_500), **BLOCKS)
    timeline.seek(1_501)
    assert np.ptp(amounts(settle(timeline, 3_000), "water").sum(axis=0)) == 1


def test_a_lake_that_is_painted_level_never_wakes():
    assert built((200, 40), rect("water", 0, 10, 200, 30), ticks=1, **BLOCKS).world.cells.asleep


def test_a_lower_flow_distance_spreads_more_slowly_and_zero_only_piles():
    reaches = []
    for distance in range(5):
        materials = {"water": {"flow_distance": distance}}
        timeline = built((300, 8), rect("water", 0, 0, 4, 8), ticks=200, materials=materials, **BLOCKS)
        reaches.append(np.flatnonzero(amounts(timeline, "water").any(axis=0)).max())
    assert reaches[0] < 10
    assert (np.diff(reaches) > 0).all()


def test_water_does_not_rise_in_a_u_tube():
    tube = """
        w#.
        w#.
        www
    """
    assert rested(tube) == rows(tube)
