import math
from pathlib import Path

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader, writer
from scenes.model import resizing
from scenes.model.scene import Scene
from scenes.picture.painter import paint
from sim.actors.playtest.state import Player, PlaytestState
from sim.actors.saved import SavedActors
from sim.base.units import Region
from sim.cells.grid import CHUNK, REPAINT
from sim.edits.playtest import Input, Spawn
from sim.engine import catalogue
from sim.engine.snapshot import Snapshot
from sim.measures.registry import world_hash
from tests.worlds import built, measure, rect, settle, unexpected

FLOOR = rect("stone", 0, 180, 300, 20)


def playing(*edits, at=(40, 180), ticks=0, keys=None, **parameters):
    keys = {"blast": "sedov", "liquid": "swap", "powder": "repose", "collider": "hybrid"} | (keys or {})
    spawn = {"op": "player", "at": list(at)}
    return built((300, 200), FLOOR, spawn, *edits, ticks=ticks, parameters={"playtest": parameters}, **keys)


def press(tick=0, **keys):
    return {"op": "input", "tick": tick, **keys}


def path(timeline, ticks):
    return np.array([timeline.step() or timeline.world.playtest.position for _ in range(ticks)])


def ramp(degrees):
    top = 60 + 100 / math.tan(math.radians(degrees))
    return {"op": "polygon", "material": "earth", "points": [[60, 180], [top, 80], [top + 999, 80], [top + 999, 180]]}


@pytest.mark.parametrize("material", ["stone", "sand"])
def test_it_falls_to_stand_exactly_on_solid_cells_and_then_rests(material):
    timeline = settle(playing(rect(material, 0, 171, 300, 9), at=(40, 20)), within=100)
    assert timeline.world.playtest.position == (40, 171)


@pytest.mark.parametrize("speed", [10, 45, 200])
def test_it_walks_at_its_speed_until_the_next_input(speed):
    timeline = playing(press(move=1), press(60), ticks=90, speed=speed)
    assert timeline.world.playtest.position == pytest.approx((40 + speed, 180))


@pytest.mark.parametrize("steepest", [20, 45, 60, 75])
def test_it_walks_up_its_steepest_slope_and_no_steeper(steepest):
    heights = [
        180 - path(playing(ramp(each), press(move=1), slope=steepest), 240)[-1, 1] for each in (steepest, steepest + 5)
    ]
    assert heights[0] > 45
    assert heights[1] < 15


def test_it_keeps_to_the_ground_downhill():
    timeline = playing(ramp(55), press(move=-1), at=(140, 80))
    for _ in range(130):
        timeline.step()
        assert timeline.world.playtest.state.player.stance == "standing"
    assert timeline.world.playtest.position[1] == 180


@pytest.mark.parametrize("height", [8, 20, 90])
def test_it_jumps_its_height(height):
    assert 180 - path(playing(press(jump=True), press(2), jump=height), 60)[:, 1].min() == pytest.approx(
        height, abs=0.5
    )


@pytest.mark.parametrize(("size", "passes"), [(12, True), (13, False)])
def test_it_fits_a_gap_of_its_own_height(size, passes):
    timeline = playing(rect("stone", 60, 0, 10, 168), press(move=1), ticks=90, size=size)
    assert (timeline.world.playtest.position[0] > 80) == passes


def test_it_never_overlaps_terrain_however_fast_and_wild_the_input():
    random = np.random.default_rng(1)
    sticks = [
        {"op": "stroke", "material": "bedrock", "points": random.integers(60, 200, (2, 2)).tolist()} for _ in range(7)
    ]
    inputs = [press(9 * nth, move=int(random.integers(-1, 2)), jump=bool(random.integers(2))) for nth in range(100)]
    timeline = playing(*sticks, *inputs, speed=600, jump=150, slope=85)
    for _ in range(900):
        timeline.step()
        world = timeline.world
        cells = world.playtest.box(world.playtest.state.player)
        assert cells.clipped(world.cells.region) == cells
        assert not world.cells.material[cells.slices].any()


def test_it_floats_with_its_head_out_swims_slower_and_climbs_ashore():
    pool = rect("water", 0, 120, 150, 60), rect("stone", 150, 114, 150, 66)
    timeline = settle(playing(*pool, at=(40, 175)), within=400)
    assert 124 < timeline.world.playtest.position[1] < 130
    timeline.add(Input(move=1))
    assert np.diff(path(timeline, 60)[-2:, 0]) * 60 == pytest.approx(27)
    timeline.add(Input(move=1, jump=True))
    timeline.seek(timeline.tick + 200)
    timeline.add(Input())
    assert settle(timeline, within=200).world.playtest.position[1] == 114


def test_sand_passes_through_it_and_it_climbs_out_on_top():
    timeline = settle(playing(rect("sand", 0, 100, 300, 30)), within=600)
    assert timeline.world.playtest.position[1] == pytest.approx(150, abs=2)


@pytest.mark.parametrize(("at", "free"), [((0, 150), (3, 180)), ((150, 197), (150, 180))], ids=["edge", "rock"])
def test_it_gets_out_of_what_it_is_spawned_in(at, free):
    assert playing(at=at, ticks=60).world.playtest.position == free


def test_it_stands_on_a_body_and_pushes_a_light_one():
    crate = {"op": "body", "name": "crate", "shape": "box", "size": [10, 10], "at": [60, 175]}
    assert playing(crate, at=(60, 100), ticks=90).world.playtest.position == (60, 170)
    assert measure(playing(crate, press(move=1), ticks=120), "body.x", body="crate") > 100
    assert measure(playing(crate | {"material": "gold"}, press(move=1), ticks=120), "body.x", body="crate") < 61


@pytest.mark.parametrize("version", ["radial", "sedov"])
def test_a_blast_knocks_it_away(version):
    timeline = playing({"op": "blast", "tick": 5, "at": [28, 172], "radius": 10}, keys={"blast": version})
    moves = path(timeline, 120)
    assert moves[:, 1].min() < 170
    assert moves[-1, 0] > 80
    assert moves[-1, 1] == 180


def test_bedrock_shields_it():
    timeline = playing(
        rect("bedrock", 33, 0, 2, 200), {"op": "blast", "tick": 5, "at": [28, 172], "radius": 20}, ticks=60
    )
    assert timeline.world.playtest.position == (40, 180)


def test_a_grenade_is_lobbed_at_its_target_bounces_and_makes_a_crater_when_its_fuse_ends():
    timeline, places = playing(press(throw=[140, 179]), fuse=150, grenade_radius=7), []
    for _ in range(149):
        timeline.step()
        (grenade,) = timeline.world.playtest.state.grenades
        places.append((grenade.x, grenade.y, grenade.vy))
    x, y, vy = np.array(places).T
    bounces = np.flatnonzero((vy[:-1] > 30) & (vy[1:] < 0))
    assert x[bounces[0]] == pytest.approx(140, abs=3)
    assert len(bounces) > 1
    assert y.max() < 180
    assert measure(timeline, "volume", "stone") == 6000
    timeline.seek(160)
    assert not timeline.world.playtest.state.grenades
    assert measure(timeline, "volume", "stone") == 6000 - 67


def test_grenades_stay_inside_diagonal_walls():
    diamond = {
        "op": "stroke",
        "material": "bedrock",
        "points": [[90, 100], [150, 40], [210, 100], [150, 160], [90, 100]],
    }
    throws = [press(nth, throw=[150 + 900 * math.cos(nth), 100 + 900 * math.sin(nth)]) for nth in range(12)]
    timeline = playing(diamond, *throws, at=(150, 100))
    for _ in range(110):
        timeline.step()
        assert all(
            abs(int(each.x) - 150) + abs(int(each.y) - 100) < 60 for each in timeline.world.playtest.state.grenades
        )


def test_it_has_only_so_many_grenades():
    timeline = playing(*(press(nth, throw=[200, 100]) for nth in range(5)), ticks=9, grenades=3)
    assert len(timeline.world.playtest.state.grenades) == 3


def test_it_can_be_removed_and_input_then_does_nothing():
    timeline, empty = playing(press(throw=[90, 90]), ticks=5), built((300, 200), FLOOR)
    timeline.add(Spawn(at=None))
    timeline.add(Input(move=1, throw=(5, 5)))
    timeline.step()
    assert measure(timeline, "player.x") is None
    assert world_hash(timeline.world) == world_hash(empty.world)


@pytest.mark.parametrize("at", [(1e9, 1e9), (-1e9, 5), (5, -1e9), (150, 260)])
def test_it_is_gone_once_outside_the_world(at):
    assert playing(press(move=1, throw=[-1e9, 1e9]), at=at, ticks=3).world.playtest.position is None


@pytest.mark.parametrize("size", [3, 12, 50])
def test_its_picture_is_its_size_and_is_flagged_for_repainting(size):
    timeline = playing(press(1, move=1, jump=True, throw=[200, 100]), size=size)
    shown = paint(timeline.world)
    drawn = (shown != paint(built((300, 200), FLOOR).world)).any(axis=2)
    assert np.flatnonzero(drawn.any(axis=1)).tolist() == list(range(180 - size, 180))
    assert np.array_equal(paint(timeline.world, part := Region(40, 170, 9, 9)), shown[part.slices])
    for _ in range(60):
        timeline.world.cells.take_touched(REPAINT)
        timeline.step()
        flagged = timeline.world.cells.take_touched(REPAINT).repeat(CHUNK, 0).repeat(CHUNK, 1)[:200, :300]
        before, shown = shown, paint(timeline.world)
        assert not (before != shown).any(axis=2)[~flagged].any()


def example():
    return reader.read(examples.paths()["playtest"], unexpected)


@pytest.mark.parametrize("stop", [0, 250, 313])
def test_a_playtest_replays_exactly_after_a_save_and_a_rewind(stop):
    timeline = example().open()
    timeline.seek(stop)
    saved = reader.from_document(writer.to_document(example().at(timeline, flatten=True)), Path(), unexpected).open()
    timeline.seek(stop + 150)
    expected = world_hash(timeline.world)
    timeline.seek(stop + 1)
    for each in (timeline, saved):
        each.seek(stop + 150)
        assert world_hash(each.world) == expected


def test_each_parameter_changes_the_example():
    ends, parameters = [], catalogue.FAMILIES.family("playtest").default.parameters
    for changes in ({}, *({f"playtest.{each.name}": each.minimum} for each in parameters)):
        timeline = example().overridden(changes, unexpected).open()
        timeline.seek(520)
        ends.append((timeline.world.playtest.position, measure(timeline, "volume", "brick")))
    assert ends[0] not in ends[1:]


def test_resizing_moves_the_player_and_its_aim_with_the_land():
    start = Snapshot(actors=SavedActors(playtest=PlaytestState(Player(10, 20, aim=(30, 5)))))
    moved = resizing.resized(Scene(size=(40, 30), start=start), Region(-7, 2, 60, 28))
    assert moved.start.actors.playtest.player == Player(17, 18, aim=(37, 3))
