import pytest
from PySide6.QtCore import QPointF

from tests.app.driver import RIGHT
from tests.worlds import rect, scene


def test_a_click_paints_the_brush_and_nothing_falls_in_build(editor):
    user = editor()
    user.paint("sand", (40, 20), radius=1)
    assert user.cells_of("sand") == {(x, y) for x in (39, 40, 41) for y in (19, 20, 21)}
    assert user.status.building
    assert user.window.action_sets.playback.mode.text() == "BUILD"


@pytest.mark.parametrize("right_end", [(95, 20), (95, 47), (77, 0)])
def test_one_long_mouse_move_leaves_a_line_that_holds_water(editor, right_end):
    user = editor()
    user.paint("stone", (0, 11), (45, 55), right_end)
    user.paint("water", (45, 30), radius=6)
    poured, wall = user.volumes["water"], user.cells_of("stone")
    user.run_to(300)
    assert user.volumes["water"] == poured
    assert all(any((x, below) in wall for below in range(y, 64)) for x, y in user.cells_of("water"))


def test_loose_matter_fills_only_air_and_solids_cover_everything(editor):
    user = editor(scene((96, 64), rect("stone", 40, 0, 1, 64)))
    user.paint("water", (30, 20), (50, 20))
    assert user.volumes == {"stone": 64, "water": 20}
    user.paint("wood", (38, 20), (42, 20))
    assert user.volumes == {"stone": 63, "water": 16, "wood": 5}


def test_the_eraser_and_the_right_button_carve(editor):
    user = editor(scene((96, 64), rect("stone", 0, 0, 96, 64)))
    user.bridge.context.radius = 0
    user.drag((3, 3), (5, 3), button=RIGHT)
    user.keys("E")
    user.drag((9, 9))
    assert user.cells_of("air") == {(3, 3), (4, 3), (5, 3), (9, 9)}


def test_a_held_brush_keeps_pouring_until_it_is_let_go_and_undoes_as_one(editor):
    user = editor(scene((96, 64), edges="closed"))
    user.keys("1")
    user.bridge.context.radius = 1
    user.press((48, 5))
    user.run_to(40)
    user.release((48, 5))
    poured = user.volumes["sand"]
    assert poured > 5 * 9
    user.run_to(80)
    assert user.volumes["sand"] == poured
    user.keys("Ctrl+Z")
    assert (user.volumes, user.status.tick) == ({}, 0)


def test_number_keys_choose_materials_and_the_wheel_resizes_the_brush(editor):
    user = editor()
    user.keys("3")
    assert user.window.materials.buttons["stone"].isChecked()
    user.wheel((40, 30), -5)
    user.drag((40, 30))
    assert user.cells_of("stone") == {(40, 30)}
    user.wheel((40, 30), 1)
    user.drag((10, 10))
    assert user.volumes["stone"] == 1 + 9
    user.until(lambda: user.window.options_bar.controls["Size"].value() == 3)


def test_painting_past_the_edge_is_clipped(editor):
    user = editor()
    user.paint("stone", (90, 30), QPointF(90_000, user.point_of((90, 30)).y()))
    assert user.cells_of("stone") == {(x, 30) for x in range(90, 96)}


def test_a_dropped_ball_falls_and_a_thrown_box_flies(editor):
    user = editor()
    user.keys("O")
    user.drag((20, 10))
    user.keys("X")
    user.drag((50, 10), (62, 10))
    user.run_to(20)
    ball, box = user.bridge.frame.bodies
    assert (ball.shape, box.shape) == ("ball", "box")
    assert ball.x == pytest.approx(20.5)
    assert ball.y > 25
    assert box.x > 60
    user.until(lambda: user.window.objects.outliner.rows.counts == {"body": 2})
