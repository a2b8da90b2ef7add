import re
import shutil
from pathlib import Path

pytest_plugins = ["tests.app.command_line"]

DOCS = Path(__file__).parents[2] / "docs"


def first_block(page, language):
    return re.search(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)[1]


def test_the_tutorial_floods_the_far_valley_and_exports_it(command, tmp_path):
    shutil.copy(DOCS / "images/hills.png", tmp_path)
    exec(first_block("guides/level-from-art.md", "python"), {})
    lines = first_block("guides/test-in-ci.md", "sh") + first_block("reference/export.md", "sh")
    assert [command(line.removeprefix("siltworks ")).status for line in lines.splitlines()] == [0, 0, 0]
    assert all("spawn" in (tmp_path / name).read_text("utf-8") for name in ("level.tmj", "level.tscn"))
    assert command("test level.json --use liquid=swap").status == 1
