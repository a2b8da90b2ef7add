import json
import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import pytest

from scenes.export import exporter
from sim.actors.bodies.raster import covered
from sim.cells.geometry.outlines import edges_of, turn
from tests.scenes.export.exported import AWKWARD_TEXTS, cells_of, layers, level, named_awkwardly, pixels, write
from tests.worlds import drawn

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed: apt install tiled")


def run(folder, *command):
    """Runs one of Tiled's programs with no display, and with settings of its own."""
    homes = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"), str(folder))
    env = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "QT_QPA_PLATFORM": "offscreen", **homes}
    subprocess.run(command, env=env, check=True, timeout=60, capture_output=True)


def rasterised(path, *options):
    run(path.parent, "tmxrasterizer", *options, path, path.parent / "shot.png")
    return pixels(path.parent / "shot.png")


def objects(path, layer):
    return next(each["objects"] for each in json.loads(path.read_bytes())["layers"] if each["name"] == layer)


def polygons(found):
    return [[(each["x"] + point["x"], each["y"] + point["y"]) for point in each["polygon"]] for each in found]


def test_polygons_cover_the_terrain_and_leave_its_holes_open(tmp_path):
    timeline, path = level(), tmp_path / "level.tmj"
    write(timeline, "tiled", path)
    for layer, material in (("Terrain", "stone"), ("Terrain", "ice"), ("Liquids", "water")):
        tag = {"name": "material", "type": "string", "value": material}
        found = [each for each in objects(path, layer) if tag in each["properties"]]
        assert (layers(polygons(found), timeline.size) == cells_of(timeline, material)).all()
    (marker,) = objects(path, "Markers")
    assert marker.items() >= {"name": "spawn", "x": 8, "y": 20.5, "point": True}.items()


def test_every_polygon_is_convex_so_that_matter_has_nothing_to_split(tmp_path):
    path = tmp_path / "level.tmj"
    write(drawn("#..#w. ####ww #.##.w"), "tiled", path)
    found = polygons(objects(path, "Terrain") + objects(path, "Liquids"))
    assert len(found) > 2
    assert all(turn(*edge, point) >= 0 for ring in found for edge in edges_of(ring) for point in ring)


def test_only_bodies_and_markers_have_labels(tmp_path):
    write(level(), "tiled", path := tmp_path / "level.tmj")
    found = [each for layer in ("Terrain", "Liquids", "Bodies", "Markers") for each in objects(path, layer)]
    assert [each["name"] for each in found if each["name"]] == ["ball", "crate", "spawn"]


def test_the_terrain_and_loose_matter_each_have_a_hidden_layer_of_artwork(tmp_path):
    timeline, path = level(), tmp_path / "level.tmj"
    write(timeline, "tiled", path, include=["sand"])
    found = {each["name"]: each for each in json.loads(path.read_bytes())["layers"] if "image" in each}
    for name, visible, materials in (
        ("Artwork", True, ["stone", "ice", "sand", "water"]),
        ("Terrain artwork", False, ["stone", "ice", "sand"]),
        ("Loose artwork", False, ["water"]),
    ):
        assert found[name]["visible"] == visible
        assert ((pixels(tmp_path / found[name]["image"])[..., 3] > 0) == cells_of(timeline, *materials)).all()


def test_a_level_with_nothing_loose_has_one_picture(tmp_path):
    write(drawn("#W"), "tiled", tmp_path / "level.tmj")
    assert {path.name for path in tmp_path.iterdir()} == {"level.tmj", "level.tiled.png"}


def test_every_object_has_an_id_of_its_own(tmp_path):
    write(level(), "tiled", tmp_path / "level.tmj")
    document = json.loads((tmp_path / "level.tmj").read_bytes())
    ids = [each["id"] for layer in document["layers"] for each in layer.get("objects", ())]
    assert ids == list(range(1, document["nextobjectid"]))


@needs_tiled
@pytest.mark.parametrize(("name", "sheet_side"), [("level.tmj", 8192), ("a:b #1 100% é.tmj", 32)])
def test_tiled_shows_the_artwork_in_place_after_the_folder_has_moved(tmp_path, monkeypatch, name, sheet_side):
    monkeypatch.setattr(exporter, "SHEET_SIDE", sheet_side)
    timeline = level()
    (tmp_path / "made").mkdir()
    write(timeline, "tiled", tmp_path / "made" / name)
    write(timeline, "png", tmp_path / "art.png")
    moved = (tmp_path / "made").rename(tmp_path / "moved")
    shot, art = rasterised(moved / name, "--show-layer", "Artwork"), pixels(tmp_path / "art.png")
    shot = shot[: art.shape[0], : art.shape[1]]  # Tiled adds a margin as wide as the largest offset of a layer
    assert (shot[..., 3] == art[..., 3]).all()
    assert (shot == art)[art[..., 3] == 255].all()


@needs_tiled
def test_tiled_draws_terrain_and_turned_bodies_where_the_world_has_them(tmp_path):
    timeline, path = level(), tmp_path / "level.tmj"
    write(timeline, "tiled", path)
    bodies = np.any([covered(body, timeline.world.cells.region) for body in timeline.world.bodies.all()], axis=0)
    for layer, cells in (("Terrain", cells_of(timeline, "stone", "ice")), ("Bodies", bodies)):
        shown = rasterised(path, "--show-layer", layer)[..., 3] > 0
        near = np.any([np.roll(np.pad(cells, 4), (y, x), (0, 1)) for y in range(-4, 5) for x in range(-4, 5)], axis=0)
        assert shown[cells].all()
        assert near[4:-4, 4:-4][shown].all()  # Tiled draws a line and a shadow round each shape


@needs_tiled
def test_tiled_reads_text_as_it_was_typed(tmp_path):
    write(named_awkwardly(), "tiled", tmp_path / "level.tmj")
    run(tmp_path, "tiled", "--export-map", "tmx", tmp_path / "level.tmj", tmp_path / "level.tmx")
    terrain, *named = ElementTree.parse(tmp_path / "level.tmx").iter("object")
    assert terrain.find("properties/property[@name='material']").text.splitlines() == AWKWARD_TEXTS[1].splitlines()
    assert [each.get("name", "") for each in named] == [AWKWARD_TEXTS[0], *AWKWARD_TEXTS]
