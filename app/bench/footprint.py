"""Measures memory, and the time to start."""

import math
import tempfile
import time
import tracemalloc
from collections.abc import Iterator

from app.bench import workloads
from app.bench.measurement import BenchConfig, Measurement, in_child, peak_memory
from app.bench.workloads import LARGE, Workload, label
from editor.model.document import Document
from editor.worker.worker import Worker
from scenes.examples import WELCOME
from sim.base.errors import InputError

_MILESTONES = {0: "the picture", 1: "the first tick", 120: "tick 120"}


def start(config: BenchConfig) -> Iterator[Measurement]:
    """The editor's worker on the welcome scene, without the window."""
    with tempfile.TemporaryDirectory() as cache:
        for name in ("cold start", "warm start"):
            yield from in_child(_start, name, time.time(), cache=cache)


def memory(config: BenchConfig) -> Iterator[Measurement]:
    workloads.mixed((64, 64)).scene.open(config.threads).seek(10)
    yield from peak_memory("memory", "the libraries and kernels")
    for rules in ("defaults", "edition 2"):
        workload = workloads.mixed(LARGE)._replace(ticks=10).under(rules)
        yield bytes_a_cell("memory", f"peak a cell, mixed {label(LARGE)}, {rules}", workload, config)
    yield from peak_memory("memory", "peak in all")


def bytes_a_cell(name: str, setting: str, workload: Workload, config: BenchConfig) -> Measurement:
    """At the peak, and at the end of the run."""
    tracemalloc.start()
    timeline = workload.scene.open(config.threads)
    timeline.recording = False
    timeline.seek(workload.ticks)
    end, peak = (size / math.prod(timeline.size) for size in tracemalloc.get_traced_memory())
    tracemalloc.stop()
    timeline.close()
    return Measurement(name, setting, peak, "B", {"at the end": end})


def _start(name: str, began: float) -> Iterator[Measurement]:
    worker = Worker(Document.of_example(WELCOME), True, lambda: None)
    worker.start()
    frame = None
    for tick, milestone in _MILESTONES.items():
        while not (frame and frame.status.tick >= tick):
            time.sleep(0.01)
            frame = worker.take_frame() or frame
            for message in worker.take_messages():
                raise InputError(message.text)
        yield Measurement(name, f"to {milestone}", time.time() - began, "s")
    worker.close()
