import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from scenes.testing.laws import random_scene
from sim.base.units import Region
from sim.edits.settings import Set
from sim.engine import catalogue
from sim.measures.registry import world_hash
from sim.world.turn import Turn
from tests.worlds import amounts, built, measure, rect, settle, unexpected

WHOLE_CELLS = {"liquid": "swap", "powder": "classic"}


def window(x, y, width, height):
    sides = {"x": x, "y": y, "width": width, "height": height}
    return {"scheduler": "window", "parameters": {"scheduler": sides}}


def demo(name, ticks, **changes):
    timeline = reader.read(examples.paths()[name], unexpected).overridden(changes, lambda _: None).open()
    timeline.seek(ticks)
    return timeline


def overlay(timeline, region=None):
    return catalogue.FAMILIES.overlays()["awake"].values(timeline.world, region or timeline.world.cells.region)


@pytest.mark.parametrize("at", [(63, 20), (64, 20), (63, 63), (64, 64), (127, 63)])
def test_water_poured_into_a_sleeping_region_flows_as_under_full(at):
    edits = rect("water", 0, 70, 200, 30), rect("water", *at, 2, 2, tick=20)
    runs = [built((200, 100), *edits, scheduler=name, ticks=150) for name in ("active", "full")]
    assert world_hash(runs[0].world) == world_hash(runs[1].world)


def test_full_visits_the_lake_that_active_leaves_asleep():
    visited = {}
    for name in ("active", "full"):
        timeline = demo("sleeping-lake", 60, scheduler=name)
        timeline.world.settings.version("scheduler").run(Turn(timeline.world, "scheduler"))
        visited[name] = np.mean(overlay(timeline) == 1)
    assert visited["full"] == 1
    assert 0 < visited["active"] < 0.1


def test_matter_outside_the_window_is_frozen():
    timeline = built((100, 40), rect("sand", 0, 0, 100, 1), ticks=60, **window(30, 0, 20, 40), **WHOLE_CELLS)
    sand = amounts(timeline, "sand")
    assert np.flatnonzero(sand[0] == 0).tolist() == list(range(30, 50))
    assert sand[39].sum() == 20
    assert timeline.world.active == 0


@pytest.mark.parametrize("liquid", [version.id for version in catalogue.FAMILIES.family("liquid").versions])
def test_liquid_piles_up_at_the_edge_and_falls_when_the_window_moves(liquid):
    timeline = built((20, 90), rect("water", 0, 0, 20, 20), ticks=200, liquid=liquid, **window(0, 0, 20, 40))
    assert measure(timeline, "volume", "water", (0, 15, 20, 33)) == 400
    timeline.add(Set(key="scheduler.height", value=90))
    timeline.seek(600)
    assert measure(timeline, "volume", "water", (0, 65, 20, 25)) == pytest.approx(400, abs=1)


def test_a_window_off_the_world_visits_nothing():
    timeline = built((20, 20), rect("sand", 0, 0, 5, 5), rect("cement", 9, 0, 5, 5), **window(-50, 300, 10, 10))
    start = world_hash(timeline.world)
    assert world_hash(settle(timeline, 1).world) == start


def test_the_default_window_runs_a_small_world_as_active_does():
    runs = [random_scene({"scheduler": name}, 3, lively=True).open() for name in ("window", "active")]
    for timeline in runs:
        timeline.seek(100)
    assert world_hash(runs[0].world) == world_hash(runs[1].world)


def test_a_moving_window_rewinds_exactly():
    timeline = random_scene({"scheduler": "window"}, 5, (263, 97)).open()
    for key, value in (("width", 90), ("height", 50), ("x", 70), ("y", 30), ("x", 150)):
        timeline.add(Set(key=f"scheduler.{key}", value=value))
        timeline.seek(timeline.tick + 55)
    end, expected = timeline.tick, world_hash(timeline.world)
    timeline.seek(end - 30)
    timeline.seek(end)
    assert world_hash(timeline.world) == expected


@pytest.mark.parametrize(("name", "value"), [("x", 200), ("y", 60), ("width", 50), ("height", 70)])
def test_each_parameter_changes_the_demo(name, value):
    runs = demo("window-plug", 120), demo("window-plug", 120, **{f"scheduler.{name}": value})
    assert measure(runs[0], "centre.y", "water") != measure(runs[1], "centre.y", "water")


def test_reactions_settling_and_emitters_keep_to_the_window():
    edits = rect("stone", 0, 0, 20, 1), rect("acid", 0, 1, 20, 1), rect("cement", 0, 3, 20, 1)
    emitter = {"op": "emitter", "material": "sand", "at": [0, 5], "size": [20, 1]}
    timeline = settle(built((20, 6), *edits, emitter, gravity="none", **window(5, 0, 10, 6)), 1000)
    for name, row in (("stone", 0), ("cement", 3)):
        assert np.flatnonzero(amounts(timeline, name)[row] == 0).tolist() == list(range(5, 15))
    assert np.flatnonzero(amounts(timeline, "sand")[5]).tolist() == list(range(5, 15))


def test_the_overlay_shows_what_is_awake_and_what_is_frozen():
    timeline = built((300, 100), rect("sand", 70, 0, 1, 1), ticks=20, **window(0, 0, 200, 100), **WHOLE_CELLS)
    values = overlay(timeline)
    assert values[20, 70] == 1
    assert np.isnan(values[60:, :200]).all()
    assert (values[:, 200:] == 0).all()
    assert np.array_equal(overlay(timeline, Region(61, 13, 150, 9)), values[13:22, 61:211], equal_nan=True)
    assert not (overlay(settle(timeline, 200)) == 1).any()
