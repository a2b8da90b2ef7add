"""Ants in edits, files, measures and pictures."""

import base64
from pathlib import Path

import numpy as np
import pytest
import zstandard

from scenes.format import reader, writer
from scenes.model import resizing
from scenes.model.scene import Scene
from scenes.picture.ants import HEAD
from scenes.picture.painter import paint
from scenes.picture.surface import paint_surface
from sim.actors.ants.state import ANT, MAX_ANTS
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.ants import AddAnts
from sim.edits.painting import Rect
from sim.engine import catalogue
from sim.measures.registry import volumes, world_hash
from tests.sim.rules.ants.colonies import GROUND, ants, field, places
from tests.worlds import built, measure, rect, scene, unexpected


@pytest.fixture(scope="module")
def busy():
    return field("dirt", ticks=500)


def baked(timeline):
    return Scene(size=timeline.size, settings=timeline.world.settings, start=timeline.present())


def test_ants_are_scattered_over_a_circle_and_clipped_to_the_world():
    spots = np.array(places(built((60, 60), ants(30, 30, 2000, radius=10))))
    distances = np.hypot(*(spots - 30).T)
    assert len(spots) == 2000
    assert distances.max() < 10.8
    assert (distances < 5).mean() == pytest.approx(0.22, abs=0.05)
    assert 400 < len(places(built((60, 60), ants(0, 0, 2000, radius=10)))) < 700
    assert not places(built((60, 60), ants(1e9, -1e9, 50, radius=1e9)))


def test_an_ant_that_is_put_in_a_wall_starts_beside_it():
    timeline = built((20, 20), rect("stone", 5, 5, 10, 10), ants(10, 10, 8), gravity="none", ticks=2)
    assert measure(timeline, "ants") == 8
    assert measure(timeline, "ants", region=(5, 5, 10, 10)) == 0


def test_too_many_ants_are_refused_or_left_out_with_a_notice():
    with pytest.raises(InputError, match=r"edits\[0\].count"):
        scene((9, 9), ants(1, 1, MAX_ANTS + 1))
    world = built((9, 9), ants(1, 1, MAX_ANTS), ants(1, 1, 5)).world
    assert len(world.ants.swarm) == MAX_ANTS
    assert "at most 100,000" in world.notices[0]


def test_removing_ants_takes_only_those_under_the_stroke():
    sweep = {"op": "remove_ants", "points": [[0, 5], [300, 5]], "radius": 2}
    assert places(built((400, 20), ants(5, 5), ants(280, 7), ants(280, 8), sweep)) == [(280, 8)]


def test_the_counts_can_be_narrowed_by_region_and_load(busy):
    carriers = int(np.count_nonzero(busy.world.ants.swarm["matter"]))
    assert measure(busy, "ants.carrying") == measure(busy, "ants", "dirt") == carriers > 0
    assert measure(busy, "ants", "air") == 40 - carriers
    assert measure(busy, "ants.carrying", "sand") == measure(busy, "ants.carrying", "air") == 0
    assert measure(busy, "ants", region=(0, GROUND, 96, 99)) == sum(y >= GROUND for _, y in places(busy)) > 0


def test_loads_mean_the_same_under_another_table_of_materials():
    own = {"a": {}, "loam": {"like": "dirt"}}
    timeline = field("loam", materials=own, ticks=300)
    document = writer.to_document(baked(timeline))
    del document["materials"]["a"]
    reopened = reader.from_document(document, Path(), unexpected).timeline()
    assert volumes(reopened.world) == {"loam": 96 * 48}
    assert world_hash(reopened.world) == world_hash(timeline.world)


def test_resizing_keeps_ants_on_the_land_and_drops_those_cut_off(busy):
    moved = resizing.resized(baked(busy), Region(-7, 10, 120, 20)).timeline()
    assert places(moved) == [(x + 7, y - 10) for x, y in places(busy) if 10 <= y < 30]
    assert 0 < len(places(moved)) < 40


@pytest.mark.parametrize(
    ("field_name", "value"),
    [("heading", 8), ("step_before", 200), ("pose", 6), ("errand", 4), ("x", -1), ("y", 2**31 - 1), ("matter", 77)],
)
def test_a_damaged_ant_is_refused(busy, field_name, value):
    document = writer.to_document(baked(busy))
    state = document["start"]["actors"]["ants"]
    swarm = np.frombuffer(bytearray(zstandard.decompress(base64.b64decode(state["data"]))), ANT)
    swarm[field_name][3] = value
    state["data"] = base64.b64encode(zstandard.compress(swarm.tobytes())).decode()
    with pytest.raises(InputError, match=r"start.actors.ants.data: ant 3 is damaged"):
        reader.from_document(document, Path(), unexpected)


@pytest.mark.parametrize("change", [{"count": 41}, {"data": "AAAA"}, {"materials": ["air"]}, {"materials": ["drit"]}])
def test_a_damaged_colony_is_refused(busy, change):
    document = writer.to_document(baked(busy))
    document["start"]["actors"]["ants"] |= change
    with pytest.raises(InputError, match=r"start.actors.ants"):
        reader.from_document(document, Path(), unexpected)


def test_ants_are_drawn_the_same_in_any_region(busy):
    whole = paint(busy.world)
    heads = (whole[..., :3] == HEAD).all(axis=2)
    assert heads.any()
    assert {(x, y) for y, x in np.argwhere(heads).tolist()} <= set(places(busy))
    for tile in busy.world.cells.region.tiles(13):
        assert np.array_equal(paint(busy.world, tile), whole[tile.slices])


def test_the_surface_from_above_shows_holes_things_and_only_the_ants_that_are_out():
    edits = rect("dirt", 0, 10, 60, 30), rect("air", 20, 10, 3, 20), rect("food", 40, 7, 5, 3), ants(8, 9), ants(21, 25)
    strip = paint_surface(built((60, 40), *edits).world, range(60), 15).astype(int)
    assert np.argwhere((strip == HEAD).all(axis=2))[:, 1].tolist() == [8]
    assert strip[7, 21].sum() < 60 < strip[0, 21].sum()
    assert strip[7, 42, 0] > 170 > strip[0, 42, 0]
    assert paint_surface(built((1, 1)).world, range(1), 5).shape == (5, 1, 3)
    assert paint_surface(built((60, 40), *edits).world, range(3, 60, 4), 5).shape == (5, 15, 3)


@pytest.mark.parametrize(
    ("keys", "advised"),
    [
        ({}, True),
        ({"powder": "classic", "ants": "dig"}, True),
        ({"powder": "load"}, False),
        ({"ants": "forage"}, False),
        ({"gravity": "none"}, False),
    ],
)
def test_painting_diggers_where_no_tunnel_stands_offers_load(keys, advised):
    advise, settings = catalogue.FAMILIES.family("ants").advise, scene((9, 9), **keys).settings
    advice = advise(settings, AddAnts(at=(1, 1), count=1))
    assert (advice and advice[1:]) == (("powder", "load") if advised else None)
    assert advise(settings, Rect(material="dirt", at=(0, 0), size=(1, 1))) is None
