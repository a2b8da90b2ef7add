"""Rebuilds the stale prebuilt kernels and runtime. Run it as: uv run --group runtime packaging/prebuild.py"""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from rich.progress import track

from scenes import kernels
from scenes.runtime.binaries import ARCHIVE, entry_for, fresh
from scenes.runtime.build import FILES
from scenes.runtime.game import WASM
from sim.jit import linking, prebuilt
from sim.jit.signatures import Misfit
from sim.jit.targets import SHIPPED, Target

MOST_BYTES, MOST_WASM_BYTES = 4_000_000, 1_000_000

_every = cache(kernels.every)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether they are fresh and complete")
    parser.add_argument("--kernels", action="store_true", help="leave out the runtime")
    arguments = parser.parse_args()
    checking = arguments.check
    keys, problems = _keys()
    if not checking:
        _rebuild(keys)
    for target in SHIPPED:
        size = path.stat().st_size if (path := prebuilt.path_of(target)).exists() else 0
        stale = [name for name, key in keys.items() if not prebuilt.load(target, key)]
        print(f"{target.name}: {len(keys) - len(stale)} of {len(_every())} kernels, {size / 1e6:.2f} MB")
        if stale:
            problems.append(f"{target.name} lacks {', '.join(stale[:3])}{' and more' * (len(stale) > 3)}")
        elif prebuilt.keys(target) - set(keys.values()):
            problems.append(f"{target.name} holds code that is no longer used")
        if size > MOST_BYTES:
            problems.append(f"{target.name} is over {MOST_BYTES / 1e6:g} MB")
    if not arguments.kernels:
        problems += _runtime(rebuilding=not checking)
    print("\n".join(problems) or "The prebuilt code is fresh and complete.")
    return 1 if problems else 0


def _runtime(rebuilding: bool) -> list[str]:
    """Returns what is wrong with it."""
    if rebuilding:
        prebuilt.save(ARCHIVE, {entry_for(name): code for name, code in fresh(FILES).items()})
    found = {name: prebuilt.load(ARCHIVE, entry_for(name)) or b"" for name in FILES}
    print(f"runtime: {', '.join(f'{name} {len(code) / 1e6:.2f} MB' for name, code in found.items())}")
    if not all(found.values()):
        return ["the runtime is stale"]
    return [f"{WASM} is over {MOST_WASM_BYTES / 1e6:g} MB"] * (len(found[WASM]) > MOST_WASM_BYTES)


def _keys() -> tuple[dict[str, str], list[str]]:
    """Each kernel's key by its name, and why any has none."""
    keys, problems = {}, []
    for name, kernel in _every().items():
        try:
            keys[name] = kernel.key
        except Misfit as misfit:
            problems.append(f"{name}: {misfit}")
    return keys, problems


def _rebuild(keys: dict[str, str]) -> None:
    """If it fails or is interrupted, it keeps what it has built."""
    codes = {target: {key: code for key in keys.values() if (code := prebuilt.load(target, key))} for target in SHIPPED}
    stale = [name for name, key in keys.items() if any(key not in codes[target] for target in SHIPPED)]
    os.environ["PYTHONHASHSEED"] = "0"  # Numba emits some instructions in the order of a set
    pool = ProcessPoolExecutor(None, multiprocessing.get_context("spawn"), linking.leave_all_unoptimised)
    try:
        for name, built in zip(track(stale, f"Building {len(stale)} kernels"), pool.map(_build, stale), strict=True):
            for target, code in built.items():
                codes[target][keys[name]] = code
    finally:
        for target in SHIPPED:
            prebuilt.save(target, codes[target])
        pool.shutdown(cancel_futures=True)


def _build(name: str) -> dict[Target, bytes]:
    try:
        return dict(zip(SHIPPED, _every()[name].build(*SHIPPED), strict=True))
    except Exception as error:
        raise RuntimeError(f"cannot build {name}: {error}") from None


if __name__ == "__main__":
    raise SystemExit(main())
