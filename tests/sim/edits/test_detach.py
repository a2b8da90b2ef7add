import pytest

from sim.base.errors import InputError
from sim.edits.detach import Detach
from tests.worlds import drawn, measure, picture, rows

SCENE = """
    ..........
    .WW..#....
    .W#...#...
    ..........
    .B.##.....
    ...##..##.
    .......##.
    """


def detached(**fields):
    timeline = drawn(SCENE, {"op": "detach", **fields}, legend={"B": "bedrock"})
    return timeline, {body.name: sum(body.sprite.counts.values()) for body in timeline.world.bodies.all()}


@pytest.mark.parametrize(
    ("fields", "bodies"),
    [
        ({"at": [1, 1], "name": "arm"}, {"arm": 3}),
        ({"at": [0, 0], "size": [4, 3]}, {"sprite 1": 4}),
        ({}, {"debris 1": 4, "debris 2": 2, "debris 3": 4}),
    ],
)
def test_it_takes_a_shape_a_rectangle_or_every_island_and_loses_nothing(fields, bodies):
    timeline, made = detached(**fields)
    assert made == bodies
    assert (measure(timeline, "volume", "wood"), measure(timeline, "volume", "stone")) == (3, 11)


def test_bedrock_and_edges_hold_their_islands():
    assert picture(detached()[0], {"B": "bedrock"})[4:] == rows(".B........ .......##. .......##.")


def test_nothing_static_is_refused_when_new_and_noticed_when_replayed():
    timeline, made = detached(at=[0, 0])
    assert not made
    assert "nothing static" in timeline.world.notices[0]
    with pytest.raises(InputError, match="nothing static"):
        timeline.add(Detach(at=(0, 0)))
