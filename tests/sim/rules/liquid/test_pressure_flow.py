"""The `pressure` liquid: falls, streams, and what it must never lose."""

import numpy as np
import pytest

from sim.cells.grid import AMOUNT_SHIFT, LIQUID, MAX_AMOUNT
from sim.measures.registry import volumes, world_hash
from tests.worlds import amounts, built, measure, rect, settle


def world(size, *edits, **keys):
    return built(size, *edits, liquid="pressure", **keys)


def emitter(x, y, width, **keys):
    return {"op": "emitter", "material": "water", "at": [x, y], "size": [width, 1], **keys}


@pytest.mark.parametrize("gravity", [60, 360, 720])
def test_liquid_accelerates_by_the_gravity_of_the_scene(gravity):
    timeline = world((20, 400), rect("water", 8, 0, 4, 4), gravity=gravity, ticks=40)
    assert measure(timeline, "centre.y", "water") - 2 == pytest.approx(gravity / 3600 * 40**2 / 2, rel=0.12)
    assert (amounts(timeline, "water") == 1).sum() == 16


def test_liquid_falls_at_most_eight_cells_a_tick():
    timeline = world((5, 400), rect("water", 2, 0, 1, 1), gravity=100_000, ticks=40)
    assert 310 <= measure(timeline, "centre.y", "water") <= 320.5


def test_nothing_moves_without_gravity():
    timeline = world((20, 20), rect("water", 5, 5, 4, 4), gravity="none", ticks=20)
    assert amounts(timeline, "water")[5:9, 5:9].all()


def ledge(depth):
    return world((200, 140), rect("stone", 60, 40, 80, 3), rect("water", 60, 40 - depth, 80, depth))


@pytest.mark.parametrize("depth", [1, 4, 12])
def test_ledge_drains_completely_and_evenly(depth):
    timeline = ledge(depth)
    timeline.seek(60)
    left, right = (measure(timeline, "volume", "water", (x, 0, 100, 140)) for x in (0, 100))
    assert left == pytest.approx(right, rel=0.03)
    while measure(timeline, "volume", "water", (0, 0, 200, 43)):
        assert timeline.tick < 600
        timeline.step()


@pytest.mark.parametrize("depth", [3, 6, 12])
def test_stream_is_about_as_wide_as_its_pool_is_deep_and_has_no_wisps(depth):
    edits = rect("stone", 0, 30, 300, 3), rect("water", 0, 30 - depth, 300, depth)
    timeline = world((400, 120), *edits, edges={"bottom": "open"})
    widths, whole = [], []
    for tick in range(80, 160, 7):
        timeline.seek(tick)
        for row in amounts(timeline, "water")[45:110] > 0:
            widths.append(row.sum())
            whole.append(row.any() and np.ptp(np.flatnonzero(row)) + 1 == row.sum())
    assert depth / 2 <= np.mean(widths) <= 1.5 * depth
    assert np.mean(whole) > 0.97


def test_pour_appears_at_the_brush_and_never_heaps():
    timeline = world((120, 80), emitter(58, 5, 4), ticks=1)
    assert measure(timeline, "volume", "water", (58, 5, 4, 2)) == 4
    for tick in range(200, 600, 20):
        timeline.seek(tick)
        water = amounts(timeline, "water")
        assert water[6:50, 58:62].all()
        depths = np.delete(water.sum(axis=0), range(58, 62))
        assert np.ptp(depths) < 4


def test_stream_is_no_wall_to_liquid_that_runs_under_it():
    timeline = world((120, 60), emitter(60, 0, 2), rect("water", 0, 30, 30, 30, tick=40), ticks=110)
    alone = world((120, 60), emitter(60, 0, 2), ticks=110)
    beyond = [measure(each, "volume", "water", (70, 0, 50, 60)) for each in (timeline, alone)]
    assert beyond[0] - beyond[1] > 300


@pytest.mark.parametrize("edge", ["left", "right", "bottom"])
def test_liquid_leaves_by_an_open_edge(edge):
    assert volumes(settle(world((70, 30), rect("water", 20, 10, 30, 20), edges={edge: "open"}), 1500).world) == {}


def test_sea_fills_a_bay_to_its_level():
    timeline = settle(world((80, 40), edges={"left": "open"}, sea_level=25), 3000)
    assert measure(timeline, "surface", "water") == pytest.approx(25, abs=0.3)


@pytest.mark.parametrize("at", [(63, 20), (64, 20), (63, 63), (64, 64), (127, 56)])
def test_pour_into_a_sleeping_lake_equals_the_full_scheduler(at):
    edits = rect("water", 0, 70, 400, 30), rect("stone", 200, 40, 6, 60), rect("water", *at, 2, 2, tick=20)
    runs = [world((400, 100), *edits, scheduler=name, ticks=150) for name in ("active", "full")]
    assert world_hash(runs[0].world) == world_hash(runs[1].world)


FAR_CAUSES = {
    "a hole in a dry shelf": [
        rect("stone", 0, 50, 600, 2),
        rect("water", 0, 49, 1, 1),
        rect("air", 590, 50, 3, 2, tick=400),
    ],
    "a leak in a long air pocket": [
        rect("stone", 0, 20, 600, 80),
        rect("water", 5, 20, 10, 70),
        rect("water", 5, 80, 40, 10),
        rect("air", 35, 40, 10, 40),
        rect("air", 35, 40, 550, 4),
        rect("air", 580, 20, 2, 20, tick=400),
    ],
}


@pytest.mark.parametrize("cause", FAR_CAUSES)
def test_sleeping_liquid_feels_a_change_far_away(cause):
    runs = [world((600, 100), *FAR_CAUSES[cause], scheduler=name, ticks=399) for name in ("active", "full")]
    before = amounts(runs[0], "water")
    for timeline in runs:
        timeline.seek(440)
    assert world_hash(runs[0].world) == world_hash(runs[1].world)
    assert not np.array_equal(amounts(runs[0], "water"), before)


def test_diamond_of_diagonal_walls_holds_a_deep_lake_out():
    wall = {"op": "stroke", "material": "stone", "points": [[20, 100], [40, 80], [60, 100], [40, 120], [20, 100]]}
    timeline = world((130, 130), rect("water", 70, 0, 60, 130), wall, ticks=400)
    y, x = np.indices((130, 130))
    assert not amounts(timeline, "water")[abs(x - 40) + abs(y - 100) < 20].any()


MIXED = {
    "op": "grid",
    "size": [256, 128],
    "rows": ["wsow", "soww", "owws", "wwso"],
    "legend": {"s": "sand", "w": "water", "o": "oil"},
}


@pytest.mark.parametrize(
    "edits", [[rect("water", 0, 60, 256, 68), rect("sand", 100, 0, 40, 40)], [MIXED]], ids=["sand in a lake", "mixed"]
)
def test_totals_are_exact_until_everything_rests(edits):
    timeline = world((256, 128), *edits, powder="repose")
    expected = volumes(timeline.world)
    for _ in range(100):
        timeline.step()
        assert volumes(timeline.world) == expected
    assert volumes(settle(timeline, 6000).world) == expected


@pytest.mark.parametrize(
    ("size", "most"), [((1, 1), MAX_AMOUNT), ((67, 41), MAX_AMOUNT), ((67, 41), 6000), ((2, 90), 6000)]
)
def test_any_amounts_memory_and_velocities_lose_nothing(size, most):
    random = np.random.default_rng(most)
    letters = ["".join(row) for row in random.choice(list("...wwwoh#g"), size[::-1])]
    legend = {".": "air", "w": "water", "o": "oil", "h": "honey", "#": "stone", "g": "gas"}
    materials = {"honey": {"flow_distance": 0}}
    timeline = world(size, {"op": "grid", "rows": letters, "legend": legend}, materials=materials, ticks=1)
    cells = timeline.world.cells
    wet = cells.kinds(cells.region) == LIQUID
    cells.matter[wet] = cells.material[wet] | random.integers(1, most + 1, wet.sum()) << AMOUNT_SHIFT
    cells.state[wet] = LIQUID | random.integers(32, size=wet.sum()) << 3
    for layer in cells.slots:
        cells.layer(layer)[:] = random.integers(1 << 16, size=wet.shape)
    cells.wake(cells.region)
    expected = volumes(timeline.world)
    timeline.seek(300)
    assert volumes(timeline.world) == expected
