import itertools

import numpy as np
import pytest
from PIL import Image

import siltworks
from scenes.model.resizing import resized
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.orientation import Orientation
from sim.physics import remanence
from tests.worlds import built, drawn, picture, rect, scene

LAND = "#..# #ss# ####"
EVERYWHERE = {"material": "wood", "x": 0, "y": 0, "width": 4, "height": 3}
ORIENTATIONS = [Orientation(*each) for each in itertools.product((False, True), (False, True), range(4))]


@pytest.mark.parametrize(
    ("within", "expected"),
    [
        ({"at": [1, 0], "size": [2, 2]}, "#WW# #WW# ####"),
        ({"at": [1, 1]}, "#..# #WW# ####"),
        ({"material": "stone"}, "W..W WssW WWWW"),
        ({"at": [0, 0], "size": [2, 9], "material": "stone"}, "W..# Wss# WW##"),
        ({"points": [[0, 0], [3.2, 0], [0, 3.2]]}, "WWW# WWs# W###"),
        ([{"material": "sand"}, {"at": [3, 2], "size": [1, 1]}], "#..# #WW# ###W"),
        ([{"material": "stone"}, {"at": [0, 1], "size": [4, 1], "subtract": True}], "W..W #ss# WWWW"),
        ({"material": "sand", "subtract": True}, "WWWW WssW WWWW"),
        ({"material": "water"}, LAND),
        ({"at": [50, 50]}, LAND),
    ],
)
def test_a_selection_masks_a_painting(within, expected):
    assert picture(drawn(LAND, rect(**EVERYWHERE, within=within))) == expected.split()


@pytest.mark.parametrize(
    ("within", "complaint"),
    [
        ({"size": [1, 1]}, r"edits\[0\].within: missing key `at`"),
        ([{}, {"material": "stnoe"}], r"within\[1\].material: .*stone"),
        ({"at": [0, 0], "size": [9, 9], "bits": "AAAA"}, "within.bits: the bits are damaged"),
    ],
)
def test_a_bad_selection_is_named(within, complaint):
    with pytest.raises(InputError, match=complaint):
        scene((4, 3), rect(**EVERYWHERE, within=within))


def test_a_selection_keeps_its_place_when_the_world_is_extended():
    move = {"op": "transform", "within": {"at": [0, 0], "size": [1, 1]}, "by": [1, 0]}
    wider = resized(scene((3, 1), rect("stone", 0, 0, 1, 1), move), Region(-1, 0, 4, 1))
    assert picture(wider.open()) == ["..#."]


def test_a_level_fill_stops_at_its_row_and_at_the_rim():
    fill = {"op": "fill", "material": "water", "at": [1, 1], "level": True}
    assert picture(drawn("..... #.#.# #.#.# #####", fill)) == [".....", "#w#.#", "#w#.#", "#####"]


@pytest.mark.parametrize(
    "edit",
    [
        {"op": "rect", "material": "bedrock", "at": (0, 0), "size": (8, 8), "keep_air": True},
        {"op": "fill", "material": "bedrock", "at": (3, 6)},
        {"op": "grid", "rows": ["b"], "legend": {"b": "bedrock"}, "size": (8, 8), "over": "stone"},
    ],
)
def test_keep_art_changes_the_material_and_no_pixel(edit, tmp_path):
    art = np.random.default_rng(0).integers(0, 255, (8, 8, 4), np.uint8)
    art[:4, :, 3], art[4:, :, 3] = 0, 255
    Image.fromarray(art).save(tmp_path / "art.png")
    level = siltworks.from_image(tmp_path / "art.png")
    before = level.picture()
    level.edit(**edit, keep_art=True)
    level.save(tmp_path / "level.json")
    for each in (level, siltworks.load(tmp_path / "level.json")):
        assert each.volume == {"bedrock": 32}
        assert (each.picture() == before).all()


def test_moved_iron_stays_hot():
    level = siltworks.new(20, 10)
    level.edit("rect", material="iron", at=(1, 1), size=(4, 2), temperature=900)
    level.edit("transform", within={"material": "iron"}, by=(9, 3), turns=1)
    assert level.measure("temperature", "iron", region=(11, 3, 2, 4)) == 900
    assert level.volume == {"iron": 8}


def test_a_transform_flips_and_then_turns():
    timeline = drawn("#s. W.. ...", {"op": "transform", "flip_x": True, "turns": 1})
    assert picture(timeline) == ["...", "..s", ".W#"]


@pytest.mark.parametrize(
    ("change", "becomes"),
    [({"flip_x": True}, "magnet left"), ({"flip_y": True}, "magnet right"), ({"turns": 1}, "magnet down")],
)
def test_a_magnet_turns_with_its_cells(change, becomes):
    timeline = built((2, 2), rect("magnet right", 0, 0, 2, 2), {"op": "transform", **change})
    assert picture(timeline, {"m": becomes}) == ["mm", "mm"]


def test_ones_own_magnet_gains_a_twin_that_is_saved(tmp_path):
    level = siltworks.new(8, 8, materials={"lodestone": {"like": "magnet", "north_degrees": 30}})
    level.edit("rect", material="lodestone", at=(2, 2), size=(2, 2))
    level.step(1)
    level.edit("transform", flip_x=True)
    level.step(1)
    level.save(tmp_path / "level.json")
    again = siltworks.load(tmp_path / "level.json")
    assert (again.volume, again.hash) == ({"lodestone 330°": 4}, level.hash)
    again.edit("transform", flip_x=True)
    assert again.volume == {"lodestone": 4}


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_orientations_compose_as_planes_do(orientation):
    plane = np.arange(6).reshape(2, 3)
    seen = orientation.plane(plane)
    assert (orientation.turned().plane(plane) == np.rot90(seen, -1)).all()
    assert (orientation.flipped(across=True).plane(plane) == np.fliplr(seen)).all()
    assert (orientation.flipped(across=False).plane(plane) == np.flipud(seen)).all()


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_kept_magnetisation_points_where_its_cells_went(orientation):
    arrow = np.zeros((5, 5), int)
    arrow[3, 4] = 1
    (y,), (x,) = np.nonzero(orientation.plane(arrow))
    code = orientation.remanence(np.array([remanence.packed(0.4, 0.2)], np.uint32)).item()
    assert remanence.unpacked(code) == pytest.approx(((x - 2) / 5, (y - 2) / 5), abs=0.01)
