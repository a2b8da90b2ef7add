import json
from pathlib import Path

import msgspec
import pytest
from PIL import Image

import siltworks
from app.cli import main
from scenes.format import reader, writer
from scenes.model import generators
from sim.engine.catalogue import FAMILIES
from sim.model.editions import FIRST, NEWEST, built_ins
from sim.model.material import Material
from tests.next_edition import FIZZ, MUD, next_edition
from tests.worlds import rect, scene, unexpected

PROMISES = Path(__file__).parents[2] / "promises"
WET_SAND = rect("sand", 0, 0, 4, 4), rect("water", 4, 0, 4, 4)


@pytest.fixture
def newer():
    with next_edition():
        yield


def reopened(original):
    return reader.from_document(writer.to_document(original), Path(), unexpected)


@pytest.mark.parametrize("edition", range(FIRST, NEWEST + 1))
def test_each_edition_is_as_it_was_released(edition):
    released = json.loads((PROMISES / f"edition-{edition}.json").read_text("utf-8"))
    standard = built_ins(edition)
    assert released["versions"].items() <= FAMILIES.default_versions(edition).items()
    assert standard.materials.keys() - standard.later == released["materials"].keys()
    for name, properties in released["materials"].items():
        assert properties.items() <= msgspec.to_builtins(standard.materials[name]).items()
    old = [each for each in standard.reactions if not each.pair & standard.later]
    assert json.loads(msgspec.json.encode(old)) == released["reactions"]


@pytest.mark.parametrize("keys", [{}, {"catalogue": 0}, {"catalogue": 1}])
def test_a_scene_that_names_no_later_edition_keeps_the_first(newer, keys):
    settings = scene((8, 8), **keys).settings
    assert (settings.edition, settings.versions["powder"], settings.materials["sand"].density) == (1, "repose", 1.5)
    assert MUD not in settings.materials.reactions


def test_the_newest_edition_has_its_own_defaults_and_any_version_can_be_chosen(newer):
    settings = scene((8, 8), catalogue=NEWEST, gas="lift", materials={"sand": {}, "water": {}}).settings
    assert (settings.versions["powder"], settings.versions["gas"]) == ("classic", "lift")
    assert settings.materials["sand"].density == 1.9
    assert MUD in settings.materials.reactions


def test_a_later_material_can_be_used_in_the_first_edition_but_never_changes_a_namesake(newer):
    table = scene((8, 8)).settings.materials
    assert (table["soda"].kind, FIZZ in table.reactions) == ("powder", True)
    own = scene((8, 8), materials={"soda": {"density": 3}})
    for each in (own, reopened(own)):
        assert each.settings.materials["soda"] == Material(density=3)
        assert FIZZ not in each.settings.materials.reactions
    assert own.settings.in_edition(NEWEST).materials["soda"] == Material(density=3)


@pytest.mark.parametrize("edition", [FIRST, NEWEST])
def test_saving_keeps_the_edition_and_the_run(newer, edition, tmp_path):
    simulation = siltworks.new(8, 8, catalogue=edition, edits=WET_SAND)
    simulation.save(tmp_path / "saved.json")
    assert json.loads((tmp_path / "saved.json").read_text())["catalogue"] == edition
    saved = siltworks.load(tmp_path / "saved.json")
    for each in (simulation, saved):
        each.step(20)
    assert saved.hash == simulation.hash
    assert ("mud" in saved.volume) == (edition == NEWEST)


def test_upgrading_moves_the_defaults_and_keeps_the_scenes_own_choices(newer):
    old = reopened(scene((8, 8), *WET_SAND, powder="load", materials={"sand": {"density": 1.2}}))
    for new in (upgraded := old.overridden({"catalogue": NEWEST}, unexpected), reopened(upgraded)):
        settings, sand = new.settings, new.settings.materials["sand"]
        assert (settings.edition, settings.versions["powder"], settings.versions["gas"]) == (NEWEST, "load", "swap")
        assert (sand.density, sand.friction, MUD in settings.materials.reactions) == (1.2, 0.1, True)
    back = upgraded.settings.in_edition(FIRST)
    assert (back.versions, back.materials) == (old.settings.versions, old.settings.materials)
    assert set(back.materials.reactions) == set(old.settings.materials.reactions)


def test_a_reaction_that_a_saved_file_left_out_stays_out_after_upgrading(newer):
    old = scene(
        (2, 1), rect("lava", 0, 0, 1, 1), rect("water", 1, 0, 1, 1), catalogue=1, materials={"lava": {}, "water": {}}
    )
    table = reopened(old.overridden({"catalogue": NEWEST}, unexpected)).settings.materials
    assert not any(each.chance for each in table.reactions if each.pair == {"lava", "water"})


def test_python_stays_in_the_first_edition_and_the_editor_and_import_take_the_newest(newer, tmp_path):
    Image.new("RGBA", (4, 2), "red").crop((0, 0, 4, 4)).save(image := tmp_path / "map.png")
    assert siltworks.new(4, 4).versions["powder"] == siltworks.from_image(image).versions["powder"] == "repose"
    assert siltworks.from_image(image, catalogue=NEWEST).versions["powder"] == "classic"
    assert main(["import", str(image), "-o", str(tmp_path / "map.json")]) == 0
    assert siltworks.load(tmp_path / "map.json").versions["powder"] == "classic"
    assert generators.generate("Hills", (32, 32), 1).settings.edition == NEWEST


@pytest.mark.parametrize(
    ("edition", "cause"), [(NEWEST + 1, "newer Siltworks"), ("two", "an edition"), (1.5, "an edition")]
)
def test_an_unknown_edition_is_refused(edition, cause):
    with pytest.raises(siltworks.InputError, match=cause):
        siltworks.new(4, 4).edit("set", key="catalogue", value=edition)
