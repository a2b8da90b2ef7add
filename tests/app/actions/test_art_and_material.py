import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPointF

import siltworks
from app.dialogs.import_dialog import ImportDialog
from editor.model.document import Document
from tests.worlds import rect, rows, scene

CLEAR, WHITE, RED, GREEN = (0, 0, 0, 0), (255, 255, 255, 255), (255, 0, 0, 255), (20, 200, 90, 255)
GROUND = rect("stone", 0, 40, 96, 24)


def save(path, pixels):
    Image.fromarray(np.array(pixels, np.uint8)).save(path)
    return path


def start_import(user, path):
    user.window.action_sets.files.import_path(path)
    return user.dialog(ImportDialog)


def test_keep_art_paints_a_material_under_the_pixels_and_shows_it(editor, tmp_path):
    user = editor(Document.open(save(tmp_path / "map.png", [[CLEAR] * 40] * 10 + [[GREEN] * 40] * 10), print))
    user.click(user.window.look.presets["plain"])
    user.click(user.option("Keep art"))
    user.paint("gold", (20, 2), (20, 17), radius=3)
    assert user.volumes == {"stone": 332, "gold": 68}
    assert user.colors_painted([(20, 15)]).tolist() == [list(GREEN[:3])]
    user.until(lambda: user.window.action_sets.view.overlay.currentData() == "materials")
    assert user.colors_shown([(20, 15)])[0] == pytest.approx((0xF0, 0xC0, 0x3A), abs=30)
    user.keys("Shift+M")
    assert user.colors_shown([(20, 15)])[0] == pytest.approx(GREEN[:3], abs=12)


def test_a_lake_is_filled_up_to_the_row_that_is_clicked(editor):
    user = editor(scene((96, 64), GROUND, rect("air", 10, 40, 20, 10)))
    user.keys("2", "G")
    user.click(user.option("Up to a level"))
    user.drag((15, 43))
    assert user.cells_of("water") == {(x, y) for x in range(10, 30) for y in range(43, 50)}


@pytest.mark.parametrize(
    ("keys", "cell", "reason"),
    [
        (["2"], (40, 55), "water fills only air"),
        (["3"], (40, 55), "that is stone already"),
        (["E"], (40, 10), "nothing there to erase"),
        (["3", "G"], (40, 55), "that is stone already"),
    ],
)
def test_a_stroke_that_changes_nothing_says_why_and_is_no_step_of_undo(editor, keys, cell, reason):
    user = editor(scene((96, 64), GROUND))
    user.keys(*keys)
    user.drag(cell, (cell[0] + 9, cell[1]))
    assert (user.status.done, user.status.unsaved) == ([], False)
    assert reason in user.window.advice_bar.text.text()
    user.keys("B")
    user.paint("stone", (40, 55), (40, 30))
    assert (user.status.done, user.window.advice_bar.isVisible()) == (["Paint stone"], False)


def test_the_sea_level_field_lets_the_sea_in_as_one_step(editor):
    user = editor()
    user.type_in(user.window.inspector.sea_level, "50")
    user.run_to(1)
    assert (user.status.done, user.status.settings.sea_level) == (["Change sea level"], 50)
    assert user.volumes["water"] > 0
    user.focus()
    user.keys("Ctrl+Z")
    assert (user.status.settings.sea_level, user.window.inspector.sea_level.text()) == (None, "")


def test_import_picks_a_colour_from_the_preview(editor, tmp_path):
    user = editor()
    dialog = start_import(user, save(tmp_path / "land.png", [[CLEAR, GREEN, RED, RED]]))
    area = dialog.preview.area
    for _ in range(2):
        user.click_at(dialog.preview, QPointF(area.left() + 0.4 * area.width(), area.center().y()).toPoint())
    ((field, box),) = dialog.colors.rows.values()
    assert field.text() == "14c85a"
    user.choose(box, "wood")
    user.click(dialog.confirm)
    assert user.rows == rows(".W##")


@pytest.mark.parametrize("opened", ["mask.png", "map.png"])
def test_the_hedgewars_preset_finds_the_other_image(editor, tmp_path, opened):
    save(tmp_path / "mask.png", [[CLEAR, WHITE, RED]])
    save(tmp_path / "map.png", [[GREEN, GREEN, GREEN]])
    user = editor()
    dialog = start_import(user, tmp_path / opened)
    user.click(dialog.preset)
    user.until(lambda: dialog.image.art)
    user.click(dialog.confirm)
    assert user.volumes == {"stone": 1, "bedrock": 1}
    assert user.colors_painted([(1, 0), (2, 0)]).tolist() == [list(GREEN[:3])] * 2


def test_a_changed_image_is_noticed(editor, tmp_path):
    siltworks.from_image(save(tmp_path / "map.png", [[CLEAR, GREEN, GREEN]])).save(tmp_path / "level.json")
    user = editor(Document.open(tmp_path / "level.json", pytest.fail))
    save(tmp_path / "map.png", [[GREEN, GREEN, CLEAR]])
    assert "map.png has changed" in user.answer("Import again")
    assert user.rows == ["##."]
    assert siltworks.load(tmp_path / "level.json").image_changed
