"""Times a game's runtime beside the editor, each on one thread."""

import ctypes
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

import resources
from app.bench import ticks, workloads
from app.bench.measurement import BenchConfig, Measurement, best_milliseconds
from app.bench.workloads import Workload
from scenes.runtime import binaries, game
from scenes.runtime.level import level_of
from sim.jit.targets import host

_LIBRARIES = {
    "linux-x86_64": game.LINUX,
    "linux-aarch64": game.LINUX_ARM,
    "win32-x86_64": game.WINDOWS,
    "darwin-aarch64": game.MACOS,
}


def against_editor(config: BenchConfig) -> Iterator[Measurement]:
    """The wasm is timed if node is installed, and the native library if there is one for this machine."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder, library = Path(name), _LIBRARIES.get(host().name)
        scripts = {each: resources.read(f"runtime/web/{each}") for each in ("bench.mjs", "siltworks.mjs")}
        for each, data in (binaries.fresh([game.WASM, *filter(None, [library])]) | scripts).items():
            (folder / each).write_bytes(data)
        yield Measurement("wasm", "its size", (folder / game.WASM).stat().st_size / 1e6, "MB")
        for title, workload in workloads.standard().items():
            for rules in ("defaults", "edition 2"):
                timeline = workload.under(rules).scene.open()
                (folder / game.LEVEL).write_bytes(level_of(timeline.world, timeline.later).data)
                rounds = [_round(workload.under(rules), folder, library) for _ in range(config.repeats)]
                best = {part: min(each[part] for each in rounds) for part in rounds[0]}
                yield Measurement(title, f"{rules}, in the editor", best.pop("editor"), parts=best)


def _round(workload: Workload, folder: Path, library: str | None) -> dict[str, float]:
    parts = {"editor": ticks.run(workload, 1)["tick"]}
    if library:
        parts["native"] = _native(ctypes.CDLL(str(folder / library)), (folder / game.LEVEL).read_bytes(), workload)
    if node := shutil.which("node"):
        command = [node, "bench.mjs", game.LEVEL, str(workload.lead_ticks), str(workload.ticks)]
        milliseconds, memory = map(float, subprocess.check_output(command, cwd=folder).split())
        parts |= {"wasm": milliseconds, "wasm MB": memory / 1e6}
    return parts


def _native(library: ctypes.CDLL, level: bytes, workload: Workload) -> float:
    library.silt_load.restype = ctypes.c_void_p
    world = ctypes.c_void_p(library.silt_load(level, ctypes.c_size_t(len(level))))
    library.silt_step(world, workload.lead_ticks)
    milliseconds = best_milliseconds(1, lambda: library.silt_step(world, workload.ticks))
    library.silt_free(world)
    return milliseconds / workload.ticks
