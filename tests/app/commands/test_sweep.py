import csv
import multiprocessing
import signal
import socket
import subprocess
import sys
import time
from functools import partial
from pathlib import Path

import dask
import pytest
from distributed import LocalCluster
from PIL import Image

import siltworks
from scenes.sweep import cluster
from tests.app.commands.sample_files import write_rule, write_scene

pytest_plugins = ["tests.app.command_line"]

KEY = "materials.water.flow_distance"
GRID = f"sweep one.json two.json --vary {KEY}=1,8 --seeds 2 --ticks 20 --measure centre.x:water -o out.csv"
TROUBLE = "sweep one.json --rules mine.py --use liquid=mine --seeds 5 --ticks 1 -o out.csv"


@pytest.fixture(autouse=True)
def _scenes(tmp_path):
    Image.new("RGBA", (4, 4), "#ff0000c0").save(tmp_path / "block.png")
    write_scene(tmp_path / "one.json")
    write_scene(tmp_path / "two.json", {"op": "image", "path": "block.png", "at": [14, 26]}, seed=40)


@pytest.fixture(scope="module")
def scheduler(tmp_path_factory):
    """A real cluster on loopback, whose worker is a process that starts outside the test's folder."""
    settings = {
        "distributed.scheduler.allowed-failures": 0,
        "temporary-directory": str(tmp_path_factory.mktemp("dask")),
    }
    options = {"host": "127.0.0.1", "dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with dask.config.set(settings), LocalCluster(n_workers=1, threads_per_worker=2, **options) as started:
        yield started.scheduler_address


def table(path="out.csv"):
    """The rows, without their timings."""
    with Path(path).open(newline="", encoding="utf-8") as stream:
        return [{key: text for key, text in row.items() if not key.startswith("ms.")} for row in csv.DictReader(stream)]


def write_troubled_rule(folder):
    """It raises an error under seed 1, and ends its process under seed 3."""
    lines = ("import os", "1 / (turn.world.settings.seed - 1)", "turn.world.settings.seed == 3 and os._exit(9)")
    return write_rule(folder / "mine.py", *lines)


def assert_only_the_troubled_runs_failed(result, rule):
    rows = table()
    assert [bool(row["hash"]) for row in rows] == [True, False, True, False, True]
    assert rows[1]["error"] == f"{rule}: line 6: ZeroDivisionError: division by zero"
    assert rows[3]["error"].startswith("its process died")
    assert (result.status, result.out) == (2, "out.csv: 3 finished, 2 failed\n")


def test_each_row_is_a_run_in_the_order_of_the_plan(command):
    result = command(f"{GRID} --jobs 2")
    assert result.status == 0
    assert result.err.endswith("siltworks: run 8 of 8\n")
    assert not [child for child in multiprocessing.active_children() if child.name == "sweep"]
    rows = table()
    seeds = {"one.json": ("0", "1"), "two.json": ("40", "41")}
    expected = [(name, value, seed) for name in seeds for value in "18" for seed in seeds[name]]
    assert [(row["scene"], row[KEY], row["seed"]) for row in rows] == expected
    for row in rows:
        alone = command(
            f"run {row['scene']} --ticks 20 --seed {row['seed']} --set {KEY}={row[KEY]} --json --save s.json"
        )
        assert row["hash"] == alone.json["hash"]
        assert float(row["centre.x:water"]) == siltworks.load("s.json").measure("centre.x", "water")
    assert all(float(row["ms.tick"]) > 0 for row in csv.DictReader(Path("out.csv").read_text().splitlines()))


def test_a_cluster_gives_the_same_rows(scheduler, command):
    command(f"{GRID} --jobs 1")
    local = table()
    assert command(f"{GRID} --scheduler {scheduler}").status == 0
    assert table() == local


def test_a_failed_or_crashed_run_loses_no_other(command, tmp_path):
    rule = write_troubled_rule(tmp_path)
    assert_only_the_troubled_runs_failed(command(f"{TROUBLE} --jobs 1"), rule)


def test_a_failed_or_crashed_run_loses_no_other_on_a_cluster(scheduler, command, tmp_path):
    rule = write_troubled_rule(tmp_path)
    assert_only_the_troubled_runs_failed(command(f"{TROUBLE} --scheduler {scheduler}"), rule)


def test_a_cluster_takes_each_sweeps_rules_and_needs_no_file(scheduler, command, tmp_path, monkeypatch):
    connect = cluster.Cluster.__init__

    def delete_the_files_and_connect(*arguments):
        for name in ("mine.py", "scene.json"):
            (tmp_path / name).unlink()
        connect(*arguments)

    monkeypatch.setattr(cluster.Cluster, "__init__", delete_the_files_and_connect)
    for word in ("first", "second"):
        write_rule(tmp_path / "mine.py", f"raise ValueError('{word}')")
        write_scene(tmp_path / "scene.json", versions={"liquid": "mine"})
        command(f"sweep scene.json --rules mine.py --ticks 1 -o out.csv --scheduler {scheduler}")
        assert table()[0]["error"].endswith(f"ValueError: {word}")


def test_unusable_input_fails_only_its_own_rows_and_text_stays_text(command, tmp_path):
    (tmp_path / "broken.json").write_text("{")
    write_scene(tmp_path / "=1+1,é.json", {"op": "body", "name": "ball", "shape": "ball", "radius": 2, "at": [30, 9]})
    measures = "--measure body.x --measure hash --measure flow:water@0,0,12,32 --measure rest_tick"
    result = command(f"sweep broken.json =1+1,é.json --vary ambient=-5,300 --ticks 9 --jobs 4 -o out.csv {measures}")
    assert result.status == 2
    assert result.err.count("broken.json") == 1
    *failed, good = table()
    assert [bool(row["error"]) for row in failed] == [True] * 3
    assert (failed[2]["ambient"], good["scene"], good["error"]) == ("-5", "'=1+1,é.json", "")
    assert (good["body.x"], good["rest_tick"]) == ("30.0", "")
    assert float(good["flow:water@0,0,12,32"]) < 0


@pytest.mark.skipif(sys.platform == "win32", reason="it sends POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_an_interrupted_sweep_keeps_its_finished_rows(tmp_path, stop):
    write_rule(tmp_path / "mine.py", "import time", "time.sleep(600 * (turn.world.settings.seed == 2))")
    output = tmp_path / "out.csv"
    line = [sys.executable, siltworks.__file__, *TROUBLE.split(), "--jobs", "1"]
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a shell's background jobs inherit deafness to it
    with subprocess.Popen(line, cwd=tmp_path, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        while process.poll() is None and not (output.exists() and len(table(output)) == 2):
            time.sleep(0.05)
        process.send_signal(getattr(signal, stop))
        said = process.communicate(timeout=120)[1]  # it ends only once the worker has gone too
    assert [row["seed"] for row in table(output) if row["hash"]] == ["0", "1"]
    assert "Traceback" not in said
    assert stop == "SIGKILL" or (process.returncode == 130 and "2 of 5 runs" in said)


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--vary liqid=swap,mass", "did you mean 'liquid'?"),
        ("--vary liquid=swap,,mass", "a value is missing"),
        ("--measure volume:watr", "unknown material"),
        ("-o one.json", "would overwrite"),
        ("--jobs 2 --scheduler unused", "not allowed with"),
        ("--scheduler nonsense://", "cannot connect"),
        (f"--seeds 10000 --vary seed={','.join('1' * 101)}", "past the limit"),
    ],
)
def test_bad_input_gets_one_line_and_leaves_the_old_file(command, flags, said):
    Path("out.csv").write_text("old")
    result = command(f"sweep one.json --ticks 1 -o out.csv {flags}")
    assert (result.status, result.err.count("\n"), Path("out.csv").read_text()) == (2, 1, "old")
    assert said in result.err


@pytest.mark.parametrize("listening", [False, True])
def test_a_scheduler_that_does_not_answer_is_reported(command, monkeypatch, listening):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if listening:
            silent.listen()
        result = command(f"{GRID} --scheduler tcp://127.0.0.1:{silent.getsockname()[1]}")
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "no Dask scheduler answered" in result.err


def test_without_dask_the_extra_is_named(command, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "`dask` extra" in command(f"{GRID} --scheduler unused").err
