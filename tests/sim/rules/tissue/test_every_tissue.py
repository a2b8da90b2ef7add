"""What holds under every version of tissue, in worlds that really contain it."""

from itertools import product
from pathlib import Path

import numpy as np
import pytest

from scenes import examples
from scenes.format import reader, writer
from sim.actors.bodies.raster import covered
from sim.base.errors import InputError
from sim.edits.painting import Pattern, Rect
from sim.edits.settings import Use
from sim.engine.catalogue import FAMILIES
from sim.measures.registry import volumes, world_hash
from tests.sim.rules.tissue.dishes import LEGEND, VERSIONS, blot, cells_of, context
from tests.worlds import built, drawn, measure, picture, rect, scene, settle, unexpected

every_version = pytest.mark.parametrize("version", VERSIONS)


def seedling(x, y):
    """Something that thrives under every version."""
    return blot("tissue", x, y, 11), blot("core", x, y, 3)


def lively(version, regrowth, seed, size=(211, 97), **keys):
    random = np.random.default_rng(seed)

    def spot():
        return [int(random.integers(side)) for side in size]

    edits = [blot(name, *spot(), 9) for name in ("stone", "sand", "water", "gas", "husk", "husk", "tissue", "tissue")]
    for tick, at in enumerate((spot(), spot(), spot())):
        edits += [*seedling(*at), {"op": "body", "shape": "ball", "radius": 3, "at": [at[0], at[1] - 16]}]
        edits.append(blot("tissue", at[0] + 8, at[1], 6, tick=20 + 15 * tick, over="tissue", temperature=345))
    edits += [blot("fire", *at, 18, tick=30, over="air"), {"op": "blast", "tick": 55, "at": at, "radius": 4}]
    parameters = {"tissue.divisions": seed % 2, "regrowth.delay": 30, "tissue.reserve": 30}
    return scene(
        size, *edits, tissue=version, regrowth=regrowth, parameters=parameters, edges={"right": "open"}, **keys
    )


@pytest.mark.parametrize(("version", "regrowth"), [("colony", "timer"), ("automata", "front"), ("culture", "front")])
def test_runs_repeat_and_sleep_is_exact(version, regrowth):
    original = lively(version, regrowth, seed := len(version + regrowth))
    straight = original.open(threads=1)
    straight.seek(61)
    saved = reader.from_document(writer.to_document(original.at(straight)), Path(), unexpected)
    straight.seek(90)
    expected = world_hash(straight.world)
    straight.seek(45)
    full = lively(version, regrowth, seed, scheduler="full").open(threads=1)
    for timeline in (straight, original.open(threads=3), saved.open(threads=1), full):
        timeline.seek(90)
        timeline.close()
        assert world_hash(timeline.world) == expected


@pytest.mark.parametrize("key", [*FAMILIES["tissue"].parameters, *FAMILIES["regrowth"].parameters])
def test_a_parameter_changes_its_demo(key):
    family = FAMILIES[key.partition(".")[0]]
    parameter = family.parameters[key]
    version = next(each for each in family.versions if parameter in each.parameters)
    demo, hashes = reader.read(examples.paths()[version.demo], unexpected), set()
    for value in (parameter.minimum, parameter.maximum):
        timeline = demo.overridden({family.name: version.id, key: value}, lambda notice: None).open(threads=1)
        timeline.seek({"tissue.reserve": 405, "regrowth.delay": 165, "regrowth.chance": 165}.get(key, 20))
        hashes.add(world_hash(timeline.world))
    assert len(hashes) == 2


@every_version
def test_husk_that_sleeps_beside_tissue_gives_the_same_result_as_husk_that_is_awake(version):
    edits = rect("husk", 0, 0, 200, 30), rect("husk", 0, 0, 62, 90), rect("stone", 62, 30, 140, 2), *seedling(80, 48)
    edits += (rect("stone", 62, 30, 2, 60),)
    runs = (built((200, 90), *edits, tissue=version, scheduler=name, ticks=80) for name in ("active", "full"))
    assert len({world_hash(run.world) for run in runs}) == 1


@pytest.mark.parametrize("size", [(1, 1), (1, 40), (40, 1), (65, 9)])
@pytest.mark.parametrize("keys", [{"gravity": "none"}, {"gravity": 100_000}])
def test_every_toggle_can_move_in_any_world(size, keys):
    timeline = lively("culture", "front", 1, size, **keys).open(threads=1)
    for version, regrowth in product(VERSIONS, ("timer", "front")):
        timeline.add(Use(family="tissue", version=version))
        timeline.add(Use(family="regrowth", version=regrowth))
        timeline.seek(timeline.tick + 12)
    assert timeline.world.cells.grid.matter.sum() == timeline.world.cells.matter.sum()


@every_version
def test_the_water_that_it_grows_or_crawls_through_is_not_lost(version):
    edits = *seedling(40, 55), rect("water", 0, 36, 80, 44, over="air")
    timeline = context(80, *edits, tissue=version, gravity="down")
    water, before = measure(timeline, "volume", "water"), cells_of(timeline)
    timeline.seek(80)
    assert measure(timeline, "volume", "water") == water
    assert np.count_nonzero(cells_of(timeline) & ~before) > 30


@every_version
@pytest.mark.parametrize("inside", [True, False])
def test_a_diagonal_wall_holds(version, inside):
    corners = [[44, 40], [64, 20], [84, 40], [64, 60], [44, 40]]
    wall = {"op": "stroke", "material": "stone", "points": corners}
    edits = seedling(64, 40) if inside else (*seedling(44, 20), *seedling(84, 60))
    timeline = context(110, *edits, wall, tissue=version, parameters={"tissue.divisions": 4, "tissue.cost": 20})
    y, x = np.indices((110, 110))
    distance, touched = abs(x - 64) + abs(y - 40), False
    for tick in range(10, 200, 10):
        timeline.seek(tick)
        tissue = cells_of(timeline)
        assert not tissue[distance > 20 if inside else distance < 20].any()
        touched |= tissue[abs(distance - 20) == 1].any()
    assert touched


@every_version
def test_heat_kills_tissue_and_cores_and_leaves_husk_that_is_as_hot(version):
    edits = rect("tissue", 0, 0, 6, 6, temperature=340), rect("core", 2, 2, 2, 2, temperature=340)
    timeline = context(6, *edits, tissue=version, ticks=1)
    assert volumes(timeline.world) == {"husk": 36}
    assert measure(timeline, "temperature", "husk") == pytest.approx(340, abs=1)


@every_version
def test_a_flame_kills_what_it_touches(version):
    timeline = drawn("ttt tft ttt", legend=LEGEND, tissue=version, fire="timer")
    timeline.step()
    assert picture(timeline, LEGEND) == ["txt", "xfx", "txt"]


def test_a_material_says_what_kills_it_and_what_it_leaves():
    own = {"hardy": {"like": "tissue", "lethal_kelvin": 400, "dies_to": "ash"}}
    for kelvin, left in ((390, "hardy"), (410, "ash")):
        assert volumes(context(3, rect("hardy", 0, 0, 3, 3), materials=own, ambient=kelvin, ticks=3).world) == {left: 9}


@every_version
def test_its_own_changes_make_no_debris_and_a_blast_breaks_it(version):
    edits = *seedling(50, 50), {"op": "blast", "tick": 100, "at": [50, 50], "radius": 12}
    timeline = context(100, *edits, tissue=version, blast="radial", ticks=99)
    assert volumes(timeline.world).keys() == {"tissue", "core"}
    assert not timeline.world.bodies.all()
    timeline.seek(101)
    assert measure(timeline, "volume", region=(45, 45, 10, 10)) == 0


@every_version
def test_it_keeps_out_of_a_rigid_body(version):
    crate = {"op": "body", "shape": "box", "size": [90, 10], "at": [45, 85], "material": "iron"}
    parameters = {"tissue.divisions": 4, "tissue.branching": 0}
    timeline = context(90, *seedling(45, 67), crate, tissue=version, parameters=parameters, ticks=150)
    world, tissue = timeline.world, cells_of(timeline)
    assert tissue[79].any()
    assert not (tissue & covered(world.bodies.all()[0], world.cells.region)).any()


def test_a_ball_rests_on_a_culture():
    ball = {"op": "body", "name": "ball", "shape": "ball", "radius": 6, "at": [30, 20]}
    assert (
        measure(context(60, rect("tissue", 0, 30, 60, 30), ball, gravity="down", ticks=150), "body.y", body="ball") < 28
    )


@every_version
def test_nothing_outside_the_schedulers_window_changes(version):
    timeline = context(80, *seedling(38, 40), tissue=version, scheduler="window", parameters={"scheduler.width": 40})
    before = timeline.world.cells.material.copy()
    timeline.seek(60)
    changed = timeline.world.cells.material != before
    assert changed[:, :40].any()
    assert not changed[:, 40:].any()


def test_a_window_that_is_off_the_world_stops_all_life():
    timeline = context(40, *seedling(20, 20), scheduler="window", parameters={"scheduler.x": 65_000})
    before = world_hash(timeline.world)
    timeline.seek(5)
    assert world_hash(timeline.world) == before


def test_a_world_without_life_gains_no_layer_and_husk_alone_sleeps():
    for material in ("stone", "husk"):
        assert not settle(context(8, rect(material, 0, 0, 4, 4), tissue="automata"), 2).world.cells.slots


@every_version
def test_painting_a_core_is_advised_against_unless_it_would_grow(version):
    advise = FAMILIES["tissue"].advise
    settings = scene((4, 4), materials={"seed": {"like": "core"}}, tissue=version).settings
    for edit in (Rect(material="seed", at=(0, 0), size=(1, 1)), Pattern(rows=("c",), legend={"c": "core"})):
        advice = advise(settings, edit)
        assert advice is None if version == "colony" else advice[1:] == ("tissue", "colony")
    assert advise(settings, Rect(material="tissue", over="core", at=(0, 0), size=(1, 1))) is None


def test_pores_and_pieces_of_under_four_cells_or_open_to_the_outside_do_not_count():
    text = """
        tttttttttt..t.
        t..t.tt..t....
        t..tttt..t..tt
        ttttttt.tt..tx
    """
    timeline = drawn(text, rect("core", 13, 3, 1, 1), legend=LEGEND)
    assert (measure(timeline, "tissue.pores"), measure(timeline, "tissue.pieces")) == (1, 2)
    assert measure(timeline, "tissue.pieces", "tissue") == 1
    assert measure(timeline, "tissue.pores", region=(2, 0, 12, 4)) == 0
    assert measure(timeline, "tissue.pieces", region=(50, 50, 4, 4)) == 0
    assert (measure(timeline, "tissue.vigour"), measure(timeline, "tissue.vigour", "air")) == (1, None)


@pytest.mark.parametrize(
    ("entries", "message"),
    [
        ({"tissue": {"kind": "liquid"}}, r"tissue\.kind: .*must be static"),
        ({"tissue": {"dies_to": "core"}}, r"tissue\.dies_to: 'core' is alive"),
        ({"tissue": {"dies_to": "hsk"}}, r"tissue\.dies_to: .*did you mean 'husk'"),
        ({"tissue": {"lethal_kelvin": 0}}, r"tissue\.lethal_kelvin: "),
        ({"tissue": {"revives_to": "tissue"}}, r"tissue\.revives_to: a living material"),
        ({"husk": {"revives_to": "core"}}, r"husk\.revives_to: 'core' is not tissue"),
        ({"core": {"grows": "gold"}}, r"core\.grows: 'gold' is not tissue"),
        ({"stone": {"grows": "tissue"}}, r"stone\.grows: only a living material"),
    ],
)
def test_a_material_that_makes_no_sense_is_refused_with_its_place(entries, message):
    with pytest.raises(InputError, match=message):
        scene((4, 4), materials=entries)


def test_a_material_s_own_temperature_can_kill_it():
    timeline = context(6, rect("tissue", 0, 0, 6, 6), materials={"tissue": {"temperature": 340}}, heat="off", ticks=1)
    assert volumes(timeline.world) == {"husk": 36}
