import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from app import preferences
from app.window.recovery_copy import RecoveryCopy, Source
from editor.model.document import Document
from scenes.format import writer
from tests.worlds import scene, unexpected

TERMINATED = """
import os, signal, sys
from pathlib import Path
from PySide6.QtCore import QSettings
from app import launch
from editor.model.document import Document
from scenes import kernels
from tests.app.driver import Driver

def open_and_paint(*arguments):
    user = Driver(window := open_window(*arguments))
    user.paint("gold", (7, 9))
    window.autosave.offer_recovery = lambda _: None
    launch.QTimer.singleShot(0, lambda: os.kill(os.getpid(), signal.SIGTERM))
    return window

QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, sys.argv[1])
kernels.missing, open_window, launch.open_window = list, launch.open_window, open_and_paint
sys.modules["app.window.autosave"].AUTOSAVE_MS = 10**9
sys.exit(launch.launch(Document.open(Path(sys.argv[2]), print), "raster", print))
"""


@pytest.fixture
def path(tmp_path):
    writer.write(scene((96, 64)), tmp_path / "level.json")
    return tmp_path / "level.json"


def leave_unsaved(user):
    user.paint("gold", (7, 9))
    user.window.autosave.save_and_leave()
    user.window.autosave.close = lambda: None
    user.window.close_without_asking()


def recover(user):
    user.window.autosave.offer_recovery(user.window.action_sets.files.maybe_save)
    offer = user.answer("Recover")
    assert (user.cells_of("gold"), user.status.unsaved) == ({(7, 9)}, True)
    return offer


def test_recovering_over_a_changed_file_says_so_and_saving_asks(editor, path):
    leave_unsaved(editor(Document.open(path, unexpected)))
    writer.write(scene((96, 64), name="Theirs"), path)
    user = editor()
    assert "level.json has since been changed" in recover(user)
    user.keys("Ctrl+S")
    assert "changed by another program" in user.answer("Cancel")
    assert "Theirs" in path.read_text()


def test_recovering_over_an_untouched_file_saves_without_a_question(editor, path):
    leave_unsaved(editor(Document.open(path, unexpected)))
    user = editor()
    assert "changed" not in recover(user)
    user.keys("Ctrl+S")
    user.until(lambda: "gold" in path.read_text())


def test_a_warning_on_recovery_does_not_name_the_hidden_copy(editor):
    text = '{"siltworks": 1, "size": [96, 64], "edits": [{"op": "remove", "body": "bob"}]}'
    (preferences.folder("recovery") / "copy.json").write_text(text)
    user = editor()
    user.window.autosave.offer_recovery(user.window.action_sets.files.maybe_save)
    user.answer("Recover")
    assert user.answer("OK").startswith("$.edits[0].body: the scene never has")


@pytest.mark.parametrize(("modified", "changed"), [(100, False), (300, True)])
def test_a_copy_that_the_first_release_left_is_judged_by_its_date(tmp_path, path, modified, changed):
    (copy := RecoveryCopy(tmp_path / "copy.json")).write(scene((8, 8)), Source())
    (tmp_path / "copy.source").write_bytes(bytes(path))
    os.utime(copy.path, (200, 200))
    os.utime(path, (modified, modified))
    assert (copy.source().path, copy.source().changed) == (path, changed)


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
def test_a_terminated_editor_keeps_the_work_since_its_last_autosave(editor, path):
    line = [sys.executable, "-c", TERMINATED, preferences.folder("recovery").parents[1], path]
    ended = subprocess.run(line, cwd=Path(__file__).parents[3], timeout=600)
    assert ended.returncode == 128 + signal.SIGTERM
    assert recover(editor()).startswith("level.json was left unsaved")
