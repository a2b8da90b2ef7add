"""The decorators for compiled code.

Reference counting is off in `kernel` and `helper`, which makes a sweep several times faster and forbids allocation.
"""

from collections.abc import Callable
from typing import Any, TypeVar

import numba

from sim.jit.disk_cache import DelegatingCache
from sim.jit.fingerprint import remember
from sim.jit.linking import HELPER_COMPILER

F = TypeVar("F", bound=Callable[..., Any])

_INTERNAL = {"_nrt": False, "error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def kernel(function: F) -> F:
    """A function that Python calls. It releases the GIL and is cached on disk."""
    remember(function.__code__.co_filename)
    compiled = numba.njit(nogil=True, _nrt=False, error_model="numpy", no_cfunc_wrapper=True)(function)
    compiled._cache = DelegatingCache(function)
    return compiled


def helper(function: F) -> F:
    """A small step of a kernel, inlined wherever it is used. Python cannot call it."""
    return _once_for_each_type(numba.njit(forceinline=True, pipeline_class=HELPER_COMPILER, **_INTERNAL)(function))


def routine(function: F) -> F:
    """A `helper` that is too large or too rare to inline."""
    return _once_for_each_type(numba.njit(pipeline_class=HELPER_COMPILER, **_INTERNAL)(function))


def _once_for_each_type(compiled: Any) -> Any:
    """Numba would compile a function again for every constant that it is called with. LLVM folds those anyway."""
    remember(compiled.py_func.__code__.co_filename)
    resolve = compiled.get_call_template
    compiled.get_call_template = lambda args, named: resolve(tuple(map(numba.types.unliteral, args)), named)
    return compiled
