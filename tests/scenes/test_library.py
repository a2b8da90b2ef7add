import json

import pytest

import siltworks
from scenes.library import storage
from siltworks import InputError
from tests.worlds import rect

GOO = {"goo": {"like": "honey", "density": 3.0, "settles_to": "crust"}, "crust": {"color": "#ff00ff"}}
EATS = [{"between": ["goo", "wood"], "become": ["goo", "air"], "chance": 0.5}]
TRAPDOOR = [
    rect("crust", 2, 20, 6, 6),
    rect("goo", 2, 18, 3, 2),
    {"op": "body", "name": "door", "shape": "box", "size": [20, 2], "at": [18, 21], "material": "crust"},
    {
        "op": "joint",
        "name": "hinge",
        "kind": "hinge",
        "body": "door",
        "at": [8, 21],
        "limits": [0, 1],
        "motor": {"speed": 0},
    },
    {"op": "marker", "name": "sign", "at": [4, 10], "properties": {"material": "goo"}},
    {
        "op": "trigger",
        "name": "open",
        "when": {"measure": "volume", "material": "sand", "region": [2, 2, 10, 10], "min": 1},
        "do": [{"op": "motor", "joint": "hinge", "speed": 3}],
    },
]


def source():
    return siltworks.new(40, 40, materials=GOO, reactions=EATS, edits=TRAPDOOR, threads=1)


@pytest.fixture
def prefab(tmp_path):
    source().keep_prefab(tmp_path / "door.prefab", (0, 0, 30, 30))
    return tmp_path / "door.prefab"


def test_a_prefab_brings_its_materials_and_each_copy_works_by_itself(prefab, tmp_path):
    sim = siltworks.new(100, 60, threads=1)
    sim.edit("prefab", path=prefab, at=(0, 0))
    sim.edit("prefab", path=prefab, at=(60, 0), flip_x=True)
    assert (sim.volume["crust"], sim.volume["goo"]) == (72, 12)
    sim.edit("rect", material="sand", at=(80, 3), size=(2, 2))
    sim.step(60)
    assert [round(sim.measure("body.angle", body=name), 1) for name in ("door", "door 2")] == [0, -1]
    sim.save(tmp_path / "saved.json")
    prefab.unlink()
    assert siltworks.load(tmp_path / "saved.json").hash == sim.hash


def test_a_scene_file_places_a_prefab_as_python_does(prefab, tmp_path):
    placing = {"path": prefab.name, "at": [30, 5], "turns": 1}
    (tmp_path / "s.json").write_text(
        json.dumps({"siltworks": 1, "size": [80, 60], "edits": [{"op": "prefab", **placing}]})
    )
    loaded, made = siltworks.load(tmp_path / "s.json"), siltworks.new(80, 60)
    made.edit("prefab", **placing | {"path": prefab})
    assert (loaded.hash, loaded.objects()) == (made.hash, made.objects())


def test_a_material_that_the_scene_has_in_another_form_comes_under_another_name(prefab):
    sim = siltworks.new(100, 60, materials={"crust": {"color": "#00ff00"}})
    with pytest.warns(UserWarning, match="'crust' as 'crust 2'"):
        for x in (0, 50):
            sim.edit("prefab", path=prefab, at=(x, 0))
    assert sim.volume == {"crust 2": 72, "goo 2": 12}


def test_a_material_travels_with_its_reactions_and_products(tmp_path):
    (tmp_path / "team").mkdir()
    source().keep_material(tmp_path / "team" / "goo.material", "Goo")
    edits = [rect("goo", 0, 0, 4, 2), rect("wood", 0, 2, 4, 2)]
    listed = siltworks.new(4, 4, library=[tmp_path / "team"], edits=edits)
    added = siltworks.new(4, 4, materials={"goo": {"like": "water"}}, edits=edits)
    added.add_material(tmp_path / "team" / "goo.material")
    for sim in (listed, added):
        sim.step(900)
        assert list(sim.volume) == ["crust"]


def test_renaming_follows_the_material_everywhere_and_changes_no_result(tmp_path):
    sim, same = source(), source()
    sim.pin("volume", material="goo", min=1)
    sim.step(20)
    sim.rename_material("goo", "Slime")
    sim.rename_material("crust", "scab")
    for each in (sim, same):
        each.seek(40)
    assert (sim.volume["slime"], sim.bodies) == (same.volume["goo"], same.bodies)
    sim.save(tmp_path / "s.json")
    assert (tmp_path / "s.json").read_text().count("goo") == 1  # the marker's own text
    assert all(outcome.passed for outcome in siltworks.load(tmp_path / "s.json").test())


def test_deleting_a_material_in_use_needs_another_to_take_its_place():
    sim = source()
    for arguments, cause in [(("crust",), "in use"), (("stone",), "built in"), (("crust", "water"), "only a static")]:
        with pytest.raises(InputError, match=cause):
            sim.delete_material(*arguments)
    sim.delete_material("crust", "iron")
    sim.delete_material("goo", "air")
    assert (sim.volume, sim.objects()[0]["material"]) == ({"iron": 36}, "iron")


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "line"),
        (lambda text: text.replace('  "size"', '<<<<<<< HEAD\n  "size"', 1), "merge conflict"),
        (lambda text: text.replace('"format": 1', '"format": 2'), "newer Siltworks"),
        (lambda text: text.replace('"data": "', '"data": "AAAA', 1), "damaged"),
        (lambda text: text.replace('"body": "door"', '"body": "gone"'), "no body called 'gone'"),
        (lambda text: '{"siltworks": 1, "size": [4, 4]}', "this is a scene"),
    ],
)
def test_a_damaged_prefab_is_named_and_changes_nothing(prefab, damage, cause):
    prefab.write_text(damage(prefab.read_text()))
    before = (sim := siltworks.new(60, 60)).hash
    with pytest.raises(InputError, match=cause) as raised:
        sim.edit("prefab", path=prefab)
    assert "door.prefab" in str(raised.value)
    assert (sim.hash, sim.objects()) == (before, [])
    assert cause in storage.summary(prefab).problem


def test_a_prefab_with_a_byte_order_mark_and_windows_line_ends_reads_the_same(prefab):
    clean = storage.read_prefab(prefab)
    prefab.write_bytes(b"\xef\xbb\xbf" + prefab.read_bytes().replace(b"\n", b"\r\n"))
    assert storage.read_prefab(prefab) == clean
