"""What keeps a world off the graphics card."""

from dataclasses import replace

import pytest

from sim.cells.grid import AMOUNT_SHIFT, FULL
from sim.cells.layers import ART, MOISTURE
from sim.engine.card.eligibility import obstacle
from sim.model.catalogue import Catalogue
from sim.model.version import Trait
from tests.worlds import built, rect

BLOCKS = {"powder": "margolus", "liquid": "margolus", "gas": "margolus"}
GROUND = rect("stone", 0, 28, 40, 4), rect("sand", 0, 20, 5, 5), rect("water", 10, 20, 5, 5), rect("wood", 30, 26, 2, 2)


def world_of(*edits, **keys):
    return built((40, 32), *GROUND, *edits, **(BLOCKS | keys)).world


def blob(material):
    return rect(material, 20, 5, 2, 2)


def test_families_with_nothing_to_do_are_no_obstacle():
    assert obstacle(world_of(blob("iron"), gas="lift", scheduler="full", wind=30, ticks=3)) is None


def test_matter_that_has_gone_is_no_obstacle():
    assert obstacle(world_of(blob("lava"), blob("air"))) is None


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        ({"op": "body", "shape": "ball", "radius": 2, "at": [20, 5]}, "bodies"),
        ({"op": "ants", "at": [20, 5], "count": 3, "radius": 2}, "ants"),
        ({"op": "blast", "at": [20, 5], "radius": 3}, "a blast"),
        ({"op": "drain", "at": [0, 0], "size": [1, 1]}, "an emitter or a drain"),
        ({"op": "trigger", "name": "t", "when": {"measure": "active", "min": 1}, "do": []}, "triggers"),
        (blob("fire"), "fire burns"),
        (blob("ice"), "ice warms, cools or changes phase under heat=mean"),
        (blob("cement"), "cement settles to concrete"),
        (blob("tissue"), "tissue is living"),
        (blob("magnet"), "magnet has a magnetic field"),
        (blob("salt"), "salt reacts with water"),
    ],
)
def test_what_is_in_the_world_is_named(edit, words):
    assert words in obstacle(world_of(edit))


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"liquid": "pressure"}, "water moves by liquid=pressure"),
        ({"scheduler": "window"}, "scheduler=window"),
        ({"sea_level": 25, "edges": "open"}, "a sea"),
        ({"gravity": "none"}, "no gravity"),
        ({"ambient": 250}, "water warms, cools or changes phase"),
        ({"ambient": 900, "heat": "off"}, "wood burns"),
    ],
)
def test_a_setting_is_named(keys, words):
    assert words in obstacle(world_of(**keys))


@pytest.mark.parametrize(
    ("family", "changes", "edit", "words"),
    [
        ("gas", {"id": "mine"}, blob("air"), "gas=mine comes from a rule file"),
        ("air", {"traits": (Trait.FLOWS,)}, blob("fan"), "fan blows"),
        ("air", {"traits": (Trait.FLOWS,)}, {"op": "set", "key": "wind", "value": 9}, "there is wind"),
        ("wetting", {"run": print}, blob("air"), "sand soaks up water"),
        ("erosion", {"run": print}, blob("air"), "water can carry sand off"),
    ],
)
def test_a_version_that_would_have_work_is_named(family, changes, edit, words):
    world = world_of(edit)
    settings, version = world.settings, replace(world.settings.version(family), **changes)
    catalogue = Catalogue(settings.catalogue | {family: replace(settings.catalogue[family], versions=(version,))})
    world.settings = replace(settings, catalogue=catalogue, versions={**settings.versions, family: version.id})
    assert words in obstacle(world)


def test_heat_that_is_left_over_is_named():
    heater = rect("heater", 20, 26, 2, 2)
    assert obstacle(world_of(heater, heater | {"material": "air", "tick": 3}, ticks=3)) == "something is hot or cold"


def test_artwork_may_lie_on_terrain_but_no_layer_can_travel():
    world = world_of()
    world.cells.layer(ART)[30, 3] = 0xFF0000FF
    assert obstacle(world) is None
    world.cells.layer(ART)[22, 3] = 0xFF0000FF
    assert obstacle(world) == "loose cells carry the layer `art`"
    world.cells.drop(ART)
    world.cells.layer(MOISTURE)[22, 3] = 1
    assert obstacle(world) == "cells carry the layer `moisture`"


def test_an_amount_that_a_texel_cannot_hold_is_named():
    world = world_of()
    world.cells.matter[22, 12] += 3 * FULL << AMOUNT_SHIFT
    assert obstacle(world) == "a cell holds four or more cells of liquid"
