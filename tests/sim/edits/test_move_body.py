import pytest

from sim.edits.bodies import MoveBody
from tests.sim.actors.bodies.scenery import body, box
from tests.worlds import built, rect


def drag(timeline, goal, ticks):
    for _ in range(ticks):
        timeline.add(MoveBody(body="it", toward=goal))
        timeline.step()
    return body(timeline)


def test_a_body_is_placed_and_thrown():
    timeline = built((100, 60), box(10, 57), ticks=5)
    timeline.add(MoveBody(body="it", at=(50, 20)))
    assert (body(timeline).x, body(timeline).y) == (50, 20)
    timeline.add(MoveBody(body="it", velocity=(60, 0)))
    timeline.seek(15)
    assert body(timeline).x == pytest.approx(60)


def test_a_dragged_body_hangs_at_the_point_and_stops_spinning():
    held = drag(built((100, 60), box(10, 40, spin=9)), (70, 20), 60)
    assert (held.x, held.y, held.spin) == pytest.approx((70, 20, 0), abs=0.1)


def test_a_body_cannot_be_dragged_through_a_thin_wall():
    assert drag(built((300, 60), rect("stone", 50, 0, 1, 60), box(10, 30)), (290, 30), 150).x < 48


def test_moving_a_body_that_has_gone_does_nothing():
    timeline = built((20, 20))
    timeline.add(MoveBody(body="it", at=(5, 5)))
    assert timeline.world.bodies.all() == ()
