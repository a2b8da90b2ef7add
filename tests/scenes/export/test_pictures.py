import json

import numpy as np
import pytest
from PIL import Image

import siltworks
from scenes.picture.painter import paint
from sim.cells.grid import AMOUNT_SHIFT, FULL
from tests.scenes.export.exported import cells_of, level, pixels, write
from tests.worlds import built, drawn, rect


def artwork(timeline, folder):
    write(timeline, "png", folder / "out.png")
    return pixels(folder / "out.png")


def test_artwork_is_the_editors_picture_with_nothing_in_the_air(tmp_path):
    timeline = level()
    rgba, ground = artwork(timeline, tmp_path), cells_of(timeline, "stone", "sand")
    assert not rgba[cells_of(timeline, "air")].any()
    assert (rgba[ground] == paint(timeline.world)[ground]).all()


def test_the_terrain_and_loose_matter_share_the_artwork_between_them(tmp_path):
    timeline = level(rect("oil", 0, 0, 3, 3), rect("fire", 3, 0, 3, 3))
    for to in ("terrain", "loose"):
        write(timeline, to, tmp_path / f"{to}.png")
    terrain, loose = pixels(tmp_path / "terrain.png"), pixels(tmp_path / "loose.png")
    assert (terrain.any(axis=2) == cells_of(timeline, "stone", "ice")).all()
    assert (loose.any(axis=2) == cells_of(timeline, "sand", "water", "oil", "fire")).all()
    assert (terrain + loose == artwork(timeline, tmp_path)).all()


def test_no_sky_shows_through_what_is_translucent(tmp_path):
    edits = [rect(name, 4 * nth, 0, 4, 4) for nth, name in enumerate(("water", "glass", "steam"))]
    pictures = []
    for sky in ("#000000", "#ff00ff"):
        timeline = built((12, 4), *edits, materials={"air": {"color": sky}})
        timeline.world.cells.matter[0, 0] -= FULL // 2 << AMOUNT_SHIFT
        pictures.append(artwork(timeline, tmp_path))
    opacities = [timeline.world.settings.materials[name].opacity for name in ("water", "glass", "steam")]
    assert (pictures[0] == pictures[1]).all()
    assert pictures[0][2, ::4, 3] / 255 == pytest.approx(opacities, abs=0.01)
    assert pictures[0][0, 0, 3] / 255 == pytest.approx(opacities[0] / 2, abs=0.01)


def test_an_imported_image_comes_back_pixel_for_pixel(tmp_path):
    random = np.random.default_rng(1)
    rgba = random.integers(0, 256, (30, 1100, 4), np.uint8) | np.uint8([0, 0, 0, 255])
    rgba[random.random((30, 1100)) < 0.4] = 0
    Image.fromarray(rgba).save(tmp_path / "in.png")
    siltworks.from_image(tmp_path / "in.png", material="glass").export("png", tmp_path / "out.png")
    assert (pixels(tmp_path / "out.png") == rgba).all()


@pytest.mark.parametrize("to", ["png", "mask"])
def test_bodies_are_named_as_left_out(tmp_path, to):
    assert write(level(), to, tmp_path / "out.png") == ["the picture shows only cells; left out: 2 bodies"]


def test_a_mask_imports_back_to_the_same_materials_even_if_they_share_a_colour(tmp_path):
    legend, twins = {"a": "granite", "b": "basalt"}, {"granite": {"like": "stone"}, "basalt": {"like": "stone"}}
    timeline = drawn(".#ab wsg.", legend=legend, materials=twins)
    warnings = write(timeline, "mask", tmp_path / "mask.png")
    with Image.open(tmp_path / "mask.png") as image:
        colors = json.loads(image.text["materials"])
    assert colors["stone"] == timeline.world.settings.materials["stone"].color
    assert [warning.split()[0] for warning in warnings] == ["granite", "basalt"]
    assert not pixels(tmp_path / "mask.png")[cells_of(timeline, "air")].any()
    image = {"op": "image", "path": str(tmp_path / "mask.png"), "color": {c: name for name, c in colors.items()}}
    again = built(timeline.size, image, materials=twins)
    assert (again.world.cells.material == timeline.world.cells.material).all()


def test_an_export_says_that_it_leaves_deformable_solids_out(tmp_path):
    timeline = built((12, 12), rect("jelly", 2, 2, 4, 4), {"op": "solid", "at": [3, 3]})
    assert write(timeline, "png", tmp_path / "art.png") == ["deformable solids are left out"]
