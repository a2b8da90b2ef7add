import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QToolBar

from app.window import main_window
from tests.worlds import rect, rows, scene

SIZE = (96, 64)
ELL = {"op": "grid", "at": [10, 10], "rows": ["#..", "#WW"], "legend": {"#": "stone", "W": "wood"}}


def part(user, x, y, width, height):
    return [row[x : x + width] for row in user.rows[y : y + height]]


def test_every_tool_shows_on_a_small_screen(editor, monkeypatch):
    monkeypatch.setattr(main_window, "_PREFERRED_SIZE", QSize(1310, 737))
    user = editor()
    bar = user.window.findChild(QToolBar, "Tools")
    assert all(bar.widgetForAction(action).isVisible() for action in user.window.action_sets.tools.tools.values())


def test_the_square_brush_and_the_spray(editor):
    user = editor()
    user.choose(user.option("Shape"), "square")
    user.paint("stone", (10, 10), (14, 10), radius=3)
    assert user.cells_of("stone") == {(x, y) for x in range(7, 18) for y in range(7, 14)}
    user.choose(user.option("Shape"), "spray")
    user.paint("wood", (60, 30), radius=15)
    assert 20 < user.volumes["wood"] < 90


@pytest.mark.parametrize(
    ("key", "expected"),
    [
        ("L", "#...... .##.... ...#... ....##. ......#"),
        ("U", "####### ####### ####### ####### #######"),
        ("C", ".#####. ####### ####### ####### .#####."),
    ],
)
def test_a_figure_is_previewed_then_painted_as_one_step(editor, key, expected):
    user = editor()
    user.keys("3", key)
    user.bridge.context.radius = 0
    user.press((26, 14))
    user.move((20, 10))
    assert user.viewport.tool.outlines((20, 10))
    assert user.volumes == {}
    user.release((20, 10))
    assert part(user, 20, 10, 7, 5) == rows(expected)
    assert len(user.status.done) == 1


def test_shift_keeps_a_rectangle_square_and_escape_gives_it_up(editor):
    user = editor()
    user.keys("3", "U")
    user.modifiers = Qt.KeyboardModifier.ShiftModifier
    user.drag((10, 10), (14, 11))
    user.press((40, 40))
    user.keys("Esc")
    user.release((50, 50))
    assert user.volumes == {"stone": 25}


def test_a_polygon_is_closed_by_its_first_corner_or_by_enter(editor):
    user = editor()
    user.keys("3", "Y")
    for corner in ((10, 10), (30, 10), (30, 20), (10, 20), (10, 10), (50, 10), (70, 10), (70, 30)):
        user.drag(corner)
    assert user.volumes == {"stone": 200}
    user.keys("Return")
    assert user.volumes["stone"] == pytest.approx(400, abs=20)


def test_fill_stays_inside_a_diagonal_wall_and_the_eyedropper_takes_up_a_material(editor):
    wall = {"op": "stroke", "material": "gold", "points": [[0, 4], [4, 0]]}
    user = editor(scene(SIZE, wall))
    user.keys("2", "G")
    user.move((0, 0))
    user.until(lambda: user.bridge.frame.marks)
    user.drag((0, 0))
    assert user.volumes == {"gold": 5, "water": 10}
    user.keys("I")
    user.drag((2, 2))
    user.until(user.window.materials.buttons["gold"].isChecked)
    assert user.viewport.tool.name == "Fill"


@pytest.mark.parametrize(("over", "expected"), [("everything", "ssss"), ("air", "#WWs"), ("wood", "#ss.")])
def test_painting_over_everything_only_air_or_one_material(editor, over, expected):
    user = editor(scene(SIZE, ELL))
    user.choose(user.option("Over"), over)
    user.paint("sand", (10, 11), (13, 11))
    assert part(user, 10, 11, 4, 1) == [expected]


def test_mirrors_paint_four_ways_in_one_step(editor):
    user = editor()
    user.click(user.option("Mirror ↔"))
    user.click(user.option("Mirror ↕"))
    user.paint("stone", (3, 5))
    assert user.cells_of("stone") == {(3, 5), (92, 5), (3, 58), (92, 58)}
    user.keys("Ctrl+Z")
    assert user.volumes == {}


def test_a_selection_is_moved_flipped_rotated_and_deleted(editor):
    user = editor(scene(SIZE, ELL))
    user.keys("V")
    user.drag((10, 10), (12, 11))
    user.drag((11, 11), (31, 21))
    assert (part(user, 30, 20, 3, 2), user.volumes) == (rows("#.. #WW"), {"stone": 2, "wood": 2})
    user.click(user.option("Flip ↔"))
    assert part(user, 30, 20, 3, 2) == rows("..# WW#")
    user.click(user.option("Rotate"))
    assert part(user, 30, 20, 2, 3) == rows("W. W. ##")
    user.keys("Del")
    assert (user.volumes, user.status.done) == ({}, ["Move", "Flip", "Rotate", "Delete"])


def test_cut_paste_and_a_stamp_that_is_kept_for_another_window(editor):
    user = editor(scene(SIZE, ELL))
    user.keys("V")
    user.drag((10, 10), (12, 11))
    user.keys("Ctrl+X")
    user.until(lambda: user.bridge.context.clipboard)
    user.keys("Ctrl+V")
    user.drag((41, 31))
    user.drag((61, 31))
    assert part(user, 40, 30, 3, 2) == part(user, 60, 30, 3, 2) == rows("#.. #WW")
    assert user.volumes == {"stone": 4, "wood": 4}
    user.click(user.option("Keep…"))
    user.give_name("an L / corner")
    user.until(lambda: user.option("Use").count() == 2)

    other = editor()
    other.keys("T")
    other.choose(other.option("Use"), "an L / corner")
    other.until(lambda: other.bridge.context.clipboard)
    other.click(other.option("Flip ↕"))
    other.drag((1, 1))
    assert part(other, 0, 0, 3, 2) == rows("#WW #..")


def test_the_history_dock_goes_back_and_forward_by_several_steps(editor):
    user = editor()
    for x, material in enumerate(("stone", "wood", "gold")):
        user.paint(material, (x, 0))
    history = user.window.history
    history.show_and_raise()
    user.until(lambda: history.list.count() == 4)
    for row, materials in ((1, {"stone"}), (3, {"stone", "wood", "gold"})):
        user.click_at(history.list.viewport(), history.list.visualItemRect(history.list.item(row)).center())
        assert set(user.volumes) == materials


def test_emitters_markers_and_bodies_are_placed_changed_and_deleted(editor):
    user = editor(scene(SIZE, rect("stone", 0, 60, 96, 4)))
    user.keys("2", "W")
    user.drag((5, 5), (6, 5))
    user.keys("K")
    user.drag((50, 50))
    user.give_name("spawn")
    user.keys("O")
    user.drag((70, 20))
    objects = user.window.objects
    user.choose(user.inspect("emitter", 0).fields["material"], "oil")
    user.inspect("marker", 0)
    user.click(objects.delete)
    user.type_in(user.inspect("body", "ball 1").fields["name"], "boulder")
    user.type_in(user.inspect("body", "boulder").fields["radius"], "9")
    user.run_to(2)
    assert "oil" in user.volumes
    assert (user.status.settings.markers, [body.radius for body in user.bridge.frame.bodies]) == ((), [9])
