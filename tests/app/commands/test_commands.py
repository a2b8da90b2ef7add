import csv
import json
import os
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from app.cli import main
from sim.engine.catalogue import FAMILIES
from tests.worlds import rect

SCENE = {
    "siltworks": 1,
    "name": "<Basin> & \x01",
    "size": [48, 40],
    "edits": [
        rect("stone", 20, 30, 8, 10),
        rect("water", 0, 0, 10, 12),
        rect("sand", 34, 0, 4, 9, tick=20, temperature=400),
        {"op": "body", "name": "=ball", "shape": "ball", "radius": 3, "at": [25, 5], "velocity": [20, 0]},
    ],
    "checks": [{"tick": 30, "measure": "volume", "material": "water", "equals": 120}],
}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("scene.json")


@pytest.fixture
def siltworks(capsys):
    def run(line, status=0):
        assert main(line.split()) == status
        return capsys.readouterr()

    return run


def write(name, **keys):
    Path(name).write_text(json.dumps(SCENE | keys))


def result(siltworks, line):
    return json.loads(siltworks(f"run {line} --json").out)


def test_run_reports_the_world(siltworks):
    report = result(siltworks, "scene.json --ticks 30 --use liquid=SWAP")
    assert (report["tick"], report["versions"]["liquid"]) == (30, "swap")
    assert report["volume"] == {"stone": 80, "water": 120, "sand": 36}
    assert list(report["bodies"][0]) == ["name", "x", "y", "angle", "vx", "vy", "asleep"]
    assert list(report["ms"]) == ["tick", "sim", "phys", "box2d"]
    assert report["ms"]["tick"] >= report["ms"]["sim"] > 0


@pytest.mark.parametrize("stop", [0, 1, 20, 119, 120, 121, 250])
def test_saving_at_any_tick_and_running_on_is_the_same_as_never_stopping(siltworks, stop):
    saved = result(siltworks, f"scene.json --ticks {stop} --save saved.json")
    assert result(siltworks, "saved.json --ticks 0")["hash"] == saved["hash"]
    assert (
        result(siltworks, f"saved.json --ticks {300 - stop}")["hash"]
        == result(siltworks, "scene.json --ticks 300")["hash"]
    )
    assert ("resume" in json.loads(Path("saved.json").read_text())) == (stop > 0)


def test_restart_and_seed_ignore_where_the_scene_was_saved(siltworks):
    siltworks("run scene.json --ticks 50 --save saved.json")
    assert result(siltworks, "saved.json --ticks 5 --restart")["tick"] == 5
    assert len({result(siltworks, f"saved.json --ticks 45 --seed {seed}")["hash"] for seed in (0, 1)}) == 2


def test_an_override_wins_over_the_log_with_a_notice(siltworks):
    write("toggled.json", edits=[*SCENE["edits"], {"op": "use", "tick": 5, "family": "liquid", "version": "mass"}])
    printed = siltworks("run toggled.json --ticks 30 --use liquid=swap --json")
    assert "overrides" in printed.err
    assert json.loads(printed.out)["hash"] == result(siltworks, "scene.json --ticks 30 --use liquid=swap")["hash"]


def test_an_override_of_a_saved_scene_starts_where_it_was_saved(siltworks):
    siltworks("run scene.json --ticks 9 --use liquid=mass --save first.json")
    ended = result(
        siltworks, "first.json --ticks 40 --use liquid=swap --set materials.water.flow_distance=1 --save second.json"
    )
    assert result(siltworks, "second.json --ticks 49 --restart")["hash"] == ended["hash"]


def test_run_writes_its_outputs(siltworks):
    siltworks("run scene.json --ticks 21 --trace t.csv --png p.png --gif g.gif --npz n.npz")
    trace = list(csv.DictReader(Path("t.csv").read_text().splitlines()))
    assert [row["volume.sand"] for row in trace[18:]] == ["0.0", "0.0", "36.0", "36.0"]
    with Image.open("p.png") as picture, Image.open("g.gif") as film:
        assert picture.size == film.size == (48, 40)
        assert film.n_frames == 8
    with np.load("n.npz") as grid:
        names = grid["names"][grid["material"]]
        assert grid["amount"][names == "water"].sum() == 120
        assert not grid["amount"][names == "air"].any()
        assert grid["temperature"][names == "sand"].min() > 390


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("run missing.json --ticks 1", "missing.json: cannot read it"),
        ("run . --ticks 1", "folder"),
        ("run scene.json", "--ticks"),
        ("run scene.json --ticks -1", "whole number"),
        ("run scene.json --ticks 1 --threads 0", "--threads"),
        ("run scene.json --ticks 1 --use liquid=swop", "did you mean 'swap'"),
        ("run scene.json --ticks 1 --use liqid=swap", "did you mean 'liquid'"),
        ("run scene.json --ticks 1 --use liquid", "`=`"),
        ("run scene.json --ticks 1 --set collider.tolerence=1", "did you mean 'collider.tolerance'"),
        ("run scene.json --ticks 1 --set collider.tolerance=nan", "expected a number"),
        ("run scene.json --ticks 1 --set materials.water.flow_distance=17", "at most 16"),
        ("run scene.json --ticks 1 --save nowhere/out.json", "cannot write"),
        ("run scene.json --ticks 1 --png scene.json", "overwrite the scene"),
        ("import scene.json -o out.json", "not an image"),
        ("import map.png -o out.json --material stnoe", "did you mean 'stone'"),
        ("import map.png -o out.json --color red=stone", "ff0000"),
        ("rnu", "did you mean 'run'"),
        ("missing.json", "missing.json: cannot read it"),
    ],
)
def test_bad_input_gets_one_clear_line_and_status_2(siltworks, line, said):
    printed = siltworks(line, status=2)
    assert said in printed.err
    assert (printed.out, printed.err.count("\n")) == ("", 1)


def test_import_makes_a_scene_that_stands_alone(siltworks):
    pixels = np.zeros((6, 4, 4), np.uint8)
    pixels[..., 3] = (0, 127, 128, 255)
    Image.fromarray(pixels).save("map.png")
    siltworks("import map.png -o plain.json")
    siltworks("import map.png -o bands.json --band 100=wood --band 200=IRON")
    Path("map.png").unlink()
    assert result(siltworks, "plain.json --ticks 3")["volume"] == {"stone": 12}
    assert result(siltworks, "bands.json --ticks 3")["volume"] == {"wood": 12, "iron": 6}


def test_test_tells_passing_from_failing_from_unusable(siltworks):
    assert siltworks("test scene.json").out.endswith("1 passed, 0 failed\n")
    write("wrong.json", checks=[{"tick": 3, "measure": "volume", "material": "water", "max": 7}])
    assert "FAIL  wrong.json: volume of water at tick 3: 120, expected at most 7" in siltworks("test .", status=1).out
    Path("broken.json").write_text("{")
    assert siltworks("test . --junit out.xml", status=2).out.endswith("1 passed, 1 failed, 1 could not be run\n")
    report = ElementTree.parse("out.xml").getroot()
    assert [report.get(count) for count in ("tests", "failures", "errors")] == ["3", "1", "1"]
    assert report[1].get("name") == "<Basin> & \ufffd"


def test_versions_lists_the_catalogue(siltworks):
    listed = json.loads(siltworks("versions --json").out)
    assert list(listed) == list(FAMILIES)
    for versions in listed.values():
        assert [version["badge"] for version in versions].count("default") == 1
        assert list(versions[0]) == ["id", "badge", "summary", "why", "flaws", "choose_when", "demo", "parameters"]
    assert "classic" in siltworks("versions").out


@pytest.mark.skipif(not sys.platform.startswith("linux"), reason="other systems always have a display")
def test_the_editor_points_to_the_headless_commands_without_a_display(siltworks, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert "siltworks run" in siltworks("", status=2).err


def test_headless_use_never_imports_qt_and_repeats_in_a_new_process(siltworks):
    script = "import sys, siltworks, app.cli; app.cli.main(sys.argv[1:]); assert 'PySide6' not in sys.modules"
    environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[3])}
    command = [sys.executable, "-c", script, "run", "scene.json", "--ticks", "90", "--json"]
    printed = subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    assert json.loads(printed)["hash"] == result(siltworks, "scene.json --ticks 90")["hash"]
