import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QImage
from PySide6.QtWidgets import QApplication

from tests.app.driver import NO_KEY
from tests.worlds import measure, rect, scene

SIZE = (96, 64)
FLOOR, SLAB = rect("stone", 0, 60, 96, 4), rect("iron", 20, 52, 40, 8, temperature=900)
SHIFT, CONTROL = Qt.KeyboardModifier.ShiftModifier, Qt.KeyboardModifier.ControlModifier


def selected(user):
    assert user.status
    QApplication.processEvents()
    return int(user.bridge.context.selection.mask.sum()) if user.bridge.context.selection else 0


def test_a_slab_turned_four_times_on_the_floor_is_whole_and_still_hot(editor):
    user = editor(scene(SIZE, FLOOR, SLAB))
    before = user.hash
    user.keys("V")
    user.drag((20, 52), (59, 59))
    user.click(user.option("Rotate"))
    assert user.volumes["iron"] < 320
    for _ in range(3):
        user.click(user.option("Rotate"))
    assert user.hash == before
    user.drag((30, 55), (30, 25))
    assert user.ask(lambda session: measure(session.document.timeline, "temperature", "iron")) == 900
    assert user.volumes == {"stone": 384, "iron": 320}


def test_a_selection_floats_until_it_is_put_down_and_undo_takes_its_edge_back(editor):
    user = editor(scene(SIZE, rect("wood", 10, 10, 4, 4), rect("gold", 30, 10, 4, 4)))
    user.keys("V")
    user.drag((10, 10), (13, 13))
    user.drag((11, 11), (31, 11))
    assert user.volumes == {"wood": 16}
    user.drag((31, 11), (51, 11))
    assert user.volumes == {"wood": 16, "gold": 16}
    user.keys("Ctrl+Z")
    assert (user.volumes, user.bridge.context.selection.region.x) == ({"wood": 16}, 30)
    user.keys("Return")
    user.drag((30, 10), (33, 13))
    user.keys("Down", "Del")
    assert user.volumes == {}


def test_lasso_wand_and_material_add_and_subtract(editor):
    user = editor(scene(SIZE, FLOOR, rect("wood", 10, 10, 4, 4), rect("wood", 30, 10, 5, 5)))
    user.keys("V")
    counts = []
    for way, keys, cells in [
        ("wand", NO_KEY, [(11, 11)]),
        ("material", SHIFT, [(31, 11)]),
        ("rectangle", CONTROL, [(30, 10), (34, 10)]),
        ("lasso", SHIFT, [(50, 10), (70, 10), (70, 30), (50, 30)]),
    ]:
        user.choose(user.option("By"), way)
        user.modifiers = keys
        user.drag(*cells)
        counts.append(selected(user))
    assert counts == [16, 41, 36, 436]
    user.keys("Ctrl+Shift+A")
    assert selected(user) == 96 * 64 - 436


def test_a_selection_masks_painting_until_escape(editor):
    user = editor(scene(SIZE))
    user.keys("V")
    user.drag((10, 10), (13, 13))
    user.paint("stone", (12, 12), radius=9)
    assert user.volumes == {"stone": 16}
    user.focus()
    user.keys("Esc")
    user.paint("wood", (50, 50))
    assert user.volumes == {"stone": 16, "wood": 1}


@pytest.mark.parametrize(("along", "x"), [(True, 55), (False, 15)])
def test_a_selection_can_take_its_objects_along(editor, along, x):
    crate = {"op": "body", "name": "crate", "shape": "box", "size": [4, 4], "at": [15, 15]}
    user = editor(scene(SIZE, rect("wood", 10, 17, 10, 3), crate, {"op": "marker", "name": "m", "at": [15, 12]}))
    user.keys("V")
    if not along:
        user.click(user.option("Objects"))
    user.drag((10, 10), (19, 19))
    user.drag((11, 11), (31, 11))
    user.drag((31, 11), (51, 11))
    assert ([each.at[0] for each in user.objects.values()], min(user.cells_of("wood"))) == ([x, x], (50, 17))


def test_an_image_from_another_program_is_pasted_with_its_artwork(editor):
    user = editor(scene(SIZE))
    image = QImage(3, 1, QImage.Format.Format_ARGB32)
    image.fill(QColor(200, 30, 90))
    image.setPixelColor(1, 0, QColor(0, 0, 0, 0))
    QApplication.clipboard().setImage(image)
    user.keys("Ctrl+V")
    user.until(lambda: user.bridge.context.clipboard)
    user.drag((11, 10))
    assert user.cells_of("stone") == {(10, 10), (12, 10)}
    assert np.array_equal(user.colors_painted([(10, 10)]), [[200, 30, 90]])


def test_what_is_copied_in_one_window_is_pasted_in_another_with_its_material(editor):
    user = editor(scene(SIZE, rect("goo", 10, 10, 3, 3), materials={"goo": {"like": "honey"}}))
    user.keys("V")
    user.drag((10, 10), (12, 12))
    user.keys("Ctrl+C")
    user.until(lambda: user.bridge.context.clipboard)
    other = editor()
    other.keys("Ctrl+V")
    other.until(lambda: other.bridge.context.clipboard)
    other.drag((20, 20))
    assert other.volumes == {"goo": 9}
    other.keys("Ctrl+Z")
    assert "goo" not in other.status.settings.materials
