import pytest

import siltworks
from editor.model.document import Document
from scenes.model.resizing import resized
from sim.base.errors import InputError
from sim.base.units import Region
from sim.measures.registry import volumes
from tests.worlds import rect, scene

LAMP, OTHER = [2, 2, 1, 1], [6, 2, 1, 1]


def trigger(name, when, *do, **rest):
    return {"op": "trigger", "name": name, "when": when, "do": list(do), **rest}


def stone_in(region, **bounds):
    return {"measure": "volume", "material": "stone", "region": region, **bounds}


def world(*edits, ticks=0):
    made = siltworks.new(40, 40, threads=1, versions={"debris": "off"}, edits=list(edits))
    made.step(ticks)
    return made


def count(sim, name):
    return sim.measure("trigger.count", trigger=name)


BLINKER = (
    trigger("on", stone_in(LAMP, max=0), rect("stone", *LAMP), repeat=True),
    trigger("off", stone_in(LAMP, min=1), rect("air", *LAMP), repeat=True),
)
FULL = {"measure": "volume", "material": "water", "region": [0, 30, 40, 10], "min": 20}
TAP = {"op": "emitter", "name": "tap", "material": "water", "at": [20, 25], "size": [2, 1]}


def test_it_fires_at_the_tick_when_its_measure_passes_the_bound_and_only_once():
    sim = world(TAP, trigger("full", FULL, rect("stone", *LAMP)))
    while sim.measure("volume", "water", FULL["region"]) < 20:
        assert (count(sim, "full"), sim.material_at(2, 2)) == (0, "air")
        sim.step()
    assert (count(sim, "Full"), sim.material_at(2, 2)) == (1, "stone")
    sim.carve(at=(20, 35), radius=40)
    sim.step(100)
    assert (count(sim, "full"), sim.material_at(2, 2)) == (1, "air")


def test_a_delay_counts_from_the_reading_even_if_the_condition_has_passed():
    sim = world(rect("stone", *OTHER), rect("air", *OTHER, tick=3), trigger("t", stone_in(OTHER, min=1), delay=10))
    assert [(sim.seek(tick), count(sim, "t"))[1] for tick in (10, 11, 50)] == [0, 1, 1]


def test_triggers_that_fire_each_other_take_a_tick_each():
    sim = world(*BLINKER, ticks=101)
    assert (count(sim, "on"), count(sim, "off")) == (51, 50)


def test_all_read_the_same_world_and_then_fire_in_order():
    empty = stone_in(LAMP, max=0)
    sim = world(trigger("a", empty, rect("stone", *LAMP)), trigger("b", empty, rect("wood", *LAMP)), ticks=1)
    assert sim.material_at(2, 2) == "wood"


@pytest.mark.parametrize(
    ("visitor", "when"),
    [
        ({"op": "player", "at": [20, 14]}, {"measure": "player.inside"}),
        ({"op": "body", "shape": "ball", "radius": 2, "at": [20, 5]}, {"measure": "bodies"}),
        ({"op": "body", "shape": "ball", "radius": 2, "at": [20, 5]}, {"measure": "body.inside", "body": "Ball 1"}),
    ],
)
def test_it_notices_what_enters_its_area(visitor, when):
    here, there = ({**when, "region": [x, 30, 10, 10], "min": 1} for x in (15, 0))
    sim = world(visitor, trigger("here", here), trigger("there", there), ticks=5)
    assert count(sim, "here") == 0
    sim.step(40)
    assert (count(sim, "here"), count(sim, "there")) == (1, 0)


def test_it_can_wait_for_a_rate():
    flowing = {"measure": "flow", "material": "water"}
    sim = world({**TAP, "until": 20}, trigger("dry", {**flowing, "max": 0}, repeat=True), ticks=70)
    before = count(sim, "dry")
    sim.step(20)
    assert count(sim, "dry") == before + 1


def test_the_settings_that_firings_change_survive_a_rewind_and_a_file(tmp_path):
    sand = {"op": "emitter", "material": "sand", "at": [5, 5], "until": 150}
    later = trigger("later", {"measure": "volume", "material": "sand", "min": 40}, {"op": "switch", "source": "TAP"})
    first = trigger("first", FULL, sand, later, {"op": "switch", "source": "tap", "on": False})
    heavy = trigger("heavy", FULL, {"op": "set", "key": "materials.sand.density", "value": 0.5}, delay=150)
    sim = world(TAP, first, heavy, *BLINKER, ticks=130)
    sim.save(tmp_path / "scene.json")
    sim.step(170)
    expected = sim.hash
    assert [count(sim, name) for name in ("first", "later", "heavy")] == [1, 1, 1]
    sim.seek(125)
    sim.seek(300)
    reopened = siltworks.load(tmp_path / "scene.json")
    reopened.step(170)
    assert sim.hash == reopened.hash == expected


def test_baking_keeps_what_a_trigger_has_started_and_does_not_fire_it_again():
    opening = trigger("open", stone_in(LAMP, max=0), {"op": "switch", "source": "tap", "ticks": 30})
    document = Document(scene((40, 40), {**TAP, "until": 0}, opening))
    document.timeline.seek(11)
    document.bake()
    document.timeline.seek(5)
    assert [source.until for source in document.timeline.world.settings.sources] == [20]
    assert document.timeline.world.triggers.watch("open").count == 1


def test_resizing_moves_its_area_its_bounds_and_its_edits():
    low = {"measure": "centre.y", "material": "sand", "region": [0, 0, 9, 40], "min": 30}
    timeline = resized(
        scene((40, 40), rect("sand", 4, 4, 1, 1), trigger("t", low, rect("gold", 0, 0, 2, 2))), Region(-50, -50, 90, 90)
    ).open()
    timeline.seek(5)
    assert "gold" not in volumes(timeline.world)
    timeline.seek(60)
    assert timeline.world.cells.material[50, 50] == timeline.world.settings.materials.id_of("gold")


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (trigger("t", FULL, {"op": "rekt"}), r"edits\[0\].do\[0\].op: unknown op 'rekt'"),
        (trigger("t", FULL, rect("snad", *LAMP)), r"do\[0\].material: unknown material 'snad'"),
        (trigger("t", FULL, rect("sand", *LAMP, tick=4)), r"do\[0\].tick: .*`delay`"),
        (trigger("t", {**FULL, "tick": 3}), r"when.tick: unknown key"),
        (trigger("t", {"measure": "volume"}), "when: a check needs `min`"),
        (trigger("t", {"measure": "joint.force", "min": 1}), "needs a `joint`"),
        (trigger("t", {"measure": "hash", "equals": "00"}), "cannot wait for a hash"),
    ],
)
def test_a_bad_trigger_is_refused(edit, message):
    with pytest.raises(InputError, match=message):
        scene((40, 40), edit)


def test_a_name_that_fits_nothing_is_warned_of():
    with pytest.warns(UserWarning, match=r"do\[0\].source: .*called 'tab'; the nearest is 'tap'"):
        world(TAP, trigger("t", FULL, {"op": "switch", "source": "tab"}))
