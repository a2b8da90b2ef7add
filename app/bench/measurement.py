"""One result of the benchmark, and ways to take it. A time is the best of several, so compiling never counts."""

import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, NamedTuple

from scenes.child_process import start_child
from sim.base.errors import InputError
from sim.jit.clock import now


class BenchConfig(NamedTuple):
    repeats: int
    threads: int | None
    minutes: int = 10  # of the soak


class Measurement(NamedTuple):
    name: str
    setting: str
    value: float
    unit: str = "ms"
    parts: Mapping[str, float] = {}  # further values of the same run

    def __str__(self) -> str:
        parts = "".join(f"  {name} {value:{'.0f' if value >= 100 else '.3g'}}" for name, value in self.parts.items())
        return f"{self.name:<14}{self.setting:<40}{self.value:10.3f} {self.unit:<3}{parts}".rstrip()


def best_milliseconds(repeats: int, work: Callable[[], Any]) -> float:
    times = []
    for _ in range(repeats):
        start = now()
        work()
        times.append(now() - start)
    return 1000 * min(times)


def peak_memory(name: str, setting: str) -> Iterator[Measurement]:
    """That of this process so far, on systems that report it."""
    if sys.platform != "win32":
        import resource

        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        yield Measurement(name, setting, peak / (1 << (20 if sys.platform == "darwin" else 10)), "MB")


def in_child(
    measure: Callable[..., Iterator[Measurement]], *args: Any, cache: str | None = None
) -> Iterator[Measurement]:
    """Measures in a new process, so that nothing is left over from before, optionally with another kernel cache."""
    ours, theirs = multiprocessing.Pipe()
    environment = dict(os.environ)
    os.environ.update({"SILTWORKS_CACHE": cache} if cache else {})
    with theirs:
        child = start_child("bench", _report, theirs, measure, *args)
    os.environ.clear()
    os.environ.update(environment)
    with ours, suppress(EOFError):
        while True:
            yield ours.recv()
    child.join()
    if child.exitcode:
        raise InputError(f"the process that was measuring ended with status {child.exitcode}")


def _report(parent: Connection, measure: Callable[..., Iterator[Measurement]], *args: Any) -> None:
    multiprocessing.current_process().daemon = False  # or it could start no compilers
    for measurement in measure(*args):
        parent.send(measurement)
