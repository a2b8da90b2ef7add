"""These run in processes of their own, with empty caches."""

import os
import subprocess
import sys
from pathlib import Path

PRELUDE = """
import multiprocessing, threading, time
from editor.document import Document
from editor.worker import Worker
from scenes.scene import Scene
worker = Worker(Document(Scene(size=(8, 8))), False, lambda: None)
while not worker.task: time.sleep(0.01)
assert worker.task.label.startswith("Compiling")
"""
CLOSE = """
worker.close()
assert threading.active_count() == 1 and not multiprocessing.active_children()
"""


def run(script, cache):
    environment = os.environ | {"SILTWORKS_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[2], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_child_process_compiles_and_the_worker_only_loads(tmp_path):
    loaded = """
from sim.measures import add_amounts
while not add_amounts.signatures: time.sleep(0.01)
assert add_amounts.stats.cache_hits and not add_amounts.stats.cache_misses
"""
    run(PRELUDE + loaded + CLOSE, tmp_path)


def test_closing_during_the_first_compile_leaves_nothing_running(tmp_path):
    run(PRELUDE + CLOSE, tmp_path)
