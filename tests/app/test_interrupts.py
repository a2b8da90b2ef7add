import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
MODULE, FUNCTION = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["siltworks"].split(":")
SCRIPT = f"from {MODULE} import {FUNCTION}; {FUNCTION}()"
INTERRUPTING = """
import runpy, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == {!r} and signal.raise_signal(signal.SIGINT))
"""


@pytest.mark.parametrize(
    ("start", "module"),
    [(SCRIPT, "numpy"), (SCRIPT, "PySide6"), ("runpy.run_path('siltworks.py', run_name='__main__')", "numpy")],
)
def test_ctrl_c_during_the_imports_ends_quietly(start, module):
    line = [sys.executable, "-c", INTERRUPTING.format(module) + start]
    ended = subprocess.run(line, cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (130, "")
