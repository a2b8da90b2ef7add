import sys

import av
import numpy as np
from PIL import Image
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from app.dialogs.command_search import menu_commands
from app.dialogs.picture_dialogs import RANGE, VIEW, RecordDialog, ScreenshotDialog
from scenes.picture.painter import paint
from tests.worlds import built, rect, scene

WATER = rect("water", 0, 0, 20, 40)


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGB"))


def enlarged(rgba, scale):
    return rgba[..., :3].repeat(scale, 0).repeat(scale, 1)


def copied(user, copy):
    QApplication.clipboard().clear()
    copy()
    user.until(lambda: not QApplication.clipboard().image().isNull())
    image = QApplication.clipboard().image().convertToFormat(QImage.Format.Format_RGBX8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def record(user, action, path, ticks=None):
    action.trigger()
    dialog = user.dialog(RecordDialog)
    dialog.scale.setValue(1)
    if ticks:
        user.choose(dialog.span, RANGE)
        dialog.first.setValue(ticks[0])
        dialog.last.setValue(ticks[1])
    user.click(dialog.confirm)
    user.choose_file(path)


def test_a_screenshot_is_of_the_world_the_view_or_the_selection(editor, tmp_path):
    user = editor(scene((96, 64), WATER))
    whole = user.ask(lambda session: paint(session.world))
    found = {command.name: command.keys for command in menu_commands(user.window.menuBar())}
    user.keys(found["Save screenshot…"])
    dialog = user.dialog(ScreenshotDialog)
    dialog.crop[0].setValue(1)
    assert (dialog.confirm.isEnabled(), dialog.copy.isEnabled()) == (False, False)
    assert dialog.note.text() == "The crop 1,0,96,64 is not within the 96×64 world."
    dialog.crop[0].setValue(0)
    dialog.scale.setValue(3)
    user.click(dialog.confirm)
    user.choose_file(tmp_path / "shot.png")
    user.until(lambda: user.window.statusBar().currentMessage() == "Saved shot.png")
    assert np.array_equal(pixels(tmp_path / "shot.png"), enlarged(whole, 3))

    user.keys("V")
    user.drag((10, 30), (29, 44))
    user.until(lambda: user.bridge.context.selection)
    user.viewport.camera.zoom_to(32)
    shot = copied(user, lambda: user.keys(found["Copy screenshot"]))
    assert np.array_equal(shot, enlarged(whole[30:45, 10:30], 32))

    user.keys("F12")
    dialog = user.dialog(ScreenshotDialog)
    user.choose(dialog.area, VIEW)
    dialog.scale.setValue(1)
    shot = copied(user, lambda: user.click(dialog.copy))
    assert np.array_equal(shot, whole[user.viewport.camera.visible.slices][..., :3])


def test_the_window_records_a_gif(editor, tmp_path):
    user = editor(scene((96, 64), WATER))
    record(user, user.window.action_sets.recording.gif, tmp_path / "film.gif")
    user.until(lambda: (user.bridge.status.recorded_frames or 0) > 4)
    user.window.action_sets.recording.stop.trigger()
    assert user.status.recorded_frames is None
    with Image.open(tmp_path / "film.gif") as film:
        assert (film.size, film.n_frames > 4) == ((96, 64), True)


def test_a_range_of_an_a_b_holds_both_sides_and_leaves_the_timeline_alone(editor, tmp_path):
    user = editor(scene((96, 64), WATER))
    recording = user.window.action_sets.recording
    user.window.comparison.compare({"gravity": "none"})
    user.run_to(8)
    before = user.hash, user.status
    record(user, recording.frames, tmp_path, (4, 12))
    record(user, recording.mp4, tmp_path / "film.mp4", (4, 12))
    assert (user.hash, user.status) == before
    a, b = built((96, 64), WATER), built((96, 64), WATER, gravity="none")
    for nth, tick in ((0, 4), (8, 12)):
        frame = pixels(tmp_path / f"frame-{nth:06}.png")
        for timeline, pane in ((a, frame[-64:, :96]), (b, frame[-64:, -160:-64])):
            timeline.seek(tick)
            assert np.array_equal(pane, paint(timeline.world)[..., :3])
    with av.open(tmp_path / "film.mp4") as film:
        assert [(each.height, each.width) for each in film.decode(video=0)] == [frame.shape[:2]] * 9


def test_a_recording_that_is_stopped_or_lacks_its_library_leaves_no_file(editor, tmp_path, monkeypatch):
    user = editor(scene((96, 64), WATER))
    record(user, user.window.action_sets.recording.mp4, tmp_path / "film.mp4", (0, 1_000_000))
    user.until(lambda: (task := user.bridge.worker.task) and task.fraction and task.label == "Recording film.mp4")
    user.keys("Esc")
    assert (user.status.tick, list(tmp_path.iterdir())) == (0, [])
    monkeypatch.setitem(sys.modules, "av", None)
    user.window.action_sets.recording.mp4.trigger()
    assert "install Siltworks with its `mp4` extra" in user.answer("OK")
