import json
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import siltworks
from sim.base.errors import InputError
from tests.worlds import rect

pytest_plugins = ["tests.app.command_line"]

SKY = np.random.RandomState(0).randint(0, 256, (8, 12, 3), np.uint8)
DOT = {"points": [[3, 2]], "radius": 1.5, "color": "#ff0000"}


@pytest.fixture(autouse=True)
def images(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.fromarray(SKY).save("sky.png")
    Image.fromarray(np.tri(8, 12, -3, np.uint8)[..., None].repeat(4, axis=2) * 255).save("land.png")


def level(look):
    return siltworks.new(12, 8, edits=[rect("stone", 0, 5, 12, 3), rect("sand", 4, 4, 2, 1)], look=look)


def test_an_imported_backdrop_comes_back_pixel_for_pixel_and_is_never_overwritten(command):
    assert "own input" in command("import land.png --backdrop sky.png -o sky.png").err
    assert command("import land.png --backdrop sky.png --look Night -o level.json").status == 0
    look = siltworks.load("level.json").look
    assert (len(look["backdrop"]), look["ambient"]) == (1, level("night").look["ambient"])
    assert "own input" in command("export level.json --to backdrop -o sky.png").err
    Path("sky.png").unlink()
    assert command("export level.json --to backdrop -o out.png").status == 0
    assert (np.asarray(Image.open("out.png"))[..., :3] == SKY).all()


@pytest.mark.parametrize(
    ("flags", "said"),
    [("--look nite", "night"), ("--backdrop gone.png", "gone.png"), ("--look plain --backdrop sky.png", "no backdrop")],
)
def test_a_bad_look_is_named_and_nothing_is_written(command, flags, said):
    assert said in command(f"import land.png -o level.json {flags}").err
    assert not Path("level.json").exists()


def test_scenes_made_without_the_window_are_plain(command):
    command("import land.png -o level.json")
    made = siltworks.load("level.json"), siltworks.new(4, 4), siltworks.from_image("land.png")
    assert [each.look for each in made] == [None] * 3


def test_python_sets_a_look_that_changes_no_cell_and_guards_its_images():
    simulation = level(None)
    before, plain = simulation.hash, simulation.picture()
    simulation.set_look({"sky": ["#FF0000"], "wall": [{"path": Path("sky.png")}]})
    look = simulation.look
    assert look == json.loads(json.dumps(look))
    assert (look["sky"], simulation.hash) == (["#ff0000"], before)
    with pytest.raises(InputError, match=r"look\.depths"):
        simulation.set_look({"depths": 2})
    for each in (simulation, level({"wall": [{"path": "sky.png"}]})):
        with pytest.raises(InputError, match="own input"):
            each.export("png", "sky.png")
    assert simulation.look == look == level(look).look
    simulation.set_look(None)
    assert (simulation.picture() == plain).all()


@pytest.mark.parametrize(
    ("look", "said"), [(None, "no look"), ("day", "empty"), ({"foreground": [DOT], "hidden": ["foreground"]}, "hidden")]
)
def test_a_layer_that_is_not_there_cannot_be_exported(look, said):
    with pytest.raises(InputError, match=said):
        level(look).export("foreground", "out.png")
    assert not Path("out.png").exists()


@pytest.mark.parametrize("to", ["png", "terrain", "loose", "mask"])
def test_a_look_leaves_the_artwork_as_it_is(to):
    level(None).export(to, "plain.png")
    level({"foreground": [DOT], "ambient": "#203040"}).export(to, "look.png")
    assert Path("plain.png").read_bytes() == Path("look.png").read_bytes()


@pytest.mark.filterwarnings("ignore:loose materials")
def test_engines_get_the_visible_layers_behind_and_in_front_of_the_artwork():
    simulation = level({"wall": [DOT], "foreground": [DOT]})
    simulation.export("tiled", "level.tmj")
    layers = json.loads(Path("level.tmj").read_text())["layers"]
    shown = {each["name"]: each["image"] for each in layers if "image" in each and each["visible"]}
    assert list(shown) == ["Backdrop", "Back wall", "Artwork", "Foreground"]
    front = np.asarray(Image.open(shown["Foreground"]))
    assert (front[2, 3].tolist(), front[7, 11, 3]) == ([255, 0, 0, 255], 0)
    simulation.set_look(simulation.look | {"hidden": ["wall"]})
    written = simulation.export("godot", "level.tscn")
    nodes = [line.split('"')[1] for line in Path("level.tscn").read_text().splitlines() if 'parent="."' in line]
    assert (nodes[:2], nodes[-1]) == (["Backdrop", "Artwork"], "Foreground")
    assert Path("level.godot-wall.png") not in written
