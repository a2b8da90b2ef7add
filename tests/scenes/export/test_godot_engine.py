"""One level of many lanes, played by Godot 4 and by Siltworks."""

from itertools import product

import numpy as np
import pytest

from tests.scenes.export.exported import colliders, sponge
from tests.scenes.export.godot_player import needs_godot, play
from tests.worlds import built, rect

pytestmark = [needs_godot]

STEPS, FLOOR, LANE = 360, 130, 256
DROPS = [*product(["wood", "stone", "rubber", "bread"], ["stone", "rubber", "earth"])]
SLIDES = [("stone", "stone", 150), ("wood", "rubber", 150), ("rubber", "stone", 150), ("stone", "ice", 40)]


def body(name, material, x, y, **shape):
    return {"op": "body", "name": name, "material": material, "at": [x, y], **shape}


def lanes():
    ball, box = {"shape": "ball", "radius": 5}, {"shape": "box", "size": [16, 8]}
    for nth, (material, ground) in enumerate(DROPS):
        yield rect(ground, 40 * nth, FLOOR, 36, 30)
        yield body(f"{material} dropped on {ground}", material, 40 * nth + 18, FLOOR - 105, **ball)
    for nth, (material, ground, speed) in enumerate(SLIDES, 2):
        yield rect(ground, LANE * nth, FLOOR, LANE - 4, 30)
        yield body(f"{material} slid on {ground}", material, LANE * nth + 10, FLOOR - 4, **box, velocity=[speed, 0])
    yield rect("stone", LANE * 6, FLOOR, LANE * 2, 30)
    yield body("crate", "stone", LANE * 6 + 20, FLOOR - 104, **box)
    yield body("mat", "rubber", LANE * 6 + 80, FLOOR - 10, shape="box", size=[60, 20])
    yield body("on the mat", "wood", LANE * 6 + 80, FLOOR - 125, **ball)
    yield body("rolled", "wood", LANE * 6 + 130, FLOOR - 5, **ball, velocity=[30, 0])
    yield sponge(30, at=[0, 170])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """What Godot reports, each body's path in Siltworks, and the number of convex parts."""
    folder, timeline = tmp_path_factory.mktemp("godot"), built((LANE * 8, 240), *lanes())
    reported = play(timeline, folder)
    parts = sum(len(piece["convex"]) for piece in colliders(timeline, folder)["pieces"])
    ours = {each.name: [] for each in timeline.world.bodies.all()}
    for tick in range(STEPS):
        timeline.seek(tick)
        for each in timeline.world.bodies.all():
            ours[each.name].append((each.x, each.y))
    return reported, ours, parts


def both(played, name):
    return np.array(played[0]["paths"][name]), np.array(played[1][name])


def rebound(path):
    """How far above the ground it rises after its first fall, of 100."""
    heights = path[0, 1] + 100 - path[:, 1]
    return heights[np.argmax(np.diff(heights) > 0.01) :].max()


@pytest.mark.parametrize("name", [*(f"{material} dropped on {ground}" for material, ground in DROPS), "on the mat"])
def test_a_ball_rebounds_as_high_as_in_siltworks(played, name):
    theirs, ours = map(rebound, both(played, name))
    assert theirs == pytest.approx(ours, abs=2.5, rel=0.05)


@pytest.mark.parametrize("name", [*(f"{material} slid on {ground}" for material, ground, _ in SLIDES), "rolled"])
def test_a_body_slides_or_rolls_as_far_as_in_siltworks(played, name):
    theirs, ours = (path[-1, 0] - path[0, 0] for path in both(played, name))
    assert theirs == pytest.approx(ours, rel=0.1)


def test_a_stone_box_comes_to_rest(played):
    path, _ = both(played, "crate")
    assert path[STEPS // 2 :, 1] == pytest.approx(FLOOR - 4, abs=0.5)
    assert np.ptp(path[STEPS // 2 :], axis=0).max() < 0.01


def test_each_part_is_one_shape_and_no_body_has_over_256(played):
    report, _, parts = played
    assert max(report["shapes"]) == 256
    assert sum(report["shapes"]) == parts
