import pytest

import siltworks
from scenes.model import generators
from scenes.model.measure_specs import MeasureSpec
from scenes.simulation import Simulation
from tests.worlds import rect

FLOOR = rect("stone", 0, 100, 240, 40)


def level(*edits, exit=(220, 100), **keys):
    markers = [{"op": "marker", "name": "Spawn", "at": [20, 100]}, {"op": "marker", "name": "exit", "at": exit}]
    return siltworks.new(240, 140, edits=[FLOOR, *edits, *markers], threads=1, **keys)


def arrives(sim, start, to, at):
    """Plays the route, and says whether the character then touches a point."""
    edits = sim.route(start, to)
    for edit in edits:
        sim.edit(**edit)
    sim.seek(edits[-1]["tick"])
    return sim.measure("player.inside", region=(int(at[0]) - 1, int(at[1]) - 1, 3, 3)) == 1


def pit(width):
    return rect("air", 80, 100, width, 40)


def wall(height):
    return rect("stone", 120, 100 - height, 10, height)


@pytest.mark.parametrize(
    ("edits", "expected"),
    [
        ([], 1),
        ([wall(19)], 1),
        ([wall(24)], 0),
        ([pit(28)], 1),
        ([pit(50)], 0),
        ([pit(100), rect("water", 80, 102, 100, 38)], 1),
        ([rect("stone", 120, 0, 10, 88)], 1),
        ([rect("stone", 120, 0, 10, 89)], 0),
        ([wall(50), rect("stone", 70, 83, 4, 1), rect("stone", 96, 66, 4, 1)], 1),
        ([wall(35), {"op": "body", "shape": "box", "size": [18, 18], "at": [111, 91], "held": True}], 1),
    ],
    ids=["flat", "low wall", "high wall", "gap", "chasm", "lake", "tunnel", "low tunnel", "ledges", "crate"],
)
def test_it_agrees_with_the_playtest(edits, expected):
    sim = level(*edits)
    assert sim.measure("reachable", from_="spawn", to="exit") == expected
    assert arrives(sim, "spawn", "exit", (220, 100)) if expected else sim.route("spawn", "exit") is None


def test_it_goes_by_the_characters_parameters_and_by_the_terrain_as_it_is_now():
    sim = level(wall(30))
    readings = [sim.measure("reachable", from_="spawn", to="exit")]
    sim.set("playtest.jump", 35)
    readings.append(sim.measure("reachable", from_="spawn", to="exit"))
    sim.edit(**wall(60))
    assert [*readings, sim.measure("reachable", from_="spawn", to="exit")] == [0, 1, 0]


def test_a_drop_leads_one_way():
    sim = level(rect("air", 120, 100, 120, 36), exit=(220, 136))
    assert [sim.measure("reachable", from_=a, to=b) for a, b in (("spawn", "exit"), ("exit", "spawn"))] == [1, 0]


@pytest.mark.parametrize("seed", range(3))
def test_routes_through_caves_can_be_played(seed):
    scene, played = generators.generate("Caves", (400, 240), seed), 0
    for x in range(30, 400, 60):
        sim = Simulation(scene, threads=1)
        for name in [name for name in sim.volume if scene.settings.materials[name].kind != "static"]:
            sim.edit("rect", material="air", over=name, at=(0, 0), size=sim.size)
        goal = x, sim.surface(x) or 0
        sim.edit("marker", name="a", at=(200, 14))
        sim.edit("marker", name="b", at=goal)
        if sim.route("a", "b"):
            assert arrives(sim, "a", "b", goal)
            played += 1
    assert played


def test_a_check_pins_it_and_a_marker_that_is_not_there_is_named(tmp_path):
    sim = level(checks=[{"tick": 0, "measure": "reachable", "from": "spawn", "to": "exit", "equals": 1}])
    sim.edit(**wall(60))
    sim.save(tmp_path / "level.json")
    (outcome,) = siltworks.load(tmp_path / "level.json").test()
    assert str(outcome) == "reachable from 'spawn' to 'exit' at tick 0: 0, expected exactly 1"
    with pytest.warns(UserWarning, match="never has a marker called 'exot'; the nearest is 'exit'"):
        assert sim.measure("reachable", from_="spawn", to="exot") is None
    with pytest.raises(siltworks.InputError, match="needs a `from`"):
        sim.measure("reachable", to="exit")
    assert str(MeasureSpec.parse("reachable:spawn, exit")) == "reachable:spawn,exit"


@pytest.mark.parametrize("x", [142, 171, 200, 233])
def test_a_long_fall_can_be_steered_onto_a_small_ledge(x):
    markers = [{"op": "marker", "name": "a", "at": [200, 20]}, {"op": "marker", "name": "b", "at": [x + 30, 680]}]
    sim = siltworks.new(400, 800, edits=[rect("stone", x, 700, 3, 1), *markers], threads=1)
    assert arrives(sim, "a", "b", (x + 30, 680))
