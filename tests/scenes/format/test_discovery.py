import json
from pathlib import Path

import pytest

pytest_plugins = ["tests.app.command_line"]

SCENE = {"siltworks": 1, "size": [8, 8], "checks": [{"tick": 0, "measure": "active", "equals": 0}]}
TEXT = json.dumps(SCENE)


@pytest.fixture(autouse=True)
def _scene(tmp_path):
    (tmp_path / "level.json").write_text(TEXT)


def test_an_export_beside_its_scene_is_skipped_with_a_notice(command):
    assert command("export level.json --to colliders -o other.json").status == 0
    assert command("test .")[::2] == (0, "siltworks: warning: skipped other.json, which is not a scene\n")
    assert command("test other.json").status == 2


@pytest.mark.parametrize(
    "text",
    [
        "[1, 2]",
        "{}",
        '{"name": "game", "dependencies": {"siltworks": "1"}}',
        '{"scale": NaN, "scale": 2}',
        '{"compilerOptions": {\n// a comment\n"strict": true,}}',
        '{"event": 1}\n{"event": 2}',
    ],
)
def test_other_programs_json_is_skipped(command, text):
    Path("other.json").write_text(text)
    result = command("test .")
    assert (result.status, "skipped other.json" in result.err) == (0, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "",
        "{",
        TEXT[:-9],
        TEXT.replace('"', "“"),
        TEXT.replace("size", "sise"),
        TEXT.replace("siltworks", "siltwork"),
        TEXT.replace('"siltworks": 1, ', ""),
        TEXT.replace('"siltworks": 1', ""),
        '{"siltworks": 99, "worlds": [], "levels": []}',
    ],
)
def test_a_broken_scene_still_fails(command, text, encoding):
    Path("broken.json").write_text(text, encoding)
    result = command("test .")
    assert (result.status, "skipped" in result.err) == (2, False)
    assert result.out.endswith("1 passed, 0 failed, 1 could not be run\n")
