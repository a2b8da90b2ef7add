import json

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from app.dialogs.export_dialog import ExportDialog
from editor.marks import TextMark
from sim.engine.timeline import Timeline
from sim.measures.registry import world_hash
from tests.app.driver import LEFT, NO_KEY
from tests.worlds import rect, scene

GROUND = rect("stone", 0, 50, 96, 14)


def notes(user):
    user.ask(lambda session: None)
    return [mark.text for mark in user.bridge.frame.marks if isinstance(mark, TextMark)]


def drop(user, path, cell):
    data, copy = QMimeData(), Qt.DropAction.CopyAction
    data.setUrls([QUrl.fromLocalFile(str(path))])
    at = user.viewport.mapTo(user.window, user.point_of(cell).toPoint())
    QApplication.sendEvent(user.window, QDragEnterEvent(at, copy, data, LEFT, NO_KEY))
    QApplication.sendEvent(user.window, QDropEvent(QPointF(at), copy, data, LEFT, NO_KEY))


def test_the_probe_finds_the_ground_and_casts_a_ray(editor):
    user = editor(scene((96, 64), GROUND))
    user.keys("P")
    user.move((10, 10))
    assert notes(user) == ["air, not solid; ground at row 50"]
    user.drag((10, 39), (30, 59))
    assert notes(user) == ["stone at 21.0, 50.0; normal 0.00, -1.00"]


def test_a_dropped_png_is_dragged_from_clear_to_touching_and_becomes_a_body(editor, tmp_path):
    wedge = np.zeros((10, 10, 4), np.uint8)
    wedge[np.triu_indices(10)] = (250, 20, 20, 255)
    Image.fromarray(wedge).save(tmp_path / "wedge.png")
    user = editor(scene((96, 64), rect("stone", 0, 50, 40, 14)))
    drop(user, tmp_path / "wedge.png", (60, 20))
    user.answer("A sprite")
    assert notes(user) == ["clear"]
    user.drag((60, 20), (42, 48))
    assert notes(user) == ["boxes touching"]
    user.drag((42, 48), (30, 48))
    assert notes(user) == ["pixels touching"]
    user.drag((30, 48), (70, 20))
    user.click(user.window.options_bar.controls["Drop"])
    assert user.volumes["wood"] == 55
    assert [body.shape for body in user.bridge.frame.bodies] == ["sprite"]


def test_a_sprite_carves_its_own_shape(editor):
    user = editor(scene((96, 64), rect("stone", 0, 0, 96, 64)))
    user.keys("S")
    user.click(user.window.options_bar.controls["Carve"])
    assert len(user.cells_of("air")) == user.viewport.tool.pieces[0].sprite.pixels.sum()


def test_the_menu_exports_colliders_and_names_what_is_left_out(editor, tmp_path):
    user = editor(scene((96, 64), GROUND, rect("sand", 0, 45, 5, 5), rect("dirt", 20, 45, 5, 5)))
    user.keys("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.include["dirt"].setChecked(True)
    user.click(dialog.confirm)
    user.choose_file(tmp_path / "level.json")
    assert "left out: sand" in user.answer("OK")
    assert {piece["material"] for piece in json.loads((tmp_path / "level.json").read_text())["pieces"]} == {
        "stone",
        "dirt",
    }


@pytest.mark.parametrize("there", [False, True])
def test_the_dialog_says_what_the_runtime_leaves_behind_and_exports_to_a_folder(editor, tmp_path, any_runtime, there):
    (tmp_path / ("game" if there else "other")).mkdir()
    user = editor(scene((96, 64), GROUND, {"op": "ants", "at": [40, 40], "count": 3}))
    user.keys("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    assert "nothing in it moves" in dialog.note.text()
    dialog.format.setCurrentIndex(dialog.format.findData("runtime"))
    user.until(lambda: "These stay behind:\n• Ants" in dialog.note.text())
    user.click(dialog.confirm)
    user.choose_file(tmp_path / "game")
    assert "leaves behind ants" in user.answer("OK")
    assert (tmp_path / "game/level.silt").read_bytes().startswith(b"SILT")


@pytest.mark.parametrize(("kind", "cells"), [("terrain", 96 * 4), ("loose", 25)])
def test_the_menu_exports_terrain_and_loose_matter_apart(editor, tmp_path, kind, cells):
    user = editor(scene((96, 64), rect("stone", 0, 60, 96, 4), rect("sand", 0, 45, 5, 5)))
    user.keys("Ctrl+E")
    dialog = user.dialog(ExportDialog)
    dialog.format.setCurrentIndex(dialog.format.findData(kind))
    user.click(dialog.confirm)
    user.choose_file(tmp_path / "part.png")
    user.answer("OK")
    assert Image.open(tmp_path / "part.png").getchannel("A").histogram()[255] == cells


def test_a_click_blasts_a_crater(editor):
    user = editor(scene((96, 64), rect("stone", 0, 20, 96, 44)))
    user.run_to(1)
    user.keys("Z")
    user.wheel((48, 30), -3)
    user.drag((48, 40))
    user.run_to(60)
    assert user.cells_of("stone") & {(48, 40), (5, 40), (48, 62)} == {(5, 40), (48, 62)}


def test_a_body_is_moved_in_build_and_thrown_while_the_scene_plays(editor):
    user = editor(scene((96, 64), {"op": "body", "shape": "ball", "radius": 4, "at": [20, 30]}, gravity="none"))
    user.keys("D")
    user.drag((20, 30), (30, 20))
    assert (user.status.tick, user.bridge.frame.bodies[0].x, user.bridge.frame.bodies[0].y) == (0, 30, 20)
    user.keys("Space")
    user.until(lambda: user.bridge.context.playing)
    user.press((30, 20))
    user.move((90, 20))
    user.until(lambda: user.bridge.frame.bodies[0].x > 50)
    user.release((90, 20))
    assert user.status.done == ["Move ball 1"] * 2


def test_a_playtest_is_steered_by_keys_followed_by_the_camera_and_replays_exactly(editor):
    user = editor(scene((900, 64), rect("stone", 0, 50, 900, 14)))
    user.keys("J")
    user.drag((450, 45))
    user.until(lambda: user.bridge.frame.player and user.viewport.camera.zoom >= 3)
    QTest.keyPress(user.viewport, Qt.Key.Key_Right)
    user.until(lambda: user.bridge.frame.player[0] > 470)
    QTest.keyRelease(user.viewport, Qt.Key.Key_Right)
    user.drag((540, 20))
    user.keys("Space")
    user.run_to(end := user.status.tick + 240)
    played, view = user.hash, user.viewport.camera.visible
    assert user.volumes["stone"] < 900 * 14
    assert 0 < view.x < user.bridge.frame.player[0] < view.right < 900
    assert played == user.ask(lambda session: world_hash(straight_run(session.document.timeline, end).world))


def straight_run(timeline, tick):
    again = Timeline(timeline.size, timeline.start.settings, timeline.start.snapshot, timeline.edits, threads=1)
    again.seek(tick)
    return again
