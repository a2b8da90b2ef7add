"""A clock that stops while a kernel is compiled or loaded, so that timings show only the work."""

import threading
from time import perf_counter

from numba.core import event


class _Compiling(event.Listener):
    def __init__(self) -> None:
        self.seconds = 0.0
        self._thread = threading.local()

    def on_start(self, _: event.Event) -> None:
        self._thread.__dict__.setdefault("starts", []).append(perf_counter())

    def on_end(self, _: event.Event) -> None:
        start = self._thread.starts.pop()
        if not self._thread.starts:
            self.seconds += perf_counter() - start


_COMPILING = _Compiling()
event.register("numba:compiler_lock", _COMPILING)


def now() -> float:
    """Seconds from an arbitrary start."""
    return perf_counter() - _COMPILING.seconds
