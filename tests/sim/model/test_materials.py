from pathlib import Path

import pytest
from msgspec import structs

from scenes.format import reader, writer
from sim.base.errors import InputError
from sim.measures.registry import volumes
from sim.model import materials, reactions
from sim.model.editions import built_ins
from sim.model.material import INDESTRUCTIBLE
from sim.model.materials import built_in
from tests.worlds import built, rect, scene, settle, unexpected

LAVA_AND_WATER = rect("lava", 0, 0, 1, 1), rect("water", 1, 0, 1, 1)
GILDING = {"between": ["sand", "water"], "become": ["gold", "water"], "chance": 0.5}


def reopened(original):
    return reader.from_document(writer.to_document(original), Path(), unexpected)


def reaction_of(each, a, b):
    return next((found for found in each.settings.materials.reactions if found.pair == {a, b}), None)


def test_the_built_in_figures():
    table = built_in()
    assert len(table) >= 30
    assert all(material.about for material in table.values())
    for name, figures in {"sand": (1.5, 0.1, 34), "dirt": (1.3, 0.2, 40)}.items():
        assert (table[name].density, table[name].hardness, table[name].repose_degrees) == figures
    assert (table["stone"].density, table["stone"].hardness, table["water"].density) == (2.5, 1, 1)
    assert table["bedrock"].hardness == INDESTRUCTIBLE
    assert [table[name].flow_distance for name in ("water", "oil", "lava", "honey", "gas")] == [4, 3, 2, 1, 6]
    assert {table[name].kind for name in ("earth", "grass", "sandstone")} == {"static"}


@pytest.mark.parametrize(
    "order",
    [
        ("mercury", "sand", "water", "oil", "napalm", "fog", "air", "smoke", "gas", "steam"),
        ("saltwater", "water", "snow"),
        ("water", "sawdust"),
    ],
)
def test_what_sinks_through_what(order):
    densities = [built_in()[name].density for name in order]
    assert densities == sorted(set(densities), reverse=True)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"materials": {"sand": {"cohesion": 2}}}, r"\$\.materials\.sand\.cohesion: "),
        ({"materials": {"water": {"flow_distance": 17}}}, r"\$\.materials\.water\.flow_distance: "),
        ({"materials": {"mud": {"settle_ticks": 0}}}, r"\$\.materials\.mud\.settle_ticks: "),
        ({"materials": {"mud": {"settles_to": "brik"}}}, r"\$\.materials\.mud\.settles_to: .*did you mean 'brick'"),
        ({"materials": {"air": {"settles_to": "sand"}}}, r"\$\.materials\.air\.settles_to: air cannot settle"),
        ({"materials": {f"m{nth}": {} for nth in range(256)}}, r"\$\.materials: 257 materials .* limit is 256"),
        ({"reactions": [GILDING | {"become": ["gold", "watr"]}]}, r"\$\.reactions\[0\]\.become\[1\]: .*mean 'water'"),
        ({"reactions": [GILDING | {"between": ["sand"]}]}, r"\$\.reactions\[0\]\.between: "),
        ({"reactions": [GILDING | {"between": ["air", "air"]}]}, r"\$\.reactions\[0\]\.between: air cannot"),
        ({"reactions": [GILDING | {"chance": 1.5}]}, r"\$\.reactions\[0\]\.chance: "),
        ({"reactions": [GILDING | {"chanse": 1}]}, r"\$\.reactions\[0\]\.chanse: .*did you mean 'chance'"),
        ({"reactions": [GILDING, GILDING | {"between": ["Water", "SAND"]}]}, r"\$\.reactions\[1\]\.between: .*already"),
    ],
)
def test_bad_input_is_refused_with_its_place(keys, message):
    with pytest.raises(InputError, match=message):
        scene((4, 4), **keys)


def test_a_scene_can_turn_a_built_in_reaction_off():
    off = {"between": ["water", "lava"], "become": ["water", "lava"], "chance": 0}
    timeline = reopened(scene((2, 1), *LAVA_AND_WATER, reactions=[off], gravity="none")).open()
    assert volumes(settle(timeline, 1).world) == {"lava": 1, "water": 1}


def test_a_material_reacts_as_the_one_that_it_is_like():
    edits = rect("magma", 0, 0, 1, 1), rect("ice", 1, 0, 1, 1)
    timeline = built((2, 1), *edits, materials={"magma": {"like": "lava"}}, gravity="none")
    while "ice" in volumes(timeline.world):
        timeline.step()
    assert volumes(timeline.world) == {"magma": 1, "water": 1}


def test_saving_writes_the_reactions_in_use_and_their_products():
    document = writer.to_document(scene((2, 1), *LAVA_AND_WATER))
    assert [each["between"] for each in document["reactions"]] == [["lava", "water"], ["lava", "ice"]]
    assert document["materials"].keys() == {"air", "lava", "water", "stone", "steam", "ice", "gravel", "sand", "glass"}


def test_saving_keeps_every_reaction_of_the_scene():
    original = scene((2, 1), *LAVA_AND_WATER, materials={"brine": {"like": "water"}}, reactions=[GILDING])
    assert set(reopened(original).settings.materials.reactions) >= set(original.settings.materials.reactions)
    assert writer.to_document(reopened(reopened(original))) == writer.to_document(reopened(original))


def test_a_saved_scene_gains_no_reaction_that_is_built_in_later(monkeypatch):
    edits = rect("sand", 0, 0, 1, 1), rect("water", 1, 0, 1, 1)
    document = writer.to_document(scene((2, 1), *edits))
    later = reactions.Reaction(between=("sand", "water"), become=("mud", "air"))
    monkeypatch.setattr(materials, "built_ins", lambda edition: structs.replace(built_ins(edition), reactions=(later,)))
    assert reaction_of(scene((2, 1), *edits), "sand", "water") == later
    assert reaction_of(reader.from_document(document, Path(), unexpected), "sand", "water") is None


def test_a_material_first_painted_after_reopening_has_its_reactions():
    assert reaction_of(reopened(scene((2, 1), rect("water", 0, 0, 1, 1))), "lava", "water")


def test_a_full_table_keeps_what_the_scene_can_turn_into():
    own = {f"m{nth}": {} for nth in range(247)}
    table = scene((2, 1), *LAVA_AND_WATER, materials=own).settings.materials
    assert len(table) <= 256
    assert {"stone", "steam"} <= table.keys()
