"""Palette entries, frames, and what is said of options that miss."""

import warnings

import numpy as np
import pytest
from PIL import Image

import siltworks
from app import cli
from scenes.format import reader
from scenes.model.image_edit import ImageEdit
from scenes.model.scene import Scene
from sim.base.errors import InputError
from tests.worlds import picture, unexpected

TWO_BLACKS = [0, 0, 0, 0, 0, 0, 200, 9, 9, 9, 200, 9]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def indexed(rows, palette=TWO_BLACKS):
    image = Image.fromarray(np.array(rows, np.uint8))
    image.putpalette(palette)
    return image


def imported(path="map.png", warn=unexpected, **options):
    return picture(Scene.of_image(ImageEdit(path=path, **options), warn).open())


def notices(path="map.png", **options):
    imported(path, (heard := []).append, **options)
    return heard


@pytest.mark.parametrize("suffix", ["png", "bmp", "gif", "tif", "tga", "pcx"])
@pytest.mark.parametrize("palette", [TWO_BLACKS, np.arange(256).repeat(3).tolist()], ids=["two blacks", "grey ramp"])
def test_palette_entries_are_told_apart_whatever_their_colours(suffix, palette):
    indexed([[0, 1, 2, 3]], palette).save(path := f"map.{suffix}", optimize=False)
    assert imported(path, index={"1": "stone", "2": "wood"}) == [".#W."]


def test_an_index_beats_a_range_a_colour_and_transparency():
    indexed([[0, 1, 2, 3]]).save("map.png", transparency=0)
    assert imported(index={"1": "wood", "0-2": "sand"}, color={"c80909": "wood"}) == ["sWs#"]


def test_the_other_entries_are_terrain_once_one_is_air():
    indexed([[0, 1, 2, 3]]).save("map.png")
    assert imported(index={"0": "air"}) == [".###"]


def test_entries_turn_and_scale_with_the_image():
    (turned := Image.Exif())[0x0112] = 6
    indexed([[0, 1]]).save("map.png", exif=turned)
    assert imported(index={"1": "wood"}, scale=2) == ["..", "..", "WW", "WW"]


def test_index_is_the_same_as_a_flag_an_argument_and_a_field(tmp_path):
    indexed([[0, 1, 1, 2]]).save("map.png")
    assert cli.main(["import", "map.png", "-o", "map.json", "--index", "1=WOOD", "--index", "2=iron"]) == 0
    edit = {"op": "image", "path": "map.png", "index": {"1": "wood", "2": "iron"}}
    siltworks.new(4, 1, edits=[edit]).save("edit.json")
    made = siltworks.from_image("map.png", index={1: "wood", 2: "iron"})
    for each in (made, siltworks.load("map.json"), siltworks.load("edit.json")):
        assert each.volume == {"wood": 2, "iron": 1}
    assert reader.read(tmp_path / "map.json", unexpected).origin.image.index == edit["index"]


@pytest.mark.parametrize(
    ("index", "cause"),
    [({"256": "wood"}, "from 0 to 255"), ({"9-3": "wood"}, "range such as"), ({"1": "wod"}, "did you mean 'wood'")],
)
def test_a_bad_index_is_explained(index, cause):
    indexed([[0, 1]]).save("map.png")
    with pytest.raises(InputError, match=cause):
        imported(index=index)


def test_an_index_needs_a_palette():
    Image.new("RGB", (2, 2)).save("map.png")
    with pytest.raises(InputError, match=r"map\.png: the image has no palette.*--color"):
        imported(index={"0": "wood"})


def test_an_unused_entry_and_entries_that_a_colour_merges_are_named():
    indexed([[0, 1, 2]]).save("map.png")
    assert notices(index={"3": "wood"}) == ["map.png: no pixel has palette entry 3; those in use are 0-2"]
    assert "palette entries 0, 1 are all 000000" in notices(color={"000000": "wood"})[0]
    assert notices(color={"000000": "wood"}, index={"0": "air"}) == []


def test_a_colour_that_matches_nothing_names_the_nearest(capsys):
    Image.fromarray(np.array([[(252, 0, 248, 255), (200, 0, 200, 255), (1, 2, 3, 9)]], np.uint8)).save("map.png")
    expected = "map.png: no pixel is ff00ff; the nearest colour is fc00f8"
    assert cli.main(["import", "map.png", "-o", "map.json", "--color", "#FF00FF=air"]) == 0
    assert expected in capsys.readouterr().err
    with pytest.warns(UserWarning, match=expected):
        siltworks.from_image("map.png", color={"ff00ff": "air"})
    assert notices(color={"fc00f8": "air"}) == []
    assert "every pixel that is 010203 is transparent" in notices(color={"010203": "wood"})[0]
    assert notices(color={"010203": "wood"}, band={"5": "sand"}) == []


def animate(path, **options):
    first, *rest = (indexed([[2 if x == nth else 3 for x in range(3)]]) for nth in range(3))
    first.save(path, save_all=True, append_images=rest, lossless=True, optimize=False, **options)


@pytest.mark.parametrize("suffix", ["gif", "png", "webp", "tif"])
def test_an_animation_gets_a_notice_until_a_frame_is_chosen(suffix):
    animate(path := f"map.{suffix}")
    red = {"c80909": "wood"}
    assert "3 frames, and only the first is used; choose one with --frame" in notices(path, color=red)[0]
    assert [imported(path, color=red, frame=nth)[0] for nth in range(3)] == ["W..", ".W.", "..W"]
    with pytest.raises(InputError, match="no frame 3; the image has 3 frames, from 0 to 2"):
        imported(path, color=red, frame=3)


def test_a_later_frame_keeps_its_palette_and_can_have_still_artwork():
    animate("map.gif", palette=bytes([0, 0, 0, 1, 1, 1, *TWO_BLACKS[6:]]))
    Image.new("RGB", (3, 1)).save("art.png")
    assert (
        cli.main(["import", "map.gif", "-o", "map.json", "--frame", "2", "--index", "2=wood", "--art", "art.png"]) == 0
    )
    with warnings.catch_warnings(action="error"):
        assert siltworks.load("map.json").material_at(2, 0) == "wood"


def test_the_still_of_an_animated_png_is_not_one_of_its_frames():
    animate("map.png", default_image=True)
    assert [imported(index={"2": "wood"}, frame=nth)[0] for nth in range(2)] == [".W.", "..W"]
