import json
import os
import subprocess

import numpy as np

from tests.scenes.export.exported import AWKWARD_TEXTS, colliders, write
from tests.scenes.export.godot_player import needs_godot, play
from tests.scenes.export.test_tiled import needs_tiled
from tests.worlds import built, rect

PROPERTIES = {"keys": 3, "locked": True, "speed": 1.5, **{f"{text}?": text for text in AWKWARD_TEXTS}}
EXIT = {"name": "exit", "type": 'a "door"', "at": [280, 96], "size": [16, 24], "properties": PROPERTIES}
WHEN = {"measure": "volume", "material": "water", "region": [300, 10, 20, 10], "min": 5}
DO = [{"op": "motor", "joint": "axle", "speed": -1}]


def box(name, x, y, width=8, height=8, **more):
    return {"op": "body", "name": name, "shape": "box", "size": [width, height], "at": [x, y], **more}


def joint(name, kind, body, *at, **more):
    return {"op": "joint", "name": name, "kind": kind, "body": body, "at": at, **more}


def machines():
    return built(
        (400, 160),
        rect("stone", 0, 150, 400, 10),
        rect("stone", 235, 70, 30, 10),  # which the lift slides through
        *(box("wheel", 20, 30, 20, 4), joint("axle", "hinge", "wheel", 14, 30, motor={"speed": 1})),
        *(box("flap", 70, 30, 20, 4), joint("stop", "hinge", "flap", 60, 30, limits=[0, 0.5])),
        *(box("bracket", 110, 30, 20, 4), joint("bolt", "weld", "bracket", 100, 30)),
        *(box("lamp", 150, 40), joint("cord", "rope", "lamp", 150, 36, end=[150, 10], length=50)),
        *(box("bucket", 170, 100), joint("winch", "rope", "bucket", 170, 96, end=[170, 10], motor={"speed": 8})),
        *(box("bob", 190, 40), joint("coil", "spring", "bob", 190, 40, end=[190, 10], stiffness=900, damping=200)),
        *(box("lift", 230, 100), joint("rail", "slider", "lift", 230, 100, end=[260, 60], motor={"speed": 20})),
        box("fixed", 340, 60, held=True),
        {"op": "marker", **EXIT},
        {"op": "emitter", "name": "tap", "material": "water", "at": [380, 5], "size": [4, 2], "until": 0},
        {"op": "drain", "at": [390, 148]},
        {"op": "trigger", "name": "full", "when": WHEN, "do": DO},
    )


def test_colliders_list_each_as_a_scene_file_does(tmp_path):
    level = colliders(machines(), tmp_path)
    assert level["markers"] == [EXIT]
    assert level["triggers"] == [{"name": "full", "when": WHEN, "do": DO}]
    assert level["emitters"] == [{"name": "tap", "material": "water", "at": [380, 5], "size": [4, 2], "until": 0}]
    assert level["drains"] == [{"at": [390, 148], "size": [1, 1]}]
    assert level["joints"][3] == {
        "name": "cord",
        "kind": "rope",
        "body": "lamp",
        "at": [150, 36],
        "end": [150, 10],
        "length": 50,
    }
    assert [body["name"] for body in level["bodies"] if body.get("held")] == ["fixed"]


@needs_tiled
def test_tiled_reads_them_as_its_own_objects_and_properties(tmp_path):
    write(machines(), "tiled", tmp_path / "level.tmj")
    command = ["tiled", "--export-map", "json", tmp_path / "level.tmj", tmp_path / "read.json"]
    subprocess.run(
        command, check=True, env={"QT_QPA_PLATFORM": "offscreen", "PATH": os.environ["PATH"], "HOME": tmp_path}
    )
    layers = json.loads((tmp_path / "read.json").read_text("utf-8"))["layers"]
    objects = {each["name"]: each for layer in layers for each in layer.get("objects", ())}
    own = {
        name: {each["name"]: each["value"] for each in found.get("properties", ())} for name, found in objects.items()
    }
    assert (objects["exit"]["type"], objects["exit"]["width"], own["exit"]) == (EXIT["type"], 16, PROPERTIES)
    assert (own["axle"]["body"], own["axle"]["motor.speed"]) == (objects["wheel"]["id"], 1)
    assert (objects["full"]["x"], own["full"]["when.min"], json.loads(own["full"]["do"])) == (300, 5, DO)
    assert own["fixed"]["held"] is True


@needs_godot
def test_in_godot_machines_move_as_they_do_here_and_entities_keep_their_keys(tmp_path):
    played = play(timeline := machines(), tmp_path)
    timeline.seek(300)
    gaps = {
        each.name: np.hypot(*np.subtract(played["paths"][each.name][300], (each.x, each.y)))
        for each in timeline.world.bodies.all()
    }
    assert {name: gap for name, gap in gaps.items() if gap > 1.5} == {}
    assert played["areas"]["exit"] == {
        "groups": [EXIT["type"]],
        "name": "exit",
        "type": EXIT["type"],
        "properties": PROPERTIES,
    }
    assert played["areas"]["full"] == {"groups": [], "name": "full", "when": WHEN, "do": DO}
