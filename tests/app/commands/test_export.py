import json
import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import siltworks
from app.commands import export
from app.commands.options import Parser
from scenes.export.exporter import FORMATS
from sim.base.errors import InputError
from sim.model.look import LAYER_NAMES
from tests.worlds import rect


@pytest.fixture(autouse=True)
def scene(tmp_path, monkeypatch):
    """Saved at tick 10, between an edit at tick 5 and one at tick 20."""
    monkeypatch.chdir(tmp_path)
    edits = [rect("stone", 0, 6, 12, 2), rect("wood", 0, 0, 2, 2, tick=5), rect("iron", 9, 0, 2, 2, tick=20)]
    simulation = siltworks.new(12, 8, edits=[*edits, rect("sand", 4, 5, 3, 1), rect("snow", 9, 5, 1, 1)])
    simulation.step(10)
    simulation.save("scene.json")


def command(line):
    export.configure(parser := Parser(prog="siltworks export"))
    return export.execute(parser.parse_args(line.split()))


def materials():
    return {piece["material"] for piece in json.loads(Path("out.json").read_bytes())["pieces"]}


def folder():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.usefixtures("any_runtime")
@pytest.mark.parametrize("to", FORMATS)
def test_it_lists_the_files_that_it_writes_and_writes_the_same_again(capsys, to):
    if to in LAYER_NAMES:
        simulation = siltworks.load("scene.json")
        simulation.set_look({to: [{"points": [[2, 2]], "color": "#ff0000"}]})
        simulation.save("scene.json")
    line = f"scene.json --to {to.upper()} -o out{FORMATS[to].suffix}"
    assert command(line) == 0
    first = folder()
    assert {*capsys.readouterr().out.split(), "scene.json"} == first.keys()
    command(line)
    assert folder() == first


@pytest.mark.parametrize(
    ("flag", "expected"),
    [("", {"stone", "wood"}), ("--tick 0", {"stone"}), ("--tick 20", {"stone", "wood", "iron"})],
)
def test_it_exports_the_world_as_saved_or_at_any_tick(flag, expected):
    command(f"scene.json --to colliders -o out.json {flag}")
    assert materials() == expected


def test_loose_materials_that_are_left_out_are_named_on_standard_error(capsys):
    command("scene.json --to colliders -o out.json --include sand")
    assert "sand" in materials()
    assert capsys.readouterr().err.endswith("left out: snow\n")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--to gobot -o out", "--to: unknown format 'gobot'; did you mean 'godot'"),
        ("--to tiled -o out --include snad", "--include: unknown material 'snad'; did you mean 'sand'"),
        ("--to tiled -o out --include air", "air cannot have colliders"),
        ("--to tiled -o out --tolerance nan", "expected a number from 0 to 16"),
        ("--to tiled -o out --tolerance -1", "expected a number from 0 to 16"),
        ("--to tiled -o out --tick -1", "expected a whole number"),
        ("--to tiled -o missing/out", "there is no folder"),
        ("--to tiled -o .", "it is a folder"),
        ("--to runtime -o missing/out", "there is no folder"),
        ("--to phaser -o scene.json", "it is not a folder"),
        ("--to html -o .", "it is a folder"),
        ("--to colliders -o ./scene.json", "would overwrite its own input"),
    ],
)
def test_bad_usage_is_refused_and_nothing_is_written(flags, message):
    before = folder()
    with pytest.raises(InputError, match=message):
        command(f"scene.json {flags}")
    assert folder() == before


@pytest.mark.parametrize("flags", ["--to png -o link.png", "--to tiled -o map.tmj"])
def test_it_never_replaces_an_image_that_the_scene_is_made_of(flags):
    Image.fromarray(np.eye(4, dtype=np.uint8)[..., None].repeat(4, axis=2) * 255).save("map.tiled.png")
    Path("link.png").symlink_to("map.tiled.png")
    edits = [{"op": "image", "path": "map.tiled.png"}]
    Path("map.json").write_text(json.dumps({"siltworks": 1, "size": [4, 4], "edits": edits}))
    before = folder()
    with pytest.raises(InputError, match="would overwrite its own input"):
        command(f"map.json {flags}")
    assert folder() == before


def test_a_full_disk_leaves_an_earlier_export_whole(monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    command("scene.json --to godot -o out.tscn --tick 0")
    before = folder()
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="no space left"):
        command("scene.json --to godot -o out.tscn")
    assert folder() == before
