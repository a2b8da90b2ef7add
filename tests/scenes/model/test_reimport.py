from pathlib import Path

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

import siltworks
from app import cli
from scenes.format import reader
from scenes.model import reimport, resizing
from scenes.model.image_edit import ImageEdit
from scenes.model.scene import Scene
from sim.base.units import Region
from sim.edits.painting import Rect
from tests.worlds import picture, unexpected

LAND = ["#...", "##.#"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def draw(rows):
    solid = np.array([list(row) for row in rows]) == "#"
    Image.fromarray(np.dstack([solid * np.uint8(255)] * 4)).save("map.png")


def edited():
    """LAND, with wood at (2, 0)."""
    draw(LAND)
    scene = Scene.of_image(ImageEdit(path="map.png"))
    (timeline := scene.open()).add(Rect(material="wood", at=(2, 0), size=(1, 1)))
    return scene.at(timeline, flatten=True)


def again(scene, rows, resize=True):
    draw(rows)
    return reimport.applied(scene, scene.origin, reimport.plan(scene, scene.origin, unexpected), resize)


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["#....#", "##.###", "######"], ["#.W..#", "##.###", "######"]),
        (["....", "....", "#...", "##.#"], ["....", "....", "#.W.", "##.#"]),
        (["..#.....", ".###.#.."], ["..#.W...", ".###.#.."]),
        (["#..", "##."], ["#.W", "##."]),
        (["...", "#.#"], [".W.", "#.#"]),
        (["#...##"], ["#.W.##"]),
        ([".#.#.#", "..#..."], [".#W#.#", "..#..."]),
    ],
    ids=["right and down", "more sky", "both sides", "shrunk", "shrunk from the left", "wider and lower", "redrawn"],
)
def test_resizing_takes_the_whole_image_and_edits_keep_their_place_on_the_land(rows, expected):
    assert picture(again(edited(), rows).open()) == expected


def test_keeping_the_size_crops_and_is_not_asked_about_twice():
    kept = again(edited(), ["####", *LAND], resize=False)
    assert picture(kept.open()) == ["#.W.", "##.#"]
    assert reimport.plan(kept, kept.origin, unexpected).frame == Region(0, 0, 4, 2)


def test_a_margin_that_the_user_added_stays():
    wide = resizing.resized(edited(), Region(-1, 0, 7, 2))
    assert picture(again(wide, ["#...#", "##.##"]).open()) == [".#.W.#.", ".##.##."]


def test_land_that_was_cropped_comes_back_with_the_rest():
    narrow = resizing.resized(edited(), Region(0, 0, 3, 2))
    assert picture(again(narrow, ["#...#", "##.##"]).open()) == ["#.W.#", "##.##"]


def test_a_scene_that_does_not_record_its_image_s_size_still_notices():
    origin = replace(edited().origin, size=None)
    assert reimport.size_notice(origin) is None
    draw(["#."])
    assert "from 4×2 to 2×1 cells" in reimport.size_notice(origin)


def test_opening_or_running_says_that_the_image_has_changed_size(capsys):
    draw(LAND)
    siltworks.from_image("map.png", scale=2).save("map.json")
    draw(LAND[::-1])
    reader.read(Path("map.json"), unexpected)
    draw(LAND * 2)
    expected = "map.png has changed size since it was imported, from 8×4 to 8×8 cells"
    assert cli.main(["run", "map.json", "--ticks", "0"]) == 0
    assert expected in capsys.readouterr().err
    with pytest.warns(UserWarning, match=expected):
        assert siltworks.load("map.json").size == (8, 4)
    Path("map.png").write_text("half saved")
    reader.read(Path("map.json"), unexpected)


def test_an_image_that_exif_turns_has_not_changed_size():
    (turned := Image.Exif())[0x0112] = 6
    Image.new("RGBA", (4, 2)).save("map.png", exif=turned)
    assert reimport.size_notice(Scene.of_image(ImageEdit(path="map.png")).origin) is None


def test_an_image_edit_that_has_outgrown_its_world_says_so():
    draw(LAND)
    with pytest.warns(UserWarning, match="map.png: the image is 4×2 cells, and is cropped to the world's 3×2"):
        siltworks.new(3, 2, edits=[{"op": "image", "path": "map.png"}])
