"""The laws, on worlds that have ants in them."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from scenes.format import reader, writer
from scenes.testing import laws
from sim.edits.ants import AddAnts
from sim.edits.painting import Circle
from sim.edits.settings import Set, Use
from sim.measures.registry import volumes, world_hash
from tests.sim.rules.ants.colonies import VERSIONS, ants, circle, field, places
from tests.worlds import built, measure, rect, unexpected


def infested(versions, seed, lively=True, food=True):
    scene = laws.random_scene({"powder": "load", **versions}, seed, (151, 67), lively)
    spots = np.random.default_rng(seed).integers((151, 67), size=(6, 2)).tolist()
    larder = [
        Circle(material=name, at=tuple(at), radius=4) for name, at in zip(("food", "home") * 3, spots, strict=True)
    ]
    return replace(scene, edits=(*larder[: 6 * food], AddAnts(at=(75, 33), count=300, radius=70), *scene.edits))


@pytest.mark.parametrize("seed", range(2))
def test_nothing_is_lost_through_every_toggle(seed):
    timeline = infested({"debris": "off"}, seed, lively=False, food=False).open(threads=1)

    def totals():
        found = volumes(timeline.world)
        return sum(found.pop(name, 0) for name in ("stone", "gravel", "sand")), found

    expected, carriers = totals(), 0
    changes = [Use(family="ants", version=name) for name in ("colony", "dig", "forage", "colony")]
    for change in (*changes, Set(key="gravity", value="none"), Set(key="gravity", value=2000)):
        timeline.add(change)
        for _ in range(40):
            timeline.seek(timeline.tick + 3)
            assert totals() == expected
        carriers += measure(timeline, "ants.carrying")
    assert carriers


@pytest.mark.parametrize("version", VERSIONS)
def test_runs_repeat_and_sleep_is_exact(version):
    scene = infested({"ants": version}, len(version))
    straight = scene.open(threads=1)
    straight.seek(251)
    assert measure(straight, "ants.carrying")
    saved = reader.from_document(writer.to_document(scene.at(straight)), Path(), unexpected)
    straight.seek(330)
    expected = world_hash(straight.world)
    straight.seek(245)
    full = infested({"ants": version, "scheduler": "full"}, len(version))
    for timeline in (straight, saved.open(threads=1), scene.open(threads=3), full.open(threads=1)):
        timeline.seek(330)
        timeline.close()
        assert world_hash(timeline.world) == expected


@pytest.mark.parametrize("gravity", ["down", "none"])
@pytest.mark.parametrize("filling", ["air", "sand", "water"])
def test_no_ant_crosses_or_reaches_through_a_diagonal_wall(gravity, filling):
    wall = {"op": "stroke", "material": "bedrock", "points": [[5, 20], [20, 5], [35, 20], [20, 35], [5, 20]]}
    inside = {"op": "polygon", "material": "air", "points": [[5.5, 20.5], [20.5, 5.5], [35.5, 20.5], [20.5, 35.5]]}
    edits = rect("food", 0, 0, 41, 41), inside, wall, ants(20, 20, 100), circle(filling, 20, 20, 9, tick=20)
    shake = {"op": "blast", "tick": 150, "at": [20, 20], "radius": 3}
    timeline = built((41, 41), *edits, shake, gravity=gravity, debris="off")
    for tick in range(5, 300, 5):
        timeline.seek(tick)
        assert all(abs(x - 20) + abs(y - 20) < 15 for x, y in places(timeline))
    assert measure(timeline, "ants") > 20
    assert measure(timeline, "ants.carrying", "food") == 0


@pytest.mark.parametrize("gravity", ["down", "none"])
def test_wandering_ants_favour_no_side(gravity):
    timeline = built((41, 41), ants(20, 20, 8000), gravity=gravity, ticks=80)
    swarm = timeline.world.ants.swarm
    assert swarm["x"].std() > 5
    assert swarm["x"].mean() == pytest.approx(20, abs=0.5)
    assert swarm["y"].mean() == pytest.approx(40 if gravity == "down" else 20, abs=0.5)


def test_digging_favours_no_side():
    centres = [measure(field("dirt", size=(49, 50), seed=seed, ticks=400), "centre.x", "dirt") for seed in range(8)]
    assert np.mean(centres) == pytest.approx(24.5, abs=0.5)


@pytest.mark.parametrize("material", ["air", "dirt", "stone", "food", "water"])
@pytest.mark.parametrize("edges", ["open", "closed"])
@pytest.mark.parametrize("gravity", ["none", 100_000])
def test_ants_stay_within_a_world_of_one_cell(material, edges, gravity):
    timeline = built((1, 1), rect(material, 0, 0, 1, 1), ants(0, 0, 3), edges=edges, gravity=gravity, ticks=20)
    assert set(places(timeline)) <= {(0, 0)}


def test_a_world_without_ants_gains_no_layer():
    assert not built((20, 20), rect("home", 0, 0, 3, 3), rect("food", 9, 9, 3, 3), ticks=20).world.cells.slots
