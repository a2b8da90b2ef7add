import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMenu, QSpinBox

from app import preferences
from app.cli import main
from app.ui import prompts
from editor.view.panes import PaneLayout
from scenes.rulefiles import loader
from sim.measures.registry import volumes, world_hash
from tests.app.driver import LEFT
from tests.worlds import built, rect, scene

WATER = rect("water", 0, 0, 20, 40)


def hashes(user):
    return user.ask(lambda session: [world_hash(timeline.world) for timeline in session.timelines])


def split(user, family, version):
    card = user.versions.cards[family]
    user.click(card.split)
    user.until(lambda: card.b and card.b.isVisible())
    user.click(card.b.buttons[version])
    user.ask(lambda session: None)


def on_scrubber(user, tick, y=24):
    user.until(lambda: user.window.scrubber._drawn is user.bridge.status)
    return QPoint(round(user.window.scrubber.x_of(tick)), y)


def test_a_u_tube_is_built_compared_pinned_saved_and_then_tests_itself(editor, tmp_path):
    user = editor(scene((48, 64), liquid="swap"))
    user.paint("stone", (24, 0), (24, 54), radius=2)
    user.paint("water", (10, 16), (10, 63), radius=10)
    split(user, "liquid", "pressure")
    user.run_to(600)
    assert "First difference at tick" in user.window.comparison_bar.difference.text()
    user.click(user.window.comparison_bar.keep["B"])
    user.until(user.window.comparison_bar.isHidden)

    user.keys("M")
    user.drag((30, 0), (47, 63))
    form = user.window.checks.form
    user.until(lambda: form.choice.material.currentText() == "water")
    user.choose(form.choice.measure, "surface")
    level = user.ask(lambda session: np.argwhere(session.world.cells.material[:, 40])[0, 0])
    user.until(lambda: abs(float(form.most.text() or 0) - level) < 3)
    user.click(form.pin)
    user.keys("Ctrl+S")
    user.choose_file(tmp_path / "tube.json")
    user.until(lambda: not user.status.unsaved)

    assert main(["test", str(tmp_path / "tube.json")]) == 0
    assert main(["test", str(tmp_path / "tube.json"), "--use", "liquid=swap"]) == 1


def test_a_stroke_in_either_pane_lands_in_both_and_undo_takes_it_from_both(editor):
    user = editor(scene((96, 64), WATER, liquid="swap"))
    user.run_to(20)
    split(user, "liquid", "mass")
    before = hashes(user)
    assert before == [world_hash(built((96, 64), WATER, liquid=name, ticks=20).world) for name in ("swap", "mass")]
    in_b = user.point_of((70, 9)) + QPointF(user.viewport.splitter.divide, 0)
    user.paint("stone", in_b)
    assert user.cells_of("stone") == {(70, 9)}
    assert user.ask(lambda session: volumes(session.comparison.b.world)["stone"]) == 1
    user.keys("Ctrl+Z")
    assert hashes(user) == before


def test_a_against_a_never_differs(editor):
    user = editor(scene((96, 64), WATER, {"op": "body", "shape": "ball", "radius": 4, "at": [50, 9]}, liquid="swap"))
    split(user, "liquid", "swap")
    user.run_to(130)
    user.paint("sand", (50, 20), radius=4)
    user.bridge.seek(70)
    user.paint("wood", (5, 60), radius=4)
    user.run_to(260)
    assert user.bridge.frame.comparison.first_difference is None
    assert len(set(hashes(user))) == 1


@pytest.mark.parametrize("use_gl", [True, False], ids=["gl", "raster"])
def test_the_layouts_show_both_worlds_through_one_camera(editor, use_gl):
    user = editor(scene((96, 64), rect("sand", 60, 0, 20, 20), powder="classic"), gl=use_gl)
    user.window.comparison.change("gravity", 0)
    user.run_to(60)
    bar, splitter, camera = user.window.comparison_bar, user.viewport.splitter, user.viewport.camera

    def red_at(shift=0):
        x, y = camera.pixel_at(70.5, 15.5)
        return user.screen()[int(y), int(x) + shift, 0]

    sky, sand = red_at(), red_at(splitter.divide)
    assert sky < 60 < 150 < sand
    user.click(bar.layouts[PaneLayout.WIPE])
    assert red_at() == sand
    user.drag(QPointF(splitter.divide, 99), QPointF(user.viewport.width() - 9, 99))
    assert red_at() == sky
    user.click(bar.layouts[PaneLayout.DIFFERENCE])
    assert red_at() not in (sky, sand)
    assert user.bridge.frame.comparison.first_difference == 1
    user.until(lambda: (points := user.window.plots.charts[0].points) and points[-1].a > 50 > points[-1].b)
    user.click(bar.keep["A"])
    assert user.status.settings.gravity == 360


def test_the_scrubber_returns_to_exactly_the_world_that_was_there(editor):
    user = editor(scene((96, 64), WATER))
    user.run_to(300)
    QTest.mouseClick(user.window.scrubber, LEFT, pos=on_scrubber(user, 150))
    tick = user.status.tick
    assert abs(tick - 150) <= 1
    user.keys(",")
    assert user.hash == world_hash(built((96, 64), WATER, ticks=tick - 1).world)


def test_an_edit_is_dragged_along_the_timeline_and_deleted(editor):
    user = editor(scene((96, 64), rect("stone", 0, 0, 2, 2, tick=100)))
    user.run_to(200)
    scrubber = user.window.scrubber
    QTest.mousePress(scrubber, LEFT, pos=on_scrubber(user, 100, y=9))
    QTest.mouseMove(scrubber, later := on_scrubber(user, 400, y=9))
    QTest.mouseRelease(scrubber, LEFT, pos=later)
    assert (user.volumes, user.status.tick) == ({}, 200)
    assert user.status.next_edit_tick == pytest.approx(400, abs=2)
    QApplication.sendEvent(scrubber, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, later, later))
    menu = scrubber.findChild(QMenu)
    user.click_at(menu, menu.actionGeometry(menu.actions()[-1]).center())
    assert user.status.later_edits == 0


def test_a_fast_forward_shows_progress_and_can_be_stopped(editor):
    user = editor()
    user.keys("Ctrl+G")
    form = user.dialog(prompts.FormDialog)
    form.findChild(QSpinBox).setValue(1_000_000_000)
    user.click(form.confirm)
    user.until(lambda: (task := user.bridge.worker.task) and task.can_cancel and task.fraction)
    user.focus()
    user.keys("Esc")
    assert 0 < user.status.tick < 1_000_000_000


def test_clicking_a_failed_check_goes_to_its_tick_and_region(editor):
    dry = {"tick": 200, "measure": "volume", "material": "water", "region": [60, 50, 9, 14], "max": 0, "always": True}
    user = editor(scene((96, 64), WATER, checks=[{"tick": 5, "measure": "volume", "equals": 800}, dry]))
    dock = user.window.checks
    dock.show_and_raise()
    user.click(dock.run)
    user.until(lambda: dock.summary.text() == "1 passed, 1 failed")
    user.click_at(dock.list.viewport(), dock.list.visualItemRect(dock.list.item(1)).center())
    assert 0 < user.status.tick == user.status.outcomes[1].tick < 200
    assert user.bridge.context.subject.region == (60, 50, 9, 14)


def test_a_body_is_picked_and_pinned(editor):
    user = editor(scene((96, 64), {"op": "body", "name": "ball", "shape": "ball", "radius": 5, "at": [30, 20]}))
    user.keys("M")
    user.drag((31, 21))
    form = user.window.checks.form
    user.until(lambda: (form.least.text(), form.most.text()) == ("29", "31"))
    user.click(form.pin)
    (check,) = user.status.checks
    assert (check.measure, check.body, check.min, check.max) == ("body.x", "ball", 29, 31)


def test_keys_are_shortcuts_again_once_a_named_check_is_pinned(editor):
    user = editor(scene((48, 32)))
    user.keys("M")
    user.drag((5, 5), (20, 20))
    form = user.window.checks.form
    user.until(form.most.text)
    for finish in (lambda: user.type_in(form.name, "Dry"), lambda: user.click(form.pin)):
        user.click(form.name)
        assert form.name.hasFocus()
        finish()
        assert not form.name.hasFocus()
    assert [check.name for check in user.status.checks] == ["Dry"]


def test_a_demo_opens_against_the_default_and_reviewed_is_the_user_s_own_mark(editor):
    user = editor(scene((9, 9), powder="classic"))
    card = user.versions.cards["powder"]
    user.click(card.more)
    assert (card.checked.text(), card.reviewed.isChecked()) == ("✓ checked", False)
    user.click_at(card.reviewed, QPoint(6, card.reviewed.height() // 2))
    assert preferences.is_reviewed("powder", "classic")
    assert not preferences.is_reviewed("powder", "repose")
    user.click(card.demo)
    assert user.status.settings.versions["powder"] == "classic"
    assert user.bridge.frame.comparison.changes == {"powder": "repose"}


def test_a_rule_from_the_template_runs_in_an_a_b_and_is_replayed_when_its_file_is_saved(editor, tmp_path, request):
    path = tmp_path / "mine.py"
    user = editor(scene((96, 64), rect("sand", 40, 0, 9, 9)))
    request.addfinalizer(lambda: (user.window.close_without_asking(), loader.unload(path)))
    user.window.findChild(QAction, "Powder", Qt.FindChildOption.FindChildrenRecursively).trigger()
    user.choose_file(path)
    user.answer("OK")
    split(user, "powder", "mine")
    user.run_to(12)
    a, working = hashes(user)
    assert a != working != world_hash(built((96, 64), rect("sand", 40, 0, 9, 9)).world)

    text = path.read_text()
    path.write_text(f"{text}\nnonsense(\n")
    assert f"mine.py: line {text.count(chr(10)) + 2}" in user.answer("OK")
    assert hashes(user) == [a, working]

    path.write_text(text.replace("turn.sweep(", "turn.world.tick > 5 and turn.sweep("))
    user.until(lambda: hashes(user)[1] != working)
    assert (user.status.tick, hashes(user)[0]) == (12, a)
