import json
import re
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import siltworks
from siltworks import InputError

MANUAL = (Path(__file__).parents[2] / "docs/reference/python.md").read_text("utf-8")
RECIPES = dict(re.findall(r"### Recipe: ([^\n]+)\n\n```python\n(.*?)```", MANUAL, re.DOTALL))
CROSS = [[0, 255, 0], [255, 255, 255], [0, 255, 0]]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def sim():
    """Sand and a ball over a floor."""
    made = siltworks.new(40, 30, seed=3, versions={"powder": "classic", "liquid": "swap"})
    made.edit("rect", material="stone", at=(0, 20), size=(40, 10))
    made.edit("rect", material="sand", at=(5, 0), size=(4, 4))
    made.edit("body", name="ball", shape="ball", radius=2, at=(30, 5))
    return made


def save_image(alpha, path):
    Image.fromarray(np.dstack([np.full_like(alpha, 90, np.uint8), np.uint8(alpha)])).save(path)


@pytest.mark.parametrize("name", RECIPES)
def test_the_manuals_recipes_run_and_pass_their_own_assertions(name):
    assert "\nassert " in RECIPES[name]
    exec(RECIPES[name], {})


def test_the_manual_names_everything_public_and_every_example_in_it_is_a_recipe():
    members = [name for name in dir(siltworks.Simulation) if not name.startswith("_")]
    assert [name for name in (*siltworks.__all__, *members) if not re.search(rf"[`.]{name}[`(]", MANUAL)] == []
    assert MANUAL.count("```python") == len(RECIPES)


def test_a_new_simulation_describes_itself(sim):
    assert (sim.tick, sim.size, sim.volume) == (0, (40, 30), {"stone": 400, "sand": 16})
    assert sim.bodies == [{"name": "ball", "x": 30, "y": 5, "angle": 0, "vx": 0, "vy": 0, "asleep": False}]
    assert sim.versions.keys() == siltworks.versions().keys()
    assert sim.picture().shape == (30, 40, 4)


def test_arrays_are_copies_of_the_grid(sim):
    arrays = sim.arrays()
    assert (arrays["names"][arrays["material"][0, 5]], arrays["amount"].sum()) == ("sand", 416)
    arrays["material"][:] = 0
    assert sim.material_at(5, 0) == "sand"


def test_seeking_back_and_reloading_both_give_the_same_run(sim):
    sim.step(10)
    sim.carve(siltworks.sprite(CROSS, at=(7, 21), angle=0.4, scale=3))
    sim.step(10)
    sim.save("scene.json")
    sim.step(30)
    expected, loaded = sim.hash, siltworks.load("scene.json", threads=1)
    assert loaded.tick == 20
    for each in (sim, loaded):
        each.seek(0)
        assert each.volume["stone"] == 400
        each.seek(50)
        assert each.hash == expected


def test_an_edit_can_be_made_in_the_past_or_the_future(sim):
    sim.step(40)
    sim.edit("rect", material="gravel", at=(15, 0), size=(1, 1), tick=1)
    sim.deposit("iron", siltworks.sprite([[True]]), tick=45)
    assert (sim.tick, sim.material_at(15, 19), sim.material_at(0, 0)) == (40, "gravel", "air")
    sim.step(5)
    assert sim.material_at(0, 0) == "iron"


def test_set_changes_a_version_a_setting_or_a_material(sim):
    sim.set("Liquid", "mass")
    sim.set("gravity", "none")
    sim.set("materials.stone.color", "#ff0000")
    sim.step(10)
    assert (sim.versions["liquid"], sim.material_at(5, 0), sim.bodies[0]["y"]) == ("mass", "sand", 5)
    assert not sim.picture()[25, 5, 1:3].any()


def test_measuring_a_rate_leaves_the_world_as_it_was(sim):
    sim.step(60)
    before = sim.hash
    assert sim.measure("flow", "sand", (0, 10, 40, 10)) == 16
    assert sim.measure("body.x", body="nobody") is None
    assert (sim.tick, sim.hash) == (60, before)


def test_pinned_checks_pass_or_fail_from_tick_0(sim):
    sim.step(40)
    sim.pin("hash", equals=sim.hash)
    sim.pin("volume", material="sand", max=15, tick=5)
    assert [(outcome.passed, outcome.tick) for outcome in sim.test()] == [(True, 40), (False, 5)]
    assert sim.tick == 40


@pytest.mark.parametrize(
    "shape",
    [
        {"at": (20, 20), "radius": 1},
        {"points": [(20.5, 18.9), (22.1, 20.5), (20.5, 22.1), (18.9, 20.5)]},
        {"sprite": siltworks.sprite(CROSS, at=(20.5, 20.5))},
    ],
    ids=["circle", "polygon", "sprite"],
)
def test_carving_empties_a_shape_and_depositing_fills_its_air(sim, shape):
    sim.deposit("gold", **shape)
    assert (sim.volume["gold"], sim.volume["stone"]) == (1, 400)
    sim.deposit("iron", **shape, over="all")
    assert (sim.volume["iron"], sim.volume["stone"]) == (5, 396)
    sim.carve(**shape)
    assert sim.volume == {"stone": 396, "sand": 16}


def test_queries_take_numpy_values(sim):
    x, y = np.int64(12), np.float32(20.5)
    assert (sim.is_solid(x, y), sim.material_at(x, y), sim.surface(x)) == (True, "stone", 20)
    assert sim.raycast(np.array([12.5, 0]), (12.5, y)) == siltworks.Hit((12.5, 20), (0, -1), "stone", (12, 20), 20)
    assert sim.overlap(siltworks.sprite(CROSS, at=(x, y), angle=np.float64(1))) == "pixels"


def test_a_sprite_comes_from_a_file_or_any_kind_of_array():
    alpha = np.array([[127, 128], [255, 0]])
    save_image(alpha, "sprite.png")
    for source in ("sprite.png", Path("sprite.png"), alpha, alpha >= 128, np.dstack([alpha * 0] * 3 + [alpha])):
        assert siltworks.sprite(source).covers((0, 0, 2, 2)).tolist() == [[False, True], [True, False]]
    assert siltworks.sprite("sprite.png", threshold=1).covers((0, 0, 2, 2)).sum() == 3


def test_export_warns_of_what_it_leaves_out(sim):
    with pytest.warns(UserWarning, match="left out: sand"):
        written = sim.export("tiled", "level.tmj")
    assert written == [Path("level.tmj"), *(Path(f"level.tiled{part}.png") for part in ("", "-terrain", "-loose"))]
    sim.export("colliders", "level.json", include="sand")
    assert [piece["material"] for piece in json.loads(Path("level.json").read_text())["pieces"]] == ["sand", "stone"]


def test_export_replaces_neither_the_image_nor_the_scene_that_it_came_from():
    save_image(np.array(CROSS), "map.png")
    imported = siltworks.from_image("map.png", material="ice")
    imported.save("map.json")
    assert imported.volume == {"ice": 5}
    for sim, path in ((imported, "map.png"), (imported, "map.json"), (siltworks.load("map.json"), "map.json")):
        with pytest.raises(InputError, match="would overwrite its own input"):
            sim.export("mask", path)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda sim: siltworks.new(0, 5), r"size\[0\]"),
        (lambda sim: siltworks.new(5, 5, threads=-1), "threads"),
        (lambda sim: siltworks.new(5, 5, sead=1), "did you mean 'seed'"),
        (lambda sim: siltworks.load("missing.json"), "missing.json: cannot read it"),
        (lambda sim: siltworks.from_image("missing.png"), "missing.png: cannot read it"),
        (lambda sim: siltworks.sprite("missing.png"), "missing.png: cannot read it"),
        (lambda sim: siltworks.sprite([[1], [1, 1]]), "expected an image file"),
        (lambda sim: siltworks.sprite([[0.5]]), "expected an image file"),
        (lambda sim: siltworks.sprite(CROSS).overlap(CROSS), "siltworks.sprite"),
        (lambda sim: sim.edit("rectangle"), "did you mean 'rect'"),
        (lambda sim: sim.edit("circle", material="snad", at=(1, 1), radius=2, tick=9), "did you mean 'sand'"),
        (lambda sim: sim.set("liquid", "swop"), "did you mean 'swap'"),
        (lambda sim: sim.set(5, 5), "key"),
        (lambda sim: sim.step(-1), "ticks"),
        (lambda sim: sim.seek(1.5), "tick"),
        (lambda sim: sim.measure("volum"), "did you mean 'volume'"),
        (lambda sim: sim.pin("volume"), "needs `min`, `max` or `equals`"),
        (lambda sim: sim.carve(at=(1, 1)), "missing key `radius`"),
        (lambda sim: sim.carve(CROSS), "siltworks.sprite"),
        (lambda sim: sim.carve(siltworks.sprite(CROSS), at=(1, 1)), "move it with `placed`"),
        (lambda sim: sim.is_solid(float("nan"), 0), "finite"),
        (lambda sim: sim.raycast((0, 0), (1, 2, 3)), "end"),
        (lambda sim: sim.export("tiled", "level.tmj", tolerance=99), "tolerance"),
        (lambda sim: sim.save("missing/scene.json"), "there is no folder"),
    ],
)
def test_bad_input_says_what_is_wrong_and_changes_nothing(sim, call, message):
    sim.save("before.json")
    with pytest.raises(InputError, match=message):
        call(sim)
    sim.save("after.json")
    assert Path("after.json").read_bytes() == Path("before.json").read_bytes()
