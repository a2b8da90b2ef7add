"""Plays a level in the editor and in a runtime, with the same edits along the way."""

import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scenes.picture.painter import paint
from scenes.runtime import binaries, build
from scenes.runtime.game import LINUX, WASM, WINDOWS, WINDOWS_IMPORTS
from sim.edits.blast import Blast
from sim.edits.painting import Circle

HERE = Path(__file__).parent


class Report(NamedTuple):
    tick: int
    cells: np.ndarray
    picture: np.ndarray
    checksum: int | None = None


def meddling(size, ticks=300):
    """A script for the players: each line is a command, a material and three numbers."""
    (width, height), radius, third = size, max(min(size) // 16, 2), ticks // 6
    return [
        ("deposit", "sand", width // 3, height // 6, radius),
        ("step", "-", 0, 0, third),
        ("carve", "-", width // 2, 2 * height // 3, radius),
        ("deposit", "water", 2 * width // 3, height // 5, radius),
        ("step", "-", 0, 0, third),
        ("blast", "-", width // 3, 2 * height // 3, radius),
        ("step", "-", 0, 0, 7),
        ("report", "-", 0, 0, 0),
        ("reload", "-", 0, 0, 0),
        ("step", "-", 0, 0, third - 7),
        ("deposit", "lava", width // 2, height // 4, radius // 2),
        ("carve", "-", width - 1, height + 1, radius),
        ("step", "-", 0, 0, ticks - 3 * third),
        ("report", "-", 0, 0, 0),
    ]


def in_editor(timeline, script):
    reports, timeline.recording = [], False
    for command, material, x, y, amount in script:
        if command == "step":
            timeline.seek(timeline.tick + amount)
        elif command == "blast":
            timeline.add(Blast(at=(x, y), radius=amount))
        elif command == "carve":
            timeline.add(Circle(material="air", at=(x, y), radius=amount))
        elif command == "deposit":
            timeline.add(Circle(material=material, over="air", at=(x, y), radius=amount))
        elif command == "report":
            reports.append(Report(timeline.tick, timeline.world.cells.material.copy(), paint(timeline.world)))
    return reports


def in_runtime(player, level, size, script, folder):
    (folder / "level.silt").write_bytes(level)
    (folder / "script").write_text("".join(" ".join(map(str, line)) + "\n" for line in script))
    done = subprocess.run([*player, "level.silt", "script", "out"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    reports, shape = [], size[::-1]
    with (folder / "out").open("rb") as out:
        while line := out.readline():
            tick, checksum = map(int, line.split())
            cells = np.frombuffer(out.read(size[0] * size[1]), np.uint8).reshape(shape)
            picture = np.frombuffer(out.read(4 * cells.size), np.uint8).reshape(*shape, 4)
            reports.append(Report(tick, cells, picture, checksum))
    return reports


def assert_same(ours, theirs):
    assert [each.tick for each in theirs] == [each.tick for each in ours]
    for our, their in zip(ours, theirs, strict=True):
        assert not np.count_nonzero(our.cells != their.cells), f"the cells differ at tick {our.tick}"
        assert not np.count_nonzero(our.picture != their.picture), f"the picture differs at tick {our.tick}"


def compiled(source, folder, library=LINUX, *options):
    """A C program, linked with one of the libraries. It finds that beside itself."""
    files = binaries.fresh([library, WINDOWS_IMPORTS] if library == WINDOWS else [library])
    for name, code in files.items():
        (folder / name).write_bytes(code)
    program = folder / (Path(source).stem + ".exe" * (library == WINDOWS))
    linking = [WINDOWS_IMPORTS] if library == WINDOWS else [library, "-Wl,-rpath,$ORIGIN"]
    command = [sys.executable, "-m", "ziglang", "cc", "-target", build.PLATFORMS[library].zig, "-O1", *options]
    subprocess.run([*command, f"-I{build.SOURCES}", HERE / source, *linking, "-o", program], cwd=folder, check=True)
    return program


def node_player(folder):
    (folder / WASM).write_bytes(binaries.fresh([WASM])[WASM])
    (folder / "siltworks.mjs").write_bytes((build.SOURCES.parent / "web/siltworks.mjs").read_bytes())
    return ["node", HERE / "player.mjs", folder / "siltworks.mjs"]
