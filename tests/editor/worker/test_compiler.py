"""These run in processes of their own, with empty caches and no prebuilt code."""

import os
import subprocess
import sys
from pathlib import Path

PRELUDE = """
import multiprocessing, threading, time
from sim.jit import native
native.Kernel.build = None  # only a child can
from editor.worker import compiler
compiler.default_threads = lambda: 2
from editor.model.document import Document
from editor.worker.worker import Worker
from scenes.model.scene import Scene
worker = Worker(Document(Scene(size=(8, 8))), False, lambda: None)
worker.start()
while not worker.task: time.sleep(0.01)
assert worker.task.label.startswith("Compiling")
"""
CLOSE = """
worker.close()
assert threading.active_count() == 1 and not multiprocessing.active_children()
"""


def run(script, cache):
    environment = os.environ | {"SILTWORKS_CACHE": str(cache), "NUMBA_BOUNDSCHECK": "1"}  # which none is built with
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_child_process_compiles_and_the_worker_only_loads(tmp_path):
    loaded = """
from sim.jit.disk_cache import BUILT_IN
while not any(kernel.overloads for kernel in BUILT_IN.values()): time.sleep(0.01)
while worker._compiler.fraction is None: time.sleep(0.01)
assert worker._compiler.fraction < 1 and not worker.take_messages()
"""
    run(PRELUDE + loaded + CLOSE, tmp_path)


def test_closing_during_the_first_compile_leaves_nothing_running(tmp_path):
    run(PRELUDE + CLOSE, tmp_path)
