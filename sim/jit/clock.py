"""A clock that stops while a kernel is compiled or loaded, so that timings show only the work.

Python's collector is slowed for that time too. The compiler makes millions of objects, and few are garbage.
"""

import gc
import threading
from time import perf_counter

from numba.core import event

_YOUNG_OBJECTS = 200_000


class _Compiling(event.Listener):
    def __init__(self) -> None:
        self.seconds = 0.0
        self._thread = threading.local()
        self._usual = gc.get_threshold()

    def on_start(self, _: event.Event) -> None:
        self._thread.__dict__.setdefault("starts", []).append(perf_counter())
        gc.set_threshold(_YOUNG_OBJECTS)

    def on_end(self, _: event.Event) -> None:
        start = self._thread.starts.pop()
        if not self._thread.starts:
            self.seconds += perf_counter() - start
            gc.set_threshold(*self._usual)


_COMPILING = _Compiling()
event.register("numba:compiler_lock", _COMPILING)


def now() -> float:
    """Seconds from an arbitrary start."""
    return perf_counter() - _COMPILING.seconds
