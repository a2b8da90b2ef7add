"""Rebuilds the prebuilt kernels that are stale, for every target. Run it as: uv run packaging/prebuild.py"""

import argparse
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from rich.progress import track

from scenes import kernels
from sim.jit import linking, prebuilt
from sim.jit.signatures import Misfit
from sim.jit.targets import SHIPPED, Target

MOST_BYTES = 4_000_000

_every = cache(kernels.every)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="only say whether they are fresh and complete")
    checking = parser.parse_args().check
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
    print("\n".join(problems) or "The prebuilt code is fresh and complete.")
    return 1 if problems else 0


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
