import subprocess
import sys
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from app import preferences
from app.dialogs.example_gallery import ExampleGallery
from app.dialogs.import_dialog import ImportDialog
from app.dialogs.size_dialogs import NewDialog, ResizeDialog
from app.ui import theme
from editor.model.document import Document
from editor.requests import file_requests
from scenes.format import writer
from tests.worlds import rect, scene

CLEAR, WHITE, RED, BLUE = (0, 0, 0, 0), (255, 255, 255, 255), (255, 0, 0, 255), (0, 0, 255, 255)


def start_import(user, path, pixels):
    Image.fromarray(np.array(pixels, np.uint8)).save(path)
    user.keys("Ctrl+I")
    user.choose_file(path)
    return user.dialog(ImportDialog)


def test_new_from_a_generator_shows_a_preview_and_builds_still_ground(editor):
    user = editor()
    user.keys("Ctrl+N")
    dialog = user.dialog(NewDialog)
    empty = dialog.preview.pixels
    user.choose(dialog.kind, "Caves")
    assert not np.array_equal(dialog.preview.pixels, empty)
    user.click(dialog.confirm)
    assert set(user.volumes) == {"stone", "earth", "grass"}


def test_resize_and_crop_keep_everything_in_its_place_and_undo(editor):
    marker, check = (
        {"op": "marker", "name": "m", "at": [5, 60]},
        {"tick": 1, "measure": "volume", "region": [4, 60, 2, 2], "equals": 4},
    )
    user = editor(scene((96, 64), rect("stone", 4, 60, 2, 2), marker, checks=[check]))
    user.window.action_sets.scene.resize.trigger()
    dialog = user.dialog(ResizeDialog)
    for side, cells in zip(dialog.sides, (116, 100), strict=True):
        side.setValue(cells)
    user.click(dialog.confirm)
    assert min(user.cells_of("stone")) == (14, 96)
    assert (user.status.settings.markers[0].at, user.status.checks[0].region) == ((15, 96), (14, 96, 2, 2))
    user.focus()
    user.keys("V")
    user.drag((13, 95), (16, 97))
    user.until(user.window.action_sets.scene.crop.isEnabled)
    user.window.action_sets.scene.crop.trigger()
    assert user.rows == ["....", ".##.", ".##."]
    user.keys("Ctrl+Z", "Ctrl+Z")
    assert (user.status.size, min(user.cells_of("stone"))) == ((96, 64), (4, 60))


def test_cropping_to_a_selection_that_hangs_over_the_edge_takes_what_is_in_the_world(editor):
    user = editor(scene((96, 64), rect("stone", 4, 60, 6, 2)))
    user.keys("V")
    user.drag((4, 60), (9, 61))
    user.drag((8, 60), (1, 60))
    user.until(user.window.action_sets.scene.crop.isEnabled)
    user.window.action_sets.scene.crop.trigger()
    assert user.rows == ["###", "###"]


def test_the_gallery_is_searched_and_its_python_copied(editor):
    user = editor()
    user.window.action_sets.files.examples.trigger()
    gallery = user.dialog(ExampleGallery)
    gallery.search.setText("hourgl")
    user.click(gallery.copy)
    assert "name='Hourglass'" in QApplication.clipboard().text()
    user.click(gallery.confirm)
    assert user.status.title == "Hourglass"


def test_recent_files_the_layout_and_the_theme_are_remembered(editor, tmp_path):
    writer.write(scene((9, 9), name="Kept"), tmp_path / "kept.json")
    user = editor(Document.open(tmp_path / "kept.json", print))
    user.window.minimap.close()
    user.window.action_sets.view.light.trigger()
    assert QApplication.palette().window().color().lightness() > 200
    user.window.close()
    theme.apply("dark")

    other = editor()
    assert (other.window.minimap.isVisible(), preferences.text("theme", "")) == (False, "light")
    other.window.action_sets.files.recent.aboutToShow.emit()
    other.window.action_sets.files.recent.actions()[0].trigger()
    assert other.status.title == "Kept"


def test_the_minimap_moves_the_view_and_a_close_view_has_a_grid(editor):
    user = editor(scene((800, 400), rect("gold", 600, 300, 200, 100)))
    minimap = user.window.minimap.map
    user.window.minimap.show_and_raise()
    user.until(lambda: minimap.pixels[-1, -1, 0] > 200)
    user.viewport.move_camera(lambda camera: camera.zoom_to(16))
    user.click_at(minimap, minimap.area.bottomRight().toPoint() - QPoint(20, 12))
    assert user.viewport.camera.visible.x > 600
    ruled = user.screen()
    user.keys("#")
    assert not np.array_equal(user.screen(), ruled)


def test_a_material_is_found_added_changed_and_given_a_reaction_and_all_is_saved(editor, tmp_path):
    user = editor(scene((96, 64), rect("wood", 0, 62, 96, 2)))
    user.run_to(5)
    user.type_in(user.window.materials.search, "honey")
    assert user.bridge.context.material == "honey"
    user.click(user.window.materials.edit)
    dialog = user.window.action_sets.scene.material_editor
    user.click(dialog.derive)
    user.give_name("Goo")
    user.until(lambda: dialog.title.text() == "goo")
    user.type_in(dialog.form.fields["density"], "3.5")
    user.choose(dialog.partner, "wood")
    user.click(dialog.add_reaction)
    user.paint("goo", (40, 61))
    user.run_to(300)
    assert "goo" not in user.volumes
    user.bridge.send(file_requests.save, tmp_path / "goo.json")
    reopened = Document.open(user.status.path, print).scene.open(threads=1).world.settings.materials
    assert reopened["goo"].density == 3.5
    assert {"goo", "wood"} in [each.pair for each in reopened.reactions]
    user.ask(lambda session: session.return_to(0))
    assert "goo" not in user.window.materials.buttons


def test_the_import_dialog_previews_a_hedgewars_mask_and_warns_of_what_will_slump(editor, tmp_path):
    user = editor()
    dialog = start_import(user, tmp_path / "mask.png", [[CLEAR, WHITE, RED, BLUE]])
    assert dialog.preview.pixels[0, 2].tolist() == list(RED)
    user.choose(dialog.material, "sand")
    assert "Sand will slump" in dialog.note.text()
    user.choose(dialog.material, "ice")
    assert "Ice will melt to water" in dialog.note.text()
    user.click(dialog.preset)
    dialog.scale.setValue(200)
    assert dialog.note.text() == "8 × 2 cells."
    assert dialog.preview.pixels[0, 2].tolist() != list(RED)
    user.click(dialog.confirm)
    assert user.volumes == {"stone": 4, "bedrock": 4, "glacier": 4}


def test_an_opaque_image_with_bands_becomes_a_stamp(editor, tmp_path):
    user = editor()
    dialog = start_import(user, tmp_path / "grey.png", [[0, 80, 200]])
    dialog.bands.add("64", "wood")
    user.choose(dialog.target, "A stamp for this scene")
    user.click(dialog.confirm)
    user.until(lambda: user.viewport.tool.name == "Stamp")
    user.drag((1, 0))
    assert user.rows[0][:4] == ".W#."


def test_importing_again_takes_the_new_image_and_keeps_the_edits_even_after_reopening(editor, tmp_path):
    user = editor()
    user.click(start_import(user, tmp_path / "map.png", [[WHITE, WHITE, CLEAR, CLEAR, CLEAR]]).confirm)
    user.until(lambda: user.bridge.status.size == (5, 1))
    user.paint("wood", (2, 0))
    user.focus()
    user.keys("E")
    user.drag((0, 0))
    user.bridge.send(file_requests.save, tmp_path / "map.json")
    user.bridge.send(file_requests.open_file, tmp_path / "map.json")
    user.until(lambda: user.status.opened == 3 and user.window.action_sets.scene.import_again.isEnabled())
    Image.fromarray(np.array([[WHITE, CLEAR, WHITE, CLEAR, WHITE]], np.uint8)).save(tmp_path / "map.png")
    user.keys("Ctrl+Shift+I")
    assert user.rows == ["..W.#"]


def test_a_long_task_shows_progress_and_cancelling_it_keeps_the_scene(editor):
    user = editor(scene((96, 64), rect("gold", 0, 0, 2, 2)))
    user.bridge.send(file_requests.new, "Caves", (8192, 4096), 1)
    user.until(lambda: (task := user.bridge.worker.task) and task.fraction)
    user.keys("Esc")
    assert user.volumes == {"gold": 4}


def test_a_file_that_changes_on_disk_is_noticed_and_not_overwritten_unasked(editor, tmp_path):
    writer.write(scene((9, 9)), path := tmp_path / "shared.json")
    user = editor(Document.open(path, print))
    user.paint("stone", (1, 1))
    writer.write(scene((9, 9), name="Theirs"), path)
    assert "changed by another program" in user.answer("Keep mine")
    user.keys("Ctrl+S")
    user.answer("Cancel")
    assert "Theirs" in path.read_text()


KILLED = """
import os, sys
from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QApplication
from app.window.main_window import MainWindow
from editor.model.document import Document
from tests.app.driver import Driver
from tests.worlds import scene

application = QApplication([])
QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
user = Driver(MainWindow(Document(scene((96, 64))), False))
user.paint("gold", (7, 9))
user.until(lambda: user.bridge.status.unsaved)
user.window.autosave.save()
user.until(user.window.autosave.copy.path.with_suffix(".source").exists)
os._exit(9)
"""


def test_work_left_by_a_killed_editor_is_offered_at_the_next_start(editor):
    settings = preferences.folder("recovery").parents[1]
    assert subprocess.run([sys.executable, "-c", KILLED, settings], cwd=Path(__file__).parents[3]).returncode == 9
    user = editor()
    user.window.autosave.offer_recovery(user.window.action_sets.files.maybe_save)
    assert "left unsaved" in user.answer("Recover")
    assert (user.cells_of("gold"), user.status.unsaved) == ({(7, 9)}, True)
    user.window.close_without_asking()
    assert not list(preferences.folder("recovery").iterdir())
