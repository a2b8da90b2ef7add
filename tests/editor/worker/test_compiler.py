"""These run in processes of their own, with empty caches."""

import os
import subprocess
import sys
from pathlib import Path

from sim.jit.cache import cache_root

PRELUDE = """
import multiprocessing, threading, time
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
    environment = os.environ | {"SILTWORKS_CACHE": str(cache)}
    done = subprocess.run(
        [sys.executable, "-c", script], env=environment, cwd=Path(__file__).parents[3], capture_output=True, text=True
    )
    assert (done.returncode, done.stderr) == (0, "")


def test_a_child_process_compiles_and_the_worker_only_loads(tmp_path):
    loaded = """
from sim.measures.registry import add_amounts
while not add_amounts.signatures: time.sleep(0.01)
assert add_amounts.stats.cache_hits and not add_amounts.stats.cache_misses
"""
    run(PRELUDE + loaded + CLOSE, tmp_path)


def test_closing_during_the_first_compile_leaves_nothing_running(tmp_path):
    run(PRELUDE + CLOSE, tmp_path)


def test_a_dry_run_foresees_the_kernels_of_the_first_tick_with_their_types(tmp_path):
    """The second half runs for real, on the usual cache."""
    script = f"""
import pickle, sys
from importlib import import_module
from pathlib import Path
from scenes import examples, warming
from scenes.format import reader
scene, listed = reader.read(examples.paths()["dam-break"], print), Path({str(tmp_path / "orders")!r})
if not listed.exists():
    listed.write_bytes(pickle.dumps(warming.foresee(scene)))
else:
    scene.open().step()
    orders = [order for order in pickle.loads(listed.read_bytes()) if ".pressure." in order.module]
    assert len(orders) >= 9
    for order in orders:
        assert getattr(import_module(order.module), order.name).signatures == [order.signature], order.name
"""
    run(script, tmp_path / "cache")
    assert not list((tmp_path / "cache").rglob("*.bin"))
    run(script, cache_root())
