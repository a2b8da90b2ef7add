"""Bodies and solids under the coupling that unifies."""

import pytest

from sim.actors.solids.state import UNBONDED
from tests.worlds import body, measure, newest, rect, settle


def solid(material, x, y, width, height, **keys):
    return rect(material, x, y, width, height), {"op": "solid", "at": [x, y], "size": [width, height], **keys}


def dam(material, side):
    """A wall of 6×40 with 30 rows of water on one side."""
    water = rect("water", 0 if side < 0 else 63, 30, 57, 30)
    return newest(
        (120, 70), rect("bedrock", 0, 60, 120, 10), *solid(material, 57, 20, 6, 40, pinned=True), water, ticks=500
    )


@pytest.mark.parametrize("side", [-1, 1])
@pytest.mark.parametrize("material", ["stone", "wood"])
def test_a_pinned_solid_holds_back_water_without_a_leak(material, side):
    timeline = dam(material, side)
    assert measure(timeline, "volume", "water", (62 if side < 0 else 0, 0, 58, 70)) == 0
    assert measure(timeline, "solid.pieces") == 1
    settle(timeline, 1_500)


@pytest.mark.parametrize("side", [-1, 1])
def test_a_wooden_dam_bends_as_beam_theory_says(side):
    timeline = dam("wood", side)
    depth, length, stiffness = 60 - measure(timeline, "surface", "water"), 39.5, 8e6 * 6**3 / 12
    expected = 360 * depth * (depth**4 / 30 + depth**3 / 24 * (length - depth)) / stiffness
    cells = timeline.world.solids.cells
    assert -side * (cells["x"][cells["row"] == 20].mean() - 60) == pytest.approx(expected, rel=0.25)


@pytest.mark.parametrize(("speed", "thickness"), [(20, 6), (90, 2)])
def test_a_piston_lifts_water(speed, thickness):
    shaft = (rect("bedrock", x, 0, 10, 120) for x in (0, 30))
    piston = body("piston", "box", 20, 100 + thickness / 2, (20, thickness), "iron", held=True)
    push = {"op": "hold", "body": "piston", "at": [20, 50], "speed": speed, "tick": 20}
    timeline = newest((40, 120), *shaft, piston, rect("water", 10, 80, 20, 20), push, ticks=260)
    assert measure(timeline, "volume", "water", (10, 0, 20, 51)) == pytest.approx(400, rel=0.01)


@pytest.mark.parametrize("wall", [1, 3])
@pytest.mark.parametrize(("to", "speed"), [([150, 100], 30), ([150, 40], 60), ([40, 30], 40), ([120, 150], 40)])
def test_a_moving_cup_keeps_its_water(wall, to, speed):
    cup = rect("iron", 28, 85, 24, 24), rect("air", 28 + wall, 85, 24 - 2 * wall, 24 - wall)
    made = {"op": "detach", "name": "cup", "at": [28, 90]}, {"op": "hold", "body": "cup"}
    water = rect("water", 28 + wall, 96, 24 - 2 * wall, 13 - wall)
    timeline = newest(
        (190, 190), *cup, *made, water, {"op": "hold", "body": "cup", "at": to, "speed": speed, "tick": 20}
    )
    total = measure(timeline, "volume", "water")
    timeline.seek(320)
    assert measure(timeline, "volume", "water", timeline.world.bodies.get("cup").bounds) >= 0.99 * total


def wheel(x, y, radius):
    spokes = [[1, 0], [0, 1], [0.707, 0.707], [0.707, -0.707]]
    lines = ([[x - radius * dx, y - radius * dy], [x + radius * dx, y + radius * dy]] for dx, dy in spokes)
    return (
        *({"op": "stroke", "material": "wood", "points": points, "radius": 1} for points in lines),
        {"op": "detach", "name": "wheel", "at": [x, y]},
        {"op": "joint", "kind": "hinge", "body": "wheel", "at": [x + 0.5, y + 0.5]},
    )


@pytest.mark.parametrize("way", [1, -1])
def test_a_stream_turns_a_wheel_that_dips_into_it(way):
    spring, outfall = (0, 196)[::way]
    ends = (
        {"op": "emitter", "material": "water", "at": [spring, 58], "size": [4, 12]},
        {"op": "drain", "at": [outfall, 40], "size": [4, 30]},
    )
    timeline = newest((200, 80), rect("bedrock", 0, 70, 200, 10), *wheel(100, 47, 19), *ends, ticks=900)
    assert -way * measure(timeline, "body.angle", body="wheel") > 6.3


def test_water_that_stands_in_a_bucket_weighs_on_it():
    bucket = (
        rect("wood", 20, 40, 22, 20),
        rect("air", 21, 40, 20, 19),
        {"op": "detach", "name": "bucket", "at": [20, 40]},
    )
    hook = {"op": "joint", "name": "hook", "kind": "weld", "body": "bucket", "at": [31, 59]}
    forces = []
    for water in ([], [rect("water", 21, 49, 20, 10)]):
        timeline = newest((60, 80), *bucket, hook, *water, ticks=20)
        forces.append(measure(timeline, "joint.force", joint="hook"))
    assert forces[1] - forces[0] == pytest.approx(200 * 360, rel=0.15)


V_PIT = (
    rect("stone", 0, 100, 200, 20),
    {"op": "polygon", "material": "stone", "points": [[0, 70], [100, 100], [200, 70], [200, 101], [0, 101]]},
)
BOX_PIT = rect("stone", 0, 70, 200, 50), rect("air", 80, 70, 41, 30)
PACKINGS = {
    "in a hollow": (V_PIT, [(89, 60), (100, 60), (111, 60)]),
    "wall to wall": (BOX_PIT, [(85.3 + 10.15 * column, 94.9) for column in range(4)]),
    "in three tiers": (
        BOX_PIT,
        [(85.3 + 10.15 * column, 94.9 - 10.1 * row) for column in range(4) for row in range(3)],
    ),
    "in a heap": (
        V_PIT,
        [(70 + 11 * column + 5 * (row % 2), 60 - 12 * row) for column in range(5) for row in range(3)],
    ),
}


@pytest.mark.parametrize("packing", PACKINGS)
def test_crates_float_up_however_they_are_packed(packing):
    pit, places = PACKINGS[packing]
    crates = [body(f"crate {nth}", "box", x, y, (10, 10)) for nth, (x, y) in enumerate(places)]
    flood = {"op": "emitter", "tick": 200, "material": "water", "at": [6, 5], "size": [20, 1], "until": 600}
    timeline = newest((200, 120), *pit, *crates, flood, ticks=1_200)
    level = measure(timeline, "surface", "water", (30, 0, 20, 120))
    assert level < 55
    assert max(each.y for each in timeline.world.bodies.all()) < level + (8 if len(crates) < 5 else 32)


@pytest.mark.parametrize(("material", "crushes"), [("iron", True), ("bread", False)])
def test_a_heavy_solid_squashes_tissue(material, crushes):
    bed = rect("bedrock", 0, 60, 80, 10), rect("tissue", 10, 48, 60, 12)
    timeline = newest((80, 70), *bed, *solid(material, 34, 36, 12, 12), tissue="colony", ticks=60)
    assert (measure(timeline, "solid.y") > 50) == crushes


def test_tissue_weighs_on_a_solid():
    sags = []
    for flesh in ([], [rect("tissue", 40, 24, 20, 6)]):
        timeline = newest((80, 70), *solid("wood", 0, 30, 60, 4, pinned=True), *flesh, ticks=1)
        sags.append(timeline.world.solids.loads["y"].sum())
    assert sags[0] == 0
    assert sags[1] == pytest.approx(120 * 1.05, rel=0.2)


def beam(material, *edits, span=60, depth=4, **keys):
    """Pinned between two piers, with its top at row 30."""
    piers = (rect("bedrock", x, 20, 10, 60) for x in (0, 10 + span))
    return newest((span + 20, 80), *piers, *solid(material, 10, 30, span, depth, pinned=True), *edits, **keys)


def test_a_hot_iron_beam_sags_twice_as_far():
    sags = []
    for kelvin in (293, 1_000):
        girder = (
            rect("iron", 10, 30, 36, 6, temperature=kelvin),
            {"op": "solid", "at": [10, 30], "size": [36, 6], "pinned": True},
        )
        load, insulated = (
            body("load", "box", 40, 27, (6, 6), "stone"),
            {"air": {"conductivity": 0}, "stone": {"conductivity": 0}},
        )
        timeline = newest((80, 80), rect("bedrock", 0, 20, 10, 60), *girder, load, materials=insulated, ticks=200)
        sags.append(measure(timeline, "solid.y") - 33)
    assert sags[1] / sags[0] == pytest.approx(2.1, abs=0.15)


def test_a_loaded_wooden_beam_on_fire_breaks_while_over_half_of_it_is_left():
    load = body("load", "box", 40, 26, (8, 8), "iron")
    assert measure(beam("wood", load, depth=5, ticks=200), "solid.pieces") == 1
    timeline = beam("wood", load, rect("fire", 14, 36, 52, 3, tick=60), depth=5)
    while measure(timeline, "body.y", body="load") < 50:
        timeline.step()
        assert timeline.tick < 600
    assert measure(timeline, "volume", "wood") > 150


def test_a_long_wooden_bridge_carries_itself_and_the_player():
    timeline = beam(
        "wood",
        {"op": "player", "at": [5, 20]},
        {"op": "input", "move": 1, "tick": 100},
        {"op": "input", "tick": 184},
        span=115,
        depth=3,
        ticks=500,
    )
    cells = timeline.world.solids.cells
    assert (cells["bonded"] != UNBONDED).sum() == 114 * 3 + 115 * 2
    assert 55 < measure(timeline, "player.x") < 80
    assert measure(timeline, "player.y") < 45
    assert timeline.world.solids.loads["y"].sum() == pytest.approx(36)
