"""No output replaces a file that the scene came from."""

import json
import os
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QFileDialog, QListView

import siltworks
from app.cli import main
from app.dialogs.export_dialog import ExportDialog
from app.ui.prompts import FormDialog
from editor.model.document import Document
from scenes.rulefiles import loader
from sim.base.errors import InputError

REFUSAL = "would overwrite its own input"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("map.png", "art.png", "hero.png"):
        draw(name)
    assert main(["import", "map.png", "--art", "art.png", "-o", "map.json"]) == 0
    yield
    loader.replace_loaded([])


def draw(name):
    Image.fromarray(np.tri(8, dtype=np.uint8)[..., None].repeat(4, axis=2) * 255).save(name, "PNG")


def write(name, **keys):
    Path(name).write_text(json.dumps({"siltworks": 1, "size": [8, 8], **keys}))


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture
def refused(capsys):
    def run(line):
        before = contents()
        assert main(line.split()) == 2
        assert REFUSAL in capsys.readouterr().err
        assert contents() == before

    return run


@pytest.mark.parametrize("image", ["map.png", "art.png"])
@pytest.mark.parametrize(
    "line",
    [
        "export map.json --to mask -o",
        *(f"run map.json --ticks 1 --frames new --{flag}" for flag in ("png", "gif", "mp4", "npz", "trace", "save")),
        "compare map.json --ticks 1 --b seed=2 --report",
        "sweep . --ticks 1 -o",
        "test . --junit",
    ],
)
def test_no_command_replaces_an_imported_image(refused, line, image):
    refused(f"{line} {image}")
    assert not Path("new").exists()


@pytest.mark.parametrize("name", ["soft.png", "hard.png", "sub/../map.png", "here/map.png"])
def test_another_name_for_an_image_is_that_image(refused, name):
    Path("sub").mkdir()
    Path("soft.png").symlink_to("map.png")
    Path("here").symlink_to(".")
    os.link("map.png", "hard.png")
    refused(f"run map.json --ticks 0 --png {name}")


def test_a_scene_that_is_opened_through_a_link_keeps_its_image(refused):
    Path("sub").mkdir()
    Path("sub/link.json").symlink_to("../map.json")
    refused("export sub/link.json --to png -o map.png")


def test_a_scene_that_is_saved_through_a_link_keeps_its_image(refused):
    Path("deep/down").mkdir(parents=True)
    Path("short").symlink_to("deep/down")
    assert main(["import", "map.png", "-o", "short/map.json"]) == 0
    refused("export deep/down/map.json --to png -o map.png")


@pytest.mark.parametrize(
    ("image", "line"),
    [
        ("level.godot.png", "export other.json --to godot -o level.tscn"),
        ("frame-000000.png", "run other.json --ticks 0 --gif out.gif --frames ."),
        ("frame-000001.png", "run other.json --ticks 0 --frames ."),
    ],
)
def test_side_files_and_frames_are_outputs_too(refused, image, line):
    draw(image)
    assert main(["import", image, "-o", "other.json"]) == 0
    refused(line)


@pytest.mark.parametrize("line", ["import map.png -o", "export map.json --to png -o", "run map.json --ticks 0 --save"])
def test_no_command_replaces_a_rule_file(refused, line):
    Path("mine.py").write_text("from siltworks_rules import version\nversion('gas', 'mine')(lambda turn: None)")
    refused(f"{line} mine.py --rules mine.py")


@pytest.mark.parametrize("line", ["test broken.json --junit", "sweep broken.json map.json --ticks 1 -o"])
def test_a_broken_scene_keeps_its_image(refused, line):
    write("broken.json", edits=[{"op": "image", "path": "hero.png"}, {"op": "rcet"}])
    refused(f"{line} hero.png")


@pytest.mark.parametrize("bake", [False, True])
def test_an_image_is_remembered_through_baking_saving_elsewhere_and_moving(refused, bake):
    Path("old/sub").mkdir(parents=True)
    draw("old/hill.png")
    write("old/hill.json", edits=[{"op": "image", "path": "hill.png"}])
    document = Document.open(Path("old/hill.json"), pytest.fail)
    document.run_to(2)
    if bake:
        document.bake()
    document.save(Path("old/sub/hill.json"))
    Path("old").rename("new")
    assert main(["run", "new/sub/hill.json", "--ticks", "1", "--save", "again.json"]) == 0
    assert json.loads(Path("again.json").read_text())["images"] == ["new/hill.png"]
    refused("export again.json --to mask -o new/hill.png")
    Path("new/hill.png").unlink()
    assert siltworks.load("again.json").volume == {"stone": 36}


def test_saving_in_place_and_exporting_twice_are_allowed():
    for _ in range(2):
        assert main(["run", "map.json", "--ticks", "1", "--save", "map.json", "--png", "out.png"]) == 0
    assert siltworks.load("map.json").tick == 2
    assert "images" not in json.loads(Path("map.json").read_text())


@pytest.mark.parametrize(
    "use",
    [
        lambda sim: sim.edit("image", path="hero.png"),
        lambda sim: sim.deposit("ice", siltworks.sprite("hero.png").placed(angle=1)),
    ],
)
def test_python_keeps_the_images_that_were_added_later(use, monkeypatch, tmp_path):
    use(sim := siltworks.new(8, 8))
    before = Path("hero.png").read_bytes()
    monkeypatch.chdir(tmp_path.parent)
    sim.save(tmp_path / "made.json")
    for each in (sim, siltworks.load(tmp_path / "made.json")):
        with pytest.raises(InputError, match=REFUSAL):
            each.export("png", tmp_path / "hero.png")
        with pytest.raises(InputError, match=REFUSAL):
            each.save(tmp_path / "hero.png")
    assert (tmp_path / "hero.png").read_bytes() == before


def test_no_dialog_replaces_an_image(editor, tmp_path):
    user = editor(Document.open(Path("map.json"), pytest.fail))
    user.window.action_sets.tools.add_sprite(Path("hero.png"))
    before = contents()

    def export():
        user.keys("Ctrl+E")
        user.click(user.dialog(ExportDialog).confirm)

    def confirmed(action):
        action.trigger()
        user.click(user.dialog(FormDialog).confirm)

    actions = user.window.action_sets
    framed = (partial(confirmed, action) for action in (actions.recording.gif, actions.screenshots.save))
    for begin in (export, *framed, actions.files.save_as.trigger):
        for name in ("map.png", "hero.png"):
            begin()
            user.dialog(QFileDialog).setOption(QFileDialog.Option.DontConfirmOverwrite)
            user.dialog(QFileDialog).findChild(QListView, "listView").clearSelection()
            user.choose_file(tmp_path / name)
            assert REFUSAL in user.answer("OK")
    assert contents() == before
