import json
import os
import threading

import numpy as np
from PIL import Image
from PySide6.QtWidgets import QLabel

from app.dialogs.import_dialog import ImportDialog
from app.dialogs.size_dialogs import NewDialog
from editor.model.document import Document
from scenes.examples import WELCOME
from scenes.format import writer
from tests.worlds import rect, scene


def test_a_saved_scene_reopens_as_it_was_on_screen_and_runs_on_the_same(editor, tmp_path):
    user = editor()
    user.paint("stone", (5, 30), (60, 50), radius=1)
    user.keys("O")
    user.drag((12, 8))
    user.run_to(25)
    user.keys("B")
    user.paint("water", (30, 10), radius=6)
    user.run_to(131)
    saved = user.hash
    assert user.window.isWindowModified()
    user.keys("Ctrl+S")
    user.choose_file(tmp_path / "žlab")
    user.until(lambda: not user.window.isWindowModified())
    user.run_to(200)
    ran_on = user.hash

    other = editor()
    other.keys("Ctrl+O")
    other.choose_file(tmp_path / "žlab.json")
    assert (other.status.tick, other.hash) == (131, saved)
    other.run_to(200)
    assert other.hash == ran_on
    assert [edit["op"] for edit in json.loads((tmp_path / "žlab.json").read_text("utf-8"))["edits"]] == [
        "body",
        "stroke",
    ]


def test_opening_a_scene_moves_the_toggles_visibly(editor, tmp_path):
    (tmp_path / "old.json").write_text('{"siltworks": 1, "size": [20, 20], "versions": {"scheduler": "full"}}')
    user = editor()
    card = user.versions.cards["scheduler"]
    user.keys("Ctrl+O")
    user.choose_file(tmp_path / "old.json")
    user.until(card.a.buttons["full"].isChecked)
    assert card.property("flash")
    assert card.badge.text() == "superseded"


def test_a_bad_file_is_explained_and_costs_nothing(editor, tmp_path):
    (tmp_path / "bad.json").write_text('{"siltworks": 1, "size": [9, 9], "edits": [{"op": "rekt"}]}')
    user = editor()
    user.paint("stone", (4, 4))
    user.keys("Ctrl+O")
    user.answer("Discard")
    user.choose_file(tmp_path / "bad.json")
    assert user.answer("OK").endswith("bad.json: $.edits[0].op: unknown op 'rekt'; did you mean 'rect'?")
    assert user.cells_of("stone") == {(4, 4)}
    assert user.status.unsaved


def test_closing_asks_about_unsaved_work_and_leaves_no_thread(editor, tmp_path):
    user = editor()
    user.paint("stone", (4, 4))
    user.window.close()
    assert "unsaved" in user.answer("Cancel")
    assert user.window.isVisible()
    user.window.close()
    user.answer("Save")
    user.choose_file(tmp_path / "kept.json")
    user.until(lambda: not user.window.isVisible())
    assert Document.open(tmp_path / "kept.json", print).timeline.world.cells.material[4, 4]
    assert "worker" not in [thread.name for thread in threading.enumerate()]


def test_a_failed_save_keeps_the_window_and_the_work(editor, tmp_path):
    user = editor(Document(scene((96, 64)), tmp_path / "gone" / "scene.json"))
    user.paint("stone", (4, 4))
    user.window.close()
    user.answer("Save")
    assert "cannot write" in user.answer("OK")
    assert user.window.isVisible()
    assert user.status.unsaved


def test_a_write_error_halfway_through_a_save_costs_nothing(editor, tmp_path, monkeypatch):
    def full_disk(descriptor):
        os.ftruncate(descriptor, 100)
        raise OSError(28, "No space left on device")

    writer.write(scene((96, 64)), path := tmp_path / "scene.json")
    user, before = editor(Document.open(path, print)), path.read_bytes()
    user.paint("stone", (4, 4))
    monkeypatch.setattr(os, "fsync", full_disk)
    user.keys("Ctrl+S")
    assert "no space left" in user.answer("OK")
    assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path])
    assert (user.status.unsaved, user.cells_of("stone")) == (True, {(4, 4)})


def test_new_opens_in_build_and_refuses_a_size_past_the_limit(editor):
    user = editor(scene((96, 64), rect("sand", 0, 0, 9, 9)), playing=True)
    user.keys("Ctrl+N")
    dialog = user.dialog(NewDialog)
    for side in dialog.sides:
        side.setValue(60_000)
    assert not dialog.confirm.isEnabled()
    for side in dialog.sides:
        side.setValue(33)
    user.click(dialog.confirm)
    assert (user.status.size, user.status.building, user.volumes) == ((33, 33), True, {})


def test_an_imported_png_keeps_its_artwork(editor, tmp_path):
    pixels = np.zeros((40, 60, 4), np.uint8)
    pixels[25:] = (200, 30, 90, 255)
    Image.fromarray(pixels).save(tmp_path / "map.png")
    user = editor()
    user.keys("Ctrl+I")
    user.choose_file(tmp_path / "map.png")
    user.click(user.dialog(ImportDialog).confirm)
    assert user.volumes == {"stone": 15 * 60}
    assert user.status.building
    assert user.status.unsaved
    user.focus()
    user.keys("Shift+L")
    assert user.colors_shown([(30, 30)]).tolist() == [[200, 30, 90]]


def test_a_scene_s_text_is_shown_as_text(editor):
    text = "<b>R&D</b> [*]"
    user = editor(scene((9, 9), name=text, about=text, materials={text: {"like": "sand", "about": text}}))
    assert user.window.windowHandle().title().startswith(text)
    labels = [label for label in user.window.findChildren(QLabel) if label.text() == text]
    assert [label.textFormat().name for label in labels] == ["PlainText"]
    assert "&lt;b&gt;R&amp;D" in user.window.materials.buttons[text.casefold()].toolTip()


def test_the_welcome_scene_plays(editor):
    user = editor(Document.of_example(WELCOME), playing=True)
    user.until(lambda: user.bridge.status.tick > 5)
    assert user.bridge.frame.volumes["water"] > 0
    assert not user.status.unsaved
