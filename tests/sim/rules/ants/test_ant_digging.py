from functools import cache

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader
from sim.actors.ants.state import GRIPPING, SEEK_SOIL, WALKING
from sim.cells.grid import SHADE_SHIFT
from sim.cells.layers import ART
from sim.measures.registry import volumes
from sim.rules.ants.marks import DIG, MARKS
from sim.rules.ants.pheromones import HOME
from sim.world.turn import Turn
from tests.sim.rules.ants.colonies import GROUND, ants, field, pheromone, places, reachable
from tests.worlds import built, drawn, measure, rect, unexpected

BELOW, ABOVE = (0, GROUND, 96, 48), (0, 0, 96, GROUND)


def test_after_three_minutes_the_ant_farm_has_branching_tunnels_chambers_and_a_mound():
    timeline = reader.read(examples.paths()["ant-farm"], unexpected).open(threads=1)
    timeline.recording, soil = False, ("dirt", "topsoil", "clay", "turf", "wet sand")
    before = [volumes(timeline.world)[name] for name in soil]
    timeline.seek(3 * 60 * 60)
    assert [volumes(timeline.world)[name] for name in soil] == before
    air = timeline.world.cells.material == 0
    nest = reachable(air, (160, 0))[64:]
    assert nest.sum() > max(1200, 0.95 * air[64:].sum())
    assert np.flatnonzero(nest.any(axis=1)).max() > 70
    assert (nest[:, 1:] & ~nest[:, :-1]).sum(axis=1).max() >= 6, "tunnels side by side"
    assert np.lib.stride_tricks.sliding_window_view(nest, (3, 9)).all(axis=(2, 3)).any(), "a chamber"
    assert np.lib.stride_tricks.sliding_window_view(nest, (9, 9)).mean(axis=(2, 3)).max() < 0.9, "no cavern"
    assert (~air[:62, 70:250]).sum(axis=0).max() >= 12, "a mound"


@pytest.mark.parametrize("version", ["dig", "colony"])
def test_with_no_food_and_no_home_they_dig_down_and_carry_it_up(version):
    timeline = field("dirt", version=version)
    for tick in range(30, 1201, 30):
        timeline.seek(tick)
        assert measure(timeline, "volume", "dirt") == 96 * 48
    dug = measure(timeline, "volume", "air", BELOW)
    assert dug == measure(timeline, "volume", "dirt", ABOVE) + measure(timeline, "ants.carrying") > 80
    assert measure(timeline, "centre.y", "air", BELOW) > GROUND + 12


def test_one_ant_digs_alone():
    assert measure(field("dirt", count=1, ticks=2000), "volume", "air", BELOW) >= 5


@pytest.mark.parametrize(("material", "powder"), [("sand", "load"), ("dirt", "repose"), ("dirt", "classic")])
def test_ground_that_holds_no_tunnel_is_dug_into_a_pit(material, powder):
    timeline = field(material, powder=powder, ticks=1200)
    assert measure(timeline, "volume", "air", BELOW) > 20
    assert measure(timeline, "volume", material) == 96 * 48


@pytest.mark.parametrize(("version", "row"), [("forage", 50), ("dig", GROUND - 1)])
def test_diggers_start_on_the_surface(version, row):
    timeline = built((40, 60), rect("dirt", 0, GROUND, 40, 36), ants(20, 50, 5), ants=version, ticks=1)
    assert all(abs(y - row) <= 1 for _, y in places(timeline))


@pytest.mark.parametrize(("rows", "heading"), [("#d# d.d #d#", 2), ("#d# d.s #d#", 0)], ids=["downward", "loose"])
def test_loose_grains_come_first_and_then_low_ones(rows, heading):
    timeline = drawn(rows, ants(1, 1))
    world = timeline.world
    world.cells.layer(MARKS)[world.cells.material == world.settings.materials.id_of("dirt")] = DIG
    swarm = world.ants.swarm
    swarm["pose"], swarm["errand"], swarm["indoors"] = WALKING, SEEK_SOIL, 50
    world.settings.version("ants").run(Turn(world, "ants"))
    assert (swarm["pose"][0], swarm["heading"][0]) == (GRIPPING, heading)


@pytest.mark.parametrize(("strength", "digs"), [(0.19, False), (0.2, True)])
def test_an_ant_lifts_only_what_is_no_harder_than_its_strength(strength, digs):
    timeline = field("dirt", version="dig", parameters={"ants.strength": strength}, ticks=300)
    assert (measure(timeline, "volume", "air", BELOW) > 0) == digs


@pytest.mark.parametrize(("version", "count", "digs"), [("dig", 40, False), ("colony", 1, False), ("colony", 40, True)])
def test_it_takes_a_team_to_lift_heavy_grains(version, count, digs):
    timeline = field("beads", version=version, count=count, ticks=600)
    assert (measure(timeline, "volume", "air", BELOW) > 0) == digs
    assert volumes(timeline.world) == {"beads": 96 * 48}


def test_one_layer_of_gravel_stops_dig():
    timeline = field("dirt", rect("gravel", 0, GROUND, 96, 1), version="dig", ticks=900)
    assert measure(timeline, "volume", "air", BELOW) == 0


@pytest.mark.parametrize(("count", "wears"), [(3, False), (40, True)])
def test_a_team_wears_stone_to_gravel_to_sand(count, wears):
    timeline, first_seen = field("stone", count=count), {}
    while timeline.tick < 900:
        timeline.seek(timeline.tick + 3)
        first_seen = dict.fromkeys(volumes(timeline.world), timeline.tick) | first_seen
        assert sum(volumes(timeline.world).values()) == 96 * 48
    assert sorted(first_seen, key=first_seen.get) == (["stone", "gravel", "sand"] if wears else ["stone"])


@pytest.mark.parametrize("material", ["bedrock", "iron", "wood"])
def test_no_team_wears_what_has_nothing_to_wear_to(material):
    timeline = field(material, parameters={"ants.strength": 10, "ants.team": 100}, ticks=200)
    assert measure(timeline, "volume", "air", BELOW) == 0


def test_a_carried_grain_keeps_its_shade_artwork_and_scent():
    timeline = field("dirt")
    cells = timeline.world.cells
    cells.layer(ART)[GROUND:] = 0xFF000000 | cells.matter[GROUND:] >> SHADE_SHIFT & 15
    pheromone(timeline, HOME)[GROUND:] = 2000
    timeline.seek(400)
    heap = cells.material[:GROUND] > 0
    assert heap.sum() > 10
    assert np.array_equal(cells.layer(ART)[:GROUND][heap], 0xFF000000 | cells.matter[:GROUND][heap] >> SHADE_SHIFT & 15)
    assert np.median(pheromone(timeline, HOME)[:GROUND][heap]) > 1000


def test_a_tunnel_stops_short_of_dry_sand():
    timeline = field("dirt", rect("sand", 0, 56, 96, 16), ticks=1800)
    assert measure(timeline, "volume", "sand", (0, 56, 96, 16)) == 96 * 16
    assert measure(timeline, "volume", "air", BELOW) > 80


@pytest.mark.parametrize("branching", [0, 10])
def test_with_no_branching_a_nest_is_one_shaft(branching):
    timeline = field("dirt", size=(96, 120), count=80, parameters={"ants.branching": branching}, ticks=2500)
    air = timeline.world.cells.material[GROUND:] == 0
    side_by_side = (air[:, 1:] & ~air[:, :-1]).sum(axis=1) > 1
    assert (side_by_side.sum() > 8) == bool(branching)


def test_after_a_switch_to_forage_every_grain_is_let_go():
    timeline = field("dirt", {"op": "use", "tick": 400, "family": "ants", "version": "forage"}, ticks=399)
    assert measure(timeline, "ants.carrying") > 0
    assert (timeline.world.ants.swarm["pose"] == GRIPPING).any()
    timeline.seek(800)
    assert not (timeline.world.ants.swarm["pose"] == GRIPPING).any()
    assert measure(timeline, "volume", "dirt", (0, 0, 96, 72)) == 96 * 48


@cache
def dug(**parameters):
    timeline = field("dirt", rect("gravel", 0, GROUND, 96, 1), parameters=parameters, ticks=600)
    return measure(timeline, "volume", "air", BELOW), measure(timeline, "centre.x", "air", BELOW)


@pytest.mark.parametrize(
    ("name", "value"),
    [("speed", 12), ("half_life", 0.1), ("spread", 0), ("scouts", 1), ("diggers", 0), ("team", 1)],
)
def test_each_parameter_changes_what_is_dug(name, value):
    assert dug(**{f"ants.{name}": value}) != dug()
