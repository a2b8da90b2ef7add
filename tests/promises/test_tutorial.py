import re
import shutil
from pathlib import Path

pytest_plugins = ["tests.app.command_line"]

DOCS = Path(__file__).parents[2] / "docs"


def blocks(language):
    return "".join(
        re.findall(rf"```{language}\n(.*?)```", (DOCS / "guides/first-steps.md").read_text("utf-8"), re.DOTALL)
    )


def test_the_tutorial_floods_the_far_valley_and_exports_it(command, tmp_path):
    shutil.copy(DOCS / "images/hills.png", tmp_path)
    exec(blocks("python"), {})
    assert [command(line.removeprefix("siltworks ")).status for line in blocks("sh").splitlines()] == [0, 0, 0]
    assert all("spawn" in (tmp_path / name).read_text("utf-8") for name in ("level.tmj", "level.tscn"))
    assert command("test level.json --use liquid=swap").status == 1
