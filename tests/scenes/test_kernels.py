"""Nobody waits for the compiler to use what is built in."""

import os
import subprocess
import sys
from pathlib import Path

from scenes import kernels
from sim.jit import prebuilt
from sim.jit.targets import host

PROJECT = Path(__file__).parents[2]


def test_every_kernel_has_one_signature_and_a_key_of_its_own():
    every = kernels.every()
    assert {"sim.rules.powder.classic.run", "scenes.picture.cells.paint_cells"} <= set(every)
    assert len({kernel.key for kernel in every.values()}) == len(every)


def test_no_example_version_overlay_measure_or_export_compiles_anything(tmp_path):
    """While the code is stale, this shows that rebuilding will cover them, and shares the other tests' cache."""
    fresh = all(prebuilt.load(host(), kernel.key) for kernel in kernels.every().values())
    command = [sys.executable, "-m", "tests.scenes.tour", *([] if fresh else ["--stale"])]
    environment = os.environ | ({"SILTWORKS_CACHE": str(tmp_path)} if fresh else {})
    done = subprocess.run(command, cwd=PROJECT, env=environment, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
