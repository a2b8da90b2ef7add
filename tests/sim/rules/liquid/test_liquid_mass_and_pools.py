"""What the `mass` and `pools` liquids must both do."""

import numpy as np
import pytest

from sim.cells.grid import AMOUNT_SHIFT, FULL, KIND_MASK, LIQUID, MAX_AMOUNT
from sim.edits.settings import Use
from sim.measures.registry import volumes, world_hash
from tests.worlds import amounts, built, drawn, measure, picture, rect, settle


@pytest.fixture(params=["mass", "pools"])
def liquid(request):
    return request.param


def pool_on_a_ledge(liquid, width, depth):
    """The ledge's top is row 20, and it has 30 free columns on each side."""
    return built(
        (width + 60, 120), rect("stone", 30, 20, width, 2), rect("water", 30, 20 - depth, width, depth), liquid=liquid
    )


def pour(liquid, *edits):
    tap = {"op": "emitter", "material": "water", "at": [57, 4], "size": [6, 1]}
    return built((120, 60), tap, *edits, liquid=liquid)


@pytest.mark.parametrize("width", [1, 9, 40, 201])
def test_a_ledge_drains_completely(liquid, width):
    timeline = settle(pool_on_a_ledge(liquid, width, 6), 3000)
    assert measure(timeline, "volume", "water", (0, 0, width + 60, 100)) == 0


@pytest.mark.parametrize("width", [40, 41])
def test_a_ledge_drains_the_same_to_the_left_and_the_right(liquid, width):
    timeline = pool_on_a_ledge(liquid, width, 8)
    for tick in range(10, 80, 10):
        timeline.seek(tick)
        water = amounts(timeline, "water")
        assert water[:, :30].sum() == pytest.approx(water[:, -30:].sum(), abs=2)


@pytest.mark.parametrize("depth", [2, 5, 12])
def test_a_stream_is_solid_and_about_as_wide_as_its_pool_is_deep(liquid, depth):
    timeline = pool_on_a_ledge(liquid, 600, depth)
    timeline.seek(40)
    water = amounts(timeline, "water")
    for row in water[22:36, 630:]:
        width = np.count_nonzero(row)
        assert depth * 0.6 <= width <= depth + 1
        assert (row[: width - 1] >= 0.9).all()
        assert not row[width:].any()


def test_liquid_runs_through_a_falling_stream(liquid):
    floors = rect("stone", 0, 40, 57, 2), rect("stone", 63, 40, 20, 2)
    timeline = pour(liquid, *floors, rect("oil", 0, 34, 30, 6, tick=45), rect("air", 0, 50, 120, 10, tick=45))
    timeline.seek(50)
    reached = 0
    for _ in range(8):
        timeline.step()
        reached += measure(timeline, "volume", "oil", (63, 0, 57, 45))
    assert reached > 1


def test_a_pour_never_heaps(liquid):
    timeline = pour(liquid)
    for tick in range(80, 400, 40):
        timeline.seek(tick)
        assert measure(timeline, "flatness", "water", (0, 0, 55, 60)) <= 3


def test_a_pour_appears_at_the_brush_and_reaches_the_pool_unbroken(liquid):
    timeline = pour(liquid, rect("water", 0, 50, 120, 10))
    timeline.seek(100)
    above = amounts(timeline, "water")[5:42]
    assert (above[:, 57:63] == 1).all()
    assert above.sum() == 37 * 6


def test_105_cells_in_a_basin_20_wide_go_to_sleep_and_stay(liquid):
    timeline = settle(built((20, 24), rect("water", 2, 1, 7, 15), liquid=liquid), 300)
    rested = world_hash(timeline.world)
    for _ in range(200):
        timeline.step()
        assert timeline.world.active == 0
    assert world_hash(timeline.world) == rested
    assert measure(timeline, "volume", "water") == 105
    assert measure(timeline, "flatness", "water") <= 1


@pytest.mark.parametrize("at", [(62, 30), (63, 63), (127, 62), (64, 64)])
def test_water_poured_into_a_sleeping_region_moves_as_under_full(liquid, at):
    edits = rect("water", 0, 92, 260, 4), rect("stone", 40, 70, 130, 1), rect("water", *at, 3, 3, tick=200)
    sleeper, reference = (built((260, 96), *edits, ticks=199, liquid=liquid, scheduler=s) for s in ("active", "full"))
    assert sleeper.world.active == 0
    for tick in range(200, 400, 20):
        sleeper.seek(tick)
        reference.seek(tick)
        assert world_hash(sleeper.world) == world_hash(reference.world)


def test_sand_dropped_into_a_lake_keeps_every_total(liquid):
    timeline = built(
        (60, 50), rect("water", 0, 30, 60, 20), rect("sand", 20, 2, 16, 16), liquid=liquid, powder="classic"
    )
    for _ in range(200):
        timeline.step()
        assert volumes(timeline.world) == {"sand": 256, "water": 1200}
    assert measure(timeline, "centre.y", "sand") > 42


def test_liquids_layer_by_density(liquid):
    columns = [rect(name, 8 * nth, 8, 8, 12) for nth, name in enumerate(("oil", "honey", "water"))]
    timeline = settle(built((24, 24), *columns, liquid=liquid), 3000)
    oil, water, honey = (np.flatnonzero(amounts(timeline, name).any(axis=1)) for name in ("oil", "water", "honey"))
    assert oil.max() <= water.min()
    assert water.max() <= honey.min()


def test_liquid_sinks_through_lighter_powder(liquid):
    timeline = built((6, 12), rect("sawdust", 0, 8, 6, 4), rect("water", 0, 6, 6, 2), liquid=liquid, powder="classic")
    settle(timeline, 500)
    assert measure(timeline, "volume", "water", (0, 9, 6, 3)) == 12


@pytest.mark.parametrize("edge", ["left", "right", "bottom"])
def test_liquid_leaves_by_an_open_edge(liquid, edge):
    timeline = settle(built((70, 12), rect("water", 0, 0, 70, 12), liquid=liquid, edges={edge: "open"}), 3000)
    assert volumes(timeline.world) == {}


def test_nothing_moves_without_gravity(liquid):
    timeline = drawn("....\n.ww.\n....", liquid=liquid, gravity=0, ticks=5)
    assert picture(timeline) == ["....", ".ww.", "...."]


@pytest.mark.parametrize("size", [(1, 1), (1, 9), (67, 1), (70, 41)])
def test_any_amounts_and_memories_are_kept_and_come_to_rest(liquid, size):
    random = np.random.default_rng(3)
    rows = ["".join(random.choice(list("wwwoh..#"), size[0])) for _ in range(size[1])]
    timeline = drawn("\n".join(rows), liquid=liquid)
    cells = timeline.world.cells
    wet = (cells.state & KIND_MASK) == LIQUID
    held = random.choice([1, 2, FULL // 3, FULL, 3 * FULL, MAX_AMOUNT], wet.shape, p=[0.2, 0.2, 0.3, 0.2, 0.09, 0.01])
    cells.matter[wet] = (cells.matter & ((1 << AMOUNT_SHIFT) - 1) | held.astype(np.uint32) << AMOUNT_SHIFT)[wet]
    cells.state[wet] |= random.integers(0, 32, wet.shape, np.uint8)[wet] << 3
    expected = volumes(timeline.world)
    assert volumes(settle(timeline, 10_000).world) == expected


def test_a_toggle_in_mid_pour_keeps_every_drop(liquid):
    timeline = built((50, 40), rect("water", 5, 2, 14, 30), liquid="mass", ticks=15)
    for version in ("swap", liquid):
        timeline.add(Use(family="liquid", version=version))
        timeline.seek(timeline.tick + 5)
    assert volumes(settle(timeline, 2000).world) == {"water": 420}
    assert measure(timeline, "flatness", "water") < 2


def test_liquid_outside_the_window_is_frozen(liquid):
    timeline = built(
        (80, 20), rect("water", 20, 5, 40, 15), liquid=liquid, scheduler="window", parameters={"scheduler.width": 40}
    )
    before = amounts(timeline, "water")[:, 40:]
    settle(timeline, 1000)
    assert (amounts(timeline, "water")[:, 40:] == before).all()
    assert measure(timeline, "flatness", "water", (0, 0, 40, 20)) <= 1
