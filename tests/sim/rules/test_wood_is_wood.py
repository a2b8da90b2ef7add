"""A material behaves alike in each of its forms, under the defaults of edition 2."""

import pytest

from tests.worlds import blast, body, measure, newest, rect

SIZE = (100, 110)
PLANK = (31, 60, 38, 4)
OVER, UNDER = (30, 0, 40, 60), (30, 65, 40, 35)
# A shaft 40 cells wide. The plank spans it, on two ledges.
SHAFT = (
    rect("bedrock", 0, 100, 100, 10),
    *(rect("bedrock", x, 20, 4, 80) for x in (26, 70)),
    *(rect("bedrock", x, 64, 3, 2) for x in (30, 67)),
)


def made(form, material="wood", place=PLANK):
    x, y, width, height = place
    painted = rect(material, *place)
    return {
        "terrain": [painted],
        "box": [body("it", "box", x + width / 2, y + height / 2, (width, height), material)],
        "ball": [body("it", "ball", x + width / 2, y + height / 2, min(width, height) / 2, material)],
        "debris": [painted, {"op": "detach", "name": "it", "at": [x, y], "size": [width, height]}],
        "solid": [painted, {"op": "solid", "at": [x, y], "size": [width, height]}],
    }[form]


def mass(timeline, material="wood"):
    """In the grid, in bodies and in solids."""
    whole = (each for each in timeline.world.bodies.all() if not each.sprite)
    table = timeline.world.settings.materials
    return measure(timeline, "volume", material) + sum(each.mass(table) / table[material].density for each in whole)


def centre(timeline, form):
    if form == "solid":
        return measure(timeline, "solid.x"), measure(timeline, "solid.y")
    return measure(timeline, "body.x", body="it"), measure(timeline, "body.y", body="it")


def in_shaft(form, *edits, material="wood", **keys):
    return newest(SIZE, *SHAFT, *made(form, material), *edits, **keys)


def holds_back_liquid(form):
    timeline = in_shaft(form, rect("water", 30, 45, 40, 14), ticks=300)
    return measure(timeline, "volume", "water", UNDER) == 0


def floats(form):
    timeline = newest(
        SIZE, rect("water", 0, 50, 100, 60), rect("air", 44, 90, 12, 12), *made(form, place=(44, 90, 12, 12)), ticks=500
    )
    return abs(centre(timeline, form)[1] - 52) < 4


def bears_powder(form):
    timeline = in_shaft(form, rect("sand", 34, 40, 32, 8), ticks=200)
    return measure(timeline, "volume", "sand", UNDER) == 0


def holds_back_gas(form):
    timeline = in_shaft(form, rect("smoke", 34, 80, 32, 10), ticks=200)
    return measure(timeline, "volume", "smoke", UNDER) + measure(timeline, "volume", "smoke", (30, 60, 40, 5)) == 320


def holds_back_air(form):
    timeline = in_shaft(form, rect("sawdust", 30, 96, 40, 4, temperature=900), material="stone", ticks=300)
    return (
        measure(timeline, "air.oxygen", region=(30, 70, 40, 20))
        < 0.5
        < 0.99
        < measure(timeline, "air.oxygen", region=(30, 30, 40, 20))
    )


def is_pushed_by_air(form):
    lying = made(form, "leaves", (30, 88, 12, 12))
    timeline = newest(SIZE, rect("glacier", 0, 100, 100, 10), rect("fan right", 8, 80, 3, 20), *lying, ticks=200)
    return centre(timeline, form)[0] > 46


def block(form, material, *edits, **keys):
    """A block of 12×12, or the ball in it, on the floor of a pit."""
    return newest(SIZE, *SHAFT[:3], *made(form, material, (44, 88, 12, 12)), *edits, **keys)


def warms(form):
    timeline = block(form, "iron", rect("heater", 30, 100, 40, 2), ticks=300)
    name = {"terrain": "temperature", "solid": "solid.temperature"}.get(form, "body.temperature")
    return measure(timeline, name, "iron", body="it") > 400


def melts(form):
    timeline = block(form, "ice", rect("heater", 30, 100, 40, 2), ticks=500)
    return (
        mass(timeline, "ice") < 60 and measure(timeline, "volume", "water") + measure(timeline, "volume", "steam") > 50
    )


def burns(form):
    return mass(block(form, "wood", rect("fire", 38, 82, 24, 18, over="air"), ticks=700)) < 60


def is_eaten(form):
    timeline = block(form, "stone", rect("acid", 30, 70, 40, 18), ticks=300)
    return mass(timeline, "stone") < 70 and measure(timeline, "volume", "acid") < 690


def is_broken_by_a_blast(form):
    return mass(block(form, "stone", blast(42, 92, 8), ticks=30), "stone") < 100


def is_pushed_by_a_blast(form):
    timeline = newest(SIZE, *made(form, "iron", (44, 50, 12, 12)), blast(30, 56, 8), gravity="none", ticks=40)
    return centre(timeline, form)[0] > 52


def bears_the_player(form):
    timeline = in_shaft(form, {"op": "player", "at": [50, 50]}, ticks=120)
    return abs(measure(timeline, "player.y") - 60) < 2


def bears_ants(form):
    timeline = in_shaft(form, {"op": "ants", "at": [50, 55], "count": 12}, ticks=60)
    return measure(timeline, "ants", region=OVER) == 12


SPANS, MOVES, ANY = (
    ("terrain", "box", "debris", "solid"),
    ("box", "ball", "debris", "solid"),
    ("terrain", "box", "ball", "debris", "solid"),
)
LAW = {
    holds_back_liquid: SPANS,
    floats: MOVES,
    bears_powder: SPANS,
    holds_back_gas: SPANS,
    holds_back_air: SPANS,
    is_pushed_by_air: MOVES,
    warms: ANY,
    melts: ANY,
    burns: ANY,
    is_eaten: ANY,
    is_broken_by_a_blast: ANY,
    is_pushed_by_a_blast: MOVES,
    bears_the_player: SPANS,
    bears_ants: SPANS,
}


@pytest.mark.parametrize(
    ("column", "form"),
    [pytest.param(column, form, id=f"{form}-{column.__name__}") for column in LAW for form in LAW[column]],
)
def test_wood_is_wood(column, form):
    assert column(form)
