"""Caches the kernels that Numba dispatches, and lets another process compile, because the compiler holds the GIL."""

import logging
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any, NamedTuple

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

from sim.jit import cache
from sim.jit.fingerprint import fingerprint, own_text
from sim.jit.linking import OPTIONS

BUILT_IN: dict[str, Any] = {}
"""Each built-in kernel of the modules that have been imported, by full name. A module may hold only a wrapper."""

_log = logging.getLogger(__name__)
_thread = threading.local()


class Order(NamedTuple):
    """A kernel that is not in the cache, and the types that it is wanted for, unless they are its annotations'."""

    module: str
    name: str
    signature: Any

    def fill(self) -> None:
        module = import_module(self.module)
        (BUILT_IN.get(f"{self.module}.{self.name}") or getattr(module, self.name)).compile(self.signature)


@contextmanager
def delegated_to(fill: Callable[[Order], None]) -> Iterator[None]:
    """Passes this thread's cache misses to `fill`. Whatever is still missing afterwards is compiled here as usual."""
    _thread.fill = fill
    try:
        yield
    finally:
        del _thread.fill


def delegate(order: Order) -> None:
    if hasattr(_thread, "fill"):
        _thread.fill(order)


def dispatched(function: Any) -> Any:
    """A kernel that Numba compiles for whatever types it is called with."""
    compiled = numba.njit(nogil=True, **OPTIONS)(function)
    compiled._cache = _DelegatingCache(function)
    return compiled


class _DelegatingCache(NullCache):
    """Takes the place of Numba's cache, which does not notice a change to a helper or constant in another file."""

    def __init__(self, function: Any) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        key = self._key(signature, context.codegen())
        found = self._load(key, signature, context)
        if found is None:
            delegate(Order(self._function.__module__, self._function.__name__, signature))
            found = self._load(key, signature, context)
        return found

    def save_overload(self, signature: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # addresses, which hold only in this process
            key = self._key(signature, compiled.codegen)
            cache.save(self._function.__name__, key, dumps((signature, compiled._reduce())))

    def _load(self, key: str, signature: Any, context: Any) -> Any:
        if (data := cache.load(self._function.__name__, key)) is None:
            return None
        try:
            saved, parts = pickle.loads(data)
            return CompileResult._rebuild(context, *parts) if saved == signature else None  # two types can print alike
        except Exception as error:  # a sound file can name a class that has since moved, such as one of NumPy's
            _log.warning("%s could not be loaded, and is compiled again: %r", self._function.__name__, error)
            return None

    def _key(self, signature: Any, codegen: Any) -> str:
        tools = sys.implementation.cache_tag, numba.__version__, llvmlite.__version__, numba.config.BOUNDSCHECK
        kinds = repr(signature), _classes(signature)
        setting = self._function.__module__, codegen.magic_tuple(), own_text("kernel", "linking")
        return fingerprint(self._function, kinds, tools, setting)


def _classes(kinds: Any) -> list[Any]:
    """The named tuples in these types, which print without the names of their fields."""
    tuples = (kind for kind in kinds if isinstance(kind, numba.types.BaseTuple))
    return [(getattr(kind, "instance_class", None), _classes(kind)) for kind in tuples]
