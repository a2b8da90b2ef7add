import math

import pytest

from tests.worlds import scene


def body_of(user):
    return user.ask(lambda session: session.world.bodies.all()[0])


@pytest.fixture
def user(editor):
    user = editor(scene((96, 64)))
    user.keys("N")
    user.drag((30, 20), (60, 20))
    user.until(lambda: user.window.bridge.context.bodies)
    return user


def test_a_drag_makes_a_held_magnet_with_its_north_at_the_end(user):
    user.run_to(40)
    magnet = body_of(user)
    assert (magnet.x, magnet.y, magnet.size[1]) == pytest.approx((45.5, 20.5, 30), abs=0.1)
    (south_red, _, south_blue), (north_red, _, north_blue) = (
        color[:3] for color in user.colors_painted([(35, 20), (55, 20)])
    )
    assert south_blue > south_red
    assert north_red > north_blue


def test_grab_gives_a_held_magnet_a_new_place(user):
    user.keys("D")
    user.drag((45, 20), (55, 30))
    user.run_to(40)
    assert (body_of(user).x, body_of(user).y) == pytest.approx((55.5, 30.5), abs=0.1)


def test_the_hold_tool_turns_a_body_and_lets_it_go(user):
    user.keys("Shift+D")
    user.drag((55, 20), (45, 30))
    user.until(lambda: user.ask(lambda session: len(session.document.timeline.edits)) == 2)
    user.run_to(60)
    assert body_of(user).angle == pytest.approx(math.pi, abs=0.02)
    user.drag((45, 20))
    user.until(lambda: not user.ask(lambda session: session.world.bodies.holds))
    user.run_to(120)
    assert body_of(user).y > 45
