"""Lets a thread have its kernels compiled by another process, because the compiler holds the GIL."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from numba.core.caching import CompileResultCacheImpl, FunctionCache, UserWideCacheLocator

from sim.jit.cache import cache_folder, prune_once
from sim.jit.kernel_files import KernelFiles

_log = logging.getLogger(__name__)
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


class _Locator(UserWideCacheLocator):
    """The folder's name already covers the source, so a cache holds wherever the program is installed."""

    def __init__(self, function: Any, file: str) -> None:
        super().__init__(function, file)
        self._cache_path = str(cache_folder([Path(file)], Path(file).stem))

    @classmethod
    def from_function(cls, function: Any, file: str) -> "_Locator":
        return cls(function, file)

    def get_source_stamp(self) -> int:
        return 0


class _Located(CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class DelegatingCache(FunctionCache):
    _impl_class = _Located

    def __init__(self, function: Any) -> None:
        super().__init__(function)
        self._cache_file = KernelFiles(Path(self.cache_path), self._impl.filename_base)

    def load_overload(self, signature: Any, target: Any) -> Any:
        found = self._load(signature, target)
        if found is None and hasattr(_thread, "fill"):
            _thread.fill(Order(self._py_func.__module__, self._py_func.__name__, signature))
            found = self._load(signature, target)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        prune_once()
        with suppress(OSError):  # a full disk costs only the next start's speed
            super().save_overload(signature, compiled)

    def _load(self, signature: Any, target: Any) -> Any:
        try:
            return super().load_overload(signature, target)
        except Exception as error:  # a sound file can name a class that has since moved, such as one of NumPy's
            _log.warning("%s could not be loaded, and is compiled again: %r", self._py_func.__name__, error)
            return None
