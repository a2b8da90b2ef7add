"""`--device gl`, and the benchmark's row for it."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from app.bench import device
from app.bench.measurement import BenchConfig
from scenes import examples
from tests.app.mesa import needs_mesa

pytestmark = needs_mesa

pytest_plugins = ["tests.app.command_line"]

DEMO = examples.paths()["block-cascade"]
WORLD = ("tick", "hash", "active", "volume")


@pytest.mark.parametrize("has_display", [True, False])
def test_the_card_gives_the_processors_result_with_or_without_a_display(command, has_display):
    hidden = () if has_display else ("DISPLAY", "WAYLAND_DISPLAY")
    done = subprocess.run(
        [sys.executable, "-m", "app", "run", DEMO, "--ticks", "90", "--device", "gl", "--json"],
        env={name: value for name, value in os.environ.items() if name not in hidden},
        cwd=Path(__file__).parents[3],
        capture_output=True,
        check=True,
    )
    card, processor = json.loads(done.stdout), command("run --ticks 90 --json", DEMO).json
    assert [card[key] for key in WORLD] == [processor[key] for key in WORLD]
    assert card["device"]["ticks"] == 90
    assert "device" not in processor


def test_every_output_is_the_processors(command, tmp_path):
    for name in ("cpu", "gl"):
        outputs = f"--png {name}/last.png --gif {name}/run.gif --frames {name} --save {name}/scene.json --every 7"
        (tmp_path / name).mkdir()
        assert command(f"run --ticks 31 --device {name} {outputs}", DEMO).status == 0
        assert command(f"run --ticks 9 --device {name} --trace {name}/trace.csv", DEMO).status == 0
    ours, theirs = ({path.name: path.read_bytes() for path in (tmp_path / name).iterdir()} for name in ("cpu", "gl"))
    assert len(ours) == 10
    assert ours == theirs


def test_another_scene_runs_on_the_processor_and_says_why(command):
    result = command("run --ticks 70 --device gl --use liquid=swap --json", DEMO)
    assert result.err.count("processor from tick 0: water moves by liquid=swap, not by liquid=margolus") == 1
    assert result.json["device"]["ticks"] == 0


@pytest.mark.parametrize(("lacking", "words"), [("driver", "OpenGL 3.3 is not available"), ("package", "moderngl")])
def test_without_opengl_it_runs_on_the_processor_and_says_why(command, monkeypatch, lacking, words):
    if lacking == "driver":
        monkeypatch.setenv("GLCONTEXT_LINUX_LIBGL", "no-such-library.so")
    else:
        monkeypatch.setitem(sys.modules, "moderngl", None)
    result = command("run --ticks 5 --device gl --json", DEMO)
    assert words in result.err
    assert result.json["device"]["name"] is None
    assert result.json["hash"] == command("run --ticks 5 --json", DEMO).json["hash"]


def test_the_benchmark_sets_the_card_against_the_processor(monkeypatch, capsys):
    monkeypatch.setattr(device, "SIZES", [(32, 32)])
    (row,) = device.against_processor(BenchConfig(repeats=1, threads=1))
    assert row.value == row.parts["processor"] / row.parts["card"]
    assert capsys.readouterr().err == ""
