from PySide6.QtCore import QPoint

from app.help.first_steps import STEPS
from app.help.manual_window import ManualWindow
from editor.requests import file_requests


def first_start(editor):
    user = editor()
    user.window.action_sets.help.offer_first_steps()
    return user, user.window.action_sets.help.first_steps_bar


def ticked(user, bar):
    user.ask(lambda session: None)
    return [step in bar.done for step in STEPS]


def test_each_step_is_ticked_off_when_it_is_done_in_any_order(editor):
    user, bar = first_start(editor)
    user.run_to(40)
    assert (bar.isVisible(), ticked(user, bar)) == (True, [False, False, False])
    place = user.viewport.geometry()
    user.keys("Z")
    user.drag((50, 50))
    assert ticked(user, bar) == [False, True, False]
    user.keys("B")
    user.drag((10, 10), (20, 10))
    assert ticked(user, bar) == [True, True, False]
    user.click_at(scrubber := user.window.scrubber, QPoint(round(scrubber.x_of(10)), 24))
    assert ticked(user, bar) == [True, True, True]
    assert "all three" in bar.heading.text()
    assert user.viewport.geometry() == place
    user.click(bar.guide)
    assert user.dialog(ManualWindow).sidebar.currentItem().text() == "First steps"


def test_opening_another_scene_is_not_turning_back_time(editor):
    user, bar = first_start(editor)
    user.run_to(5)
    user.bridge.send(file_requests.open_example, "hourglass")
    assert not any(ticked(user, bar))


def test_it_is_offered_once_and_help_brings_it_back_afresh(editor):
    user, bar = first_start(editor)
    user.drag((10, 10))
    assert any(ticked(user, bar))
    user.click(bar.dismiss)
    assert not bar.isVisible()
    user.window.action_sets.help.first_steps.trigger()
    assert bar.isVisible()
    assert not any(ticked(user, bar))
    assert not first_start(editor)[1].isVisible()
