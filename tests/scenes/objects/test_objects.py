import math

import pytest

import siltworks
from editor.model.document import Document
from editor.model.gestures import Gesture
from scenes.format import reader
from scenes.model.resizing import resized
from scenes.objects.affine import Affine
from scenes.objects.transforming import transformed
from sim.base.errors import InputError
from sim.base.units import Region
from sim.edits.painting import Rect
from sim.measures.registry import world_hash
from tests.worlds import built, picture, rect, scene, unexpected

ARM = {"op": "body", "name": "arm", "shape": "sprite", "rows": ["#" * 20, "##"], "at": [30, 30]}
MACHINE = [
    rect("stone", 0, 70, 160, 10),
    ARM,
    {"op": "body", "name": "bob", "shape": "ball", "radius": 3, "at": [38, 45]},
    {
        "op": "joint",
        "name": "pivot",
        "kind": "hinge",
        "body": "arm",
        "at": [22, 30],
        "limits": [-1, 0.2],
        "motor": {"speed": 0},
    },
    {"op": "joint", "name": "cord", "kind": "rope", "body": "bob", "to": "arm", "at": [38, 43], "end": [38, 30]},
    {"op": "marker", "name": "goal", "type": "zone", "at": [10, 10], "size": [6, 4], "properties": {"score": 5}},
    {"op": "emitter", "name": "tap", "material": "sand", "at": [50, 10], "size": [2, 1], "until": 0},
    {"op": "blast", "tick": 500, "at": [20, 60], "radius": 3},
    {
        "op": "trigger",
        "name": "start",
        "when": {"measure": "body.inside", "body": "bob", "region": [30, 40, 16, 10], "min": 1},
        "do": [{"op": "motor", "joint": "pivot", "speed": -1}, {"op": "switch", "source": "tap"}],
    },
]


def machine():
    return siltworks.new(160, 80, threads=1, edits=MACHINE)


def named(sim):
    return {each.get("name", each["op"]): each for each in sim.objects()}


def test_a_mirrored_copy_has_fresh_names_its_own_links_and_moves_as_a_mirror_image():
    sim = machine()
    sim.move(*(each for each in sim.objects() if each["op"] != "blast"), scale=(-1, 1), about=(80, 0), copy=True)
    copy = named(sim)
    assert (copy["cord 2"]["body"], copy["cord 2"]["to"], copy["goal 2"]["at"]) == ("bob 2", "arm 2", (144, 10))
    assert copy["start 2"]["when"]["body"] == "bob 2"
    assert [each.get("joint") or each["source"] for each in copy["start 2"]["do"]] == ["pivot 2", "tap 2"]
    sim.step(90)
    arm, other = (named(sim)[name] for name in ("arm", "arm 2"))
    assert arm["angle"] == pytest.approx(-1, abs=0.02)
    assert (160 - other["at"][0], other["at"][1], -other["angle"]) == pytest.approx(
        (*arm["at"], arm["angle"]), abs=0.05
    )
    assert sim.measure("volume", "sand", (80, 0, 80, 80)) > 0


def test_a_region_takes_only_the_joints_whose_bodies_are_all_in_it():
    assert [each["name"] for each in machine().objects((0, 20, 60, 15))] == ["arm", "pivot"]


def test_a_changed_body_keeps_its_place_in_the_list_its_joints_and_its_triggers():
    sim = machine()
    sim.change("arm", material="iron", name="lever")
    sim.change("bob", radius=4, name="weight")
    now = named(sim)
    assert list(now)[:4] == ["lever", "weight", "pivot", "cord"]
    assert (now["cord"]["body"], now["cord"]["to"], now["start"]["when"]["body"]) == ("weight", "lever", "weight")
    with pytest.raises(InputError, match="needs a name of its own"):
        sim.change("weight", name="Lever")


def test_a_moved_body_takes_its_hinge_along_and_its_rope_stays_taut():
    sim = machine()
    sim.move("arm", by=(0, -10))
    now = named(sim)
    assert (now["pivot"]["at"], now["cord"]["length"]) == (pytest.approx((22, 20)), pytest.approx(23))
    assert now["bob"]["at"] == (38, 45)


def test_four_quarter_turns_change_nothing():
    sim = machine()
    before = sim.objects()
    for _ in range(4):
        sim.move(*sim.objects(), turn=math.pi / 2, about=(40, 40))
    for old, new in zip(before, sim.objects(), strict=True):
        assert new.get("at") == (old.get("at") and pytest.approx(old["at"]))
        assert (new.get("size"), new.get("when")) == (old.get("size"), old.get("when"))


def test_deleting_works_for_every_kind():
    sim = machine()
    sim.delete(*sim.objects())
    assert sim.objects() == []


@pytest.mark.parametrize("material", ["magnet", "magnet right"])
def test_a_mirrored_magnet_has_its_field_mirrored(material):
    bar = {
        "op": "body",
        "name": "bar",
        "shape": "box",
        "size": [8, 4],
        "at": [40, 40],
        "angle": 0.4,
        "material": material,
    }
    sim = siltworks.new(80, 80, threads=1, edits=[bar])
    before = [sim.measure(f"field.{axis}", region=(50, 30, 2, 2)) for axis in "xy"]
    sim.move("bar", scale=(-1, 1))
    after = [sim.measure(f"field.{axis}", region=(28, 30, 2, 2)) for axis in "xy"]
    assert after == pytest.approx([-before[0], before[1]], rel=0.05)


@pytest.mark.parametrize(
    "edit",
    [
        rect("stone", 1, 2, 3, 2),
        {"op": "circle", "material": "stone", "at": [3, 4], "radius": 2},
        {"op": "stroke", "material": "stone", "points": [[1, 1], [6, 1], [6, 3]]},
        {"op": "polygon", "material": "stone", "points": [[1, 1], [8, 1], [8, 3], [2, 3], [2, 6], [1, 6]]},
        {"op": "grid", "at": [2, 1], "rows": ["##W", "#"], "legend": {"#": "stone", "W": "wood"}},
    ],
)
def test_a_painting_that_is_mirrored_and_turned_paints_that_picture(edit):
    timeline, other = built((10, 10), edit), built((10, 10))
    transpose = Affine().scaled(1, -1, (5, 5)).turned(math.pi / 2, (5, 5))
    other.add(transformed(timeline.edits[0], transpose, timeline.world.settings.materials))
    assert picture(other) == ["".join(column) for column in zip(*picture(timeline), strict=True)]


def test_a_machine_that_is_built_on_saves_and_resizes_as_it_stands(tmp_path):
    wheel = [rect("wood", 90, 20, 12, 3), {"op": "detach", "at": [90, 20], "name": "wheel"}]
    axle = {"op": "joint", "kind": "hinge", "body": "wheel", "at": [91, 21]}
    document = Document(scene((160, 80), *MACHINE, *wheel, axle))
    document.edit(Rect(material="stone", at=(86, 18), size=(4, 4)), Gesture.named("Paint"))
    document.timeline.seek(50)
    document.save(tmp_path / "scene.json")
    runs = document.timeline, reader.read(tmp_path / "scene.json", unexpected).restarted().open()
    wider = resized(document.flattened(), Region(-64, 0, 224, 80)).open()
    for timeline in (*runs, wider):
        timeline.seek(80)
    assert world_hash(runs[0].world) == world_hash(runs[1].world)
    assert wider.world.bodies.get("wheel").x - 64 == pytest.approx(runs[0].world.bodies.get("wheel").x, abs=0.1)
    assert wider.world.bodies.joints.get("hinge 1").footing[0] == 89 + 64


def test_a_log_that_loses_a_body_loses_its_joints_and_still_opens(tmp_path):
    document = Document(scene((160, 80), *MACHINE[:5]))
    document.rewrite("Delete an edit", [edit for edit in document.timeline.edits if getattr(edit, "name", "") != "bob"])
    document.save(tmp_path / "scene.json")
    assert [edit.name for edit in reader.read(tmp_path / "scene.json", unexpected).edits[1:]] == ["arm", "pivot"]
