import json

import msgspec
import numpy as np
import pytest
from PIL import Image

from scenes import examples, schema
from scenes.format import python_script, reader
from scenes.model import generators
from sim.measures.registry import world_hash
from tests.worlds import unexpected


@pytest.mark.parametrize("kind", generators.GENERATORS)
@pytest.mark.parametrize("size", [(1, 1), (300, 70), (40, 280)])
def test_a_generated_scene_repeats_matches_its_preview_and_stays_still(kind, size):
    first, second = (generators.generate(kind, size, 5).open(threads=1) for _ in range(2))
    table = first.world.settings.materials
    reds = table.records["red"][first.world.cells.material]
    assert np.array_equal(reds, generators.preview(kind, size, 5, 300)[..., 0])
    assert world_hash(second.world) == world_hash(first.world)
    second.world.ants.remove(np.ones(len(second.world.ants.swarm), bool))
    second.seek(10)
    assert np.array_equal(second.world.cells.matter, first.world.cells.matter)


def test_the_seed_shapes_the_land():
    assert len({generators.preview("Hills", (90, 50), seed, 90).tobytes() for seed in range(4)}) == 4


def unplaced(edit):
    """An image's edit holds its pixels, and here forgets where they came from."""
    return msgspec.structs.replace(edit, path="", art="") if hasattr(edit, "art_data") else edit


@pytest.mark.parametrize("name", examples.paths())
def test_an_example_s_python_builds_the_same_scene(name, tmp_path, monkeypatch):
    path = examples.paths()[name]
    monkeypatch.chdir(tmp_path)
    exec(python_script.python_for(json.loads(path.read_bytes()), path.parent), {})
    built, bundled = (reader.read(each, unexpected) for each in (tmp_path / "scene.json", path))
    assert (built.checks, built.settings.versions) == (bundled.checks, bundled.settings.versions)
    assert list(map(unplaced, built.edits)) == list(map(unplaced, bundled.edits))


def test_a_scene_s_python_finds_its_look_s_images_from_another_folder(tmp_path, monkeypatch):
    (folder := tmp_path / "art").mkdir()
    Image.new("RGB", (2, 2), "red").save(folder / "poster.png")
    monkeypatch.chdir(tmp_path)
    exec(python_script.python_for({"size": [8, 8], "look": {"wall": [{"path": "poster.png"}]}}, folder), {})
    (poster,) = reader.read(tmp_path / "scene.json", unexpected).look.wall
    assert poster.data == (folder / "poster.png").read_bytes()


def test_the_published_schema_is_current():
    assert schema.PATH.read_text(encoding="utf-8") == schema.text(), "run: python -m scenes.schema"
