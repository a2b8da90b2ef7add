"""A scene of cells and ants gives the same result on every platform, whatever its maths library.

Run as a program, this prints hashes as they are with a library whose every answer is off in the last place.
"""

import ctypes
import json
import math
import subprocess
import sys
from functools import partial
from pathlib import Path

import numpy as np

PROJECT = Path(__file__).parents[2]
TICKS = 40
INEXACT = ("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "tanh", "exp", "log", "log2", "log10", "pow", "hypot")
REFUSE = ctypes.CFUNCTYPE(None)(lambda: print("a kernel called the maths library", file=sys.stderr))


def simulations():
    """It imports late, so that tables are made with the wrong library too."""
    import siltworks
    from scenes import examples
    from tests.pins import frozen

    for scene in filter(frozen.uses_cells_alone, frozen.SCENES):
        yield scene, partial(frozen.started, frozen.document(scene), frozen.version_of(scene))
    for name, path in examples.paths().items():
        yield name, partial(siltworks.load, path, threads=1)


def hash_of_cells(simulation):
    """None for a scene that has bodies, blasts, deformable solids, a player or magnets at any time."""
    world = simulation._timeline.world
    for _ in range(TICKS):
        actors, magnets = world.saved_actors(), world.cells.grid.materials["magnet_tesla"] > 0
        if actors.bodies or actors.blasts or actors.solids or actors.playtest or magnets[world.cells.material].any():
            return None
        simulation.step()
    return simulation.hash


def nudged(function, step):
    return lambda *args, **named: step(function(*args, **named), math.inf)


def spoil_the_maths():
    import llvmlite.binding as llvm
    from numba.core.registry import cpu_target

    cpu_target.target_context.refresh()
    for name in INEXACT:
        setattr(math, name, nudged(getattr(math, name), math.nextafter))
        if hasattr(np, name):
            setattr(np, name, nudged(getattr(np, name), np.nextafter))
    for name in (*INEXACT, "sincos"):
        for symbol in (name, f"{name}f"):
            llvm.add_symbol(symbol, ctypes.cast(REFUSE, ctypes.c_void_p).value)


def test_a_scene_of_cells_and_ants_does_not_depend_on_the_maths_library():
    hashes = {name: found for name, start in simulations() if (found := hash_of_cells(start()))}
    assert {name for name, _ in simulations() if name.startswith("cells/")} | {"dam-break", "hourglass"} <= set(hashes)
    command = [sys.executable, "-m", "tests.pins.test_everywhere", *hashes]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == hashes


if __name__ == "__main__":
    spoil_the_maths()
    print(json.dumps({name: hash_of_cells(start()) for name, start in simulations() if name in sys.argv}))
