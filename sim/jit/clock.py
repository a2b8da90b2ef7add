"""A clock that stops while a kernel is compiled or loaded, so that timings show only the work.

Python's collector is slowed for that time too. The compiler makes millions of objects, and few are garbage.
"""

import gc
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter

import numpy.ma  # noqa: F401 - or Numba and `np.unique` import it in the first tick
from numba.core import event
from numba.core.dispatcher import _DispatcherBase

_YOUNG_OBJECTS = 200_000


class _Preparing(event.Listener):
    """Preparations can lie inside each other, and only the outermost counts."""

    def __init__(self) -> None:
        self.seconds = 0.0
        self._thread = threading.local()
        self._usual = gc.get_threshold()

    def on_start(self, _: event.Event | None = None) -> None:
        self._thread.__dict__.setdefault("starts", []).append(perf_counter())
        gc.set_threshold(_YOUNG_OBJECTS)

    def on_end(self, _: event.Event | None = None) -> None:
        start = self._thread.starts.pop()
        if not self._thread.starts:
            if gc.get_count()[0] > self._usual[0]:
                gc.collect(1)  # or the collection that was put off falls in the next tick
            gc.set_threshold(*self._usual)
            self.seconds += perf_counter() - start

    @contextmanager
    def also(self) -> Iterator[None]:
        self.on_start()
        try:
            yield
        finally:
            self.on_end()


class _Compiling(event.Listener):
    depth = 0

    def on_start(self, _: event.Event) -> None:
        self.depth += 1

    def on_end(self, _: event.Event) -> None:
        self.depth -= 1


_PREPARING, _COMPILING = _Preparing(), _Compiling()
event.register("numba:compiler_lock", _PREPARING)
event.register("numba:compile", _COMPILING)
# On a kernel's first call, Numba types the arguments and looks for its extensions before it takes that lock.
for _step in ("typeof_pyval", "_compile_for_args"):
    setattr(_DispatcherBase, _step, _PREPARING.also()(getattr(_DispatcherBase, _step)))


def now() -> float:
    """Seconds from an arbitrary start."""
    return perf_counter() - _PREPARING.seconds


def compiling() -> bool:
    """Whether any thread is compiling a kernel that was not in the cache."""
    return _COMPILING.depth > 0
