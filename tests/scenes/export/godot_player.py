"""Plays an exported level in Godot 4."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.scenes.export.exported import write

needs_godot = pytest.mark.skipif(not shutil.which("godot"), reason="Godot 4 is not on the PATH")

_PROJECT = "config_version=5\n[physics]\n2d/default_gravity=360.0\n"


def play(timeline, folder):
    """Returns what `play.gd` reports."""
    write(timeline, "godot", folder / "level.tscn")
    (folder / "project.godot").write_text(_PROJECT)
    shutil.copy(Path(__file__).with_name("play.gd"), folder)
    for options in (["--import"], ["--fixed-fps", "60", "--script", "play.gd"]):
        command, env = ["godot", "--headless", *options], {"PATH": os.environ["PATH"], "HOME": str(folder)}
        done = subprocess.run(command, cwd=folder, env=env, check=True, timeout=120, capture_output=True, text=True)
    assert "ERROR" not in done.stderr
    return json.loads((folder / "played.json").read_text("utf-8"))
