"""Lets a thread have its kernels compiled by another process, because the compiler holds the GIL."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

from numba.core.caching import FunctionCache

_thread = threading.local()


class Order(NamedTuple):
    """A kernel that is not in the cache, and the types that it is wanted for."""

    module: str
    name: str
    signature: Any

    def fill(self) -> None:
        getattr(import_module(self.module), self.name).compile(self.signature)


@contextmanager
def delegated_to(fill: Callable[[Order], None]) -> Iterator[None]:
    """Passes this thread's cache misses to `fill`. Whatever is still missing afterwards is compiled here as usual."""
    _thread.fill = fill
    try:
        yield
    finally:
        del _thread.fill


class DelegatingCache(FunctionCache):
    def load_overload(self, signature: Any, target: Any) -> Any:
        found = self._load(signature, target)
        if found is None and hasattr(_thread, "fill"):
            _thread.fill(Order(self._py_func.__module__, self._py_func.__name__, signature))
            found = self._load(signature, target)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        try:
            super().save_overload(signature, compiled)
        except OSError:
            self.disable()  # a full disk costs only the next start's speed

    def _load(self, signature: Any, target: Any) -> Any:
        try:
            return super().load_overload(signature, target)
        except Exception:  # a file cut short by a crash fails to unpickle in any number of ways
            self.flush()
            return None
