import os
import subprocess
import sys
from pathlib import Path

from scenes.io import drafts, files

KILLED = """
import os, pathlib, sys
from scenes.io import files
with files.atomic_write(pathlib.Path(sys.argv[1])) as stream:
    stream.write(b"half")
    os._exit(9)
"""


def aged(folder):
    for path in folder.iterdir():
        os.utime(path, (0, 0))
    return sorted(folder.iterdir())


def test_a_save_clears_what_a_killed_one_left_and_nothing_else(tmp_path):
    (theirs := tmp_path / ".siltworks-notes.tmp").touch()
    subprocess.run([sys.executable, "-c", KILLED, tmp_path / "old.json"], cwd=Path(__file__).parents[3])
    assert len(aged(tmp_path)) == 2
    with files.atomic_write(path := tmp_path / "scene.json") as stream:
        stream.write(b"new")
    assert sorted(tmp_path.iterdir()) == [theirs, path]


def test_a_draft_that_is_still_being_written_is_kept_however_old(tmp_path):
    with files.atomic_write(path := tmp_path / "film.gif") as stream:
        aged(tmp_path)
        drafts.clear_abandoned(tmp_path)
        stream.write(b"whole")
    assert path.read_text() == "whole"
