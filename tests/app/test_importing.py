import numpy as np
from PIL import Image
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog

from app.dialogs.import_dialog import ImportDialog
from tests.app.actions.test_scene_actions import CLEAR, WHITE, start_import
from tests.app.actions.test_terrain_tools import drop


def indexed(row):
    image = Image.fromarray(np.array([row], np.uint8))
    image.putpalette([0, 0, 0, 0, 0, 0, 252, 0, 248])
    return image


def add_pair(user, pairs, material, key=None):
    user.click(pairs.more)
    field, box = list(pairs.rows.values())[-1]
    if key:
        field.selectAll()
        QTest.keyClicks(field, key)
    user.choose(box, material)


def test_the_dialog_maps_the_palette_entries_of_a_chosen_frame(editor, tmp_path):
    indexed([0, 0, 0, 2]).save(tmp_path / "map.png", save_all=True, append_images=[indexed([0, 1, 1, 2])])
    user = editor()
    user.keys("Ctrl+I")
    assert all(suffix in user.dialog(QFileDialog).nameFilters()[0] for suffix in ("*.tga", "*.psd", "*.pcx"))
    user.choose_file(tmp_path / "map.png")
    dialog = user.dialog(ImportDialog)
    assert "It has 2 frames, and only frame 0 is imported" in dialog.note.text()
    dialog.frame.stepUp()
    user.until(lambda: dialog.in_use.text() == "0-2")
    add_pair(user, dialog.indices, "wood")
    add_pair(user, dialog.colors, "stone", "ff00ff")
    assert "No pixel is ff00ff; the nearest colour is fc00f8." in dialog.note.text()
    add_pair(user, dialog.indices, "stone", "9-2")
    assert not dialog.confirm.isEnabled()
    list(dialog.indices.rows.values())[-1][0].setText("2")
    user.click(dialog.confirm)
    assert user.rows == [".WW#"]


def test_a_dropped_tga_is_imported_and_an_aseprite_file_is_named(editor, tmp_path):
    Image.fromarray(np.array([[WHITE, CLEAR]], np.uint8)).save(tmp_path / "MAP.TGA")
    (tmp_path / "map.aseprite").write_bytes(b"\x80\0\0\0\xe0\xa5" + bytes(122))
    user = editor()
    drop(user, tmp_path / "map.aseprite", (1, 1))
    assert "map.aseprite: this is an Aseprite file" in user.answer("OK")
    drop(user, tmp_path / "MAP.TGA", (1, 1))
    user.answer("Terrain")
    user.click(user.dialog(ImportDialog).confirm)
    assert user.rows == ["#."]


def test_importing_again_offers_to_resize_for_an_image_that_has_grown(editor, tmp_path):
    user = editor()
    user.click(start_import(user, tmp_path / "map.png", [[WHITE, CLEAR]]).confirm)
    user.until(lambda: user.bridge.status.size == (2, 1) and user.window.action_sets.scene.import_again.isEnabled())
    user.paint("wood", (1, 0))
    Image.fromarray(np.array([[WHITE, CLEAR, CLEAR, WHITE]], np.uint8)).save(tmp_path / "map.png")
    for answer, rows in (("Cancel", ["#W"]), ("Resize", ["#W.#"])):
        user.focus()
        user.keys("Ctrl+Shift+I")
        assert "from 2 × 1 to 4 × 1 cells" in user.answer(answer)
        assert user.rows == rows
    user.keys("Ctrl+Z")
    assert user.rows == ["#W"]
    user.keys("Ctrl+Shift+I")
    assert "crops the image" in user.answer("Keep the size")
    assert user.rows == ["#W"]
