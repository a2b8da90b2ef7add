import runpy
import sys
from types import ModuleType

import pytest

from sim.jit import fingerprint as fingerprints
from sim.jit.fingerprint import fingerprint
from sim.jit.kernel import kernel
from sim.rules.powder import classic

LIBRARY = '''
"""A library."""
from typing import NamedTuple
import numpy as np
from sim.jit.kernel import helper

STEP, UNUSED, SIDES, TABLE, DEFAULT = 1, 2, ((0, 1), (1, 0)), np.arange(4), 7

class Spot(NamedTuple):
    x: int
    y: int

@helper
def near(
    x,
    reach=DEFAULT,
):
# A comment at the margin.
    spot = Spot(x, STEP)
    return spot.x + TABLE[0] + max([SIDES[nth][0] for nth in range(2)]) + (
        10
        + 20
    )

@helper
def far(x):
    return x + UNUSED

def run(turn):
    return "plain"
'''
RULE = """
import library
from library import far, run
from sim.jit.kernel import kernel

LIMIT = 0.5

@kernel
def move(grid):
    return library.near(grid.run) * LIMIT
"""


@pytest.fixture
def key(tmp_path, monkeypatch):
    def of(old="", new="", **saving):
        (folder := tmp_path / str(len(list(tmp_path.iterdir())))).mkdir()
        assert old in LIBRARY + RULE
        for name, text in {"library": LIBRARY, "rule": RULE}.items():
            (path := folder / f"{name}.py").write_text(text.replace(old, new), **saving)
            monkeypatch.setitem(sys.modules, name, module := ModuleType(name))
            exec(compile(path.read_bytes(), path, "exec"), vars(module))
        return fingerprint(module.move.py_func)

    return of


@pytest.mark.parametrize(
    "edit",
    [
        ("* LIMIT", "+ LIMIT"),
        ("0.5", "0.25"),
        ("= 1, 2", "= 3, 2"),
        ("= 1, 2", "= 1.0, 2"),
        ("(1, 0))", "(2, 0))"),
        ("arange(4)", "arange(4)[::-1]"),
        ("arange(4)", "arange(4, dtype='u8')"),
        ("), 7", "), 8"),
        ("x: int\n    y: int", "y: int\n    x: int"),
        ("+ 20", "+ 21"),
        ("import helper", "import helper\nmax = min"),
    ],
)
def test_a_change_to_what_a_kernel_reaches_changes_its_key(key, edit):
    assert key(*edit) != key()


@pytest.mark.parametrize(
    "edit",
    [
        ("A library.", "Some helpers,\n\non more lines."),
        ("= 1, 2", "= 1, 3"),
        ("x + UNUSED", "x - UNUSED"),
        ('"plain"', '"Python"'),
        ("A comment", "Another comment"),
    ],
)
def test_a_change_to_anything_else_does_not(key, edit):
    assert key(*edit) == key()


def test_line_endings_and_a_byte_order_mark_do_not_count(key):
    assert key(newline="\r\n", encoding="utf-8-sig") == key()


def test_a_file_that_is_edited_after_its_import_keeps_the_key_of_the_code_that_runs(tmp_path):
    (path := tmp_path / "rule.py").write_text(RULE.replace("import library\nfrom library import far, run", ""))
    expected = fingerprint(runpy.run_path(str(path))["move"].py_func)
    move = runpy.run_path(str(path))["move"]
    path.write_text("# gone")
    assert fingerprint(move.py_func) == expected


def test_a_closure_s_values_count():
    def adding(step):
        return kernel(lambda number: number + step).py_func

    assert fingerprint(adding(1)) == fingerprint(adding(1)) != fingerprint(adding(2))


@pytest.mark.parametrize(("module", "matters"), [("lanes", True), ("iterators", True), ("pruning", False)])
def test_the_files_of_the_intrinsics_that_it_uses_count(monkeypatch, module, matters):
    before = fingerprint(classic._move_grains.py_func)
    read = fingerprints._lines
    monkeypatch.setattr(fingerprints, "_lines", lambda file: read(file) + ["pass"] * file.endswith(f"{module}.py"))
    monkeypatch.setattr(fingerprints, "_source", fingerprints._source.__wrapped__)
    assert (fingerprint(classic._move_grains.py_func) != before) == matters
