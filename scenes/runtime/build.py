"""Builds the runtime's libraries: llvmlite emits the core, and Zig compiles the host and links for every platform.

Run as a module, it builds the files that are named into the cache. That needs a process of its own.
"""

import multiprocessing
import os
import subprocess
import sys
import tempfile
from collections.abc import Collection
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from rich.console import Console
from rich.progress import track

from scenes.runtime import contents, game, layout
from sim.jit import cache as kernel_cache
from sim.jit import emission, linking
from sim.jit.fingerprint import digest, own_text
from sim.jit.targets import Target

SOURCES = Path(str(files("resources").joinpath("runtime/c")))
_EXPORTED = '-DSILT_API=__attribute__((visibility("default")))'
_COMMON = ("-std=gnu17", "-O2", "-s", "-fvisibility=hidden", "-ffp-contract=off", "-fno-sanitize=all", "-DNDEBUG")


class Platform(NamedTuple):
    core: Target
    zig: str  # its name for the target
    options: tuple[str, ...]
    also: tuple[str, ...] = ()  # the other files that linking writes


def _linux(name: str, machine: str, processor: str) -> Platform:
    options = "-shared", _EXPORTED, f"-Wl,-soname,{name}", "-lm"
    return Platform(Target(name, f"{machine}-unknown-linux-gnu", processor), f"{machine}-linux-gnu.2.17", options)


PLATFORMS = {
    game.WASM: Platform(
        emission.WASM,
        "wasm32-wasi",
        (
            *(_EXPORTED, "-Oz", "-mexec-model=reactor", "-msimd128", "-mbulk-memory", "-rdynamic"),
            *("-Wl,--export=malloc", "-Wl,--export=free", "-Wl,-z,stack-size=1048576"),
        ),
    ),
    game.LINUX: _linux(game.LINUX, "x86_64", "x86-64-v3"),
    game.LINUX_ARM: _linux(game.LINUX_ARM, "aarch64", "generic"),
    game.WINDOWS: Platform(
        Target("windows", "x86_64-w64-windows-gnu", "x86-64-v3"),
        "x86_64-windows-gnu",
        ("-shared", "-DSILT_API=__declspec(dllexport)", f"-Wl,--out-implib,{game.WINDOWS_IMPORTS}"),
        (game.WINDOWS_IMPORTS,),
    ),
    game.MACOS: Platform(
        Target("macos", "arm64-apple-macosx11.0", "apple-m1"),
        "aarch64-macos.11.0",
        ("-shared", _EXPORTED, f"-Wl,-install_name,@rpath/{game.MACOS}"),
    ),
}
FILES = [each for name, platform in PLATFORMS.items() for each in (name, *platform.also)]


@cache
def key() -> str:
    """Of all that the libraries are built from. The header names each kernel by its own key."""
    sources = (path.read_text("utf-8") for path in sorted(SOURCES.glob("*.[ch]")))
    return digest(layout.header(), own_text("emission", "wasm"), PLATFORMS, _COMMON, *sources)


def cached(name: str) -> bytes | None:
    return kernel_cache.load("runtime", digest(key(), name))


def build(names: Collection[str]) -> None:
    wanted = {name: each for name, each in PLATFORMS.items() if not {name, *each.also}.isdisjoint(names)}
    _emit_core([each.core for each in wanted.values()])
    for name, platform in wanted.items():
        with tempfile.TemporaryDirectory() as folder:
            _link(name, platform, Path(folder))
            for each in (name, *platform.also):
                kernel_cache.save("runtime", digest(key(), each), Path(folder, each).read_bytes())


def write_core(target: Target, folder: Path) -> list[str]:
    """Writes `layout.h` and the core's object files, which must be in the cache, and returns the latter's names."""
    (folder / "layout.h").write_text(layout.header())
    for nth, kernel in enumerate(contents.kernels()):
        (folder / f"{nth}.o").write_bytes(emission.cached_object(kernel, target) or b"")
    return [f"{nth}.o" for nth in range(len(contents.kernels()))]


def _emit_core(targets: list[Target]) -> None:
    every = enumerate(contents.kernels())
    stale = [nth for nth, kernel in every if not all(emission.cached_object(kernel, each) for each in targets)]
    os.environ["PYTHONHASHSEED"] = "0"  # Numba emits some instructions in the order of a set
    with ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), linking.leave_all_unoptimised) as pool:
        jobs = [pool.submit(_emit, nth, targets) for nth in stale]
        for job in track(
            jobs, f"Building {len(jobs)} entries of the runtime", console=Console(stderr=True), disable=not jobs
        ):
            job.result()


def _emit(nth: int, targets: list[Target]) -> None:
    kernel = contents.kernels()[nth]
    for target in targets:
        try:
            if not emission.cached_object(kernel, target):
                emission.emit(kernel, target)
        except Exception as error:
            raise RuntimeError(f"cannot build {kernel.order.module}.{kernel.order.name}: {error}") from None


def _link(name: str, platform: Platform, folder: Path) -> None:
    """Every path is relative, so that none gets into the file."""
    for path in SOURCES.glob("*.[ch]"):
        if name != game.WASM or not path.name.startswith("godot"):
            (folder / path.name).write_text(path.read_text("utf-8"), "utf-8")
    inputs = [*sorted(path.name for path in folder.glob("*.c")), *write_core(platform.core, folder)]
    command = [sys.executable, "-m", "ziglang", "cc", "-target", platform.zig, *_COMMON, *inputs, *platform.options]
    subprocess.run([*command, "-o", name], cwd=folder, check=True)


if __name__ == "__main__":
    from scenes.runtime.build import build as build_importably  # the pool's processes have to find `_emit`

    build_importably(sys.argv[1:] or FILES)
